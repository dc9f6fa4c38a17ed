// The contact sheet of one puzzle, tier by tier, under a chart of the pars.

import { html } from "./dom.js";
import { lotThumbnail } from "./lots/art.js";
import { setThumbnail } from "./tetravex/art.js";
import { solvedMark, unfinishedLevels } from "./progress.js";
import { say, tierName } from "./words.js";

/** A tier's colour. After the three standard ones, steps of the golden angle keep hues apart. */
function shadeOf(tiers, tier) {
  const at = tiers.indexOf(tier);
  const hue = (215 + 137.5 * (at - 3)) % 360;
  return `--shade: ${at < 3 ? `var(--tier-${at})` : `hsl(${hue} 60% ${at % 2 ? 55 : 35}%)`}`;
}

function parChart(tiers) {
  const counts = new Map();
  for (const tier of tiers) {
    for (const { par } of tier.levels)
      counts.set(par, { tier, count: (counts.get(par)?.count ?? 0) + 1 });
  }
  const [first, last] = [Math.min(...counts.keys()), Math.max(...counts.keys())];
  const most = Math.max(...[...counts.values()].map(({ count }) => count));
  const bars = Array.from({ length: last - first + 1 }, (_, at) => {
    const par = first + at;
    const { tier, count } = counts.get(par) ?? {};
    const bar =
      tier &&
      html(
        "i",
        { style: `${shadeOf(tiers, tier)}; height: ${(100 * count) / most}%` },
        html("b", {}, String(count)),
      );
    const labelled = par % 5 === 0 || last - first < 12 || (at === 0 && par % 5 < 3);
    return html("div", { title: tier && say.bar(count, par), "data-tick": labelled && par }, bar);
  });
  const legend = tiers.map((tier) =>
    html("span", { class: "swatch", style: shadeOf(tiers, tier) }, tierName(tier)),
  );
  return html(
    "figure",
    { class: "chart" },
    html("figcaption", {}, html("strong", {}, say.chart), legend),
    html("div", { class: "bars" }, bars),
  );
}

export function overview({ kind, tiers, theme, linkTo }) {
  const unfinished = new Set(tiers.flatMap(unfinishedLevels));
  const classOf = (level) => {
    const solved = { alone: " done", helped: " done helped" }[solvedMark(level)] ?? "";
    return `card${solved}${unfinished.has(level) ? " unfinished" : ""}`;
  };
  const noteOf = (level) => {
    if (unfinished.has(level)) return html("em", {}, say.inProgress);
    return solvedMark(level) === "helped" && html("em", {}, say.helped);
  };
  const card = (tier, level) =>
    html(
      "a",
      {
        class: classOf(level),
        href: linkTo(tier, level),
        title: level.id,
      },
      kind === "lots" ? lotThumbnail(level) : setThumbnail(level, theme),
      noteOf(level),
      html(
        "span",
        {},
        html("b", {}, String(level.number)),
        kind === "lots" ? `${say.par} ${level.par}` : `${level.width} × ${level.height}`,
      ),
    );
  const sheet = (tier) =>
    html(
      "section",
      { class: "tier" },
      html(
        "header",
        {},
        html("h2", { class: "swatch", style: shadeOf(tiers, tier) }, tierName(tier)),
        html("p", {}, say.progress(tier.levels.filter(solvedMark).length, tier.levels.length)),
        html("a", { class: "primary", href: linkTo(tier) }, say.play),
      ),
      html(
        "div",
        { class: "cards" },
        tier.levels.map((level) => card(tier, level)),
      ),
    );
  const title = html("div", {}, html("h1", {}, say.kinds[kind]), html("p", {}, say.tagline[kind]));
  return html(
    "div",
    {},
    html("div", { class: "opening" }, title, kind === "lots" && parChart(tiers)),
    tiers.map(sheet),
  );
}
