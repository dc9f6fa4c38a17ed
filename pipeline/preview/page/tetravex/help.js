// A Tetravex set's hints and playback, in words and marks.
//
// A hint names one tile and its cell, and gives its reasons one step at a time. A step's marks:
//
//   tiles, cell   what the step speaks of
//   known         the deductions so far, whose candidates are struck out
//   supposed      within a trial, the deductions that have laid a tile for the time being
//   answer        the hint's own tile and cell

import { lays, SetGame, SIDES, tileHints } from "../../client/index.js";
import { neighbourOf } from "../../client/set-grid.js";
import { isWord, partnerOf } from "./faces.js";
import { Reasoning } from "./reasons.js";
import { cellName, say } from "../words.js";

const numbers = (tiles) => tiles.map((tile) => tile + 1);

/** `before` is the reasoning up to this deduction. */
function deductionText(before, { rule, tiles, cell, side: sideName }, theme) {
  const { level, candidates } = before;
  const side = SIDES.indexOf(sideName);
  const partners =
    rule === "border" ? tiles.map((tile) => partnerOf(level, tile, side, theme)) : [];
  const canName = new Set(partners).size === 1 && isWord(partners[0], theme);
  const isNumber = /^[0-9]+$/.test(partners[0]);
  const symbol = canName ? (isNumber ? partners[0] : say.quoted(partners[0])) : undefined;
  const beside = rule === "eliminate" ? candidates[neighbourOf(level, cell, side)] : null;
  const isBeside = tiles.some((tile) => beside?.includes(tile));
  const where = cellName(level, cell);
  return say.explain({ rule, tiles: numbers(tiles), cell: where, side, symbol, isBeside });
}

/** The steps from a trial's supposition to the first dead end. */
function trialSteps(before, { tiles, cell, chain }, theme) {
  const { level } = before;
  const suppose = say.suppose(tiles[0] + 1, cellName(level, cell));
  const supposition = { rule: "only_tile", tiles: [tiles[0]], cell };
  let now = before.after(supposition);
  const marksOf = ({ tiles, cell }) => {
    const supposed = now.known.slice(before.known.length).filter(lays);
    return { tiles, cell, known: now.known, supposed };
  };
  const steps = [{ text: suppose, marks: marksOf(supposition) }];
  // A trial's steps follow from a false supposition, so their title is that supposition.
  const add = (text, about) => steps.push({ title: suppose, text, marks: marksOf(about) });
  for (const stored of chain.steps) {
    if (now.deadEnd) break;
    const deduction = now.retell(stored);
    if (!deduction) continue;
    const text = say.onTrial(deductionText(now, deduction, theme));
    now = now.after(deduction);
    add(text, deduction);
  }
  const { deadEnd } = now;
  const stuck =
    deadEnd.cell === null
      ? say.stuckTiles(numbers(deadEnd.tiles))
      : say.stuckCell(cellName(level, deadEnd.cell));
  add(`${stuck} ${say.refuted(numbers(tiles), cellName(level, cell))}`, deadEnd);
  return steps;
}

/** The reasons for a game's next hint. The game must have no misplaced tile. */
function reasoningSteps({ level, places, count }, tileHint, theme) {
  let now = new Reasoning(level, places.slice(0, count), tileHint.earlier);
  const steps = [];
  for (const stored of tileHint.deductions) {
    const [before, deduction] = [now, now.conclusion(tileHint) ?? now.retell(stored)];
    if (!deduction) continue;
    now = now.after(deduction);
    const marks = { tiles: deduction.tiles, cell: deduction.cell, known: now.known };
    if (deduction.chain) steps.push(...trialSteps(before, deduction, theme));
    else steps.push({ text: deductionText(before, deduction, theme), marks });
    if (lays(deduction)) break;
  }
  return steps;
}

/**
 * What is stored of a hint: its `cell`, which decides the pencil marks, and either the `step` that
 * is shown or the `wrong` cell that is pointed out.
 */
export const setHelp = {
  /** Points out a misplaced tile before any hint. Asking again gives the hint's next step. */
  ask(game, asked, change) {
    const { misplaced } = game;
    if (misplaced !== null) return { cell: asked?.cell, wrong: { cell: misplaced } };
    const next = game.nextHint();
    if (!next) return { reason: "no_hints" };
    const shown = asked ? this.explain(game, asked) : {};
    const step = shown.steps ? (shown.step + change + shown.steps) % shown.steps : 0;
    return { cell: next.cell, step };
  },

  /** Any move ends a hint's text, but its pencil marks stay. */
  afterMove: (game, { cell }) => ({ cell }),

  explain(game, { cell, step, wrong, reason }, theme) {
    if (reason) return { text: say.noHint[reason] };
    const { level, misplaced } = game;
    const tileHint = game.hints.find((each) => each.cell === cell);
    const known = tileHint && [...tileHint.earlier, ...tileHint.deductions];
    if (misplaced !== null && misplaced === wrong?.cell) {
      const text = say.misplaced(game.places[misplaced] + 1, cellName(level, misplaced));
      return { text, marks: { cell: misplaced, known } };
    }
    const isNext = tileHint && misplaced === null && game.nextHint()?.cell === cell;
    const steps = isNext ? reasoningSteps(game, tileHint, theme) : [];
    if (!Number.isInteger(step) || !steps[step]) return { marks: { known } };
    const { title, text, marks } = steps[step];
    return {
      title: title ?? say.goesIn(tileHint.tile + 1, cellName(level, cell)),
      text,
      marks: marks.supposed ? marks : { ...marks, answer: tileHint },
      step,
      steps: steps.length,
    };
  },

  playback(level, theme) {
    const replay = new SetGame(level);
    return tileHints(level).flatMap((tileHint) => {
      const play = (game) => game.move(game.places.indexOf(tileHint.tile), tileHint.cell);
      const steps = reasoningSteps(replay, tileHint, theme);
      steps.at(-1).play = play;
      play(replay);
      return steps;
    });
  },
};
