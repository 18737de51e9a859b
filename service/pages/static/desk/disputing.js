// Raising a dispute over a hand.

import { ask } from "../lib/acting.js";
import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { noteField } from "../lib/fields.js";

export function askToDispute({ id }, hand, done, draft = "") {
  const note = noteField("What happened?");
  note.control.value = draft;

  async function raise(filled) {
    await post(`/v1/games/${id}/events`, { type: "dispute", hand: hand || null, note: filled.note.trim() || null });
    done();
  }

  ask(hand ? `Dispute hand ${hand}` : "Raise a dispute", "Raise the dispute", raise, note,
    h("p.hint", "It goes to the referee's desk, and stays in the game's record. No chips move until there is a ruling."));
}
