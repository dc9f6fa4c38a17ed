// One level's game in progress: its moves, its clock, and what is kept across a reload.

import { Clock } from "./clock.js";
import { markSolved, recordTime, savedGame, saveGame, saveTime, wasHelped } from "./progress.js";

const RESTARTS_KEPT = 20;

export class Session {
  watching = false;
  /** The games that Restart put aside, oldest first. */
  #earlier = [];
  #revision;

  /** Continues the level's saved game, unless it is won. Looking at a level stores nothing. */
  constructor(level, { Game, help }) {
    Object.assign(this, { level, Game, help });
    const saved = savedGame(level);
    this.#adopt(saved.won ? { revision: saved.revision } : saved);
  }

  /** Whether the player may move. */
  get active() {
    return !this.paused && !this.watching && !this.game.solved;
  }

  get undoesRestart() {
    return this.game.moves.length === 0 && this.#earlier.length > 0;
  }

  /** Loads the moves and time that another tab has saved, and says whether there were moves. */
  refresh() {
    const saved = savedGame(this.level);
    if (!saved.revision) return false;
    if (saved.revision === this.#revision) {
      if (this.started) this.clock.catchUp(saved.milliseconds);
      return false;
    }
    this.#adopt(saved);
    return true;
  }

  restart() {
    if (this.game.moves.length > 0 && !this.game.solved)
      this.#earlier = [...this.#earlier, this.#state].slice(-RESTARTS_KEPT);
    this.#load({});
  }

  undo() {
    if (this.undoesRestart) this.#load({ ...this.#earlier.pop(), paused: false });
    else if (this.game.undo()) this.#outdateHint();
  }

  moved() {
    const { level, game } = this;
    this.started = true;
    this.#outdateHint();
    this.runClock();
    if (game.solved) {
      this.#earlier = [];
      this.wonWithHelp = wasHelped(level);
      markSolved(level, this.wonWithHelp ? "helped" : "alone");
      if (!this.wonWithHelp) recordTime(level, game.moves.length, this.clock.milliseconds);
    }
    this.save();
  }

  /** Stores the game. Call this after the player has changed anything. */
  save() {
    this.runClock();
    this.#revision = saveGame(this.level, { ...this.#state, earlier: this.#earlier });
  }

  /** Starts or stops the clock, and stores the time without the moves. */
  runClock(visible = !document.hidden) {
    this.clock.run(this.started && visible && this.active);
    saveTime(this.level, this.#revision, this.clock.milliseconds);
  }

  #outdateHint() {
    this.asked &&= this.help.afterMove(this.game, this.asked);
  }

  get #state() {
    const { game, clock, started, paused, asked, wonWithHelp } = this;
    const { record, solved: won } = game;
    return { record, milliseconds: clock.milliseconds, started, paused, asked, won, wonWithHelp };
  }

  #adopt(saved) {
    this.#revision = saved.revision;
    this.#earlier = Array.isArray(saved.earlier) ? saved.earlier : [];
    this.#load(saved);
    this.runClock();
  }

  #load({ record, milliseconds, started, paused, asked, wonWithHelp }) {
    this.game = new this.Game(this.level);
    if (Array.isArray(record)) this.game.restore(record);
    this.clock = new Clock(Number(milliseconds) || 0);
    this.started = Boolean(started);
    this.paused = Boolean(paused);
    this.wonWithHelp = Boolean(wonWithHelp);
    /** The last hint asked for, as the puzzle's `help.ask` returned it. */
    this.asked = asked || null;
  }
}
