// The types of the levelsmith client library, and of the JSON export that it plays.
// Rows, columns, cells and tiles count from 0. Cells run row by row.

/** The whole of levels.json. Later releases may add fields. */
export interface Catalogue {
  format: "levelsmith";
  version: number;
  revision?: number;
  tiers: { lots?: LotTier[]; tetravex?: SetTier[] };
  theme?: Theme;
  lots: Lot[];
  tetravex: TileSet[];
  /** Levels that were thrown out. They are not for play. */
  dropped?: { lots?: Lot[]; tetravex?: TileSet[] };
}

/**
 * A type as TypeScript infers it from an imported .json file, where a fixed word is any string and
 * a tuple is any array. Every function and game below takes levels in this form too.
 */
export type Imported<T> = T extends string
  ? string
  : T extends number
    ? number
    : T extends readonly (infer Item)[]
      ? Imported<Item>[]
      : { [Key in keyof T]: Imported<T[Key]> };

export interface LotTier {
  name: string;
  min_par: number;
  max_par?: number | null;
}

export interface SetTier {
  name: string;
  /** The lowest grade of the tier's sets. */
  grade: Grade;
  /** The highest grade, for a tier that spans several. */
  max_grade?: Grade | null;
}

export interface Theme {
  name: string;
  /** All pairs in use. To name a symbol, take the set's own `pairs`. */
  pairs: Pair[];
  /** A data URL for each half of a pair that names a picture. */
  pictures?: Record<string, string>;
}

export interface Level {
  /** The id depends on the level's content alone, so store progress under it. */
  id: string;
  tier: string;
  /** The level's number within its tier, counted from 1. */
  number: number;
  width: number;
  height: number;
  included?: boolean;
}

/** A label and a signed distance, such as "C-2". Plus is right or down. */
export type Move = string;

export interface Vehicle {
  label: string;
  row: number;
  col: number;
  length: 2 | 3 | 4;
  orientation: "horizontal" | "vertical";
}

export interface Lot extends Level {
  par: number;
  states: number;
  /** One character a cell: o is empty, x is a wall, A is the red car. */
  board: string;
  solution: Move[];
  tags: string[];
  vehicles: Vehicle[];
}

export type Grade = "easy" | "medium" | "hard";
export type Side = "north" | "east" | "south" | "west";
export type BySide<T> = [north: T, east: T, south: T, west: T];
/** The first half shows east and south, the second west and north. */
export type Pair = [string, string];

/** One item of a set's `hints`. */
export interface Deduction {
  rule: "border" | "only_tile" | "only_cell" | "eliminate" | "trial";
  tiles: number[];
  cell: number | null;
  side: Side | null;
}

/** What follows once a trial's first tile is laid. Exactly one `stuck_` field is set. */
export interface Chain {
  /** The trial's index in `hints`. */
  hint: number;
  steps: Deduction[];
  /** A cell that no tile then fits. */
  stuck_cell: number | null;
  /** A tile that then has no cell left. */
  stuck_tile: number | null;
}

export interface TileSet extends Level {
  grade: Grade;
  effort: number;
  symbols: number;
  tiles: BySide<number>[];
  /** The tile for each cell. */
  solution: number[];
  hints: Deduction[];
  chains?: Chain[];
  /** With a theme: what each side of each tile shows. */
  faces?: BySide<string>[];
  /** With a theme: the pair for each symbol of this set. */
  pairs?: Pair[];
}

export type LotHint =
  | { move: Move; remaining: number; reason?: undefined }
  | { move: null; remaining: 0; reason: "solved" }
  | { move: null; remaining: null; reason: "unsolvable" | "too_large" };

/**
 * The first move of a shortest solution. `remaining` includes that move. Without a width, the board
 * is square or has "/" between its rows. Beyond `limit` positions (a million) it gives up.
 * @throws RangeError if the board is malformed.
 */
export function hint(board: string, width?: number, options?: { limit?: number }): LotHint;

export interface Slide {
  label: string;
  distance: number;
}

export type LotLayout = Pick<Lot, "board" | "width" | "height" | "vehicles">;

/** A lot in play. */
export class LotGame {
  constructor(level: Imported<LotLayout>);
  readonly level: LotLayout;
  /** The vehicles in their present places. `flat` means horizontal. */
  readonly vehicles: (Vehicle & { flat: boolean })[];
  /** The moves so far. A run of slides of one vehicle is one move, or none if they cancel out. */
  readonly moves: Slide[];
  readonly solved: boolean;
  /** The present position, as `hint` takes it. */
  readonly board: string;
  /** What `restore` needs to continue this game. */
  readonly record: Move[];
  vehicle(label: string): (Vehicle & { flat: boolean }) | undefined;
  isFree(row: number, col: number): boolean;
  /** How far a vehicle can slide: for example [-2, 1]. */
  reach(label: string): [back: number, ahead: number];
  /** Slides a vehicle if that is legal, and says whether it was. */
  slide(label: string, distance: number): boolean;
  play(move: Move): boolean;
  undo(): Slide | undefined;
  /** The nearest vehicle that lies wholly to one side of this one's lane, or else this one. */
  nearest(label: string, direction: -1 | 1): string;
  /** Plays the record, up to its first illegal move. */
  restore(record: readonly Move[]): void;
}

export const SIDES: readonly ["north", "east", "south", "west"];

/** Whether a deduction lays a tile. The others only rule places out. */
export function lays(deduction: Imported<Deduction>): boolean;

export interface ChainedDeduction extends Deduction {
  /** Why a trial fails. It is null for other rules, or if the export has no chains. */
  chain: Chain | null;
}

export interface TileHint {
  tile: number;
  cell: number;
  /** The deductions that are new with this hint. The last one lays the tile. */
  deductions: ChainedDeduction[];
  /** The deductions of all earlier hints. */
  earlier: ChainedDeduction[];
}

/** One hint for each tile, in order. `rename` puts an equal tile in the place of each one named. */
export function tileHints(level: Imported<TileSet>, rename?: (tile: number) => number): TileHint[];

/** The tiles that may still go in each cell, or null where `laid` has a tile. */
export function candidates(
  level: Imported<TileSet>,
  laid: readonly (number | null)[],
  deductions?: readonly Imported<Deduction>[],
): (number[] | null)[];

export type TileMove = [from: number, to: number];

/** A set in play. With n tiles, places 0 to n-1 are the board's cells and n to 2n-1 the tray's. */
export class SetGame {
  constructor(level: Imported<TileSet>);
  readonly level: TileSet;
  readonly count: number;
  /** The tile in each place. */
  readonly places: (number | null)[];
  readonly moves: TileMove[];
  readonly solved: boolean;
  /** What `restore` needs to continue this game. */
  readonly record: TileMove[];
  /** The first cell whose tile does not belong there. */
  readonly misplaced: number | null;
  /** `tileHints`, naming equal tiles as the player has laid them. */
  readonly hints: TileHint[];
  /** Whether the tile in a place matches all its neighbours. */
  matches(place: number): boolean;
  /** Moves a tile, swapping it with any that is there, unless touching sides would differ. */
  move(from: number, to: number): boolean;
  undo(): TileMove | undefined;
  /** Whether a cell holds the solution's tile, or one equal to it. */
  isRight(cell: number): boolean;
  /** The first hint whose cell is not yet right. A misplaced tile may have to go first. */
  nextHint(): TileHint | null;
  /** Plays the record, up to its first illegal move. */
  restore(record: readonly TileMove[]): void;
}
