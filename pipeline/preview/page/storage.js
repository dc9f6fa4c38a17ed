// The browser's local storage, as JSON values. Where that is refused or full, the page still
// remembers until it is closed.

const PREFIX = "levelsmith.";
const unsaved = new Map();
let refused = () => {};

/** Returns the stored value if it has the fallback's type, and otherwise the fallback. */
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
    refused();
  }
}

export function storedKeys(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Calls `listener` whenever a write fails. A trial write warns the player before any game. */
export function whenStorageIsRefused(listener) {
  refused = listener;
  remember("v2.writable", true);
}
