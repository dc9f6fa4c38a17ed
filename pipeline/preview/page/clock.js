// A stopwatch.

export class Clock {
  #banked;
  #since = null;

  constructor(milliseconds = 0) {
    this.#banked = milliseconds;
  }

  get milliseconds() {
    return this.#banked + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  /** Moves the clock on to a time, unless it has passed that. */
  catchUp(milliseconds) {
    if (milliseconds > this.milliseconds) this.#banked += milliseconds - this.milliseconds;
  }

  run(running) {
    this.#banked = this.milliseconds;
    this.#since = running ? performance.now() : null;
  }
}

export function formatTime(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
