// What a change would do to everybody's chips, to be seen before it is made.

import { h, table } from "./dom.js";
import { gain, named, number } from "./words.js";

/** `seats` have their `net` as it would be afterwards, and `delta` says how far each moves. */
export function chipsTable(seats, delta, poolBefore, poolAfter) {
  if (!delta.some(Boolean) && poolBefore === poolAfter) return h("p", "No chips move.");
  const line = (name, before, after, write) => h("tr",
    h("th.grow", { scope: "row" }, name), h("td.figure", write(before)), h("td.figure", gain(after - before)), h("td.figure", write(after)));
  return table([h("th", "Player"), ["Now", "Change", "After"].map((label) => h("th.figure", label))], [
    seats.map(({ seat, player, net }) => line(named(player), net - delta[seat], net, gain)),
    line("The pool", poolBefore, poolAfter, number),
  ]);
}
