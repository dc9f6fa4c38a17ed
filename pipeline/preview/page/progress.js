// A player's games, best times and solved marks.
//
// Each is kept under its level's id, which comes from the level's content. So pages of different
// catalogues share only the levels that they both hold, and progress survives a rebuild. Each has
// a key of its own, so that no tab writes over what another has stored.

import { recall, remember } from "./storage.js";

const TIMES_SHOWN = 10;

const keyOf = (what, level) => `v2.${what}.${level.id}`;

/** The game as it was last changed, with any time that has passed since. */
export function savedGame(level) {
  const [game, time] = [recall(keyOf("game", level), {}), recall(keyOf("time", level), {})];
  const isLater = time.revision === game.revision && time.milliseconds > game.milliseconds;
  return isLater ? { ...game, milliseconds: time.milliseconds } : game;
}

/** Returns the game's `revision`, which rises with every change to any game. */
export function saveGame(level, game) {
  const revision = Math.max(recall("v2.revision", 0), savedGame(level).revision ?? 0) + 1;
  remember("v2.revision", revision);
  remember(keyOf("game", level), { ...game, revision });
  return revision;
}

/** Adds time to a saved game, unless another tab has played on since `revision`. */
export function saveTime(level, revision, milliseconds) {
  const saved = savedGame(level);
  if (saved.revision === revision && milliseconds > saved.milliseconds)
    remember(keyOf("time", level), { revision, milliseconds });
}

export const wasHelped = (level) => recall(keyOf("helped", level), false);

export const markHelped = (level) => remember(keyOf("helped", level), true);

/** "alone", "helped", or "" if the level is not solved. */
export const solvedMark = (level) => recall(keyOf("solved", level), "");

export function markSolved(level, mark) {
  if (solvedMark(level) !== "alone") remember(keyOf("solved", level), mark);
}

/** The level's best `moves` and `milliseconds`, or an empty object. */
export const bestTime = (level) => recall(keyOf("best", level), {});

export function recordTime(level, moves, milliseconds) {
  const best = bestTime(level).milliseconds ?? Infinity;
  if (milliseconds < best) remember(keyOf("best", level), { moves, milliseconds });
}

export const bestTimes = (tier) =>
  tier.levels
    .map((level) => ({ ...bestTime(level), level }))
    .filter((best) => Number.isFinite(best.milliseconds))
    .sort((a, b) => a.milliseconds - b.milliseconds)
    .slice(0, TIMES_SHOWN);

/** A game that is back at its start still counts, unless its level has been solved before. */
function isInProgress({ won, record, started, earlier, level }) {
  const wasBegun = Boolean(started) || earlier?.length > 0;
  return !won && (record?.length > 0 || (wasBegun && !solvedMark(level)));
}

/** The tier's levels that have a game in progress, the one last played first. */
export const unfinishedLevels = (tier) =>
  tier.levels
    .map((level) => ({ ...savedGame(level), level }))
    .filter(isInProgress)
    .sort((a, b) => b.revision - a.revision)
    .map((game) => game.level);

/** The next level after this one that is not yet solved or, failing that, simply the next. */
export function nextLevel(tier, level) {
  const at = tier.levels.indexOf(level) + 1;
  const inTurn = [...tier.levels.slice(at), ...tier.levels.slice(0, at)];
  return inTurn.find((each) => each !== level && !solvedMark(each)) ?? inTurn[0];
}

/** Where a link to the tier leads. */
export const currentLevel = (tier) => unfinishedLevels(tier)[0] ?? nextLevel(tier);
