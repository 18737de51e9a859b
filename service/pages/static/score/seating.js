// Players joining and leaving between hands.

import { clubPeople, personFinder, reference } from "../club/player-picker.js";
import { button } from "../lib/acting.js";
import { h, openDialog, select } from "../lib/dom.js";
import { nameOf, named, seatChoices } from "../lib/words.js";
import { isSamePlayer } from "./outlook.js";

/** `enter(move, about)` is the evening's. */
export async function openSeating(seats, enter) {
  const people = await clubPeople();
  const present = seats.filter((seat) => seat.present);
  const place = select({}, seatChoices(present), present.at(-1)?.seat);

  function make(move, about) {
    if (!dialog.open) return;
    dialog.close();
    enter(move, about);
  }

  const join = (player, after) => make({ type: "join", player: reference(player), after }, { player });
  const line = ({ seat, player, present: isHere }) => h("li", h("span.grow", named(player)), isHere
    ? button("Leaves", () => make({ type: "leave", seat }), { "aria-label": `${nameOf(player)} leaves` })
    : button("Comes back", () => join(player, seat), { "aria-label": `${nameOf(player)} comes back` }));
  const isSeated = (person) => seats.some(({ player }) => isSamePlayer(player, person));
  const dialog = openDialog("Who is playing",
    h("ul.picked", seats.map(line)),
    h("h3", "Somebody joins"),
    present.length > 0 && h("label.field", "On the left of", place),
    personFinder("Their name", people, isSeated, (player) => join(player, place.value ? Number(place.value) : null)).element);
}
