// Who is winning a game, and by what rules.

import { h, table } from "../lib/dom.js";
import { gain, named, number } from "../lib/words.js";
import { inWords } from "../rules/wording.js";

/** `name(player)` may make a link. */
export function standings(state, name = named) {
  const row = ({ seat, player, present, net, tricks }) => h("tr",
    h("th.grow", { scope: "row" }, name(player), " ",
      state.winners?.includes(seat) && h("span.badge.gold", "Winner"), !present && h("span.badge", "Left")),
    h("td.figure", number(tricks)),
    h("td.figure", gain(net)));
  return table([h("th", "Player"), h("th.figure", "Tricks"), h("th.figure", "Net")], state.seats.toSorted((a, b) => b.net - a.net).map(row));
}

export const rulesInWords = (rules) => h("details", h("summary", "The rules of this game"),
  h("dl.options", inWords(rules).map(([question, answer]) => [h("dt", question), h("dd", answer)])));
