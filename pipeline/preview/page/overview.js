// The contact sheet of one puzzle, tier by tier, under a chart of the pars.

import { html } from "./dom.js";
import { lotThumbnail } from "./lots/art.js";
import { setThumbnail } from "./tetravex/art.js";
import { hasPartners } from "./tetravex/faces.js";
import { solvedMark, unfinishedLevels } from "./progress.js";
import { say, tierName } from "./words.js";

/** A tier's colour. After the three standard ones, steps of the golden angle keep hues apart. */
function shadeOf(tiers, tier) {
  const at = tiers.indexOf(tier);
  const hue = (215 + 137.5 * (at - 3)) % 360;
  return `--shade: ${at < 3 ? `var(--tier-${at})` : `hsl(${hue} 60% ${at % 2 ? 55 : 35}%)`}`;
}

const MOST_BARS = 50;

/** How many pars share a bar, and how many lie between labels: the finest scale that fits. */
function scaleFor(range) {
  if (range < 12) return { perBar: 1, perLabel: 1 };
  if (range < MOST_BARS) return { perBar: 1, perLabel: 5 };
  if (range < 2 * MOST_BARS) return { perBar: 2, perLabel: 10 };
  const perBar = 5 * Math.ceil(range / (5 * MOST_BARS));
  return { perBar, perLabel: 4 * perBar };
}

/** A histogram of the pars. Where tiers share a bar, each has its part of it. */
function parChart(tiers) {
  const pars = new Set(tiers.flatMap((tier) => tier.levels.map((level) => level.par)));
  const [lowest, highest] = [Math.min(...pars), Math.max(...pars)];
  const { perBar, perLabel } = scaleFor(highest - lowest);
  const first = lowest - (lowest % perBar);
  const barOf = (par) => Math.floor((par - first) / perBar);
  const counts = Array.from({ length: barOf(highest) + 1 }, () => tiers.map(() => 0));
  tiers.forEach((tier, at) => tier.levels.forEach(({ par }) => counts[barOf(par)][at]++));
  const totals = counts.map((byTier) => byTier.reduce((sum, count) => sum + count));
  const most = Math.max(...totals);
  const part = (count, at) =>
    count > 0 && html("span", { style: `${shadeOf(tiers, tiers[at])}; flex: ${count}` });
  const bars = totals.map((total, at) => {
    const par = first + at * perBar;
    const labelled = par % perLabel === 0 || (at === 0 && par % perLabel < 0.6 * perLabel);
    const tick = { "data-tick": labelled && String(par) };
    if (total === 0) return html("div", tick);
    const title = say.bar(total, perBar > 1 ? `${par}–${par + perBar - 1}` : par);
    const style = `height: ${(100 * total) / most}%`;
    const bar = html("i", { style }, html("b", {}, String(total)), counts[at].map(part));
    return html("div", { title, ...tick }, bar);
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
  const partners = kind === "tetravex" && hasPartners(tiers[0].levels[0], theme);
  const tagline = `${say.tagline[kind]} ${partners ? say.partners : ""}`;
  const title = html("div", {}, html("h1", {}, say.kinds[kind]), html("p", {}, tagline));
  return html(
    "div",
    {},
    html("div", { class: "opening" }, title, kind === "lots" && parChart(tiers)),
    tiers.map(sheet),
  );
}
