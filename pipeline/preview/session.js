// One tier's game in progress: its level, its clock, and what is kept across a reload.

import { Clock } from "./clock.js";
import { nextLevel, recall, recordWin, remember } from "./storage.js";

export class Session {
  paused = false;
  watching = false;

  /** Continues the tier's saved game, unless it is won or `id` names another level. */
  constructor(tier, Game, id) {
    const saved = recall(`game.${tier.key}`, {});
    this.tier = tier;
    this.Game = Game;
    this.level = tier.levels.find((level) => level.id === (id ?? saved.id)) ?? nextLevel(tier);
    this.restart();
    if (saved.id === this.level.id && Array.isArray(saved.record)) {
      this.game.restore(saved.record);
      this.clock = new Clock(Number(saved.milliseconds) || 0);
      [this.started, this.paused] = [Boolean(saved.started), Boolean(saved.paused)];
    }
    if (this.game.solved) {
      if (!id) this.level = nextLevel(tier, this.level);
      this.restart();
    }
    this.sync();
  }

  /** Whether the player may move. */
  get active() {
    return !this.paused && !this.watching && !this.game.solved;
  }

  restart() {
    this.game = new this.Game(this.level);
    this.clock = new Clock();
    this.started = this.paused = false;
  }

  moved() {
    this.started = true;
    this.sync();
    if (this.game.solved)
      recordWin(this.tier, this.level, this.game.moves.length, this.clock.milliseconds);
  }

  /** Call after any change: starts or stops the clock, and saves the game. */
  sync(visible = !document.hidden) {
    const { level, game, clock, started, paused } = this;
    clock.run(started && visible && this.active);
    remember(`game.${this.tier.key}`, {
      id: level.id,
      record: game.record,
      milliseconds: clock.milliseconds,
      started,
      paused,
    });
  }
}
