// Carrying over what the first version of the page stored: `solved`, and for each tier's name one
// `game.…` and a list of `times.…`, whatever the catalogue.
//
// Those keys are only read, and a level that has a game of its own keeps it.
// A page takes what belongs to its own levels, and leaves the rest for
// the pages of other catalogues.

import { markSolved, recordTime, savedGame, saveGame } from "./progress.js";
import { PUZZLES } from "./puzzles.js";
import { recall, storedKeys } from "./storage.js";

export function migrateStorage(tiers) {
  const solved = new Set(recall("solved", []));
  const times = storedKeys("times.").flatMap((key) => recall(key, []));
  const games = storedKeys("game.").map((key) => recall(key, {}));
  for (const { kind, levels } of tiers) {
    for (const level of levels) {
      const isOwn = (entry) => entry?.id === level.id;
      if (solved.has(level.id)) markSolved(level, "alone");
      for (const { moves, milliseconds } of times.filter(isOwn))
        if (Number.isFinite(milliseconds)) recordTime(level, moves, milliseconds);
      for (const game of games.filter(isOwn)) migrateGame(PUZZLES[kind].Game, level, game);
    }
  }
}

function migrateGame(Game, level, { record, milliseconds, started, paused }) {
  if (!Array.isArray(record)) return;
  const game = new Game(level);
  game.restore(record);
  if (game.solved || savedGame(level).revision) return;
  saveGame(level, { record, milliseconds, started, paused });
}
