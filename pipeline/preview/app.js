// The page: it reads the JSON export, and shows the view that the address names.
//
//   #lots                  the contact sheet
//   #lots/easy             that tier's game in progress
//   #lots/easy/lot-…       one level

import { html } from "./dom.js";
import { overview } from "./overview.js";
import { PlayView } from "./play-view.js";
import { LANGUAGES, say, setLanguage } from "./words.js";

const catalogue = JSON.parse(document.getElementById("levels").textContent);
const kinds = ["lots", "tetravex"].filter((kind) => catalogue[kind].length);
const scrolled = {};
let leaving = new AbortController();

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

function masthead(current) {
  const speak = (code) => {
    setLanguage(code);
    route();
  };
  const puzzles = kinds.map((kind) =>
    html("a", { href: `#${kind}`, "aria-current": kind === current && "page" }, say.kinds[kind]),
  );
  const languages = Object.keys(LANGUAGES).map((code) =>
    html(
      "button",
      {
        lang: code,
        "aria-pressed": String(code === document.documentElement.lang),
        onclick: () => speak(code),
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

function route() {
  const [wanted, name, id] = location.hash.slice(1).split("/");
  const kind = kinds.includes(wanted) ? wanted : kinds[0];
  const tiers = tiersOf(kind);
  const tier = tiers.find((each) => each.key === `${kind}/${name}`);
  leaving.abort();
  leaving = new AbortController();
  const context = { kind, tiers, tier, id, theme: catalogue.theme, linkTo };
  const play = tier && new PlayView(context);
  document.title = `${say.kinds[kind]} · levelsmith`;
  document.getElementById("top").replaceChildren(...masthead(kind));
  document.getElementById("view").replaceChildren(play?.element ?? overview(context));
  if (!play) {
    window.scrollTo(0, scrolled[kind] ?? 0);
    const note = () => (scrolled[kind] = window.scrollY);
    document.addEventListener("click", note, { signal: leaving.signal });
    return;
  }
  // The address names only the tier, so that going back never discards the game in progress.
  history.replaceState(null, "", linkTo(tier));
  window.scrollTo(0, 0);
  play.start(leaving.signal);
}

setLanguage();
window.addEventListener("hashchange", route);
route();
