// Who pays whom.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { present } from "../lib/states.js";
import { counted, listed, named } from "../lib/words.js";

/** `filters` name a game, or a period. It is read when it is opened. */
export function whoPaysWhom(filters, open = false) {
  const list = h("div");
  const ontoggle = ({ target }) => target.open && present(list, "the payments", () => drawPayments(filters));
  return h("details.who-pays", { open, ontoggle }, h("summary", "Who pays whom"), list);
}

async function drawPayments(filters) {
  const { payments, unclaimed, unfunded, left_out } = await get("/v1/settle-up", filters);
  const shares = (remainders) => listed(remainders.map(({ player, chips }) => [counted(chips, "chip"), " of ", named(player), "'s"]));
  return [
    payments.length > 0
      ? h("ul.payments", payments.map(({ from, to, chips }) => h("li", h("span", named(from), " pays ", named(to)), " ", h("b", counted(chips, "chip")))))
      : h("p", "Nobody owes anything."),
    unclaimed.length > 0 && h("p.hint", "Odd chips were left in the pool, so nobody collects ", shares(unclaimed), " losses."),
    unfunded.length > 0 && h("p.hint", "The pool began with chips that no player paid in, so nobody pays ", shares(unfunded), " winnings."),
    left_out && h("p.hint", left_out),
  ];
}
