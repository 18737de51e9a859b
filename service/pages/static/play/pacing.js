// Showing a game's moves one at a time, at a pace that a person can follow. Computers make theirs all at once.

import { pause, select } from "../lib/dom.js";
import { momentsOf } from "../table/moments.js";
import { secondsUntil } from "./clock.js";

const PACES = [[1400, "Slow"], [800, "Steady"], [250, "Quick"]];
const MOST_HANDS_BEHIND = 2;
const SECONDS_TO_KEEP = 8;

export const paceChoice = select(
  { onchange: () => localStorage.setItem("pace", paceChoice.value) }, PACES, Number(localStorage.getItem("pace") ?? PACES[1][0]));

/** A finished trick lies there longer, and a finished hand longer still. */
const beatsFor = ({ event }) => (event.type === "settle" ? 3.5 : Number.isInteger(event.winner) ? 2 : 1);

const newer = (a, b) => (b.version > a.version ? b : a);

export class Pacer {
  #source;
  #seat;
  #show;
  #last = null;
  #shownAt = 0;

  /** `show(moment, isNext)` draws one. `seat` is the viewer's, whose own moves wait for nothing. */
  constructor(source, seat, show) {
    [this.#source, this.#seat, this.#show] = [source, seat, show];
  }

  /** Shows all that has happened since the last call, and gives the state that it comes to. */
  async catchUp() {
    const state = await this.#source.get("");
    if (this.#last && state.hands_dealt - this.#last.state.hands_dealt > MOST_HANDS_BEHIND) this.#last = null;
    if (this.#last?.event.version >= state.version) return state;
    for (let hand = this.#last?.state.hands_dealt ?? state.hands_dealt; hand <= state.hands_dealt; hand++) {
      const moments = momentsOf(await this.#source.hand(hand));
      const latest = newer(state, moments.at(-1).state);
      if (!this.#last) this.#put(moments.at(-1), false);
      for (const moment of moments.filter(({ event }) => event.version > this.#last.event.version)) {
        await pause(this.#waitBefore(moment, latest));
        this.#put(moment, true);
      }
    }
    return newer(state, this.#last.state);
  }

  #waitBefore({ event }, { turn }) {
    const isPressed = turn?.deadline && turn.seat === this.#seat && secondsUntil(turn.deadline) < SECONDS_TO_KEEP;
    if (isPressed || event.by === `seat:${this.#seat}` && event.type !== "settle") return 0;
    return this.#shownAt + paceChoice.value * beatsFor(this.#last) - performance.now();
  }

  #put(moment, isNext) {
    [this.#last, this.#shownAt] = [moment, performance.now()];
    this.#show(moment, isNext);
  }
}
