// The card table at one moment: the seats in a ring, and what lies between them.

import { h, narrow, spoken } from "../lib/dom.js";
import { named, number } from "../lib/words.js";
import { card, chips, fan, suitWord } from "./cards.js";
import { drawSeat } from "./seat.js";

/** `nearest` is the seat to draw at the bottom. */
export function drawTable(moment, nearest) {
  const { state, event, hand } = moment;
  // A hand from a score sheet has none.
  const hasCards = hand !== null && (hand.tricks.length > 0 || hand.cards.some((held) => held.length));
  const seated = state.order.filter((seat) => state.seats[seat].present || seat === event.seat);
  const sizes = edgeSizes(seated.length);
  // A negative index counts from the end, which brings `nearest` to the middle of its edge.
  const first = Math.max(seated.indexOf(nearest), 0) - Math.floor((sizes.near - 1) / 2);
  const seats = [...seated.slice(first), ...seated.slice(0, first)].map((seat) => drawSeat(moment, seat));
  const edges = Object.entries(sizes)
    .map(([edge, size]) => size > 0 && h("div.edge", { class: edge }, seats.splice(0, size)));
  return h("div.felt", { role: "group", "aria-label": "The table", class: seated.length > 8 && "crowded" },
    edges,
    h("div.middle", h("div.stakes", hasCards && trumps(hand), pool(state.pool), miss(hand)), hasCards && trick(moment)));
}

/** How many sit along each edge, clockwise. A phone has room at the sides only if it must. */
function edgeSizes(seats) {
  const [across, least] = narrow.matches ? [4, 0] : [seats > 10 ? 5 : 4, seats > 3 ? 1 : 0];
  const side = Math.max(least, Math.ceil(seats / 2) - across);
  const near = Math.max(Math.floor(seats / 2) - side, 1);
  return { near, left: side, far: seats - near - 2 * side, right: side };
}

const spot = (kind, content, ...label) => h("figure.spot", { class: kind }, content, h("figcaption", label));

function trumps(hand) {
  if (!hand.trump) return spot("turn-up", h("div.outline"), "No trump");
  const turned = hand.turn_up ?? hand.late_trump;
  if (!turned) return spot("turn-up", h("div.outline", suitWord(hand.trump)), "Trumps");
  return spot("turn-up", card(turned), spoken("The turn-up. "), "Trumps ", suitWord(hand.trump));
}

const pool = (count) => spot("pool", chips(count), "Pool ", h("b", number(count)));

function miss(hand) {
  if (hand?.miss) return spot("miss", fan(hand.miss), "The miss");
  return hand?.declared.some((choice) => choice === "miss" || choice === "defend") &&
    spot("miss", h("div.outline"), "Miss taken");
}

function trick({ hand, state, illegal, proofs }) {
  const { plays, winner } = hand.tricks.at(-1) ?? { plays: [] };
  const markOf = (play) => {
    if (illegal.has(play.card)) return "illegal";
    if (proofs.some((found) => found.proving_card === play.card)) return "proof";
    return play.seat === winner && "winning";
  };
  return h("ol.trick", { "aria-label": plays.length > 0 && `Trick ${hand.tricks.length}`, class: hand.playing.length > 5 && "long" },
    plays.map((play) => {
      const mark = markOf(play);
      return h("li", { class: mark },
        card(play.card, mark),
        h("span.by", { class: play.seat === winner && "winner" }, named(state.seats[play.seat].player)),
        mark === "illegal" && h("span.flag", "Illegal"),
        mark === "proof" && h("span.flag", "Proof"),
        play.seat === winner && spoken("takes the trick"));
    }));
}
