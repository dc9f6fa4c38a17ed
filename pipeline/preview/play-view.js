// The screen on which one level is played.

import { formatTime } from "./clock.js";
import { ARROWS, html } from "./dom.js";
import { LotBoard } from "./lot-board.js";
import { Playback } from "./playback.js";
import { Session } from "./session.js";
import { SetBoard } from "./set-board.js";
import { bestTimes, nextLevel } from "./storage.js";
import { say, tierName } from "./words.js";

const BOARDS = { lots: LotBoard, tetravex: SetBoard };

export class PlayView {
  #playback = null;

  /** `linkTo(tier, level)` gives an address, and `tiers` are those of the same puzzle. */
  constructor({ tier, tiers, id, theme, linkTo }) {
    this.Board = BOARDS[tier.kind];
    this.session = new Session(tier, this.Board.Game, id);
    Object.assign(this, { tier, theme, linkTo });
    this.board = new this.Board(this.session.level, this);
    this.#build(tiers);
    this.#update();
  }

  /** Starts listening, until `signal` says that the view is gone. */
  start(signal) {
    const ticking = setInterval(() => this.#showTime(), 200);
    const leave = () => this.session.sync(false);
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    document.addEventListener("visibilitychange", () => this.session.sync(), { signal });
    window.addEventListener("pagehide", leave, { signal });
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      this.#playback?.run(false);
      leave();
    });
    this.board.element.focus({ preventScroll: true });
  }

  // What a board needs of its host.

  get active() {
    return this.session.active;
  }

  moved() {
    this.session.moved();
    this.#update();
  }

  tell(text) {
    this.message.textContent = text;
  }

  #build(tiers) {
    const { tier, session } = this;
    const { level } = session;
    const figure = (name, value) => html("div", {}, html("dt", {}, name), value);
    const button = (action, text, more) =>
      html("button", { id: action, onclick: () => this.#act(action), ...more }, text);
    this.moves = html("dd", { id: "moves" });
    this.time = html("dd", { id: "time" });
    this.message = html("p", { id: "message", role: "status" });
    this.times = html("div", { id: "times" });
    this.veil = html("button", { class: "veil", onclick: () => this.#act("pause") }, say.paused);
    this.undo = button("undo", say.undo);
    this.pause = button("pause", say.pause);
    this.buttons = html(
      "div",
      { class: "buttons" },
      [this.undo, button("restart", say.restart), this.pause],
      "hint" in this.board && button("hint", say.hint),
      button("solution", say.solution),
      button("fresh", say.fresh[tier.kind], {
        class: "hint" in this.board ? "primary" : "primary double",
      }),
    );
    const tabs = tiers.map((each) =>
      html(
        "a",
        { href: this.linkTo(each), "aria-current": each === tier && "page" },
        tierName(each),
      ),
    );
    this.element = html(
      "div",
      { class: `play ${tier.kind}`, "data-level": level.id },
      html(
        "nav",
        { class: "tabs" },
        html("a", { href: `#${tier.kind}`, class: "up" }, `← ${say.overview}`),
        tabs,
      ),
      html(
        "dl",
        { class: "figures" },
        figure(say.level, html("dd", {}, String(level.number))),
        figure(say.moves, this.moves),
        figure(
          level.par ? say.par : say.effort,
          html("dd", { id: "par" }, String(level.par ?? level.effort)),
        ),
        figure(say.time, this.time),
      ),
      html("div", { class: "stage" }, this.board.element, this.veil),
      html("div", { class: "controls" }, this.message, this.buttons),
      html(
        "aside",
        {},
        html("section", {}, html("h2", {}, `${say.best} · ${tierName(tier)}`), this.times),
        html(
          "section",
          {},
          html("h2", {}, say.rules),
          html(
            "ul",
            {},
            say.help[tier.kind].map((text) => html("li", {}, text)),
          ),
        ),
      ),
    );
  }

  #press(event) {
    const key = event.key.toLowerCase();
    if (event.altKey || ((event.ctrlKey || event.metaKey) && (key !== "z" || event.shiftKey)))
      return;
    const action = { z: "undo", r: "restart", p: "pause", h: "hint" }[key];
    if (this.#playback && key === "escape") this.#closePlayback();
    else if (this.#playback && event.key in ARROWS)
      this.#playback.step(ARROWS[event.key][0] + ARROWS[event.key][1]);
    else if (this.#playback && key === "p") this.#playback.toggle.click();
    else if (this.#playback) return;
    else if (key === "escape") this.buttons.querySelector("button:enabled").focus();
    else if (action) this.#act(action);
    else if (!this.active || !this.board.press(event)) return;
    event.preventDefault();
  }

  #act(action) {
    const { session } = this;
    if (this.board.busy) return;
    if (action === "fresh")
      return location.replace(this.linkTo(this.tier, nextLevel(this.tier, session.level)));
    if (action === "solution") return this.#openPlayback();
    if (action === "hint") return this.active && this.tell(this.board.hint?.() ?? "");
    if (action === "undo" && this.active) session.game.undo();
    if (action === "restart") session.restart();
    if (action === "pause" && !session.game.solved) session.paused = !session.paused;
    this.#changed();
  }

  #changed() {
    this.session.sync();
    this.#update();
    this.board.element.focus({ preventScroll: true });
  }

  #openPlayback() {
    const { session, board } = this;
    const show = (game, step, position) => {
      board.show(game, step?.marks);
      this.moves.textContent = game.moves.length;
      this.tell(step?.marks ? `${position}. ${step.text}` : position);
    };
    const steps = this.Board.stepsOf(session.level, this.theme);
    this.#playback = new Playback(
      steps,
      () => new session.Game(session.level),
      show,
      () => this.#closePlayback(),
    );
    session.watching = true;
    session.sync();
    this.#update();
    this.buttons.replaceWith(this.#playback.element);
    this.#playback.run(true);
    this.#playback.toggle.focus({ preventScroll: true });
  }

  #closePlayback() {
    this.#playback.run(false);
    this.#playback.element.replaceWith(this.buttons);
    this.#playback = null;
    this.session.watching = false;
    this.#changed();
  }

  #update() {
    const { game, level, paused, clock } = this.session;
    const moves = game.moves.length;
    this.board.show(game);
    this.moves.textContent = moves;
    this.veil.hidden = !paused || this.session.watching;
    this.pause.textContent = paused ? say.resume : say.pause;
    this.pause.disabled = game.solved;
    this.undo.disabled = !this.active || moves === 0;
    const verdict = level.par && (moves === level.par ? say.atPar : say.overPar(level.par));
    this.tell(
      game.solved ? `${say.won(moves, formatTime(clock.milliseconds))} ${verdict ?? ""}` : "",
    );
    this.message.classList.toggle("won", game.solved && !this.#playback);
    this.#showTime();
    this.#showTimes();
  }

  #showTime() {
    this.time.textContent = formatTime(this.session.clock.milliseconds);
  }

  #showTimes() {
    const hasPar = this.tier.kind === "lots";
    const row = (tag, cells) =>
      html(
        "tr",
        {},
        cells.slice(0, hasPar ? 4 : 3).map((cell) => html(tag, {}, String(cell))),
      );
    const rows = bestTimes(this.tier).map((best) =>
      row("td", [formatTime(best.milliseconds), best.number, best.moves, best.par]),
    );
    const table = html("table", {}, row("th", [say.time, say.level, say.moves, say.par]), rows);
    this.times.replaceChildren(rows.length ? table : html("p", {}, say.noTimes));
  }
}
