// Beginning an evening's score: the rules and the players.

import { PlayerPicker, clubPeople, reference } from "../club/player-picker.js";
import { unsentList } from "../club/unsent.js";
import { form, goTo } from "../lib/acting.js";
import { Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { row, tagsField, tagsIn, textField, today } from "../lib/fields.js";
import { showClubPage } from "../lib/states.js";
import { RulesChooser } from "../rules/chooser.js";
import { Evening } from "../score/evening.js";
import { keepPagesForOffline } from "../score/offline.js";

async function begin(club, chooser, players, { title, played_on, tags, pool, starting_chips }) {
  if (players.length === 0) throw new Problem({ detail: "Add the players first." });
  const details = { title: title.trim() || null, played_on, tags: tagsIn(tags), pool: Number(pool), starting_chips: Number(starting_chips) };
  const evening = Evening.begin(club, { mode: "recorded", rules: chooser.chosen, players: players.map(reference), ...details }, {
    ...details, rules: chooser.rules, status: "open", version: 0, hands_dealt: 0, hand: null, order: [...players.keys()],
    seats: players.map((player, seat) => ({ seat, player, present: true, net: 0 })),
  });
  await evening.catchUp();
  const { id, game, queue: [opening] } = evening.kept;
  const refusal = opening?.refusal ?? (evening.trouble?.isPassing === false && evening.trouble.detail);
  if (!refusal) return goTo(`/score/${game ?? id}`);
  evening.discard();
  throw new Problem({ detail: refusal });
}

keepPagesForOffline();
showClubPage("Score an evening", "writer", async ({ club }) => {
  const [chooser, people] = await Promise.all([RulesChooser.load(), clubPeople()]);
  const picker = new PlayerPicker("Add a player", people);
  const chips = { type: "number", min: 0, placeholder: 0 };
  return h("div.column",
    h("header.page-heading", h("h1", "Score an evening")),
    unsentList(club),
    form("Start scoring", (filled) => begin(club, chooser, picker.chosen, filled),
      h("section.panel", h("h2", "Who is playing?"), h("p.hint", "Add them clockwise round the table, starting with the first dealer."), picker.element),
      h("section.panel", h("h2", "Which game?"), chooser.element,
        h("details", h("summary", "Title, date, tags and chips"),
          row(textField("Title", "title", { maxlength: 200 }), textField("Date", "played_on", { type: "date", value: today(), required: true })),
          tagsField(),
          row(textField("Chips each to start", "starting_chips", chips), textField("Chips already in the pool", "pool", chips))))));
});
