// Asks for hints in seeded random positions of the export on standard input, and checks each
// sentence against the board that the page would show with it. Prints how many of each it saw.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { candidates, hint, LotGame, SetGame } from "../../pipeline/preview/client/index.js";
import { lotHelp } from "../../pipeline/preview/page/lots/help.js";
import { setHelp } from "../../pipeline/preview/page/tetravex/help.js";
import { LANGUAGES, say } from "../../pipeline/preview/page/words.js";

Object.assign(say, LANGUAGES.en);
const seen = {};
const count = (what) => (seen[what] = (seen[what] ?? 0) + 1);
let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (items) => items[below(items.length)];

function checkLotHint(game, asked) {
  const { text, marks } = lotHelp.explain(game, asked);
  if (!text) return;
  const { level, board } = game;
  const [, cells, way] = text.match(/(\d+) cells? (\w+)/);
  assert.equal(marks.distance, ["up", "left"].includes(way) ? -cells : +cells);
  assert.equal(game.vehicle(marks.label).flat, ["left", "right"].includes(way));
  const after = new LotGame(level);
  after.restore(game.record);
  assert(after.slide(marks.label, marks.distance), `${level.id}: blocked: ${text}`);
  const promised = text.includes("last move") ? 1 : Number(text.match(/(\d+) moves to go/)?.[1]);
  count(promised ? "moves to go" : "part way");
  if (!promised) return;
  const left = [board, after.board].map((position) => hint(position, level.width).remaining);
  assert.deepEqual(left, [promised, promised - 1], `${level.id}: ${text}`);
}

/** Wanders off the solution, asks, and plays on. A stored hint may be of any earlier position. */
function checkLot(level) {
  const game = new LotGame(level);
  const wander = () => {
    if (game.slide(pick(game.vehicles).label, pick([-1, 1])) && game.solved) game.undo();
  };
  game.restore(level.solution.slice(0, below(level.par)));
  for (let left = below(20); left > 0; left--) wander();
  const asked = lotHelp.ask(game);
  checkLotHint(game, asked);
  if (game.slide(asked.label, pick([-1, 1])) && !game.solved) checkLotHint(game, asked);

  const replay = new LotGame(level);
  const earlier = [];
  for (const move of level.solution) {
    for (const each of earlier) checkLotHint(replay, each);
    earlier.push(lotHelp.ask(replay));
    replay.play(move);
  }
}

/** The board as the page draws it. No supposed tile may cover or double another. */
function shownBoard(game, supposed) {
  const board = game.places.slice(0, game.count);
  for (const { cell, tiles } of supposed) {
    assert(board[cell] === null && !board.includes(tiles[0]), "a supposed tile is in the way");
    board[cell] = tiles[0];
  }
  return board;
}

/** Checks one step's sentence against the board and the pencil marks from just before it. */
function checkReason(game, text, { known, supposed = [], tiles, cell, answer }) {
  const { level } = game;
  const { width } = level;
  const isDeadEnd = text.startsWith("Now");
  const premises = isDeadEnd ? known : known.slice(0, -1);
  const board = shownBoard(
    game,
    supposed.filter((each) => premises.includes(each)),
  );
  shownBoard(game, supposed);
  const left = candidates(level, board, premises);
  const cellsFor = (tile) => [...left.keys()].filter((at) => left[at]?.includes(tile));
  const matches = (tile, side, other) => level.tiles[tile][side] === level.tiles[other][side ^ 2];
  const areEqual = new Set(tiles.map((tile) => String(level.tiles[tile]))).size === 1;
  const isOpen = tiles.every((tile) => left[cell]?.includes(tile));
  const side = ["above|top row", "the right(?!-)|right-hand", "below|bottom row", "left"].findIndex(
    (words) => new RegExp(`(candidate|in the) (to )?(the )?(${words})`).test(text),
  );
  const checks = {
    Suppose: () => isOpen,
    "dead end": () => isOpen,
    "still fits": () => isOpen && areEqual && left[cell].length === tiles.length,
    "no other cell": () => isOpen && cellsFor(tiles[0]).length === 1,
    "no cell to spare": () => isOpen && areEqual && cellsFor(tiles[0]).length === tiles.length,
    "no tile fits": () => left[cell]?.length === 0,
    "has no cell left": () => cellsFor(tiles[0]).length === 0,
    "too few cells": () => areEqual && cellsFor(tiles[0]).length < tiles.length,
    "No other tile": () =>
      tiles.every((tile) => level.tiles.every((_, it) => it === tile || !matches(tile, side, it))),
    "would match": () => {
      const beside = left[cell + [-width, 1, width, -1][side]];
      return (
        isOpen &&
        tiles.every((tile) => beside.every((it) => it === tile || !matches(tile, side, it))) &&
        text.includes("no other candidate") === tiles.some((tile) => beside.includes(tile))
      );
    },
  };
  if (answer && !supposed.length && !/still fits|no other cell|to spare/.test(text))
    assert(
      left[answer.cell].length > 1 && cellsFor(answer.tile).length > 1,
      "it is forced already",
    );
  const rule = Object.keys(checks).find((words) => text.includes(words));
  count(rule);
  assert(checks[rule](), "the reason is false");
  assert(!tiles.some((tile) => board.includes(tile)), "a laid tile is named");
  for (const tile of tiles) assert.match(text, new RegExp(`\\b${tile + 1}\\b`));
  if (cell === null) return;
  assert(text.includes(`row ${Math.floor(cell / width) + 1}, column ${(cell % width) + 1}`));
}

/** Lays a few right tiles, then follows so many hints, hearing every reason. */
function checkSet(level, laidAtFirst, hints) {
  const game = new SetGame(level);
  const lay = (tile, cell) => game.move(game.places.indexOf(tile), cell);
  const isLoose = (tile) => game.places.indexOf(tile) >= game.count;
  const belongs = (tile, cell) =>
    String(level.tiles[tile]) === String(level.tiles[level.solution[cell]]);
  const all = [...level.tiles.keys()];
  const emptyCell = () => pick(all.filter((cell) => game.places[cell] === null));
  for (let left = Math.min(laidAtFirst, game.count - 1); left > 0; left--) {
    const cell = emptyCell();
    lay(pick(all.filter((tile) => isLoose(tile) && belongs(tile, cell))), cell);
  }
  for (let left = hints; left > 0 && !game.solved; left--) {
    const asked = setHelp.ask(game, null, 1);
    let shown = { step: -1 };
    do {
      shown = setHelp.explain(game, { ...asked, step: shown.step + 1 });
      try {
        checkReason(game, shown.text, shown.marks);
      } catch (cause) {
        throw new Error(`${level.id} after ${JSON.stringify(game.record)}: ${shown.text}`, {
          cause,
        });
      }
    } while (shown.step + 1 < shown.steps);
    const { tile, cell } = shown.marks.answer;
    assert(isLoose(tile) && belongs(tile, cell), `${level.id}: ${shown.title}`);

    const [other, elsewhere] = [pick(all.filter(isLoose)), emptyCell()];
    if (left === 1 && !belongs(other, elsewhere) && lay(other, elsewhere)) {
      assert.equal(setHelp.explain(game, asked).text, undefined, "a hint outlasts a wrong tile");
      const { text } = setHelp.explain(game, setHelp.ask(game, asked, 1));
      assert(text.startsWith(`Tile ${other + 1} does not belong`));
      count("misplaced");
      game.undo();
    }
    assert(lay(tile, cell));
  }
}

const { lots = [], tetravex = [] } = JSON.parse(readFileSync(0, "utf8"));
lots.forEach(checkLot);
for (const level of tetravex) {
  // Trials come early in a set, so most positions have few tiles.
  for (const laid of [1, 1, 1, 2, 3]) checkSet(level, laid, 1);
  checkSet(level, below(level.tiles.length), 3);
}
console.log(JSON.stringify(seen));
