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

  explain(game, asked) {
    const { board, reason, label, target, remaining } = asked;
    if (reason) return board === game.board ? { text: say.noHint[reason] } : {};
    // Keys slide one cell at a time, so the hint stays while only its own vehicle has moved.
    const others = (position) => position.replaceAll(label, "o");
    const vehicle = game.vehicle(label);
    if (!vehicle || others(board) !== others(game.board)) return {};
    const distance = target - offsetOf(vehicle);
    if (distance === 0) return {};
    const side = vehicle.flat ? (distance > 0 ? 1 : 3) : distance > 0 ? 2 : 0;
    const text = `${say.slide(vehicle, Math.abs(distance), side)} ${say.remaining(remaining)}`;
    return { text, marks: { label, distance } };
  },

  playback: (level) => level.solution.map((move) => ({ play: (game) => game.play(move) })),
};
