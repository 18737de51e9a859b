// What a player can do on their turn. The API lists the options, and nothing else is offered.

import { button } from "../lib/acting.js";
import { fill, h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { CHOICES } from "../table/captions.js";
import { RANK_ORDER, UNKNOWN, card } from "../table/cards.js";

const SUIT_ORDER = "SHCD";
const place = (code) => 13 * SUIT_ORDER.indexOf(code[1]) + RANK_ORDER.indexOf(code[0]);

const heldBy = (seat, hand) => (hand?.cards[seat] ?? []).filter((code) => code !== UNKNOWN).sort((a, b) => place(a) - place(b));

/** The seat's cards, with nothing to press. */
export const cardsInHand = (seat, hand) => h("div.my-cards", heldBy(seat, hand).map((code) => card(code)));

/** Gives the `prompt`, the `cards` and any `choices`. `make(move)` sends one. */
export function turnControls({ turn: { seat, action, options }, hand }, make) {
  const cardButtons = (attributesOf) => h("div.my-cards", heldBy(seat, hand).map((code) =>
    h("button.held", { type: "button", ...attributesOf(code) }, card(code))));

  if (action === "play") {
    const cards = cardButtons((code) => ({ disabled: !options.includes(code), onclick: () => make({ type: "play", seat, card: code }) }));
    return { prompt: "Play a card.", cards };
  }
  if (action === "declare") {
    const choices = options.map((choice) => button(CHOICES[choice].verb, () => make({ type: "declare", seat, choice })));
    return { prompt: "Will you play?", cards: cardsInHand(seat, hand), choices };
  }
  if (action === "exchange") {
    const discard = new Set();
    const go = button("Keep them all", () => make({ type: "exchange", seat, discard: [...discard] }), { class: "primary" });
    const toggle = (code) => ({ currentTarget }) => {
      currentTarget.ariaPressed = !discard.delete(code) && Boolean(discard.add(code));
      fill(go, discard.size ? `Change ${counted(discard.size, "card")}` : "Keep them all");
    };
    return { prompt: "Pick any cards to change.", cards: cardButtons((code) => ({ "aria-pressed": "false", onclick: toggle(code) })), choices: go };
  }
  return { prompt: "It is your deal.", choices: button("Deal", () => make({ type: "deal" }), { class: "primary" }) };
}
