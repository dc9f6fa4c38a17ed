// What the browser remembers. Levels are known by id, so progress survives a rebuild.

const PREFIX = "levelsmith.";
const TIMES_KEPT = 10;

// Where storage is refused or full, the page still remembers until it is closed.
const unsaved = new Map();

export function recall(key, fallback) {
  try {
    const value = JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key));
    return value?.constructor === fallback.constructor ? value : fallback;
  } catch {
    return fallback;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

export const solvedIds = () => new Set(recall("solved", []));

export const bestTimes = (tier) => recall(`times.${tier.key}`, []).filter((entry) => entry?.id);

export function recordWin(tier, level, moves, milliseconds) {
  const entry = { id: level.id, number: level.number, par: level.par, moves, milliseconds };
  const times = [...bestTimes(tier), entry].sort((a, b) => a.milliseconds - b.milliseconds);
  remember(`times.${tier.key}`, times.slice(0, TIMES_KEPT));
  remember("solved", [...solvedIds().add(level.id)]);
}

/** The next level after this one that is not yet solved or, failing that, simply the next. */
export function nextLevel(tier, level) {
  const at = tier.levels.indexOf(level) + 1;
  const inTurn = [...tier.levels.slice(at), ...tier.levels.slice(0, at)];
  const solved = solvedIds();
  return inTurn.find((each) => each !== level && !solved.has(each.id)) ?? inTurn[0];
}
