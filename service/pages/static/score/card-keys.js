// Naming a card with one thumb: a suit, then a rank.

import { button } from "../lib/acting.js";
import { fill, h } from "../lib/dom.js";
import { segments } from "../lib/fields.js";
import { RANK_ORDER, SUITS, cardWord, suitWord } from "../table/cards.js";

/** `seen` are cards that cannot be meant. Gives `element`, and `suit()` for the one that is down. */
export function cardKeys(onCard, { suit = "S", seen = [] } = {}) {
  const ranks = h("div.ranks");

  function pickSuit(picked) {
    suit = picked;
    fill(ranks, [...RANK_ORDER].map((rank) => rank + suit).map((code) =>
      button(cardWord(code), () => onCard(code), { disabled: seen.includes(code) })));
  }

  pickSuit(suit);
  const suits = segments("Suit", "suit", Object.keys(SUITS).map((each) => [each, suitWord(each)]), suit, pickSuit);
  return { element: h("div.card-keys", suits, ranks), suit: () => suit };
}
