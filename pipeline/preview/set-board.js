// A Tetravex set on the page: drawing its game, turning pointers and keys into moves, and hints.

import { ARROWS, followPointer, html, svg } from "./dom.js";
import { faceOf, isWord, tileArt } from "./set-art.js";
import { lays, SetGame, SIDES } from "./set-rules.js";
import { say } from "./words.js";

const DRAG_PIXELS = 5;

const cellName = (level, cell) =>
  say.cell(Math.floor(cell / level.width) + 1, (cell % level.width) + 1);

function hintText(level, hint, theme) {
  const side = SIDES.indexOf(hint.side);
  // The partner that is missing is the other half of the pair, as the opposite side would show it.
  const symbol = level.tiles[hint.tiles[0]][side];
  const partner = theme?.pairs[symbol]?.[side === 1 || side === 2 ? 1 : 0] ?? String(symbol);
  return say.explain({
    rule: hint.rule,
    tiles: hint.tiles.map((tile) => tile + 1),
    cell: cellName(level, hint.cell),
    side,
    symbol: isWord(partner, theme) ? partner : undefined,
  });
}

export class SetBoard {
  static Game = SetGame;

  /** The solution, as steps that can be played on a new game. */
  static stepsOf(level, theme) {
    return level.hints.map((hint) => ({
      text: hintText(level, hint, theme),
      marks: hint,
      play: (game) => lays(hint) && game.move(game.places.indexOf(hint.tiles[0]), hint.cell),
    }));
  }

  #host;
  #places;
  #tiles;
  #cursor;
  #lifted = null;
  #dragging = false;
  #hintsGiven = 0;

  /** `host` has the theme, says whether the player may move (`active`), and hears of moves. */
  constructor(level, host) {
    const count = level.tiles.length;
    this.#host = host;
    this.#cursor = count;
    this.#tiles = level.tiles.map((_, tile) =>
      svg(
        "svg",
        { class: "tile", viewBox: "0 0 100 100", "data-tile": tile },
        tileArt(level, tile, host.theme),
        svg("circle", { cx: 50, cy: 50, r: 11, class: "hub" }),
        svg("text", { x: 50, y: 50, class: "number" }, String(tile + 1)),
      ),
    );
    this.#places = Array.from({ length: 2 * count }, (_, place) =>
      html("div", {
        class: "place",
        id: `place-${place}`,
        role: "img",
        "data-place": place,
        onpointerdown: (event) => this.#drag(event, place),
      }),
    );
    const grid = (name, places) =>
      html("div", { class: name, style: `--columns: ${level.width}` }, places);
    this.element = html(
      "div",
      { class: "set", tabindex: 0, role: "application", "aria-label": say.kinds.tetravex },
      grid("frame", this.#places.slice(0, count)),
      grid("tray", this.#places.slice(count)),
    );
  }

  /** `marks` are the tiles and the cell that a hint speaks of. */
  show(game, marks) {
    if (game !== this.game) [this.#hintsGiven, this.#lifted] = [0, null];
    this.game = game;
    this.element.classList.toggle("solved", game.solved);
    this.element.setAttribute("aria-activedescendant", `place-${this.#cursor}`);
    this.#places.forEach((element, place) => {
      const tile = game.places[place];
      if (element.firstChild !== this.#tiles[tile])
        element.replaceChildren(this.#tiles[tile] ?? "");
      element.setAttribute("aria-label", this.#describe(place));
      element.classList.toggle("cursor", place === this.#cursor && this.#host.active);
      element.classList.toggle("lifted", place === this.#lifted);
      element.classList.toggle(
        "marked",
        place === marks?.cell || Boolean(marks?.tiles.includes(tile)),
      );
    });
  }

  /** Handles a key, and says whether it did. */
  press(event) {
    if (event.key in ARROWS) this.#steer(...ARROWS[event.key]);
    else if ([" ", "Enter"].includes(event.key) && !event.target.closest("button, a, summary"))
      this.#liftOrLay(this.#cursor);
    else return false;
    this.element.focus({ preventScroll: true });
    return true;
  }

  get busy() {
    return this.#dragging;
  }

  /** Marks the next hint on the board, and returns its words. A misplaced tile comes first. */
  hint() {
    const { game } = this;
    const wrong = game.places.findIndex(
      (tile, cell) => cell < game.count && tile !== null && !game.isRight(cell),
    );
    if (wrong >= 0) {
      this.show(game, { tiles: [], cell: wrong });
      return say.misplaced(game.places[wrong] + 1, cellName(game.level, wrong));
    }
    const index = game.nextHint(this.#hintsGiven);
    if (index < 0) return "";
    this.#hintsGiven = index + 1;
    this.show(game, game.level.hints[index]);
    return hintText(game.level, game.level.hints[index], this.#host.theme);
  }

  #describe(place) {
    const { level, places, count } = this.game;
    const where = place < count ? cellName(level, place) : say.tray;
    const tile = places[place];
    return tile === null
      ? where
      : `${where}, ${say.tile(tile + 1)}: ${SIDES.map((_, side) => faceOf(level, tile, side))}`;
  }

  /** Leaving the board at any edge enters the tray at the opposite one, and the other way round. */
  #steer(down, right) {
    const { count, level } = this.game;
    const { width, height } = level;
    const cell = this.#cursor % count;
    const [row, col] = [Math.floor(cell / width) + down, (cell % width) + right];
    const crosses = row < 0 || row >= height || col < 0 || col >= width;
    const inTray = this.#cursor >= count !== crosses;
    this.#cursor =
      (inTray ? count : 0) + ((row + height) % height) * width + ((col + width) % width);
    this.show(this.game);
  }

  #liftOrLay(place) {
    const from = this.#lifted;
    this.#cursor = place;
    this.#lifted = from === null && this.game.places[place] !== null ? place : null;
    if (from === null || from === place) this.show(this.game);
    else this.#move(from, place);
  }

  #move(from, to) {
    if (this.game.move(from, to)) return this.#host.moved();
    this.show(this.game);
    this.#host.tell(say.mismatch);
  }

  #drag(down, from) {
    if (!this.#host.active || this.#dragging || down.button !== 0) return;
    const tile = this.#tiles[this.game.places[from]];
    let dragged = false;
    this.#dragging = true;
    followPointer(
      down,
      (x, y) => {
        dragged ||= Boolean(tile) && Math.hypot(x, y) > DRAG_PIXELS;
        if (!dragged) return;
        tile.classList.add("held");
        tile.style.translate = `${x}px ${y}px`;
      },
      (up) => {
        const target =
          up &&
          document.elementsFromPoint(up.clientX, up.clientY).find((each) => each.dataset.place);
        this.#dragging = false;
        tile?.classList.remove("held");
        tile?.style.removeProperty("translate");
        if (!target || !this.#host.active) return;
        if (dragged) this.#lifted = from;
        this.#liftOrLay(Number(target.dataset.place));
      },
    );
  }
}
