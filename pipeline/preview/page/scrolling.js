// What part of a game is in view. On an upright screen, the controls lie over the page's bottom.

const liesOverPage = (controls) => getComputedStyle(controls).position === "sticky";

/** Whether all but `slack` pixels at either end of an element are in view. */
export function isInView(element, controls, slack) {
  const { top, bottom } = element.getBoundingClientRect();
  const limit = liesOverPage(controls) ? controls.getBoundingClientRect().top : window.innerHeight;
  return top > -slack && bottom < limit + slack;
}

/** Scrolls to show the message and as much of the stage as fits, above all what a hint marks. */
export function uncoverHint(stage, controls) {
  if (!liesOverPage(controls)) return controls.scrollIntoView({ block: "nearest" });
  const limit = controls.getBoundingClientRect().top;
  const { top, bottom } = stage.getBoundingClientRect();
  const marks = Array.from(stage.querySelectorAll(".marked, .answer"), (each) =>
    each.getBoundingClientRect(),
  );
  const forStage = Math.max(0, Math.min(bottom - limit, top));
  const most = Math.min(...marks.map((mark) => mark.top));
  const least = Math.max(...marks.map((mark) => mark.bottom - limit));
  // If the marks are too far apart to show them all, the lowest wins, since it is the tray's tile.
  window.scrollBy(0, Math.max(least, Math.min(most, forStage)));
}
