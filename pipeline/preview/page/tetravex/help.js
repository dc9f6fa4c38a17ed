// A Tetravex set's hints and playback, in words and marks.
//
// A hint names one tile and its cell, and gives its reasons one step at a time. A step's marks:
//
//   tiles, cell   what the step speaks of
//   known         the deductions so far, whose candidates are struck out
//   supposed      within a trial, the deductions that have laid a tile for the time being
//   answer        the hint's own tile and cell

import { lays, SIDES, tileHints } from "../../client/index.js";
import { isWord, partnerOf } from "./art.js";
import { cellName, say } from "../words.js";

const numbers = (tiles) => tiles.map((tile) => tile + 1);

function deductionText(level, { rule, tiles, cell, side: sideName }, theme) {
  const side = SIDES.indexOf(sideName);
  const partners =
    rule === "border" ? tiles.map((tile) => partnerOf(level, tile, side, theme)) : [];
  const canName = new Set(partners).size === 1 && isWord(partners[0], theme);
  const symbol = canName ? partners[0] : undefined;
  return say.explain({ rule, tiles: numbers(tiles), cell: cellName(level, cell), side, symbol });
}

function trialSteps(level, trial, before, theme) {
  const { tiles, cell, chain } = trial;
  const supposition = { rule: "only_tile", tiles: [tiles[0]], cell };
  const suppose = say.suppose(tiles[0] + 1, cellName(level, cell));
  const stepAfter = (count, about, text) => {
    const followed = [supposition, ...chain.steps.slice(0, count)];
    const [known, supposed] = [[...before, ...followed], followed.filter(lays)];
    // A trial's steps follow from a false supposition, so their title is that supposition.
    const title = about === supposition ? undefined : suppose;
    return { title, text, marks: { tiles: about.tiles, cell: about.cell, known, supposed } };
  };
  const { stuck_cell: stuckCell, stuck_tile: stuckTile } = chain;
  const deadEnd =
    stuckTile === null ? say.stuckCell(cellName(level, stuckCell)) : say.stuckTile(stuckTile + 1);
  return [
    stepAfter(0, supposition, suppose),
    ...chain.steps.map((step, at) =>
      stepAfter(at + 1, step, say.onTrial(deductionText(level, step, theme))),
    ),
    stepAfter(
      chain.steps.length,
      { tiles: stuckTile === null ? [] : [stuckTile], cell: stuckCell },
      `${deadEnd} ${say.refuted(numbers(tiles), cellName(level, cell))}`,
    ),
  ];
}

/** `isSettled` picks the deductions that the player no longer needs to hear. */
function reasoningSteps(level, { deductions, earlier }, theme, isSettled = () => false) {
  return deductions.flatMap((deduction, at) => {
    const { tiles, cell, chain } = deduction;
    const before = [...earlier, ...deductions.slice(0, at)];
    if (!lays(deduction) && isSettled(deduction)) return [];
    if (chain) return trialSteps(level, deduction, before, theme);
    const marks = { tiles, cell, known: [...before, deduction] };
    return { text: deductionText(level, deduction, theme), marks };
  });
}

function stepsInGame(game, tileHint, theme) {
  const isLaid = (tile) => game.isRight(game.places.indexOf(tile));
  const isSettled = ({ tiles, cell }) =>
    tiles.every(isLaid) || (cell !== null && game.isRight(cell));
  return reasoningSteps(game.level, tileHint, theme, isSettled);
}

export const setHelp = {
  /** Points out a misplaced tile before any hint. Asking again gives the hint's next step. */
  ask(game, asked, change) {
    const { misplaced } = game;
    if (misplaced !== null)
      return { ...asked, wrong: { cell: misplaced, tile: game.places[misplaced] } };
    const next = game.nextHint();
    if (!next) return { reason: "no_hints" };
    if (next.cell !== asked?.cell || asked.wrong) return { cell: next.cell, step: 0 };
    const { length } = stepsInGame(game, next);
    return { cell: next.cell, step: (Math.min(asked.step, length - 1) + change + length) % length };
  },

  explain(game, { cell, step, wrong, reason }, theme) {
    if (reason) return { text: say.noHint[reason] };
    const { level } = game;
    const tileHint = game.hints.find((each) => each.cell === cell);
    const known = tileHint && [...tileHint.earlier, ...tileHint.deductions];
    if (wrong && game.places[wrong.cell] === wrong.tile) {
      const text = say.misplaced(wrong.tile + 1, cellName(level, wrong.cell));
      return { text, marks: { cell: wrong.cell, known } };
    }
    // Once the hinted tile is laid, the hint's text goes, but its pencil marks stay.
    if (!tileHint || game.nextHint()?.cell !== cell) return { marks: { known } };
    const steps = stepsInGame(game, tileHint, theme);
    const at = Math.min(step, steps.length - 1);
    const { title, text, marks } = steps[at];
    return {
      title: title ?? say.goesIn(tileHint.tile + 1, cellName(level, cell)),
      text,
      marks: marks.supposed ? marks : { ...marks, answer: tileHint },
      step: at,
      steps: steps.length,
    };
  },

  playback: (level, theme) =>
    tileHints(level).flatMap((tileHint) => {
      const steps = reasoningSteps(level, tileHint, theme);
      steps.at(-1).play = (game) => game.move(game.places.indexOf(tileHint.tile), tileHint.cell);
      return steps;
    }),
};
