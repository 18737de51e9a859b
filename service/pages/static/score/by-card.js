// A hand card by card. The state's `turn` says what to ask for next.

import { ask, button } from "../lib/acting.js";
import { Problem } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { selectField, tickBox } from "../lib/fields.js";
import { listed, named, seatChoices } from "../lib/words.js";
import { CHOICES } from "../table/captions.js";
import { UNKNOWN, card, cardWord, fan, suitWord } from "../table/cards.js";
import { cardKeys } from "./card-keys.js";

/** `make(...moves)` enters them. */
export function nextStep(state, make) {
  const { turn: { seat, action, options }, hand, rules } = state;
  if (seat === null) return h("p", "Nobody is at the table.");
  const who = named(state.seats[seat].player);
  const step = (prompt, ...controls) => [hand && soFar(state), h("p.prompt", prompt), controls];
  const seen = hand ? [hand.turn_up, hand.late_trump, ...hand.tricks.flatMap(({ plays }) => plays.map((play) => play.card))] : [];

  if (action === "declare") {
    return step([who, " says"], h("div.choices", options.map((choice) => button(CHOICES[choice].verb, () => make({ type: "declare", seat, choice })))));
  }
  if (action === "exchange") {
    return step(["How many cards does ", who, " change?"], h("div.choices", Array.from({ length: rules.hand_size + 1 }, (_, count) =>
      button(String(count), () => make({ type: "exchange", seat, discard: Array(count).fill(UNKNOWN) })))));
  }
  if (action === "turn") return step([who, " turns a card for trumps"], cardKeys((code) => make({ type: "turn", card: code }), { seen }).element);
  if (action === "play") {
    const trick = hand.tricks.at(-1);
    const led = trick && trick.winner === null ? trick.plays[0].card : null;
    // The scorer writes down what happened. Whether it was allowed is for the findings to say.
    const keys = cardKeys((code) => make({ type: "play", seat, card: code, as_played: true }), { suit: led?.[1] ?? hand.trump ?? undefined, seen });
    return step([who, led ? " plays" : " leads"], keys.element,
      !trick && rules.flush !== "none" && h("div.actions", button("A flush is shown", () => askForFlush(state, make))));
  }
  if (!state.next_deal.turns_up) return step([who, " deals, and no card is turned up"], h("div.choices", button("Deal", () => make({ type: "deal" }))));
  const keys = cardKeys((code) => make({ type: "deal", turn_up: code }));
  return step([who, " deals, and turns up"], keys.element,
    h("div.actions", button("Only the suit is known", () => make({ type: "deal", trump: keys.suit() }))));
}

function soFar({ hand, seats }) {
  const { plays = [], winner = null } = hand.tricks.at(-1) ?? {};
  return h("div.so-far",
    h("p.trumps", hand.trump ? ["Trumps ", suitWord(hand.trump)] : "No trump"),
    h("ol", { "aria-label": "The trick" }, plays.map((play) =>
      h("li", card(play.card, play.seat === winner && "winning"), h("span.by", named(seats[play.seat].player))))),
    plays.length === 0 && hand.cards.map((cards, seat) => cards.some((code) => code !== UNKNOWN) &&
      h("p.hint", named(seats[seat].player), " holds ", listed(cards.map(cardWord)), ".")));
}

function askForFlush({ hand, seats }, make) {
  const cards = new Set();
  const shown = h("div.shown", { role: "status" }, fan([]));
  const toggle = (code) => {
    if (!cards.delete(code)) cards.add(code);
    fill(shown, fan([...cards]));
  };

  function show({ seat, claim }) {
    if (cards.size === 0) throw new Problem({ detail: "Pick the cards that were shown." });
    make({ type: "show", seat: Number(seat), cards: [...cards] }, ...(claim ? [{ type: "settle" }] : []));
  }

  ask("A flush", "Enter it", show,
    h("p.hint", "Anybody who escapes the loo, with Pam or another flush, should show their cards first."),
    selectField("Shown by", "seat", seatChoices(hand.playing.map((seat) => seats[seat]))),
    shown, cardKeys(toggle, { suit: hand.trump ?? undefined }).element,
    tickBox("This is the last to be shown, so settle the hand", "claim", true));
}
