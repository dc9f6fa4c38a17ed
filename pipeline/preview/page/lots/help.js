// A lot's hints and playback, in words and marks.

import { hint, LotGame } from "../../client/index.js";
import { say } from "../words.js";

const offsetOf = (vehicle) => (vehicle.flat ? vehicle.col : vehicle.row);

/** Takes the hint from the stored solution, which works even for a lot too large to search. */
function hintFromSolution({ level, board }) {
  const replay = new LotGame(level);
  for (const [at, move] of level.solution.entries()) {
    if (replay.board === board) return { move, remaining: level.solution.length - at };
    replay.play(move);
  }
  return null;
}

/**
 * How far the hinted vehicle still has to slide, or 0 if the hint does not hold for this position.
 * Keys slide one cell at a time, so a hint holds while its own vehicle is on the way, and no
 * other has moved. Any other cell may be just as good, and needs a new search.
 */
function distanceLeft(game, { board, label, target }) {
  const others = (position) => String(position).replaceAll(label, "o");
  const vehicle = game.vehicle(label);
  if (!vehicle || !Number.isInteger(target) || others(board) !== others(game.board)) return 0;
  const distance = target - offsetOf(vehicle);
  const [cell, { width }] = [String(board).indexOf(label), game.level];
  const whole = target - (vehicle.flat ? cell % width : Math.floor(cell / width));
  const [back, ahead] = game.reach(label);
  const isOnTheWay = distance * whole > 0 && Math.abs(distance) <= Math.abs(whole);
  return isOnTheWay && distance >= back && distance <= ahead ? distance : 0;
}

export const lotHelp = {
  ask(game) {
    const { board, level } = game;
    const { move, remaining, reason } = hintFromSolution(game) ?? hint(board, level.width);
    if (reason) return { board, reason };
    const label = move[0];
    return {
      board,
      label,
      target: offsetOf(game.vehicle(label)) + Number(move.slice(1)),
      remaining,
    };
  },

  afterMove: (game, asked) => (distanceLeft(game, asked) === 0 ? null : asked),

  explain(game, asked) {
    const { board, reason, label, remaining } = asked;
    if (reason) return board === game.board ? { text: say.noHint[reason] } : {};
    const distance = distanceLeft(game, asked);
    if (distance === 0) return {};
    const vehicle = game.vehicle(label);
    const side = vehicle.flat ? (distance > 0 ? 1 : 3) : distance > 0 ? 2 : 0;
    let text = say.slide(vehicle, Math.abs(distance), side);
    // The moves were counted from where the hint was asked for, and may be fewer from part way.
    if (board === game.board && Number.isInteger(remaining)) text += ` ${say.remaining(remaining)}`;
    return { text, marks: { label, distance } };
  },

  playback: (level) => level.solution.map((move) => ({ play: (game) => game.play(move) })),
};
