// A set's stored deductions, retold for the board in front of the player.
//
// The stored ones assume that tiles are laid in the order of the hints. Further tiles in their
// right cells only take candidates away. So each deduction either still holds or has nothing left
// to say, and a trial meets a dead end no later than its stored chain does.

import { candidates, lays } from "../../client/index.js";

/** A position in an argument: the tile or null `laid` in each cell, and the deductions `known`. */
export class Reasoning {
  constructor(level, laid, known) {
    Object.assign(this, { level, laid, known });
    this.candidates = candidates(level, laid, known);
  }

  /** The deduction, naming only tiles of which it says something new. Null if there are none. */
  retell(deduction) {
    const { cell } = deduction;
    const equals = this.#looseEquals(deduction.tiles);
    const tiles = equals.filter((tile) => cell === null || this.candidates[cell]?.includes(tile));
    return tiles.length > 0 ? { ...deduction, tiles } : null;
  }

  /** The deduction that lays a tile in a cell, if the candidates need no further reason. */
  conclusion({ tile, cell }) {
    const tiles = this.#looseEquals([tile]);
    if (this.candidates[cell].length === tiles.length) return { rule: "only_tile", tiles, cell };
    const cells = this.candidates.filter((left) => left?.includes(tile));
    return cells.length === tiles.length ? { rule: "only_cell", tiles, cell } : null;
  }

  after(deduction) {
    const { tiles, cell } = deduction;
    const laid = this.laid.map((tile, at) => (lays(deduction) && at === cell ? tiles[0] : tile));
    return new Reasoning(this.level, laid, [...this.known, deduction]);
  }

  /** A `cell` that no tile fits, or equal `tiles` that have too few cells, or else null. */
  get deadEnd() {
    const cell = this.candidates.findIndex((left) => left?.length === 0);
    if (cell >= 0) return { cell, tiles: [] };
    for (const tile of this.level.tiles.keys()) {
      const tiles = this.#looseEquals([tile]);
      const cells = this.candidates.filter((left) => left?.includes(tiles[0]));
      if (cells.length < tiles.length) return { cell: null, tiles };
    }
    return null;
  }

  /** The tiles in the tray that are equal to any of these, with these themselves first. */
  #looseEquals(named) {
    const { tiles } = this.level;
    const kinds = named.map((tile) => String(tiles[tile]));
    const equals = [...tiles.keys()].filter((tile) => kinds.includes(String(tiles[tile])));
    return [...new Set([...named, ...equals])].filter((tile) => !this.laid.includes(tile));
  }
}
