// A lot on the page: drawing its game, and turning pointers and keys into slides.

import { ARROWS, followPointer, svg } from "./dom.js";
import { groundArt, KERB, vehicleArt } from "./lot-art.js";
import { LotGame } from "./lot-rules.js";
import { say } from "./words.js";

export class LotBoard {
  static Game = LotGame;

  /** The solution, as steps that can be played on a new game. */
  static stepsOf(level) {
    return level.solution.map((move) => ({ text: move, play: (game) => game.play(move) }));
  }

  #host;
  #elements = new Map();
  #chosen = "A";
  #dragging = false;

  /** `host` says whether the player may move (`active`) and hears of each move (`moved`). */
  constructor(level, host) {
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
      this.#elements.set(label, svg("g", { ...attributes, onpointerdown }, vehicleArt(vehicle)));
    }
    this.element = svg(
      "svg",
      {
        class: "lot",
        viewBox: `${-KERB} ${-KERB} ${width} ${height}`,
        tabindex: 0,
        role: "application",
      },
      groundArt(level),
      [...this.#elements.values()],
    );
    this.element.setAttribute("aria-label", say.kinds.lots);
  }

  show(game) {
    this.game = game;
    this.element.classList.toggle("solved", game.solved);
    for (const [label, element] of this.#elements) {
      element.classList.toggle("chosen", label === this.#chosen && this.#host.active);
      this.#put(label, 0);
    }
  }

  /** Handles a key, and says whether it did. Tab stays on the board only while that has the focus. */
  press(event) {
    const { game } = this;
    if (this.#dragging) return true;
    if (event.key === "Tab" && [this.element, document.body].includes(event.target)) {
      const labels = [...this.#elements.keys()];
      this.#choose(
        labels.at((labels.indexOf(this.#chosen) + (event.shiftKey ? -1 : 1)) % labels.length),
      );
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
    this.show(this.game);
  }

  #put(label, offset) {
    const { row, col, flat } = this.game.vehicle(label);
    const [x, y] = flat ? [col + offset, row] : [col, row + offset];
    this.#elements.get(label).style.translate = `${100 * x}px ${100 * y}px`;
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
        else this.show(this.game);
      },
    );
  }
}
