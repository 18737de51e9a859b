// The referee's desk: the club's disputes, those still open first.

import { filterForm, period, periodFields } from "../club/filters.js";
import { askForRuling } from "../desk/ruling.js";
import { action, faultLine } from "../lib/acting.js";
import { address, get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { isAtLeast } from "../lib/identity.js";
import { paged } from "../lib/paging.js";
import { present, showClubPage } from "../lib/states.js";
import { day, gameTitle, named } from "../lib/words.js";
import { caption } from "../table/captions.js";

const lists = { open: h("div"), ruled: h("div") };

/** A dispute names only its game, which has the title and the players. */
async function read(status, cursor) {
  const page = await get("/v1/disputes", { ...period, status, limit: 10, cursor });
  const states = new Map();
  for (const { game } of page.items) if (!states.has(game)) states.set(game, await get(`/v1/games/${game}`));
  return { ...page, items: page.items.map((dispute) => ({ ...dispute, state: states.get(dispute.game) })) };
}

function row(me, dispute) {
  const { state, hand, seat, note, at, ruling } = dispute;
  const status = faultLine();
  const rule = () => askForRuling(state.id, dispute, () => drawLists(me));
  return h("tr", h("td.dispute",
    h("a.title", { href: address(`/games/${state.id}`, { hand }) }, h("bdi", gameTitle(state)), hand && `, hand\u00a0${hand}`),
    h("small", "Raised ", state.seats[seat] && ["by ", named(state.seats[seat].player), " "], `on ${day(at)}`),
    note && h("blockquote", { dir: "auto" }, note),
    ruling && [h("p", caption({ event: ruling, state })), ruling.note && h("blockquote", { dir: "auto" }, ruling.note)],
    !ruling && isAtLeast(me, "referee") && [h("div.actions", action("Rule on it", status, rule, { class: "primary" })), status]));
}

function drawLists(me) {
  const none = { open: "No dispute is waiting. One can be raised from any hand's replay.", ruled: "None yet." };
  return Promise.all(Object.entries(lists).map(([status, list]) => present(list, "the disputes", () =>
    paged(status, (cursor) => read(status, cursor), {
      head: h("th.spoken", "Dispute"),
      row: (dispute) => row(me, dispute),
      empty: () => h("p.hint", none[status]),
    }))));
}

showClubPage("The referee's desk", "reader", async (me) => {
  const [fields] = await Promise.all([periodFields(me), drawLists(me)]);
  return [
    h("header.page-heading", h("h1", "The referee's desk")),
    filterForm(fields),
    h("div.pair", h("section.panel", h("h2", "Open disputes"), lists.open), h("section.panel", h("h2", "Ruled on"), lists.ruled)),
    h("p.hint", "To correct an old hand or a game's details, or to void or restore it, open it from ", h("a", { href: "/games" }, "the games"),
      ". Names are put right among ", h("a", { href: "/players" }, "the players"), "."),
  ];
});
