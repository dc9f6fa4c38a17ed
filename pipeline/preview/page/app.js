// The page: it reads the JSON export, and shows the view that the address names.
//
//   #lots                  the contact sheet
//   #lots/easy/lot-…       one level
//   #lot-…                 the same
//   #lots/easy             leads to the game last played in that tier

import { html } from "./dom.js";
import { guardAgainstDoubleTaps } from "./double-taps.js";
import { migrateStorage } from "./migration.js";
import { overview } from "./overview.js";
import { PlayView } from "./play-view.js";
import { currentLevel } from "./progress.js";
import { PUZZLES } from "./puzzles.js";
import { whenStorageIsRefused } from "./storage.js";
import { LANGUAGES, say, setLanguage } from "./words.js";

const catalogue = JSON.parse(document.getElementById("levels").textContent);
const kinds = Object.keys(PUZZLES).filter((kind) => catalogue[kind]?.length);
const allTiers = kinds.flatMap(tiersOf);
/** How far each contact sheet is scrolled. The browser's history keeps that across a reload. */
const scrolled = { ...history.state?.scrolled };
let leaving = new AbortController();
let playView = null;

function tiersOf(kind) {
  const names = new Set(catalogue[kind].map((level) => level.tier));
  return [...names].map((name) => ({
    kind,
    name,
    key: `${kind}/${encodeURIComponent(name)}`,
    levels: catalogue[kind].filter((level) => level.tier === name),
  }));
}

const linkTo = (tier, level) => (level ? `#${tier.key}/${level.id}` : `#${tier.key}`);

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Parses the address. An id is looked up in every tier, since a rebuild may have moved it. */
function readAddress() {
  const parts = location.hash.slice(1).split("/").map(decoded);
  const [wanted, name, id] = parts;
  const kind = kinds.includes(wanted) ? wanted : kinds[0];
  const isNamed = (level) => parts.includes(level.id);
  const tier =
    allTiers.find((each) => each.levels.some(isNamed)) ??
    allTiers.find((each) => !id && each.kind === wanted && each.name === name);
  if (tier)
    return { kind: tier.kind, tier, level: tier.levels.find(isNamed) ?? currentLevel(tier) };
  return { kind, unknown: id || name || (wanted === kind ? "" : wanted) };
}

function changeLanguage(code) {
  const { scrollX, scrollY } = window;
  setLanguage(code);
  render(playView?.state);
  document.querySelector(`button[lang=${code}]`).focus({ preventScroll: true });
  window.scrollTo(scrollX, scrollY);
}

function masthead(current) {
  const puzzles = kinds.map((kind) =>
    html("a", { href: `#${kind}`, "aria-current": kind === current && "page" }, say.kinds[kind]),
  );
  const languages = Object.keys(LANGUAGES).map((code) =>
    html(
      "button",
      {
        lang: code,
        "aria-pressed": String(code === document.documentElement.lang),
        onclick: () => changeLanguage(code),
      },
      code.toUpperCase(),
    ),
  );
  return [
    html("span", { class: "brand" }, "levelsmith"),
    html("nav", { class: "tabs" }, puzzles),
    html("div", { class: "tabs" }, languages),
  ];
}

/** Draws the screen. `carried` is the old play view's state, if that view is only being redrawn. */
function render(carried) {
  leaving.abort();
  leaving = new AbortController();
  const { kind, tier, level, unknown } = readAddress();
  const tiers = allTiers.filter((each) => each.kind === kind);
  const context = { kind, tiers, tier, level, theme: catalogue.theme, linkTo };
  playView = tier ? new PlayView(context, carried) : null;
  document.title = `${say.kinds[kind]} · levelsmith`;
  document.getElementById("top").replaceChildren(...masthead(kind));
  document.getElementById("unsaved").textContent = say.unsaved;
  document.getElementById("unknown").textContent = unknown ? say.unknown(unknown) : "";
  document.getElementById("view").replaceChildren(playView?.element ?? overview(context));
  if (playView) {
    history.replaceState({ scrolled }, "", linkTo(tier, level));
    playView.start(leaving.signal);
  } else {
    const note = () => {
      scrolled[kind] = window.scrollY;
      history.replaceState({ scrolled }, "");
    };
    for (const type of ["click", "beforeunload"])
      window.addEventListener(type, note, { signal: leaving.signal });
  }
  return { kind, isSheet: !tier && !unknown };
}

function route() {
  const { kind, isSheet } = render();
  window.scrollTo(0, isSheet ? (scrolled[kind] ?? 0) : 0);
}

setLanguage();
whenStorageIsRefused(() => (document.getElementById("unsaved").hidden = false));
migrateStorage(allTiers);
guardAgainstDoubleTaps();
window.addEventListener("hashchange", route);
route();
