// The screen on which one level is played.

import { formatTime } from "./clock.js";
import { ARROWS, html } from "./dom.js";
import { Message } from "./message.js";
import { Playback } from "./playback.js";
import { currentLevel, markHelped, nextLevel, wasHelped } from "./progress.js";
import { PUZZLES } from "./puzzles.js";
import { fitsUnscrolled, uncoverHint } from "./scrolling.js";
import { Session } from "./session.js";
import { sideNotes } from "./side-notes.js";
import { say, tierName } from "./words.js";

export class PlayView {
  #playback = null;
  #needsTaps = false;

  /**
   * `linkTo(tier, level)` gives an address, and `tiers` are those of the same puzzle.
   * `carried` is the `state` of the view that this one replaces, when only the language changes.
   */
  constructor({ tier, tiers, level, theme, linkTo }, carried) {
    const { Board, help, ownRule } = PUZZLES[tier.kind];
    Object.assign(this, { tier, theme, linkTo, help, ownRule: ownRule(level, theme) });
    this.session = carried?.session ?? new Session(level, PUZZLES[tier.kind]);
    this.board = new Board(level, this, carried?.selection);
    this.#build(tiers);
    this.#update();
    if (!carried) this.board.selectHinted?.();
    this.#showSideNotes();
    if (carried?.playback) this.#openPlayback(carried.playback);
  }

  get state() {
    const { session, board } = this;
    return { session, selection: board.selection, playback: this.#playback?.state };
  }

  /** Starts listening, until `signal` says that the view is gone. */
  start(signal) {
    const ticking = setInterval(() => this.#showTime(), 200);
    // Another tab may take the game over at any moment, and must find the time that has passed.
    const saving = setInterval(() => this.session.runClock(), 1000);
    const leave = () => this.session.runClock(false);
    const catchUp = () => this.#catchUp();
    const resume = () => {
      catchUp();
      this.session.runClock();
    };
    // A tab that slept has missed the storage events, so it also looks before each key or touch.
    for (const type of ["storage", "keydown", "pointerdown"])
      window.addEventListener(type, catchUp, { signal, capture: true });
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    document.addEventListener("visibilitychange", resume, { signal });
    window.addEventListener("pageshow", resume, { signal });
    window.addEventListener("pagehide", leave, { signal });
    window.addEventListener("resize", () => this.#measure(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(ticking);
      clearInterval(saving);
      this.#playback?.run(false);
      leave();
    });
    resume();
    this.#measure();
    this.element.querySelector("[aria-current]").scrollIntoView({ block: "nearest" });
    this.#focus();
  }

  // The board calls the members below, since this view is its `host`.

  get active() {
    return this.session.active;
  }

  moved() {
    this.session.moved();
    this.#update();
    if (this.session.game.solved) this.#showSideNotes();
  }

  tell(text) {
    this.message.show({ text });
  }

  #build(tiers) {
    const { tier, session } = this;
    const { level } = session;
    const figure = (name, value) => html("div", {}, html("dt", {}, name), value);
    const button = (action, text, more) =>
      html("button", { id: action, onclick: () => this.#act(action), ...more }, text);
    this.moves = html("dd", { id: "moves" });
    this.time = html("dd", { id: "time" });
    this.timeLabel = html("span", { id: "time-label" });
    this.message = new Message((change) => this.#hint(change));
    this.aside = html("aside");
    this.veil = html("button", { class: "veil", onclick: () => this.#act("pause") }, say.paused);
    this.undo = button("undo", say.undo);
    this.pause = button("pause", say.pause);
    this.hint = button("hint", say.hint);
    this.buttons = html(
      "div",
      { class: "buttons" },
      [this.undo, button("restart", say.restart), this.pause, this.hint],
      button("solution", say.solution),
      button("fresh", say.fresh[tier.kind], { class: "primary" }),
    );
    const tab = (each) =>
      html(
        "a",
        {
          href: this.linkTo(each),
          title: tierName(each),
          "aria-current": each === tier && "page",
          // Following a link to this same level would only add an entry to the browser's history.
          onclick: (event) => currentLevel(each) === level && event.preventDefault(),
        },
        tierName(each),
      );
    this.stage = html("div", { class: "stage" }, this.board.element, this.veil);
    this.controls = html("div", { class: "controls" }, this.message.element, this.buttons);
    this.element = html(
      "div",
      { class: `play ${tier.kind}`, "data-level": level.id },
      html(
        "nav",
        { class: "tabs" },
        html("a", { href: `#${tier.kind}`, class: "up" }, `← ${say.overview}`),
        html("div", { class: "tabs tiers" }, tiers.map(tab)),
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
        figure(this.timeLabel, this.time),
      ),
      this.stage,
      html("div", { class: "side" }, this.controls, this.aside),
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
    else if (key === "escape") this.#escape();
    else if (action === "hint" && event.shiftKey) this.#hint(-1);
    else if (action && event.repeat && !this.#repeats(action)) return;
    else if (action) this.#act(action);
    else if (!this.active || !this.board.press(event)) return;
    event.preventDefault();
  }

  #escape() {
    if (!this.board.putDown?.()) this.buttons.querySelector("button:enabled").focus();
  }

  /** While the game is paused, the keys go to the button that resumes it. */
  #focus() {
    (this.session.paused ? this.pause : this.board.element).focus({ preventScroll: true });
  }

  /** Where a set does not fit the screen, a finger that drags up or down scrolls the page. */
  #measure() {
    const isDragged = this.tier.kind === "tetravex" && matchMedia("(any-pointer: coarse)").matches;
    this.#needsTaps = false;
    this.#showHelped();
    this.#needsTaps = isDragged && !fitsUnscrolled(this.stage, this.controls);
    this.#showHelped();
  }

  /** Whether a held key goes on acting. Only a fresh press undoes a restart. */
  #repeats(action) {
    return action === "hint" || (action === "undo" && !this.session.undoesRestart);
  }

  #act(action) {
    const { session } = this;
    if (this.board.busy) return;
    if (action !== "hint") this.board.putDown?.();
    if (action === "fresh") return this.#openNextLevel();
    if (action === "solution") return this.#watchSolution();
    if (action === "hint") return this.#hint(1);
    if (action === "undo" && !this.undo.disabled) session.undo();
    else if (action === "restart") session.restart();
    else if (action === "pause" && !session.game.solved) session.paused = !session.paused;
    else return;
    session.save();
    this.#update();
    this.#focus();
  }

  #openNextLevel() {
    const next = nextLevel(this.tier, this.session.level);
    if (next === this.session.level) this.#act("restart");
    else location.assign(this.linkTo(this.tier, next));
  }

  #hint(change) {
    const { session } = this;
    if (!this.active || this.board.busy) return;
    session.asked = this.help.ask(session.game, session.asked, change);
    // A `reason` says why no hint could be given, so the player has not been helped.
    if (!session.asked.reason) markHelped(session.level);
    session.save();
    this.#update();
    this.board.selectHinted?.();
    uncoverHint(this.stage, this.controls);
    if (!this.message.element.contains(document.activeElement))
      this.board.element.focus({ preventScroll: true });
  }

  #catchUp() {
    if (!this.session.refresh() || this.#playback) return;
    this.#update();
    this.board.selectHinted?.();
    this.#showSideNotes();
  }

  #watchSolution() {
    markHelped(this.session.level);
    this.#showHelped();
    this.#openPlayback({ at: 0, running: true });
    uncoverHint(this.stage, this.controls);
    this.#playback.toggle.focus({ preventScroll: true });
  }

  #openPlayback({ at, running }) {
    const { session, board } = this;
    const show = (game, step, position) => {
      board.show(game, step?.marks);
      this.moves.textContent = game.moves.length;
      this.message.show(step?.text ? { title: position, text: step.text } : { text: position });
      if (step?.marks && this.element.isConnected) uncoverHint(this.stage, this.controls);
    };
    this.#playback = new Playback(
      this.help.playback(session.level, this.theme),
      () => new session.Game(session.level),
      show,
      () => this.#closePlayback(),
    );
    session.watching = true;
    session.runClock();
    this.veil.hidden = true;
    this.buttons.replaceWith(this.#playback.element);
    this.#playback.step(at);
    this.#playback.run(running);
  }

  #closePlayback() {
    this.#playback.run(false);
    this.#playback.element.replaceWith(this.buttons);
    this.#playback = null;
    this.session.watching = false;
    this.session.runClock();
    this.#update();
    this.#focus();
  }

  #update() {
    const { game, paused, asked, undoesRestart } = this.session;
    const hint = asked && !game.solved ? this.help.explain(game, asked, this.theme) : {};
    this.board.show(game, hint.marks);
    this.moves.textContent = game.moves.length;
    this.veil.hidden = !paused;
    this.pause.textContent = paused ? say.resume : say.pause;
    this.pause.disabled = game.solved;
    this.hint.disabled = !this.active;
    this.undo.disabled = !this.active || (game.moves.length === 0 && !undoesRestart);
    if (game.solved) this.message.show({ text: this.#winText(), won: true });
    else if (paused) this.tell("");
    else if (hint.text) this.message.show(hint);
    else this.tell(undoesRestart ? say.restarted : "");
    this.#showTime();
    this.#showHelped();
  }

  #showHelped() {
    const { level, game, wonWithHelp } = this.session;
    // A finished game's time keeps the label that it earned.
    const helped = game.solved ? wonWithHelp : wasHelped(level);
    this.timeLabel.textContent = helped ? `${say.time} (${say.helped})` : say.time;
    const rules = [this.#needsTaps && say.tap, this.ownRule].filter(Boolean);
    this.message.setNote(rules.join(" "), wasHelped(level));
  }

  #winText() {
    const { game, level, clock, wonWithHelp } = this.session;
    const moves = game.moves.length;
    const sentences = [say.won(moves, formatTime(clock.milliseconds))];
    if (level.par) sentences.push(moves === level.par ? say.atPar : say.overPar(level.par));
    if (wonWithHelp) sentences.push(say.wonWithHelp);
    return sentences.join(" ");
  }

  #showTime() {
    this.time.textContent = formatTime(this.session.clock.milliseconds);
  }

  #showSideNotes() {
    this.aside.replaceChildren(
      ...sideNotes(this.tier, this.session.level, this.linkTo, this.ownRule),
    );
  }
}
