// A lot on the page: drawing its game, and turning pointers and keys into slides.

import { LotGame } from "../../client/index.js";
import { ARROWS, followPointer, keepTouchWhile, svg } from "../dom.js";
import { barrierArt, groundArt, KERB, slideArt, vehicleArt } from "./art.js";
import { say } from "../words.js";

export class LotBoard {
  #host;
  #elements = new Map();
  #hintLayer = svg("g");
  #marks;
  #chosen;
  #dragging = false;

  /** `host` says whether the player may move (`active`) and is told of each move (`moved`). */
  constructor(level, host, selection = "A") {
    this.#chosen = selection;
    this.#host = host;
    const [width, height] = [100 * level.width + 2 * KERB, 100 * level.height + 2 * KERB];
    for (const vehicle of new LotGame(level).vehicles) {
      const { label, length } = vehicle;
      const attributes = {
        class: "vehicle",
        "data-label": label,
        role: "img",
        "aria-label": say.vehicle(label, length),
      };
      const onpointerdown = (event) => this.#drag(event, label);
      // Driving out moves an inner group, so that it adds to the vehicle's place on the board.
      const style = `--way-out: ${100 * length + 2 * KERB}px`;
      const art = svg("g", { class: "drive", style }, vehicleArt(vehicle));
      this.#elements.set(label, svg("g", { ...attributes, onpointerdown }, art));
    }
    this.element = svg(
      "svg",
      {
        class: "lot",
        viewBox: `${-KERB} ${-KERB} ${width} ${height}`,
        style: `--aspect: ${width / height}`,
        tabindex: 0,
        role: "application",
        ontouchmove: keepTouchWhile(() => true),
      },
      groundArt(level),
      [...this.#elements.values()],
      barrierArt(level),
      this.#hintLayer,
    );
    this.element.setAttribute("aria-label", say.kinds.lots);
  }

  get selection() {
    return this.#chosen;
  }

  /** `marks` are the `label` and `distance` of a hinted slide. */
  show(game, marks) {
    this.#marks = marks;
    this.#hintLayer.replaceChildren(
      marks ? slideArt(game.vehicle(marks.label), marks.distance) : "",
    );
    this.game = game;
    this.element.classList.toggle("solved", game.solved);
    for (const [label, element] of this.#elements) {
      element.classList.toggle("chosen", label === this.#chosen && this.#host.active);
      element.classList.toggle("marked", label === marks?.label);
      this.#put(label, 0);
    }
  }

  /** Chooses the vehicle of the hint that is shown, so that the arrow keys can follow it. */
  selectHinted() {
    if (this.#marks) this.#choose(this.#marks.label);
  }

  /** Handles a key, and says whether it did. Shift+Tab on the first vehicle leaves the board. */
  press(event) {
    const { game } = this;
    if (this.#dragging) return true;
    if (event.key === "Tab" && [this.element, document.body].includes(event.target)) {
      const labels = [...this.#elements.keys()];
      const next = labels.indexOf(this.#chosen) + (event.shiftKey ? -1 : 1);
      if (next < 0) {
        this.element.focus({ preventScroll: true });
        return false;
      }
      this.#choose(labels[next % labels.length]);
    } else if (event.key in ARROWS) {
      const [down, right] = ARROWS[event.key];
      const along = game.vehicle(this.#chosen).flat ? right : down;
      if (!along) this.#choose(game.nearest(this.#chosen, down + right));
      else if (game.slide(this.#chosen, along)) this.#host.moved();
    } else {
      return false;
    }
    this.element.focus({ preventScroll: true });
    return true;
  }

  get busy() {
    return this.#dragging;
  }

  #choose(label) {
    this.#chosen = label;
    this.show(this.game, this.#marks);
  }

  #put(label, offset) {
    const { row, col, flat } = this.game.vehicle(label);
    const [x, y] = flat ? [col + offset, row] : [col, row + offset];
    this.#elements.get(label).style.transform = `translate(${100 * x}px, ${100 * y}px)`;
  }

  #drag(down, label) {
    if (!this.#host.active || this.#dragging || down.button !== 0) return;
    const { game } = this;
    const [back, ahead] = game.reach(label);
    const cell = 100 * this.element.getScreenCTM().a;
    const { classList } = this.#elements.get(label);
    let offset = 0;
    this.#dragging = true;
    this.#choose(label);
    classList.add("held");
    followPointer(
      down,
      (x, y) => {
        offset = Math.max(back, Math.min(ahead, (game.vehicle(label).flat ? x : y) / cell));
        this.#put(label, offset);
      },
      (up) => {
        this.#dragging = false;
        classList.remove("held");
        if (up && this.#host.active && game === this.game && game.slide(label, Math.round(offset)))
          this.#host.moved();
        else this.show(this.game, this.#marks);
      },
    );
  }
}
