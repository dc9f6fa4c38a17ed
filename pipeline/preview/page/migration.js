// Carrying over what the first version of the page stored: `solved`, and for each tier's name one
// `game.…` and a list of `times.…`, whatever the catalogue.
//
// Those keys are only read. A page takes what belongs to its own levels, and leaves the rest for
// the pages of other catalogues.

import { markSolved, recordTime, savedGame, saveGame } from "./progress.js";
import { PUZZLES } from "./puzzles.js";
import { recall, remember, storedKeys } from "./storage.js";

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
  // An old page may still be in use and change its game, so each state is copied only once.
  const key = `v2.migrated.${level.id}`;
  const taken = recall(key, []);
  if (taken.includes(String(record))) return;
  const game = new Game(level);
  game.restore(record);
  const { earlier = [], ...present } = savedGame(level);
  if (game.solved || (present.revision && record.length === 0)) return;
  if (present.record?.length && !present.won) earlier.push(present);
  saveGame(level, { record, milliseconds, started, paused, earlier });
  remember(key, [...taken, String(record)]);
}
