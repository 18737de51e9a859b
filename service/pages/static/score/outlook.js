// What the scorer can tell of the table while moves wait to be sent: who sits there, and which hand is next.
// The chips are not among it. Only the server works those out.

/** The queue, less each move that an undo later in it will take back. */
function standing(queue) {
  const items = [];
  for (const item of queue) {
    if (item.move.type === "retract" && items.length > 0 && !["open", "retract"].includes(items.at(-1).move.type)) items.pop();
    else items.push(item);
  }
  return items;
}

/** `seats` come clockwise. `hand` is the hand in progress if `isInHand`, and otherwise the next. */
export function outlookOf({ state, queue }) {
  let seats = state.order.map((seat) => state.seats[seat]);
  let [dealt, isInHand, isClosed] = [state.hands_dealt, state.hand !== null, state.status === "closed"];
  const waiting = standing(queue).map((item) => {
    const { move } = item;
    if (move.type === "join") seats = joined(seats, item.player, move.after);
    if (move.type === "leave") seats = seats.map((each) => (each.seat === move.seat ? { ...each, present: false } : each));
    if (move.type === "retract") [dealt, isClosed] = [isInHand || isClosed ? dealt : Math.max(dealt - 1, 0), false];
    if (move.type === "deal" || move.type === "report") [dealt, isInHand] = [isInHand ? dealt : dealt + 1, move.type === "deal"];
    isClosed ||= move.type === "close";
    return { ...item, hand: dealt, seats };
  });
  return { seats, waiting, hand: isInHand ? dealt : dealt + 1, isInHand, isClosed };
}

export const isSamePlayer = (a, b) => (a.id && b.id ? a.id === b.id : a.name?.toLowerCase() === b.name?.toLowerCase());

function joined(seats, player, after) {
  const old = seats.find((each) => isSamePlayer(each.player, player));
  const others = seats.filter((each) => each !== old);
  const place = after === old?.seat ? seats.indexOf(old) : others.findIndex(({ seat }) => seat === after) + 1;
  return others.toSpliced(place, 0, { seat: seats.length, net: 0, player, ...old, present: true });
}
