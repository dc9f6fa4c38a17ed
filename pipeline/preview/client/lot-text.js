// Boards and moves, as the export spells them.

const LONGEST_SIDE = 12;
const LONGEST_VEHICLE = 4;

export const moveText = (label, distance) => `${label}${distance > 0 ? "+" : ""}${distance}`;

/** Parses a board into a lot. Without a width, the board is square or has "/" between its rows. */
export function parseBoard(text, givenWidth) {
  if (typeof text !== "string") throw new TypeError("a board is a string, such as a lot's board");
  const rows = text.split("/");
  const board = rows.join("");
  const width = givenWidth ?? (rows.length > 1 ? rows[0].length : Math.sqrt(board.length));
  const height = board.length / width;
  const stray = board.match(/[^A-NP-WYZox]/);
  if (stray)
    throw new RangeError(`the board has "${stray}"; use o, x, and capitals other than O and X`);
  if (![width, height].every((side) => Number.isInteger(side) && side > 0))
    throw new RangeError(`the board's ${board.length} cells make no whole rows; give its width`);
  if (rows.length > 1 && rows.some((row) => row.length !== width))
    throw new RangeError(`each row of the board must have ${width} cells`);
  if (Math.max(width, height) > LONGEST_SIDE)
    throw new RangeError(`the board is ${width} × ${height}; a side is at most ${LONGEST_SIDE}`);
  const labels = [...new Set(board.match(/[A-Z]/g))].sort();
  const vehicles = labels.map((label) => vehicleOn(board, width, label));
  if (labels[0] !== "A" || vehicles[0].orientation !== "horizontal")
    throw new RangeError("the board needs a red car, A, that lies along a row");
  return { board, width, height, vehicles };
}

function vehicleOn(board, width, label) {
  const cells = [...board].flatMap((cell, at) => (cell === label ? at : []));
  const { length } = cells;
  const [row, col] = [Math.floor(cells[0] / width), cells[0] % width];
  const runsBy = (step) => cells.every((cell, at) => cell === cells[0] + at * step);
  const flat = runsBy(1) && col + length <= width;
  if (length < 2 || length > LONGEST_VEHICLE || !(flat || runsBy(width)))
    throw new RangeError(
      `${label} must be 2 to ${LONGEST_VEHICLE} cells in a line; check the board and its width`,
    );
  return { label, row, col, length, orientation: flat ? "horizontal" : "vertical" };
}
