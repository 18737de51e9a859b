// The club's players, ranked.

import { choice, chosen, field, filterForm, nothingHere, period, periodFields } from "../club/filters.js";
import { bar, percent, stakes, withInterval } from "../club/intervals.js";
import { whoPaysWhom } from "../club/settling-up.js";
import { action } from "../lib/acting.js";
import { address, download, get } from "../lib/api.js";
import { h, spoken } from "../lib/dom.js";
import { paged } from "../lib/paging.js";
import { showClubPage } from "../lib/states.js";
import { gain, named, number, playerLink } from "../lib/words.js";

const RANKINGS = { net: "Net chips", rate: "Stakes per 100", loo_rate: "Loo rate", games_won: "Games won", rating: "Rating" };

const filters = { ...period, ...chosen("min_hands", "computers") };
const { by = "net" } = chosen("by");

/** A phone or a tablet has room only for the figure that ranks, and one more. */
const shown = (column) => ({ class: column !== by && column !== (by === "net" ? "rating" : "hands") && "roomy" });

const heading = (ranking) =>
  h("th.figure", { ...shown(ranking), "aria-sort": ranking === by && (by === "loo_rate" ? "ascending" : "descending") },
    h("a", { href: address(location.pathname, { ...filters, by: ranking }) }, RANKINGS[ranking]));

// The bars share one scale, which the first page sets.
let reach;

async function read(cursor) {
  const page = await get("/v1/leaderboard", { ...filters, by, cursor });
  reach ??= Math.max(1, ...page.items.flatMap((entry) => [entry.stakes_per_100, entry.rating]).flatMap(({ value, low, high }) => [value, low, high].map(Math.abs)));
  return page;
}

function row(me, entry) {
  // A player's own token opens no other player's page.
  const isOpen = !me.player || me.player === entry.player.id;
  const toHands = (hands, label) => (isOpen ? h("a", { href: `${address(`/players/${entry.player.id}`, { ...period, hands })}#hands` }, label) : label);
  const barred = (estimate) => h("div.barred", bar(estimate, -reach, reach), h("div", withInterval(estimate, stakes)));
  const [looRate, looInterval] = withInterval(entry.loo_rate, percent);
  return h("tr",
    h("td.rank", h("span", { class: entry.rank <= 3 && `medal-${entry.rank}` }, entry.rank, entry.tied && ["=", spoken(" tied")])),
    h("th.who", { scope: "row" }, isOpen ? playerLink(entry.player, address("", period)) : named(entry.player)),
    h("td.figure", shown("net"), gain(entry.net)),
    h("td.figure", shown("rate"), barred(entry.stakes_per_100)),
    h("td.figure", shown("loo_rate"), toHands("looed=true", looRate), looInterval),
    h("td.figure", shown("games_won"), number(entry.games_won), h("small", `of ${number(entry.games)}`)),
    h("td.figure", shown("rating"), barred(entry.rating)),
    h("td.figure", shown("hands"), toHands(null, number(entry.hands))));
}

showClubPage("Leaderboard", "player", async (me) => {
  const [fields, table] = await Promise.all([periodFields(me), paged("ranks", read, {
    head: [h("th", "Rank"), h("th", "Player"), Object.keys(RANKINGS).map(heading), h("th.figure", shown("hands"), "Hands")],
    row: (entry) => row(me, entry),
    empty: () => nothingHere(filters, "Nobody has played yet", "Players are ranked once they have a seat in one of the ", h("a", { href: "/games" }, "club's games"), "."),
  })]);
  const status = h("div", { role: "status" });
  const csv = () => download("leaderboard.csv", "/v1/leaderboard", { query: { ...filters, by, format: "csv" } });
  return [
    h("header.page-heading", h("h1", "Leaderboard"), action("Download CSV", status, csv)),
    status,
    filterForm(choice("Rank by", "by", Object.entries(RANKINGS)), fields, field("Fewest hands", "min_hands", { type: "number", min: 0 }),
      choice("Computers", "computers", [["", "Left out"], ["true", "Ranked too"]])),
    h("section.panel.ranking", table),
    h("p.hint", "Stakes per 100 hands compares tables at any stake. A rating is the same less luck, allowing for the company. Under each is its 95% interval. Where two intervals overlap widely, luck could explain the order."),
    !me.player && h("section.panel", whoPaysWhom(period)),
  ];
});
