// The club's games, latest first.

import { choice, chosen, filterForm, nothingHere, period, periodFields, playerField, showClubPage } from "../club/filters.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { paged } from "../lib/paging.js";
import { counted, day, gameTitle, listed, number, playerLink, tagBadges } from "../lib/words.js";

const filters = { ...period, ...chosen("player", "status", "disputed") };

const row = (game) => h("tr",
  h("th.game", { scope: "row" },
    h("a.title", { href: `/games/${game.id}` }, h("bdi", gameTitle(game))), " ",
    game.status === "open" && h("span.badge.live", "Open"), " ",
    game.open_disputes > 0 && h("span.badge.gold", counted(game.open_disputes, "dispute")), " ",
    game.voided && h("span.badge.bad", "Void"), " ",
    tagBadges(game),
    h("small.players", h("span.when", day(game.played_on), " · "), listed(game.players.map((player) => playerLink(player))))),
  h("td.roomy", game.preset),
  h("td.figure.roomy", number(game.hands)),
  h("td.figure.roomy", day(game.played_on)));

showClubPage("Games", async () => {
  const [table, ...fields] = await Promise.all([
    paged((cursor) => get("/v1/games", { ...filters, limit: 25, cursor }), {
      head: [h("th", "Game"), h("th.roomy", "Rules"), h("th.figure.roomy", "Hands"), h("th.figure.roomy", "Played")],
      row,
      empty: () => nothingHere(filters, "No games yet",
        "Open one through ", h("a", { href: "/docs" }, "the API"), ", bring old ones in with ", h("code", "lanterloo import"),
        ", or try a season by bots with ", h("code", "lanterloo demo"), "."),
    }),
    playerField("Player", "player"),
    periodFields(),
  ]);
  return [
    h("header.page-heading", h("h1", "Games")),
    filterForm(fields,
      choice("Status", "status", [["", "Any"], ["open", "Open"], ["closed", "Closed"]]),
      choice("Disputes", "disputed", [["", "Any"], ["true", "Open disputes"], ["false", "None open"]])),
    h("section.panel.games", table),
  ];
});
