// A double tap must not press two different things.

const DOUBLE_TAP_MILLISECONDS = 500;
const DOUBLE_TAP_PIXELS = 30;

/** Ignores the second half of a double tap or click, if the first replaced what it pressed. */
export function guardAgainstDoubleTaps() {
  let last = null;
  const guard = (event) => {
    const byPointer = event.detail > 0;
    if (!byPointer) return;
    const tap = { target: event.target, x: event.clientX, y: event.clientY, at: performance.now() };
    const isSecondHalf =
      last &&
      tap.at - last.at < DOUBLE_TAP_MILLISECONDS &&
      Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PIXELS;
    if (isSecondHalf && !last.target.isConnected) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = tap;
    }
  };
  window.addEventListener("click", guard, { capture: true });
}
