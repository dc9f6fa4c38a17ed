// The panel that holds a hint, a refusal or the win. Without any, it shows a standing note.

import { html } from "./dom.js";
import { say } from "./words.js";

export class Message {
  /** `turn` is called with -1 or 1 when the player wants another step of a hint. */
  constructor(turn) {
    const arrow = (id, label, change, sign) =>
      html("button", { id, "aria-label": label, onclick: () => turn(change) }, sign);
    this.words = html("p", { id: "message", role: "status" });
    this.rule = html("span", { class: "own-rule" });
    this.aboutHelp = html("span");
    const note = html("p", { id: "note" }, this.rule, this.aboutHelp);
    this.counter = html("span", { id: "hint-step" });
    this.stepper = html(
      "div",
      { class: "stepper" },
      arrow("hint-back", say.previousReason, -1, "‹"),
      arrow("hint-forward", say.nextReason, 1, "›"),
      this.counter,
    );
    this.element = html("div", { class: "panel" }, html("div", {}, this.words, note), this.stepper);
  }

  /** While help would still cost the player a best time, no message hides the warning. */
  setNote(rule, wasHelped) {
    this.rule.textContent = rule && `${rule} `;
    this.aboutHelp.textContent = wasHelped ? say.hadHelp : say.helpCosts;
    this.element.classList.toggle("warns", !wasHelped);
  }

  show({ title, text = "", step, steps = 0, won = false }) {
    const heading = title ? html("strong", {}, `${title} `) : "";
    // Unchanged text is left alone, or a screen reader would read it out again.
    if (this.words.textContent !== (heading.textContent ?? "") + text)
      this.words.replaceChildren(heading, text);
    this.stepper.hidden = steps < 2;
    this.counter.textContent = steps < 2 ? "" : `${step + 1} / ${steps}`;
    this.element.classList.toggle("won", won);
    this.element.classList.toggle("empty", !text);
  }
}
