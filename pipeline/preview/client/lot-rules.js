// The rules of a lot. Nothing here knows about the page.

import { moveText } from "./lot-text.js";

/** A lot in play. `moves` lists the moves as they count against par: see `slide`. */
export class LotGame {
  constructor(level) {
    this.level = level;
    this.vehicles = level.vehicles.map((vehicle) => ({
      ...vehicle,
      flat: vehicle.orientation === "horizontal",
    }));
    this.moves = [];
  }

  vehicle(label) {
    return this.vehicles.find((vehicle) => vehicle.label === label);
  }

  get solved() {
    const red = this.vehicle("A");
    return red.col + red.length === this.level.width;
  }

  /** The present position, as the export writes a board. */
  get board() {
    const { board, width } = this.level;
    const cells = [...board.replace(/[^x]/g, "o")];
    for (const { label, row, col, length, flat } of this.vehicles) {
      for (let at = 0; at < length; at++)
        cells[row * width + col + at * (flat ? 1 : width)] = label;
    }
    return cells.join("");
  }

  isFree(row, col) {
    const { width, height, board } = this.level;
    if (row < 0 || row >= height || col < 0 || col >= width || board[row * width + col] === "x")
      return false;
    return !this.vehicles.some((vehicle) => {
      const [along, across] = vehicle.flat
        ? [col - vehicle.col, row - vehicle.row]
        : [row - vehicle.row, col - vehicle.col];
      return across === 0 && along >= 0 && along < vehicle.length;
    });
  }

  /** How far a vehicle can slide, as [backwards, forwards]: for example [-2, 1]. */
  reach(label) {
    const { row, col, length, flat } = this.vehicle(label);
    const free = (along) => (flat ? this.isFree(row, col + along) : this.isFree(row + along, col));
    let [back, ahead] = [0, 0];
    while (free(back - 1)) back -= 1;
    while (free(length + ahead)) ahead += 1;
    return [back, ahead];
  }

  /**
   * Slides a vehicle if that is legal, and says whether it was. Plus is right or down.
   * Consecutive slides of one vehicle are one move, or none if it ends where it began.
   */
  slide(label, distance) {
    if (this.solved || !this.vehicle(label) || !Number.isInteger(distance) || distance === 0)
      return false;
    const [back, ahead] = this.reach(label);
    if (distance < back || distance > ahead) return false;
    this.#shift(label, distance);
    const total = distance + (this.moves.at(-1)?.label === label ? this.moves.pop().distance : 0);
    if (total !== 0) this.moves.push({ label, distance: total });
    return true;
  }

  /** Plays a move as the export writes it, such as "C-2". */
  play(move) {
    return this.slide(move[0], Number(move.slice(1)));
  }

  /** Takes back the last whole move, and returns it. */
  undo() {
    const move = this.moves.pop();
    if (move) this.#shift(move.label, -move.distance);
    return move;
  }

  /** The nearest vehicle that lies wholly to one side (-1 or 1) of this one's lane. */
  nearest(label, direction) {
    const from = this.vehicle(label);
    const span = (vehicle, horizontally) => {
      const start = horizontally ? vehicle.col : vehicle.row;
      return [start, start + (vehicle.flat === horizontally ? vehicle.length - 1 : 0)];
    };
    const [lane] = span(from, !from.flat);
    const [first, last] = span(from, from.flat);
    const distance = (other) => {
      const [near, far] = span(other, !from.flat);
      const [start, end] = span(other, from.flat);
      const across = direction > 0 ? near - lane : lane - far;
      const aside = Math.max(start - last, first - end, 0);
      const offCentre = Math.abs(start + end - first - last);
      return across > 0 ? across + 1.1 * aside + 0.01 * offCentre : Infinity;
    };
    const [best] = [...this.vehicles].sort((a, b) => distance(a) - distance(b) || 0);
    return distance(best) < Infinity ? best.label : label;
  }

  /** What `restore` needs to continue this game. */
  get record() {
    return this.moves.map(({ label, distance }) => moveText(label, distance));
  }

  restore(record) {
    record.every((move) => this.play(String(move)));
  }

  #shift(label, distance) {
    const vehicle = this.vehicle(label);
    vehicle[vehicle.flat ? "col" : "row"] += distance;
  }
}
