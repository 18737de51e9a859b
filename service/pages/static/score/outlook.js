// What the scorer can tell of the table while moves wait to be sent: who sits there, and which hand is next.
// The chips are not among it. Only the server works those out.

import { isSameName } from "../club/player-picker.js";
import { beginsAMove, isPlay } from "./going-back.js";

const WITHIN_A_HAND = ["declare", "exchange", "play", "turn", "show", "settle"];

/** The queue, less each move that an undo later in it will take back. */
function standing(queue) {
  const items = [];
  for (const item of queue) {
    if (item.move.type === "retract" && items.length > 0 && !["open", "retract"].includes(items.at(-1).move.type)) items.pop();
    else items.push(item);
  }
  return items;
}

/** `seats` come clockwise. `hand` is the hand in progress if `isInHand`, and otherwise the next. `last` is the last move. */
export function outlookOf({ state, events, queue }) {
  const moves = events.filter((event) => isPlay(event) && beginsAMove(event));
  let table = { seats: state.order.map((seat) => state.seats[seat]), dealt: state.hands_dealt, isInHand: state.hand !== null, isClosed: state.status === "closed" };
  const waiting = standing(queue).map((item) => {
    const isUndo = item.move.type === "retract";
    table = { ...table, ...(isUndo ? before(table, moves.pop(), moves) : after(table, item)) };
    if (!isUndo) moves.push(item.move);
    return { ...item, hand: table.dealt, seats: table.seats };
  });
  return { ...table, waiting, hand: table.isInHand ? table.dealt : table.dealt + 1, last: moves.at(-1) };
}

const withPresence = (seats, seat, present) => ({ seats: seats.map((each) => (each.seat === seat ? { ...each, present } : each)) });

/** What a move changes. */
function after({ seats, dealt, isInHand }, { move, player }) {
  switch (move.type) {
    case "join": return { seats: joined(seats, player, move.after) };
    case "leave": return withPresence(seats, move.seat, false);
    case "deal": return { dealt: dealt + 1, isInHand: true };
    case "report": return { dealt: isInHand ? dealt : dealt + 1, isInHand: false };
    case "close": return { isClosed: true };
    default: return {};
  }
}

/** What undoing a stored event changes. */
function before({ seats, dealt }, event, earlier) {
  switch (event?.type) {
    case "join":
      return earlier.some(({ type, seat }) => type === "leave" && seat === event.seat) || event.seat < seats.length - 1
        ? withPresence(seats, event.seat, false)
        : { seats: seats.filter(({ seat }) => seat !== event.seat) };
    case "leave": return withPresence(seats, event.seat, true);
    case "deal":
    case "report": return { dealt: dealt - 1, isInHand: false };
    case "close": return { isClosed: false };
    default: return WITHIN_A_HAND.includes(event?.type) ? { isInHand: true } : {};
  }
}

export const isSamePlayer = (a, b) => (a.id && b.id ? a.id === b.id : isSameName(a.name ?? "", b.name ?? ""));

function joined(seats, player, beside) {
  const old = seats.find((each) => isSamePlayer(each.player, player));
  const others = seats.filter((each) => each !== old);
  const place = beside === old?.seat ? seats.indexOf(old) : others.findIndex(({ seat }) => seat === beside) + 1;
  return others.toSpliced(place, 0, { seat: seats.length, net: 0, player, ...old, present: true });
}
