// What stands beside or below a game: other games in progress, the best times and the rules.

import { formatTime } from "./clock.js";
import { html } from "./dom.js";
import { bestTime, bestTimes, unfinishedLevels } from "./progress.js";
import { say, tierName } from "./words.js";

function timesTable(tier) {
  const columns = tier.kind === "lots" ? 4 : 3;
  const row = (tag, cells) =>
    html(
      "tr",
      {},
      cells.slice(0, columns).map((cell) => html(tag, {}, String(cell))),
    );
  const rows = bestTimes(tier).map(({ milliseconds, level, moves }) =>
    row("td", [formatTime(milliseconds), level.number, moves, level.par]),
  );
  if (rows.length === 0) return html("p", {}, say.noTimes);
  return html("table", {}, row("th", [say.time, say.level, say.moves, say.par]), rows);
}

function ownBest(level) {
  const { milliseconds } = bestTime(level);
  return (
    Number.isFinite(milliseconds) &&
    html("p", { id: "own-best" }, say.ownBest(formatTime(milliseconds)))
  );
}

export function sideNotes(tier, level, linkTo, ownRule) {
  const section = (id, title, content) => html("section", { id }, html("h2", {}, title), content);
  const games = unfinishedLevels(tier)
    .filter((each) => each !== level)
    .map((each) => html("a", { href: linkTo(tier, each) }, `${say.level} ${each.number}`));
  const rules = [ownRule, ...say.help[tier.kind]]
    .filter(Boolean)
    .map((text) => html("li", {}, text));
  return [
    games.length > 0 ? section("unfinished", say.unfinished, games) : "",
    section("times", `${say.best} · ${tierName(tier)}`, [ownBest(level), timesTable(tier)]),
    section("rules", say.rules, html("ul", {}, rules)),
  ];
}
