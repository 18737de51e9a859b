// Jumping between hands: by one, or to any number.

import { fill, h, iconButton } from "../lib/dom.js";
import { number } from "../lib/words.js";

export class HandPicker {
  #hand = 0;
  #hands = 0;
  #onPick;
  #field = h("input", {
    type: "number", min: 1, "aria-label": "Hand", "data-steps": true,
    // While a number is being typed, the arrow keys belong to the field.
    oninput: () => this.#field.removeAttribute("data-steps"),
    onchange: () => this.#pick(this.#field.valueAsNumber),
  });
  #total = h("span");
  #previous = iconButton("back", "Previous hand", () => this.step(-1));
  #next = iconButton("on", "Next hand", () => this.step(1));

  constructor(onPick) {
    this.#onPick = onPick;
    this.element = h("div.hand-picker", { hidden: true }, this.#previous, h("label", "Hand", this.#field, this.#total), this.#next);
  }

  show(hand, hands) {
    // A live move must not wipe a number that is half typed.
    if (hand !== this.#hand) this.#field.value = hand;
    [this.#hand, this.#hands, this.#field.max] = [hand, hands, hands];
    this.element.hidden = hands < 2;
    fill(this.#total, `of ${number(hands)}`);
    this.#previous.ariaDisabled = hand <= 1;
    this.#next.ariaDisabled = hand >= hands;
  }

  step(by) {
    this.#pick(this.#hand + by);
  }

  #pick(wanted) {
    const hand = Number.isNaN(wanted) ? this.#hand : Math.min(Math.max(Math.round(wanted), 1), this.#hands);
    this.#field.value = hand;
    this.#field.setAttribute("data-steps", "");
    if (hand === this.#hand) return;
    this.#hand = hand;
    this.#onPick(hand);
  }
}
