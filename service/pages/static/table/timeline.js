// The controls of a replay: buttons, and a slider with the findings marked along it.

import { fill, h, icon, iconButton } from "../lib/dom.js";

const SIGNS = {
  offence: ["!", "Finding"],
  proof: ["✓", "Proof"],
  dispute: ["?", "Dispute"],
  ruling: ["§", "Ruling"],
  mistake: ["▾", "Costly choice"],
};

/** What sets a moment apart, if anything does. */
export function signOf({ event, offences, proofs, decision, isAside }) {
  const kind = offences.length ? "offence" : proofs.length ? "proof" : decision?.loss > 0 ? "mistake" : !isAside && event.type;
  return SIGNS[kind] && { kind, glyph: SIGNS[kind][0], label: SIGNS[kind][1] };
}

export class Timeline {
  #marks = h("div.marks");
  #count = h("span.count");
  #slider;
  #play;
  #backward;
  #forward;

  constructor({ seek, step, togglePlay }) {
    const oninput = () => seek(this.#slider.valueAsNumber);
    this.#slider = h("input", { type: "range", min: 0, "aria-label": "Move", oninput });
    this.#play = iconButton("play", "Play", togglePlay);
    this.#play.classList.add("primary");
    this.#backward = [iconButton("first", "First move", () => seek(0)), iconButton("back", "Previous move", () => step(-1))];
    this.#forward = [iconButton("on", "Next move", () => step(1)), iconButton("last", "Last move", () => seek(Infinity))];
    this.element = h("div.timeline",
      h("div.buttons", this.#backward, this.#play, this.#forward),
      h("div.track", this.#marks, this.#slider),
      this.#count);
    this.#marks.addEventListener("click", ({ target }) => target.value && seek(Number(target.value)));
  }

  lay(moments) {
    this.#slider.max = moments.length - 1;
    fill(this.#marks, moments.map((moment, at) => {
      const sign = signOf(moment);
      const label = sign && `${sign.label} at move ${at + 1}`;
      return h("span", sign && h("button.sign", { class: sign.kind, value: at, "aria-label": label, title: label }, sign.glyph));
    }));
  }

  point(at, last) {
    this.#slider.value = at;
    this.#slider.ariaValueText = `Move ${at + 1} of ${last + 1}`;
    fill(this.#count, `${at + 1} / ${last + 1}`);
    // A button that was really disabled would drop the keyboard's focus.
    for (const button of this.#backward) button.ariaDisabled = at === 0;
    for (const button of this.#forward) button.ariaDisabled = at === last;
  }

  set playing(playing) {
    this.#play.ariaLabel = this.#play.title = playing ? "Pause" : "Play";
    fill(this.#play, icon(playing ? "pause" : "play"));
  }
}
