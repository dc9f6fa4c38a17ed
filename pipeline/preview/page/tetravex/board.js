// A Tetravex set on the page: drawing its game, and turning pointers and keys into moves.

import { SIDES } from "../../client/index.js";
import { ARROWS, followPointer, html, keepTouchWhile, svg } from "../dom.js";
import { isInView, reveal } from "../scrolling.js";
import { pencilMarks } from "./pencil-marks.js";
import { tileArt } from "./art.js";
import { faceOf, hasFineDetail } from "./faces.js";
import { refusal } from "./refusal.js";
import { cellName, say } from "../words.js";

const DRAG_PIXELS = 5;

export class SetBoard {
  #host;
  #places;
  #tiles;
  #cursor;
  #lifted;
  #marks;
  #dragging = false;
  /** Whether the pointer that is down holds a tile, rather than scrolling the page. */
  #holding = false;

  /** `host` has the `theme` and the `controls`, says if it is `active`, and is told of moves. */
  constructor(level, host, selection) {
    const count = level.tiles.length;
    this.#host = host;
    this.#cursor = selection?.cursor ?? count;
    this.#lifted = selection?.lifted ?? null;
    this.#tiles = level.tiles.map((_, tile) =>
      svg(
        "svg",
        { class: "tile", viewBox: "0 0 100 100", "data-tile": tile },
        tileArt(level, tile, host.theme),
        svg("circle", { cx: 50, cy: 50, r: 13, class: "hub" }),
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
    const { width, height } = level;
    const detailed = hasFineDetail(level, host.theme);
    this.element = html(
      "div",
      {
        class: "set",
        style: `--columns: ${width}; --rows: ${height}`,
        tabindex: 0,
        role: "application",
        ontouchmove: keepTouchWhile(() => this.#holding),
        "aria-label": say.kinds.tetravex,
      },
      html("div", { class: "frame" }, this.#places.slice(0, count)),
      html("div", { class: "tray" }, this.#places.slice(count)),
    );
    this.element.classList.toggle("detailed", detailed);
    // Even on a phone, a tall set has larger tiles with its tray beside it.
    this.element.classList.toggle("tall", height > 1.25 * width && (!detailed || width <= 2));
    // The size of a cell decides how many pencil marks it shows.
    const redraw = () => !this.#dragging && this.show(this.game, this.#marks);
    new ResizeObserver(redraw).observe(this.#places[0]);
  }

  get selection() {
    return { cursor: this.#cursor, lifted: this.#lifted };
  }

  /** `marks` are those of a hint's step, as help.js lists them. */
  show(game, marks = {}) {
    if (this.game && game !== this.game) this.#lifted = null;
    if (game.places[this.#lifted] === null) this.#lifted = null;
    [this.game, this.#marks] = [game, marks];
    const { tiles = [], cell, known, supposed = [], answer } = marks;
    const onTrial = new Map(supposed.map((step) => [step.cell, step.tiles[0]]));
    const laid = game.places.slice(0, game.count).map((tile, at) => onTrial.get(at) ?? tile);
    const pixels = this.#places[0].clientWidth;
    const pencil = known ? pencilMarks(game.level, laid, known, tiles, pixels) : [];
    this.element.classList.toggle("solved", game.solved);
    this.#places.forEach((element, place) => {
      const tile = game.places[place];
      const content = onTrial.has(place)
        ? this.#copyOf(onTrial.get(place))
        : (this.#tiles[tile] ?? pencil[place]);
      if (element.firstChild !== content) element.replaceChildren(content ?? "");
      element.setAttribute("aria-label", this.#describe(place));
      const { classList } = element;
      classList.toggle("marked", place === cell || tiles.includes(tile));
      classList.toggle("answer", place === answer?.cell || tile === answer?.tile);
      classList.toggle("supposed", onTrial.has(place));
    });
    this.#showSelection();
  }

  /** Handles a key, and says whether it did. */
  press(event) {
    if (event.key in ARROWS) this.#steer(...ARROWS[event.key]);
    else if ([" ", "Enter"].includes(event.key) && !event.target.closest("button, a, summary"))
      this.#liftOrLay(this.#cursor);
    else return false;
    this.element.classList.add("steered");
    this.element.focus({ preventScroll: true });
    reveal([this.#places[this.#cursor]], this.#host.controls);
    return true;
  }

  /** Puts a lifted tile back, and says whether there was one. */
  putDown() {
    const wasLifted = this.#lifted !== null;
    this.#lifted = null;
    this.#showSelection();
    return wasLifted;
  }

  get busy() {
    return this.#dragging;
  }

  #copyOf(tile) {
    const copy = this.#tiles[tile].cloneNode(true);
    copy.removeAttribute("data-tile");
    return copy;
  }

  #showSelection() {
    this.element.setAttribute("aria-activedescendant", `place-${this.#cursor}`);
    this.#places.forEach(({ classList }, place) => {
      classList.toggle("cursor", place === this.#cursor && this.#host.active);
      classList.toggle("lifted", place === this.#lifted);
    });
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
    this.#showSelection();
  }

  #liftOrLay(place) {
    const { places, count } = this.game;
    const choosesAnother = this.#lifted >= count && place >= count && places[place] !== null;
    const from = choosesAnother && place !== this.#lifted ? null : this.#lifted;
    if (from !== null) return this.#lay(from, place);
    this.#cursor = place;
    this.#lifted = places[place] === null ? null : place;
    this.#showSelection();
  }

  #lay(from, to) {
    [this.#cursor, this.#lifted] = [to, null];
    if (from === to) return this.#showSelection();
    if (this.game.move(from, to)) return this.#host.moved();
    this.#showSelection();
    this.#host.tell(refusal(this.game, from, to, this.#host.theme));
  }

  #drag(down, from) {
    if (!this.#host.active || this.#dragging || down.button !== 0) return;
    const tile = this.#tiles[this.game.places[from]];
    // While part of the set is out of view, a finger that sets off up or down means to scroll.
    const mayScroll = down.pointerType !== "mouse" && !isInView(this.element, this.#host.controls);
    let dragged = false;
    this.#dragging = true;
    followPointer(
      down,
      (x, y) => {
        this.#holding ||= Boolean(tile) && (!mayScroll || Math.abs(x) > Math.abs(y));
        dragged ||= this.#holding && Math.hypot(x, y) > DRAG_PIXELS;
        if (!dragged) return;
        tile.classList.add("held");
        tile.style.translate = `${x}px ${y}px`;
      },
      (up) => {
        const target =
          up &&
          document.elementsFromPoint(up.clientX, up.clientY).find((each) => each.dataset.place);
        this.#dragging = this.#holding = false;
        tile?.classList.remove("held");
        tile?.style.removeProperty("translate");
        if (!target || !this.#host.active) return;
        const to = Number(target.dataset.place);
        if (!dragged && to === from) this.#liftOrLay(to);
        else if (dragged) this.#lay(from, to);
      },
    );
  }
}
