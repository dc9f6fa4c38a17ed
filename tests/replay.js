// Plays every stored solution by a client module's rules, and prints each count of moves, or null.
//
//   node replay.js MODULE EXPORT

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { LotGame, SetGame } = await import(pathToFileURL(process.argv[2]));
const catalogue = JSON.parse(readFileSync(process.argv[3], "utf8"));

const replay = (Game, play) => (level) => {
  const game = new Game(level);
  const legal = level.solution.every((step, at) => play(game, step, at));
  return legal && game.solved ? game.moves.length : null;
};

const lots = catalogue.lots.map(replay(LotGame, (game, move) => game.play(move)));
const tetravex = catalogue.tetravex.map(
  replay(SetGame, (game, tile, cell) => game.move(game.count + tile, cell)),
);
console.log(JSON.stringify({ lots, tetravex }));
