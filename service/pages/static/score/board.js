// What the scorer reads: the pool and the chips, and what has been entered.

import { address } from "../lib/api.js";
import { h, spoken } from "../lib/dom.js";
import { counted, gain, listed, named, number } from "../lib/words.js";
import { caption } from "../table/captions.js";
import { chip } from "../table/cards.js";
import { isPlay } from "./going-back.js";

const MOST_LINES = 12;

/** Under the chips is what last moved them, or that they are behind. */
export function drawChips({ state, events }, { seats, waiting }, isStuck) {
  const settled = events.findLast((event) => isPlay(event) && event.type === "settle");
  const hands = waiting.filter(({ move }) => move.type === "report").length;
  const purse = ({ seat, player, net, present }) => h("li", { class: !present && "away" },
    h("span.name", named(player)), !present && spoken(" (left)"), " ",
    state.starting_chips ? h("b", number(state.starting_chips + net)) : gain(net),
    state.seats[seat]?.chalks > 0 && h("small", counted(state.seats[seat].chalks, "chalk")));
  return [
    h("ul.purses", h("li.in-pool", h("span.name", chip(), "Pool"), " ", h("b", number(state.pool))), seats.map(purse)),
    h("p.last-hand", h("span", isStuck && hands > 0
      ? `These chips do not yet count ${counted(hands, "hand")}, kept on this device.`
      : settled ? [`Hand ${settled.hand}: `, caption({ event: settled, state })] : "No hand has been settled yet.")),
  ];
}

const tricksTaken = ({ tricks }, { seats }) =>
  ["tricks to ", listed(tricks.flatMap((taken, seat) => (taken ? [[named(seats[seat].player), `\u00a0${taken}`]] : [])), ", "), ". "];

/** The latest comes first. Only the hand in progress is told card by card. */
export function drawEntries({ state, events }, { waiting }) {
  const isTold = (event) => (event.hand && event.hand === state.hand?.number) || !["deal", "report", "declare", "exchange", "play", "turn", "show", "open"].includes(event.type);
  const stored = events.filter((event) => isPlay(event) && isTold(event)).slice(-MOST_LINES).map((event) => h("li",
    event.type === "settle" && [h("a", { href: address(`/games/${state.id}`, { hand: event.hand }) }, `Hand ${event.hand}`), ": ", event.how === "played" && tricksTaken(event, state)],
    caption({ event, state })));
  const unsent = waiting.map((item) => h("li", describe(item), " ", h("span.badge.gold", item.refusal ? "Held" : "Waiting")));
  const lines = [...stored, ...unsent].reverse();
  return lines.length > 0 ? h("ol.entries", lines) : h("p.hint", "Nothing yet.");
}

/** A move that waits to be sent, in words. */
export function describe({ move, player, hand, seats }) {
  const who = (seat) => named(seats.find((each) => each.seat === seat)?.player ?? { name: `Seat ${seat}` });
  switch (move.type) {
    case "report":
      return [`Hand ${hand}: `, listed(move.tricks.flatMap((tricks, seat) => (tricks === null ? [] : [[who(seat), ` ${tricks}`]])), ", "), "."];
    case "join": return [named(player), " sits down."];
    case "leave": return [who(move.seat), " leaves."];
    case "open": return "The evening begins.";
    case "close": return "The evening ends.";
    case "retract": return "The last move is undone.";
    case "show": return [who(move.seat), " shows cards."];
    case "settle": return "The flush is claimed.";
    default: return `A move of hand ${hand}.`;
  }
}
