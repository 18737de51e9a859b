// The club's games, latest first.

import { choice, chosen, filterForm, nothingHere, period, periodFields, playerField } from "../club/filters.js";
import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { paged } from "../lib/paging.js";
import { showClubPage } from "../lib/states.js";
import { counted, day, gameTitle, listed, named, number, playerLink, tagBadges } from "../lib/words.js";

const filters = { ...period, ...chosen("player", "status", "disputed") };

const row = (me, game) => h("tr",
  h("th.game", { scope: "row" },
    h("a.title", { href: `/games/${game.id}` }, h("bdi", gameTitle(game))), " ",
    game.status === "open" && h("span.badge.live", "Open"), " ",
    game.open_disputes > 0 && h("span.badge.gold", counted(game.open_disputes, "dispute")), " ",
    game.voided && h("span.badge.bad", "Void"), " ",
    tagBadges(game),
    h("small.players", h("span.when", day(game.played_on), " · "), listed(game.players.map((player) => (me.player ? named(player) : playerLink(player)))))),
  h("td.roomy", game.preset),
  h("td.figure.roomy", number(game.hands)),
  h("td.figure.roomy", day(game.played_on)));

showClubPage("Games", "player", async (me) => {
  const [table, ...fields] = await Promise.all([
    paged("games", (cursor) => get("/v1/games", { ...filters, limit: 25, cursor }), {
      head: [h("th", "Game"), h("th.roomy", "Rules"), h("th.figure.roomy", "Hands"), h("th.figure.roomy", "Played")],
      row: (game) => row(me, game),
      empty: () => nothingHere(filters, "No games yet", me.player ? "Yours will appear here." : [
        "With a scorer's key you can ", h("a", { href: "/play" }, "play one"), ", ", h("a", { href: "/score" }, "score an evening"), " or ",
        h("a", { href: "/import" }, "import old ones"), ". To try a season by bots, run ", h("code", "lanterloo demo"), ".",
      ]),
    }),
    playerField(me, "Player", "player"),
    periodFields(me),
  ]);
  return [
    h("header.page-heading", h("h1", "Games")),
    filterForm(fields,
      choice("Status", "status", [["", "Any"], ["open", "Open"], ["closed", "Closed"]]),
      choice("Disputes", "disputed", [["", "Any"], ["true", "Open disputes"], ["false", "None open"]])),
    h("section.panel.games", table),
  ];
});
