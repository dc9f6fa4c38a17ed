// The cells of a Tetravex board. A side is an index into SIDES, and `side ^ 2` is its opposite.

export const SIDES = ["north", "east", "south", "west"];

/** The cell on that side of a cell, or null at the rim. */
export function neighbourOf({ width, height }, cell, side) {
  const [row, col] = [Math.floor(cell / width), cell % width];
  const inside = [row > 0, col < width - 1, row < height - 1, col > 0][side];
  return inside ? cell + [-width, 1, width, -1][side] : null;
}
