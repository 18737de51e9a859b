// Opening a table to play at, against computers or friends.

import { PlayerPicker, clubPeople, peopleList, personCalled, reference } from "../club/player-picker.js";
import { button, form, goTo } from "../lib/acting.js";
import { post } from "../lib/api.js";
import { keepSeatToken, recall, remember } from "../lib/credentials.js";
import { h } from "../lib/dom.js";
import { row, selectField, tagsField, tagsIn, textField, tickBox, today } from "../lib/fields.js";
import { showClubPage } from "../lib/states.js";
import { sentence } from "../lib/words.js";
import { asHost, keepInvitations } from "../play/hosting.js";
import { RulesChooser } from "../rules/chooser.js";

const LEVELS = ["novice", "steady", "expert"];
const HANDS = [[5, "5"], [10, "10"], [20, "20"], ["", "Until I end it"]];
const CLOCKS = [["", "No limit"], [15, "15 seconds"], [30, "30 seconds"], [60, "A minute"], [300, "5 minutes"], [86_400, "A day"]];

const computer = (level) => ({ computer: level, name: `${sentence(level)} computer` });

async function open(people, others, rules, { name, hands, seconds, title, tags, reveal }) {
  remember("name", name);
  const { id, seats, seat_tokens: tokens } = await post("/v1/games", {
    mode: "hosted", rules, players: [personCalled(name, people), ...others].map(reference),
    max_hands: Number(hands) || null, clock: seconds ? { seconds: Number(seconds) } : null, reveal: reveal ? "close" : "never",
    title: title.trim() || null, tags: tagsIn(tags), played_on: today(),
  });
  keepSeatToken(id, tokens[0]);
  keepInvitations(id, tokens);
  // A clock runs from the opening, but not at a table with too few to deal. So the guests wait away from it.
  if (seconds && others.some((player) => !player.computer)) {
    await asHost(id, "events", { events: seats.slice(1).map(({ seat }) => ({ type: "leave", seat })) });
  }
  await goTo(`/play/${id}`);
}

showClubPage("Play a game", "writer", async () => {
  const [chooser, people] = await Promise.all([RulesChooser.load(), clubPeople()]);
  const picker = new PlayerPicker("Add a friend", people, ["novice", "steady"].map(computer));
  return h("div.column",
    h("header.page-heading", h("h1", "Play a game")),
    form("Sit down", (filled) => open(people, picker.chosen, chooser.chosen, filled),
      h("section.panel",
        textField("Your name", "name", { required: true, maxlength: 100, list: "people", value: recall("name") }),
        peopleList(people),
        h("h2", "Against"), picker.element,
        h("div.suggestions", { role: "group", "aria-label": "Add a computer" }, h("span.hint", "Add a computer:"), LEVELS.map((level) => button(sentence(level), () => picker.add(computer(level)))))),
      h("section.panel", h("h2", "Which game?"), chooser.element,
        row(selectField("Hands", "hands", HANDS, 10), selectField("Time for each turn", "seconds", CLOCKS)),
        h("details", h("summary", "Title, tags and hidden cards"),
          textField("Title", "title", { maxlength: 200 }), tagsField(),
          tickBox("Show everybody's cards once the game ends, so that luck can be counted", "reveal", true)))));
});
