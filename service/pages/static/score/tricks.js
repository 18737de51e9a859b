// A hand as its tricks: a row of buttons for each player.

import { fill, h, select } from "../lib/dom.js";
import { segments } from "../lib/fields.js";
import { nameOf, named, seatChoices } from "../lib/words.js";

/**
 * `draft` is a `report` move as far as it has been filled in, and the fields change it in place. `terms` is the
 * state's `next_deal`, if that is known. Gives the fields as `element`, and `report()` for the whole move.
 */
export function tricksFields(seats, rules, terms, draft) {
  const present = seats.filter((seat) => seat.present);
  const count = h("p.trick-count", { role: "status" });
  const tricksOf = (seat) => draft.tricks[seat] ?? (terms?.forced ? 0 : null);
  const playing = () => present.map(({ seat }) => tricksOf(seat)).filter((tricks) => tricks !== null);
  const taken = () => playing().reduce((sum, tricks) => sum + tricks, 0);
  const hasMiss = terms?.has_miss ?? rules.exchange === "miss";

  function recount() {
    fill(count, playing().length === 1 ? "Unopposed" : `${taken()} of ${rules.hand_size} tricks`);
    count.classList.toggle("whole", addsUp());
  }

  const addsUp = () => taken() === rules.hand_size || (playing().length === 1 && taken() === 0);

  const line = ({ seat, player }) => h("div.trick-line", h("span.name", named(player)),
    segments(nameOf(player), `tricks-${seat}`, [
      [null, "Pass", { disabled: terms?.forced }],
      ...Array.from({ length: rules.hand_size + 1 }, (_, tricks) => [tricks, String(tricks)]),
    ], tricksOf(seat), (tricks) => {
      draft.tricks[seat] = tricks;
      recount();
    }));

  const who = (label, field) => h("label.inline", label, select(
    { name: field, onchange: ({ target }) => (draft[field] = target.value ? Number(target.value) : null) },
    [["", "–"], ...seatChoices(present)], draft[field]));

  recount();
  return {
    element: h("div.tricks-fields", present.map(line),
      h("div.trick-foot", count, hasMiss && who("Took the miss", "miss"), hasMiss && rules.defence !== "none" && who("Defended", "defender"))),
    addsUp,
    report: () => ({
      type: "report",
      tricks: seats.toSorted((a, b) => a.seat - b.seat).map((each) => (each.present ? tricksOf(each.seat) : null)),
      ...(hasMiss && { miss: draft.miss, defender: draft.defender }),
    }),
  };
}

export const draftFrom = ({ tricks = [], miss = null, defender = null } = {}) => ({ tricks: [...tricks], miss, defender });
