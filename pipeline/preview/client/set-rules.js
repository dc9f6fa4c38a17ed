// The rules of a Tetravex set. Nothing here knows about the page.

import { neighbourOf, SIDES } from "./set-grid.js";
import { tileHints } from "./set-hints.js";

/**
 * A set in play. With n tiles, places 0 to n-1 are the board's cells and n to 2n-1 the tray's.
 * Each holds a tile's index, or null.
 */
export class SetGame {
  constructor(level) {
    this.level = level;
    this.count = level.tiles.length;
    this.places = [...level.tiles.map(() => null), ...level.tiles.keys()];
    this.moves = [];
  }

  get solved() {
    return this.places.slice(0, this.count).every((tile) => tile !== null);
  }

  /** Whether the tile in a place matches all its neighbours. A tile in the tray always does. */
  matches(place) {
    const { tiles } = this.level;
    if (place >= this.count || this.places[place] === null) return true;
    return SIDES.every((_, side) => {
      const other = neighbourOf(this.level, place, side);
      const neighbour = other === null ? null : this.places[other];
      return neighbour === null || tiles[neighbour][side ^ 2] === tiles[this.places[place]][side];
    });
  }

  /** Moves a tile, swapping it with any that is there, unless touching sides would differ. */
  move(from, to) {
    const isPlace = (place) => Number.isInteger(place) && place in this.places;
    if (this.solved || from === to || !isPlace(from) || !isPlace(to) || this.places[from] === null)
      return false;
    this.#swap(from, to);
    const legal = this.matches(from) && this.matches(to);
    if (legal) this.moves.push([from, to]);
    else this.#swap(from, to);
    return legal;
  }

  undo() {
    const move = this.moves.pop();
    if (move) this.#swap(...move);
    return move;
  }

  /** Whether a cell holds the solution's tile, or one equal to it. */
  isRight(cell) {
    const { tiles, solution } = this.level;
    return cell < this.count && String(tiles[this.places[cell]]) === String(tiles[solution[cell]]);
  }

  /** The first cell whose tile does not belong there, or null. */
  get misplaced() {
    const cells = [...this.level.tiles.keys()];
    return cells.find((cell) => this.places[cell] !== null && !this.isRight(cell)) ?? null;
  }

  /** One hint for each tile. Equal tiles trade names to agree with where the player laid them. */
  get hints() {
    const names = [...this.level.tiles.keys()];
    for (const { tile, cell } of tileHints(this.level)) {
      if (!this.isRight(cell)) continue;
      const other = names.indexOf(this.places[cell]);
      [names[tile], names[other]] = [names[other], names[tile]];
    }
    return tileHints(this.level, (tile) => names[tile]);
  }

  /** The first hint whose cell is not yet right, or null. Later hints build on earlier ones. */
  nextHint() {
    return this.hints.find((each) => !this.isRight(each.cell)) ?? null;
  }

  /** What `restore` needs to continue this game. */
  get record() {
    return this.moves.map((move) => [...move]);
  }

  restore(record) {
    record.every((move) => Array.isArray(move) && this.move(...move));
  }

  #swap(a, b) {
    [this.places[a], this.places[b]] = [this.places[b], this.places[a]];
  }
}
