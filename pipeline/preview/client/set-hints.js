// A Tetravex set's stored deductions, as one hint for each tile and as pencil marks.

import { neighbourOf, SIDES } from "./set-grid.js";

/** Whether a deduction lays a tile. The others only rule places out. */
export const lays = (deduction) => deduction.rule.startsWith("only_");

/**
 * One hint for each tile, in order: a run of the level's `hints` up to and including a laying one.
 * `rename` puts another tile, which must be an equal one, in the place of each tile named.
 */
export function tileHints(level, rename = (tile) => tile) {
  const renamed = (step) => ({ ...step, tiles: step.tiles.map(rename) });
  const chainOf = (index) => {
    const chain = level.chains?.find((each) => each.hint === index);
    if (!chain) return null;
    const stuck = chain.stuck_tile === null ? null : rename(chain.stuck_tile);
    return { ...chain, steps: chain.steps.map(renamed), stuck_tile: stuck };
  };
  const all = level.hints.map((each, index) => ({ ...renamed(each), chain: chainOf(index) }));
  const hints = [];
  let start = 0;
  all.forEach((last, index) => {
    if (!lays(last)) return;
    const [earlier, deductions] = [all.slice(0, start), all.slice(start, index + 1)];
    hints.push({ tile: last.tiles[0], cell: last.cell, deductions, earlier });
    start = index + 1;
  });
  return hints;
}

/**
 * For each empty cell, the tiles that are not yet laid, match its laid neighbours, and are not
 * ruled out by the deductions. `laid` has a tile or null for each cell; a filled cell gets null.
 */
export function candidates(level, laid, deductions = []) {
  const { tiles } = level;
  const board = laid.slice(0, tiles.length);
  const loose = [...tiles.keys()].filter((tile) => !board.includes(tile));
  const strikes = deductions.filter((deduction) => !lays(deduction));
  return board.map((here, cell) => {
    if (here !== null) return null;
    const around = SIDES.map((_, side) => neighbourOf(level, cell, side));
    const applies = (strike) =>
      strike.rule === "border" ? around[SIDES.indexOf(strike.side)] !== null : strike.cell === cell;
    const struck = new Set(strikes.filter(applies).flatMap((strike) => strike.tiles));
    const fits = (tile) =>
      around.every((other, side) => {
        const neighbour = other === null ? null : board[other];
        return neighbour === null || tiles[neighbour][side ^ 2] === tiles[tile][side];
      });
    return loose.filter((tile) => !struck.has(tile) && fits(tile));
  });
}
