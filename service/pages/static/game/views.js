// The views of a game that a credential allows.

import { select } from "../lib/dom.js";
import { nameOf } from "../lib/words.js";

const REACHES = { all: "Every known card", settled: "Every card, once settled", public: "A spectator" };

/** The view that a URL's parameters, or a choice's value, ask for. */
export function viewIn(search) {
  const asked = new URLSearchParams(search);
  if (/^\d+$/.test(asked.get("seat"))) return { seat: Number(asked.get("seat")) };
  return asked.get("view") === "public" ? { view: "public" } : {};
}

export const allows = (views, view) => !("seat" in view) || views.seats.includes(view.seat);

export function viewSelect(attributes, views, state, chosen) {
  const cardsOf = (seat) => `${nameOf(state.seats[seat].player)}'s cards`;
  const isSpectator = views.seat === null && views.reach === "public";
  const choices = [
    ["", views.seat === null ? REACHES[views.reach] : cardsOf(views.seat)],
    ...(isSpectator ? [] : [["view=public", REACHES.public]]),
    ...views.seats.filter((seat) => seat !== views.seat && state.seats[seat]).map((seat) => [`seat=${seat}`, cardsOf(seat)]),
  ];
  return select({ ...attributes, disabled: choices.length === 1 }, choices, String(new URLSearchParams(chosen)));
}
