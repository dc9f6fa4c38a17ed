// The rules of a Tetravex set. Nothing here knows about the page.

export const SIDES = ["north", "east", "south", "west"];

/** Whether a hint lays a tile. The others only rule places out. */
export const lays = (hint) => hint.rule.startsWith("only_");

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

  /** Whether the tile in a place matches all its neighbours. Anything goes in the tray. */
  matches(place) {
    const { width, height, tiles } = this.level;
    if (place >= this.count || this.places[place] === null) return true;
    const [row, col] = [Math.floor(place / width), place % width];
    const around = [
      row > 0 && place - width,
      col < width - 1 && place + 1,
      row < height - 1 && place + width,
      col > 0 && place - 1,
    ];
    return around.every((other, side) => {
      const neighbour = other === false ? null : this.places[other];
      return neighbour === null || tiles[neighbour][side ^ 2] === tiles[this.places[place]][side];
    });
  }

  /** Moves a tile, swapping it with any that is there, unless touching sides would differ. */
  move(from, to) {
    if (this.solved || from === to || !Number.isInteger(this.places[from]) || !(to in this.places))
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
    return String(tiles[this.places[cell]]) === String(tiles[solution[cell]]);
  }

  /** The first of the level's hints, from `start` on, that still tells the player something. */
  nextHint(start) {
    const { hints, solution } = this.level;
    const isLaid = (tile) => this.isRight(solution.indexOf(tile));
    const isNews = (hint) =>
      !hint.tiles.every(isLaid) && (hint.cell === null || !this.isRight(hint.cell));
    // Hints build on one another, so none is given beyond a tile that is still to be laid.
    return hints.findIndex((hint, index) => isNews(hint) && (index >= start || lays(hint)));
  }

  get record() {
    return this.moves;
  }

  restore(record) {
    record.every((move) => Array.isArray(move) && this.move(...move));
  }

  #swap(a, b) {
    [this.places[a], this.places[b]] = [this.places[b], this.places[a]];
  }
}
