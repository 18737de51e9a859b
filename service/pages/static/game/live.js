// Keeping a page up with its game, and saying truly whether it is.

import { fill, h } from "../lib/dom.js";

const MILLISECONDS_TO_RETRY = 2000;

export class Live {
  badge = h("span.badge", { role: "status" });
  #catchUp;
  #onLost;
  #stop = () => {};
  #arrivals = [];
  #isDue = false;
  #running = null;
  #isConnected = false;
  #isBehind = false;
  #isClosed = false;

  /** `catchUp(events)` brings the page up to date, and is never called twice at once. `onLost` hears what ends it all. */
  constructor(catchUp, onLost) {
    [this.#catchUp, this.#onLost] = [catchUp, onLost];
  }

  /** A closed game is followed too, since disputes, rulings and corrections go on. */
  follow(source, after) {
    this.#stop();
    this.#stop = source.follow(after, {
      onEvent: (event) => {
        this.#arrivals.push(event);
        this.refresh();
      },
      onStatus: (status) => {
        if (status instanceof Error) return this.#lose(status);
        this.#isConnected = status === "live";
        this.#tell();
      },
    });
  }

  set isClosed(isClosed) {
    this.#isClosed = isClosed;
    if (this.#isConnected) this.#tell();
  }

  /** Catches up now, without waiting to hear from the stream. */
  refresh() {
    this.#isDue = true;
    return (this.#running ??= this.#run().finally(() => (this.#running = null)));
  }

  async #run() {
    while (this.#isDue) {
      const events = this.#arrivals.splice(0);
      this.#isDue = false;
      try {
        await this.#catchUp(events);
        this.#isBehind = false;
      } catch (problem) {
        if (!problem.isPassing) return this.#lose(problem);
        this.#arrivals.unshift(...events);
        [this.#isBehind, this.#isDue] = [true, false];
        setTimeout(() => this.refresh(), MILLISECONDS_TO_RETRY);
      }
      this.#tell();
    }
  }

  #lose(problem) {
    // The log is shorter than the page's copy, so the database has been restored.
    if (problem.code === "version_conflict") return location.reload();
    this.#stop();
    this.#isConnected = false;
    this.#say("Not live");
    this.#onLost(problem);
  }

  #tell() {
    this.#say(!this.#isConnected || this.#isBehind ? "Reconnecting…" : this.#isClosed ? "" : "Live");
  }

  #say(word) {
    this.badge.classList.toggle("live", word === "Live");
    if (this.badge.textContent !== word) fill(this.badge, word || null);
  }
}
