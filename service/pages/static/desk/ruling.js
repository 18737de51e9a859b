// Making a ruling. A dry run shows what it will do to the chips before it is made.

import { askAfterLooking } from "../lib/acting.js";
import { get, post } from "../lib/api.js";
import { chipsTable } from "../lib/chips-table.js";
import { h } from "../lib/dom.js";
import { noteField, row, selectField, textField } from "../lib/fields.js";
import { named, seatChoices } from "../lib/words.js";
import { caption, winnersSentence } from "../table/captions.js";
import { findingSentence } from "../table/findings.js";

/** `about` has the `hand`, and for a dispute its `version` and `note`. */
export async function askForRuling(game, about, done) {
  const path = `/v1/games/${game}`;
  const [state, audit] = await Promise.all([get(path), about.hand && get(`${path}/audit`, { hand: about.hand, effect: true })]);
  const kinds = kindsOfRuling(state, (audit?.findings ?? []).filter((found) => found.card && !found.ruling), about);

  async function rehearse(filled) {
    const move = { type: "ruling", hand: about.hand || null, dispute: about.version, note: filled.note.trim() || null, ...kinds[filled.kind].fields(filled) };
    const before = await get(path);
    const sent = { ...move, expected_version: before.version };
    const { events, pool } = await post(`${path}/events`, sent, { query: { dry_run: true } });
    return { shown: outcome(before, events, pool), commit: () => post(`${path}/events`, sent).then(done) };
  }

  askAfterLooking(about.hand ? `Rule on hand ${about.hand}` : "Make a ruling", "Make this ruling", rehearse,
    about.note && h("blockquote", { dir: "auto" }, about.note),
    h("fieldset.kinds", h("legend", "The ruling"), kinds.map(({ label, more }, at) => h("div.kind",
      h("label.tick", h("input", { type: "radio", name: "kind", value: at, checked: at === 0 }), h("span", label)),
      more && h("div.more", more)))),
    noteField("Your reasons, for the record"));
}

function kindsOfRuling({ seats, hand }, findings, about) {
  const players = seatChoices(seats);
  const revokes = [...new Set(findings.map(({ seat }) => seat))].map((seat) => ({
    label: [named(seats[seat].player), " revoked"],
    more: findings.filter((found) => found.seat === seat).map((found) => h("p.hint", findingSentence(found), " ", found.effect?.detail, " ", found.remedy)),
    fields: () => ({ kind: "revoke", seat }),
  }));
  return [
    ...revokes,
    about.version && { label: "Dismiss the dispute", fields: () => ({ kind: "dismiss" }) },
    {
      label: "Fine a player for an irregularity",
      more: selectField("The player at fault", "seat", players),
      fields: ({ seat }) => ({ kind: "irregularity", seat: Number(seat) }),
    },
    hand && hand.number === about.hand && { label: "A misdeal: throw the hand in", fields: () => ({ kind: "misdeal" }) },
    {
      label: "Move chips from one player to another",
      more: row(selectField("From", "from", players), selectField("To", "to", players, 1), textField("Chips", "chips", { type: "number", min: 1, value: 1 })),
      fields: ({ from, to, chips }) => ({ kind: "adjust", delta: seats.map(({ seat }) => chips * ((seat === Number(to)) - (seat === Number(from)))) }),
    },
  ].filter(Boolean);
}

function outcome(before, events, pool) {
  const delta = before.seats.map(({ seat }) => events.reduce((sum, event) => sum + (event.delta?.[seat] ?? 0), 0));
  const [{ kind, hand, winners }] = events;
  return [
    h("p", events.map((event) => [caption({ event, state: before }), " "])),
    chipsTable(before.seats.map((each) => ({ ...each, net: each.net + delta[each.seat] })), delta, before.pool, pool),
    kind === "revoke" && hand === before.hand?.number && h("p", "The hand is still in play, so the offender pays as it ends."),
    winners && String(winners) !== String(before.winners) && h("p.warning", "The result changes. ", winnersSentence({ ...before, winners })),
  ];
}
