// A level's solution, played on the board without touching the player's own game.

import { html } from "./dom.js";
import { say } from "./words.js";

const MILLISECONDS_PER_MOVE = 650;
const MILLISECONDS_PER_HINT = 2200;

export class Playback {
  #at = 0;
  #timer = null;

  /** `show` is given the game and the step that led to it. */
  constructor(steps, newGame, show, close) {
    Object.assign(this, { steps, newGame, show });
    const button = (id, text, onclick) => html("button", { id, onclick }, text);
    this.toggle = button("playback-toggle", "", () => this.run(this.#timer === null));
    this.element = html(
      "div",
      { class: "buttons playback" },
      button("playback-back", say.back, () => this.step(-1)),
      this.toggle,
      button("playback-forward", say.forward, () => this.step(1)),
      html("button", { id: "playback-close", class: "wide", onclick: close }, say.close),
    );
  }

  get state() {
    return { at: this.#at, running: this.#timer !== null };
  }

  step(change) {
    this.#go(this.#at + change);
    this.run(false);
  }

  run(running) {
    clearInterval(this.#timer);
    this.#timer = null;
    if (!running) return this.#labelToggle();
    this.#go(this.#at === this.steps.length ? 0 : this.#at);
    const pace = this.steps[0]?.marks ? MILLISECONDS_PER_HINT : MILLISECONDS_PER_MOVE;
    this.#timer = setInterval(() => this.#go(this.#at + 1), pace);
    this.#labelToggle();
  }

  #labelToggle() {
    const stopped = this.#at === this.steps.length ? say.replay : say.resume;
    this.toggle.textContent = this.#timer === null ? stopped : say.pause;
  }

  #go(at) {
    this.#at = Math.max(0, Math.min(this.steps.length, at));
    const game = this.newGame();
    this.steps.slice(0, this.#at).forEach((step) => step.play?.(game));
    this.show(game, this.steps[this.#at - 1], say.step(this.#at, this.steps.length));
    if (this.#at === this.steps.length) this.run(false);
  }
}
