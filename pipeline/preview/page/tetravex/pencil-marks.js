// The numbers of the candidate tiles in each empty cell, struck out where they cannot go.

import { candidates } from "../../client/index.js";
import { html } from "../dom.js";

/** Returns an element for each cell, or null if it is filled. `named` are the hint's tiles. */
export function pencilMarks(level, laid, known, named) {
  const loose = [...level.tiles.keys()].filter((tile) => !laid.includes(tile));
  const style = `--across: ${Math.max(3, Math.ceil(Math.sqrt(loose.length)))}`;
  return candidates(level, laid, known).map((left) => {
    if (left === null) return null;
    const number = (tile) =>
      html(
        left.includes(tile) ? "b" : "s",
        { class: named.includes(tile) && "named" },
        `${tile + 1}`,
      );
    return html("div", { class: "pencil", style }, loose.map(number));
  });
}
