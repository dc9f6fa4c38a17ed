// Everything that the page says, in English and German.

import { recall, remember } from "./storage.js";

const list = (items, and) =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} ${and} ${items.at(-1)}` : items[0];

const ENGLISH = {
  kinds: { lots: "Stau", tetravex: "Tetravex" },
  tiers: { easy: "Easy", medium: "Medium", hard: "Hard" },
  tagline: {
    lots: "Clear a way out for the red car.",
    tetravex: "Lay the tiles so that touching sides match. Each set has one solution.",
  },
  play: "Play",
  overview: "All levels",
  progress: (solved, count) => `${solved} of ${count} solved`,
  chart: "Lots by par",
  bar: (count, par) => `${count} with par ${par}`,
  level: "Level",
  moves: "Moves",
  par: "Par",
  effort: "Effort",
  time: "Time",
  undo: "Undo",
  restart: "Restart",
  pause: "Pause",
  paused: "Paused",
  resume: "Resume",
  replay: "Play again",
  hint: "Hint",
  solution: "Solution",
  fresh: { lots: "New lot", tetravex: "New set" },
  back: "Back",
  forward: "Forward",
  close: "Back to the game",
  step: (at, count) => `Solution: step ${at} of ${count}.`,
  won: (moves, time) => `Solved in ${moves} ${moves === 1 ? "move" : "moves"} and ${time}.`,
  atPar: "That is par!",
  overPar: (par) => `Par is ${par}.`,
  wonWithHelp: "You had help, so it is no best time.",
  helpCosts: "Hint and Solution rule out a best time.",
  hadHelp: "You had help here, so no time counts.",
  ownBest: (time) => `Your best on this level is ${time}.`,
  helped: "helped",
  inProgress: "in progress",
  unfinished: "Other games in progress",
  restarted: "Undo brings your last game back.",
  unsaved: "This browser refuses storage, so your progress is lost when the page closes.",
  unknown: (name) => `This page has no level “${name}”. Your games are as you left them.`,
  best: "Best times",
  noTimes: "Solve a level without help to set one.",
  rules: "How to play",
  vehicle: (label, length) =>
    label === "A" ? "red car" : `${length > 2 ? "truck" : "car"} ${label}`,
  slide({ label, length }, cells, side) {
    const which = label === "A" ? "red car" : `marked ${length > 2 ? "truck" : "car"}`;
    const way = ["up", "right", "down", "left"][side];
    return `Slide the ${which} ${cells} ${cells === 1 ? "cell" : "cells"} ${way}.`;
  },
  remaining: (moves) => (moves === 1 ? "That is the last move." : `${moves} moves to go.`),
  noHint: {
    too_large: "This lot is too large to search for a hint. Solution plays it from the start.",
    unsolvable: "The red car cannot get out of this lot.",
    no_hints: "This set has no further hints.",
  },
  tile: (number) => `tile ${number}`,
  cell: (row, col) => `row ${row}, column ${col}`,
  tray: "tray",
  tap: "Tap a tile, and then its place.",
  mismatch: "Touching sides must match.",
  partners: "A side matches its partner: the other half of its pair.",
  quoted: (word) => `“${word}”`,
  noPair: (one, other) => `${one} and ${other} are no pair.`,
  noPairBetween: (one, other) => `Tiles ${one} and ${other} show no pair where they touch.`,
  misplaced: (tile, cell) => `Tile ${tile} does not belong in ${cell}.`,
  goesIn: (tile, cell) => `Tile ${tile} goes in ${cell}.`,
  previousReason: "Previous reason",
  nextReason: "Next reason",
  suppose: (tile, cell) => `Suppose tile ${tile} is in ${cell}.`,
  onTrial: (text) => `Then: ${text}`,
  stuckCell: (cell) => `Now no tile fits in ${cell}.`,
  stuckTiles: (tiles) =>
    tiles.length === 1
      ? `Now tile ${tiles[0]} has no cell left.`
      : `Now the equal tiles ${list(tiles, "and")} have too few cells left.`,
  refuted: ([tile, ...others], cell) =>
    `So tile ${tile} cannot go in ${cell}${others.length ? `, nor can ${list(others, "and")}` : ""}.`,
  explain({ rule, tiles, cell, side, symbol, isBeside }) {
    const [one, named] = [
      tiles.length === 1,
      `${tiles.length === 1 ? "Tile" : "Tiles"} ${list(tiles, "and")}`,
    ];
    const on = ["at the bottom", "on the left", "at the top", "on the right"][side];
    const rim = ["top row", "right-hand column", "bottom row", "left-hand column"][side];
    const beside = ["above", "to the right", "below", "to the left"][side];
    return {
      border: `No other tile has ${symbol ?? "a match"} ${on}, so ${named.toLowerCase()} ${one ? "is" : "are"} in the ${rim}.`,
      only_tile: `Only tile ${list(tiles, "or")} still fits in ${cell}.`,
      only_cell: one
        ? `${named} has no other cell left, so it goes in ${cell}.`
        : `${named} are equal and have no cell to spare, so one goes in ${cell}.`,
      eliminate: `${named} cannot go in ${cell}: no ${isBeside ? "other " : ""}candidate ${beside} would match.`,
      trial: `${named} cannot go in ${cell}: trying it there leads to a dead end.`,
    }[rule];
  },
  help: {
    lots: [
      "Bring the red car to the barrier. Vehicles slide only along their own lane. Some lots have walls: grey blocks that never move, and that no vehicle can pass.",
      "A slide of any length is one move. Par is the fewest moves that can do it.",
      "Keys: Tab chooses a vehicle. Arrows slide it, or across its lane choose its neighbour. H gives a hint, Z undoes, R restarts, P pauses. Esc leaves the board, as does Shift+Tab on the red car.",
      "Tip: think backwards. What blocks the red car, and what blocks that?",
      "Tip: see on which side of the exit's row an upright truck has room. The red car may have to back up first.",
    ],
    tetravex: [
      "Fill the board from the tray. Touching sides must match, and tiles do not turn.",
      "Drag a tile, or tap it and then its new place.",
      "Keys: arrows move, Space or Enter lifts and lays a tile, and Esc puts it back. H gives a hint, Z undoes, R restarts, P pauses.",
      "A hint names a tile and its cell. Ask again for each of its reasons. The small numbers in a cell are the tiles that may still go there, unless struck out. Dots stand for more than the cell can show.",
      "Tip: a side that no other tile can match must face the rim.",
    ],
  },
};

const GERMAN = {
  kinds: { lots: "Stau", tetravex: "Tetravex" },
  tiers: { easy: "Leicht", medium: "Mittel", hard: "Schwer" },
  tagline: {
    lots: "Mach dem roten Auto den Weg frei.",
    tetravex: "Lege die Steine so, dass Nachbarseiten zusammenpassen. Es gibt genau eine Lösung.",
  },
  play: "Spielen",
  overview: "Alle Level",
  progress: (solved, count) => `${solved} von ${count} gelöst`,
  chart: "Staus nach Par",
  bar: (count, par) => `${count} mit Par ${par}`,
  level: "Level",
  moves: "Züge",
  par: "Par",
  effort: "Aufwand",
  time: "Zeit",
  undo: "Rückgängig",
  restart: "Neustart",
  pause: "Pause",
  paused: "Pause",
  resume: "Weiter",
  replay: "Noch einmal",
  hint: "Hinweis",
  solution: "Lösung",
  fresh: { lots: "Neuer Stau", tetravex: "Neues Rätsel" },
  back: "Zurück",
  forward: "Vor",
  close: "Zurück zum Spiel",
  step: (at, count) => `Lösung: Schritt ${at} von ${count}.`,
  won: (moves, time) => `Gelöst in ${moves} ${moves === 1 ? "Zug" : "Zügen"} und ${time}.`,
  atPar: "Das ist Par!",
  overPar: (par) => `Par ist ${par}.`,
  wonWithHelp: "Mit Hilfe zählt das nicht als Bestzeit.",
  helpCosts: "Mit Hinweis oder Lösung keine Bestzeit.",
  hadHelp: "Du hattest hier Hilfe: Keine Zeit zählt.",
  ownBest: (time) => `Deine Bestzeit in diesem Level ist ${time}.`,
  helped: "mit Hilfe",
  inProgress: "begonnen",
  unfinished: "Weitere begonnene Spiele",
  restarted: "„Rückgängig“ holt dein Spiel zurück.",
  unsaved: "Dieser Browser speichert nichts. Dein Fortschritt geht beim Schließen verloren.",
  unknown: (name) => `Diese Seite hat kein Level „${name}“. Deine Spiele bleiben erhalten.`,
  best: "Bestzeiten",
  noTimes: "Löse ein Level ohne Hilfe, dann steht hier deine Zeit.",
  rules: "So geht’s",
  vehicle: (label, length) =>
    label === "A" ? "rotes Auto" : `${length > 2 ? "Lastwagen" : "Auto"} ${label}`,
  slide({ label, length }, cells, side) {
    const other = length > 2 ? "den markierten Lastwagen" : "das markierte Auto";
    const which = label === "A" ? "das rote Auto" : other;
    const way = ["oben", "rechts", "unten", "links"][side];
    return `Fahr ${which} ${cells} ${cells === 1 ? "Feld" : "Felder"} nach ${way}.`;
  },
  remaining: (moves) => (moves === 1 ? "Das ist der letzte Zug." : `Noch ${moves} Züge.`),
  noHint: {
    too_large: "Dieser Stau ist zu groß für einen Hinweis. „Lösung“ zeigt den Weg vom Start an.",
    unsolvable: "Aus diesem Stau kommt das rote Auto nicht heraus.",
    no_hints: "Zu diesem Rätsel gibt es keine weiteren Hinweise.",
  },
  tile: (number) => `Stein ${number}`,
  cell: (row, col) => `Zeile ${row}, Spalte ${col}`,
  tray: "Vorrat",
  tap: "Tippe einen Stein an, dann seinen Platz.",
  mismatch: "Nachbarseiten müssen zusammenpassen.",
  partners: "Eine Seite passt zu ihrem Partner, der anderen Hälfte ihres Paars.",
  quoted: (word) => `„${word}“`,
  noPair: (one, other) => `${one} und ${other} sind kein Paar.`,
  noPairBetween: (one, other) =>
    `Stein ${one} und ${other} zeigen kein Paar, wo sie sich berühren.`,
  misplaced: (tile, cell) => `Stein ${tile} gehört nicht in ${cell}.`,
  goesIn: (tile, cell) => `Stein ${tile} gehört in ${cell}.`,
  previousReason: "Voriger Grund",
  nextReason: "Nächster Grund",
  suppose: (tile, cell) => `Annahme: Stein ${tile} liegt in ${cell}.`,
  onTrial: (text) => `Dann gilt: ${text}`,
  stuckCell: (cell) => `Nun passt kein Stein in ${cell}.`,
  stuckTiles: (tiles) =>
    tiles.length === 1
      ? `Nun bleibt für Stein ${tiles[0]} kein Feld.`
      : `Nun bleiben für die gleichen Steine ${list(tiles, "und")} zu wenige Felder.`,
  refuted: ([tile, ...others], cell) =>
    `Also kann Stein ${tile} nicht in ${cell} liegen${others.length ? `, ebenso wenig ${list(others, "und")}` : ""}.`,
  explain({ rule, tiles, cell, side, symbol, isBeside }) {
    const [one, named] = [
      tiles.length === 1,
      `${tiles.length === 1 ? "Stein" : "Steine"} ${list(tiles, "und")}`,
    ];
    const on = ["unten", "links", "oben", "rechts"][side];
    const rim = ["oberste Zeile", "rechte Spalte", "unterste Zeile", "linke Spalte"][side];
    const beside = ["darüber", "rechts davon", "darunter", "links davon"][side];
    return {
      border: `Kein anderer Stein zeigt ${on} ${symbol ?? "das Gegenstück"}, also ${one ? "gehört" : "gehören"} ${named} in die ${rim}.`,
      only_tile: `In ${cell} passt nur noch Stein ${list(tiles, "oder")}.`,
      only_cell: one
        ? `Für ${named} bleibt nur noch ${cell}.`
        : `${named} sind gleich und brauchen jedes ihrer Felder, also auch ${cell}.`,
      eliminate: `${named} ${one ? "kann" : "können"} nicht in ${cell} liegen: Kein ${isBeside ? "anderer " : ""}Kandidat ${beside} würde passen.`,
      trial: `${named} ${one ? "kann" : "können"} nicht in ${cell} liegen: Der Versuch führt in eine Sackgasse.`,
    }[rule];
  },
  help: {
    lots: [
      "Bring das rote Auto zur Schranke. Fahrzeuge bewegen sich nur in ihrer eigenen Spur. Manche Staus haben Mauern: graue Blöcke, die fest stehen und die kein Fahrzeug überqueren kann.",
      "Jede Fahrt ist ein Zug, egal wie weit. Par ist die kleinste mögliche Zahl von Zügen.",
      "Tasten: Tab wählt ein Fahrzeug. Pfeile fahren es oder wählen quer zur Spur den Nachbarn. H gibt einen Hinweis, Z nimmt zurück, R startet neu, P pausiert. Esc verlässt das Feld, ebenso Umschalt+Tab beim roten Auto.",
      "Tipp: Denk rückwärts. Was blockiert das rote Auto, und was blockiert wiederum das?",
      "Tipp: Sieh nach, auf welcher Seite der Ausfahrt ein senkrechter Lastwagen Platz hat. Manchmal muss das rote Auto erst zurücksetzen.",
    ],
    tetravex: [
      "Fülle das Feld aus dem Vorrat. Nachbarseiten müssen zusammenpassen, und Steine werden nicht gedreht.",
      "Zieh einen Stein, oder tippe erst ihn und dann seinen neuen Platz an.",
      "Tasten: Pfeile wählen, Leertaste oder Enter hebt und legt einen Stein, Esc legt ihn zurück. H gibt einen Hinweis, Z nimmt zurück, R startet neu, P pausiert.",
      "Ein Hinweis nennt einen Stein und sein Feld. Frag erneut, um jeden Grund zu sehen. Die kleinen Zahlen in einem Feld sind die Steine, die dort noch möglich oder schon gestrichen sind. Punkte stehen für mehr, als ins Feld passt.",
      "Tipp: Eine Seite, zu der kein anderer Stein passt, muss am Rand liegen.",
    ],
  },
};

export const LANGUAGES = { en: ENGLISH, de: GERMAN };

/** The words of the current language. */
export const say = {};

export function setLanguage(code) {
  const preferred = code ?? recall("language", navigator.language.slice(0, 2));
  const known = Object.hasOwn(LANGUAGES, preferred) ? preferred : "en";
  if (code) remember("language", code);
  document.documentElement.lang = known;
  Object.assign(say, LANGUAGES[known]);
}

export const cellName = ({ width }, cell) =>
  say.cell(Math.floor(cell / width) + 1, (cell % width) + 1);

export const tierName = (tier) =>
  Object.hasOwn(say.tiers, tier.name) ? say.tiers[tier.name] : tier.name;
