// Putting right a game's details and its seats, and ruling it void or restoring it.

import { clubPeople, peopleList, personCalled, reference } from "../club/player-picker.js";
import { ask } from "../lib/acting.js";
import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { noteField, row, selectField, tagsField, tagsIn, textField, tickBox } from "../lib/fields.js";
import { seatChoices } from "../lib/words.js";

const make = ({ id }, move) => post(`/v1/games/${id}/events`, move);

export function askForDetails(state, done) {
  async function amend({ title, played_on, tags, isPublic }) {
    const was = { title: state.title ?? "", played_on: state.played_on, tags: state.tags, public: state.public };
    const now = { title: title.trim(), played_on, tags: tagsIn(tags, state.tags), public: Boolean(isPublic) };
    const changes = Object.entries(now).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(was[name]));
    if (changes.length > 0) await make(state, { type: "amend", ...Object.fromEntries(changes) }).then(done);
  }

  ask("The game's details", "Save", amend,
    row(textField("Title", "title", { value: state.title, maxlength: 200 }), textField("Date", "played_on", { type: "date", value: state.played_on, required: true })),
    tagsField(state.tags),
    tickBox("Anybody with its address may watch", "isPublic", state.public));
}

export async function askWhoSat(state, done) {
  const people = await clubPeople();
  const amend = ({ seat, name }) => make(state, { type: "amend", seat: Number(seat), player: reference(personCalled(name, people)) }).then(done);
  ask("Who really had a seat", "Give them the seat", amend,
    row(selectField("The seat written down as", "seat", seatChoices(state.seats)),
      textField("Was really", "name", { required: true, list: "people" })),
    peopleList(people),
    h("p.hint", "The seat's results become theirs. If they have another seat in this game, the two swap."));
}

export function askToVoidOrRestore(state, done) {
  const [kind, verb, means] = state.voided
    ? ["restore", "Restore", "It will count in the statistics and the settling up again."]
    : ["void", "Void", "It will count in no statistics, and in no settling up. Its record stays, and it can be restored."];
  ask(`${verb} this game?`, `${verb} it`, ({ note }) => make(state, { type: "ruling", kind, note: note.trim() || null }).then(done),
    h("p", means), noteField("Your reasons, for the record"));
}
