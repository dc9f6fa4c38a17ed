// What part of a game is in view. On an upright screen, the controls lie over the page's bottom.

/** A set that is cut off by no more than its frame counts as in view. */
const FRAME_PIXELS = 6;

const liesOverPage = (controls) => getComputedStyle(controls).bottom === "0px";
const bottomOfView = (controls) =>
  liesOverPage(controls) ? controls.getBoundingClientRect().top : window.innerHeight;

export function isInView(element, controls) {
  const { top, bottom } = element.getBoundingClientRect();
  return top > -FRAME_PIXELS && bottom < bottomOfView(controls) + FRAME_PIXELS;
}

/** Whether all of the stage is in view while the page is at its top. */
export function fitsUnscrolled(stage, controls) {
  const covered = liesOverPage(controls) ? controls.offsetHeight : 0;
  const bottom = stage.getBoundingClientRect().bottom + window.scrollY;
  return bottom < window.innerHeight - covered + FRAME_PIXELS;
}

/**
 * Scrolls by as near to `preferred` pixels as shows the elements. If they are too far apart, the
 * last are left out.
 */
export function reveal(elements, controls, preferred = 0) {
  let [least, most] = [-Infinity, Infinity];
  for (const element of elements) {
    const { top, bottom } = element.getBoundingClientRect();
    const range = [Math.max(least, bottom - bottomOfView(controls)), Math.min(most, top)];
    if (range[0] <= range[1]) [least, most] = range;
  }
  window.scrollBy(0, Math.max(Math.ceil(least), Math.min(Math.floor(most), preferred)));
}

/** Scrolls to show the message and as much of the stage as fits, above all what a hint marks. */
export function uncoverHint(stage, controls) {
  const { top, bottom } = stage.getBoundingClientRect();
  // An empty cell shows its candidates, so a tile in the tray matters more.
  const marks = [".marked", ".answer"].flatMap((x) => [...stage.querySelectorAll(x)].reverse());
  reveal(marks, controls, Math.max(0, Math.min(bottom - bottomOfView(controls), top)));
  if (!liesOverPage(controls)) controls.scrollIntoView({ block: "nearest" });
}
