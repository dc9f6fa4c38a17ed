// The numbers of the candidate tiles in each empty cell, struck out where they cannot go.

import { candidates } from "../../client/index.js";
import { html } from "../dom.js";

/** A mark needs this many pixels of a cell's width, for type that can still be read. */
const PIXELS_PER_MARK = 11;

/**
 * Returns an element for each cell, or null if it is filled. `named` are the hint's tiles.
 * A cell that is too small for every tile leaves out those that are struck out, unless they are
 * named. If that is still too many, it has only the named ones, and dots for the rest.
 */
export function pencilMarks(level, laid, known, named, cellPixels) {
  const loose = [...level.tiles.keys()].filter((tile) => !laid.includes(tile));
  const most = Math.max(2, Math.floor(cellPixels / PIXELS_PER_MARK));
  return candidates(level, laid, known).map((left) => {
    if (left === null) return null;
    const number = (tile) =>
      html(
        left.includes(tile) ? "b" : "s",
        { class: named.includes(tile) && "named" },
        `${tile + 1}`,
      );
    const atIssue = loose.filter((tile) => left.includes(tile) || named.includes(tile));
    const shown = [loose, atIssue].find((tiles) => tiles.length <= most ** 2);
    const few = loose.filter((tile) => named.includes(tile)).slice(0, most ** 2 - 1);
    const marks = shown ? shown.map(number) : [...few.map(number), html("span", {}, "…")];
    const across = Math.max(Math.min(3, most), Math.ceil(Math.sqrt(marks.length)));
    return html("div", { class: "pencil", style: `--across: ${across}` }, marks);
  });
}
