// Times the client library's `hint` from seeded random positions of every lot of an export.
//
//   node scripts/bench_hint.js [catalogue/levels.json]

import { readFileSync } from "node:fs";

import { hint, LotGame } from "../pipeline/preview/client/index.js";

const POSITIONS_PER_LOT = 20;
const SLIDES_BETWEEN = 50;

let seed = 1;
function randomBelow(count) {
  seed = (seed * 48271) % 2147483647;
  return seed % count;
}

/** The start, and then the positions of one random walk that never solves the lot. */
function positionsOf(lot) {
  const game = new LotGame(lot);
  const boards = [];
  while (boards.length < POSITIONS_PER_LOT) {
    boards.push(game.board);
    for (let slide = 0; slide < SLIDES_BETWEEN; slide++) {
      const { label } = game.vehicles[randomBelow(game.vehicles.length)];
      const [back, ahead] = game.reach(label);
      game.slide(label, back + randomBelow(ahead - back + 1));
      if (game.solved) game.undo();
    }
  }
  return boards.map((board) => ({ lot, board }));
}

const file = process.argv[2] ?? new URL("../catalogue/levels.json", import.meta.url);
const { lots } = JSON.parse(readFileSync(file, "utf8"));

// The largest lot comes first, so that it also pays for the cold start.
const positions = lots.sort((a, b) => b.states - a.states).flatMap(positionsOf);
const times = positions.map(({ lot, board }) => {
  const start = performance.now();
  const { reason } = hint(board, lot.width);
  if (reason) throw new Error(`${lot.id}: ${board} is ${reason}`);
  return performance.now() - start;
});

const sorted = [...times].sort((a, b) => a - b);
const atShare = (share) => sorted[Math.floor(share * (sorted.length - 1))].toFixed(1);
console.log(`${times.length} positions of ${lots.length} lots, Node ${process.versions.node}`);
console.log(
  `median ${atShare(0.5)} ms, 99th percentile ${atShare(0.99)} ms, worst ${atShare(1)} ms`,
);
console.log(`first call, on a lot of ${lots[0].states} states: ${times[0].toFixed(1)} ms`);
