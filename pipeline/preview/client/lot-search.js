// The best next move of a lot, by breadth-first search.
//
// A position is each vehicle's offset along its lane, in four bits. There are at most 24 labels,
// so three 32-bit words hold it. Typed arrays keep the search clear of the garbage collector.

import { moveText, parseBoard } from "./lot-text.js";

/** No build makes a lot with more states than this, so every built lot has hints everywhere. */
const POSITION_LIMIT = 1_000_000;
const WORDS = 3;

/** The positions seen, in order of discovery, which makes them the search's queue as well. */
class Positions {
  constructor() {
    this.count = 0;
    this.words = new Int32Array(0);
    this.parents = new Int32Array(0);
    this.grow(4096);
  }

  /** Adds a position, and says whether it was new. */
  add(a, b, c, parent) {
    const slot = this.slotOf(a, b, c);
    if (this.slots[slot] !== 0) return false;
    const at = WORDS * this.count;
    this.words[at] = a;
    this.words[at + 1] = b;
    this.words[at + 2] = c;
    this.parents[this.count] = parent;
    this.slots[slot] = ++this.count;
    if (this.count === this.parents.length) this.grow(4 * this.count);
    return true;
  }

  offset(position, vehicle) {
    return (this.words[WORDS * position + (vehicle >> 3)] >> (4 * (vehicle & 7))) & 15;
  }

  /** Finds a position's slot by linear probing. A slot holds an index plus one, or 0 if free. */
  slotOf(a, b, c) {
    const { slots, words } = this;
    const hash = Math.imul(a ^ Math.imul(b ^ Math.imul(c, 0x27d4eb2f), 0x85ebca6b), 0x9e3779b1);
    let slot = hash >>> Math.clz32(slots.length - 1);
    while (slots[slot] !== 0) {
      const at = WORDS * (slots[slot] - 1);
      if (words[at] === a && words[at + 1] === b && words[at + 2] === c) break;
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  grow(capacity) {
    const { words, parents } = this;
    this.words = new Int32Array(WORDS * capacity);
    this.parents = new Int32Array(capacity);
    this.slots = new Int32Array(2 * capacity);
    this.words.set(words);
    this.parents.set(parents);
    for (let index = 0, at = 0; index < this.count; index++, at += WORDS)
      this.slots[this.slotOf(words[at], words[at + 1], words[at + 2])] = index + 1;
  }
}

/** One search. Its lanes are the rows and then the columns, each a bit mask of the taken cells. */
class LotSearch {
  constructor({ board, width, height, vehicles }) {
    const isFlat = (vehicle) => vehicle.orientation === "horizontal";
    const each = (value) => Int32Array.from(vehicles, value);
    this.labels = vehicles.map((vehicle) => vehicle.label);
    this.lengths = each((vehicle) => vehicle.length);
    this.lanes = each((vehicle) => (isFlat(vehicle) ? vehicle.row : height + vehicle.col));
    this.firstCrossing = each((vehicle) => (isFlat(vehicle) ? height : 0));
    this.crossingBit = each((vehicle) => 1 << (isFlat(vehicle) ? vehicle.row : vehicle.col));
    this.offsets = each((vehicle) => (isFlat(vehicle) ? vehicle.col : vehicle.row));
    this.exit = width - vehicles[0].length;

    // A wall just beyond each lane's end stops slides there.
    this.walls = new Int32Array(height + width).fill(1 << width).fill(1 << height, height);
    [...board].forEach((cell, at) => {
      if (cell !== "x") return;
      const [row, col] = [Math.floor(at / width), at % width];
      this.walls[row] |= 1 << col;
      this.walls[height + col] |= 1 << row;
    });
    this.taken = this.walls.slice();

    const start = [0, 0, 0];
    this.offsets.forEach((offset, index) => (start[index >> 3] |= offset << (4 * (index & 7))));
    this.positions = new Positions();
    this.positions.add(...start, -1);
  }

  /** Sets `offsets` and `taken` to those of a position. */
  load(position) {
    const { offsets, taken, lengths } = this;
    taken.set(this.walls);
    for (let vehicle = 0; vehicle < offsets.length; vehicle++) {
      const offset = this.positions.offset(position, vehicle);
      const first = this.firstCrossing[vehicle] + offset;
      offsets[vehicle] = offset;
      taken[this.lanes[vehicle]] |= ((1 << lengths[vehicle]) - 1) << offset;
      for (let lane = first; lane < first + lengths[vehicle]; lane++)
        taken[lane] |= this.crossingBit[vehicle];
    }
  }

  /** Returns true if the red car can leave. Otherwise queues every position one slide away. */
  expand(position) {
    this.load(position);
    const { offsets, positions } = this;
    const a = positions.words[WORDS * position];
    const b = positions.words[WORDS * position + 1];
    const c = positions.words[WORDS * position + 2];
    for (let vehicle = 0; vehicle < offsets.length; vehicle++) {
      const lane = this.taken[this.lanes[vehicle]];
      const offset = offsets[vehicle];
      let first = offset;
      let last = offset;
      while (first > 0 && !(lane & (1 << (first - 1)))) first--;
      while (!(lane & (1 << (last + this.lengths[vehicle])))) last++;
      if (vehicle === 0 && last === this.exit) return true;
      const word = vehicle >> 3;
      for (let to = first; to <= last; to++) {
        if (to === offset) continue;
        const change = (offset ^ to) << (4 * (vehicle & 7));
        positions.add(
          word === 0 ? a ^ change : a,
          word === 1 ? b ^ change : b,
          word === 2 ? c ^ change : c,
          position,
        );
      }
    }
    return false;
  }

  /** The first move of the way to a position from which the red car drives out. */
  hintTowards(position) {
    const { positions, labels } = this;
    if (position === 0)
      return { move: moveText("A", this.exit - positions.offset(0, 0)), remaining: 1 };
    let [next, remaining] = [position, 2];
    for (; positions.parents[next] !== 0; next = positions.parents[next]) remaining++;
    const slides = labels.map((_, at) => positions.offset(next, at) - positions.offset(0, at));
    const vehicle = slides.findIndex((distance) => distance !== 0);
    return { move: moveText(labels[vehicle], slides[vehicle]), remaining };
  }
}

/** The first move of a shortest solution, and that solution's length. */
export function hint(board, width, { limit = POSITION_LIMIT } = {}) {
  const lot = parseBoard(board, width);
  const [red, ...others] = lot.vehicles;
  const none = (reason) => ({ move: null, remaining: null, reason });
  if (red.col + red.length === lot.width) return { move: null, remaining: 0, reason: "solved" };

  // A wall or a horizontal vehicle ahead of the red car makes the lot unsolvable, with no search.
  const ahead = lot.board.slice(red.row * lot.width + red.col, (red.row + 1) * lot.width);
  const staysAhead = (other) => other.orientation === "horizontal" && ahead.includes(other.label);
  if (ahead.includes("x") || others.some(staysAhead)) return none("unsolvable");

  const search = new LotSearch(lot);
  for (let position = 0; position < search.positions.count; position++) {
    if (search.expand(position)) return search.hintTowards(position);
    if (search.positions.count > limit) return none("too_large");
  }
  return none("unsolvable");
}
