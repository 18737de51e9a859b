// The time left for the turn that is being waited for.

import { serverTime } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { counted } from "../lib/words.js";

const SHORT_OF_TIME = 10;

export const secondsUntil = (deadline) => Math.max(Math.ceil((Date.parse(deadline) - serverTime()) / 1000), 0);

export function timeLeft(seconds) {
  if (seconds >= 2 * 3600) return counted(Math.floor(seconds / 3600), "hour");
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Clock {
  element = h("span.clock", { role: "timer", "aria-label": "Time left", hidden: true });
  #deadline = null;
  #most;

  constructor() {
    setInterval(() => this.#draw(), 250);
  }

  /** With no state, or one whose turn has no deadline, it is hidden. */
  set(state) {
    [this.#deadline, this.#most] = [state?.turn?.deadline, state?.clock?.seconds];
    this.#draw();
  }

  #draw() {
    this.element.hidden = !this.#deadline;
    if (!this.#deadline) return;
    const seconds = Math.min(secondsUntil(this.#deadline), this.#most);
    this.element.classList.toggle("short", seconds <= SHORT_OF_TIME);
    if (this.element.textContent !== timeLeft(seconds)) fill(this.element, timeLeft(seconds));
  }
}
