// A double tap must not press two different things.

const DOUBLE_TAP_MILLISECONDS = 500;
const DOUBLE_TAP_PIXELS = 30;

/** Ignores the second half of a double tap or click, if the first replaced what it pressed. */
export function guardAgainstDoubleTaps() {
  let last = null;
  const guard = (event) => {
    const isByKey = event.type === "click" && event.detail === 0;
    if (isByKey) return;
    const tap = { target: event.target, x: event.clientX, y: event.clientY, at: performance.now() };
    const isSecondHalf =
      last &&
      tap.at - last.at < DOUBLE_TAP_MILLISECONDS &&
      Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PIXELS;
    if (isSecondHalf && !last.target.isConnected) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      last = tap;
    }
  };
  // Buttons and links act on a click, and boards as soon as the pointer is down.
  for (const type of ["pointerdown", "click"])
    window.addEventListener(type, guard, { capture: true });
}
