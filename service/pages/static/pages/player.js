// One player: the running net, the rates with their intervals, and the hands behind them.

import { periodName, runningNet } from "../club/chart.js";
import { breakdowns, luckTiles, rates, records, tiles } from "../club/figures.js";
import { choice, chosen, filterForm, nothingHere, period, periodFields, playerField } from "../club/filters.js";
import { Hands } from "../club/hands.js";
import { address, get, getAll } from "../lib/api.js";
import { byId, h, table } from "../lib/dom.js";
import { place } from "../lib/place.js";
import { showClubPage } from "../lib/states.js";
import { entitle, gain, nameOf, named, number } from "../lib/words.js";

const id = location.pathname.split("/")[2];
const filters = { ...period, ...chosen("opponent") };

function history(periods, hands) {
  // A month or a year may reach beyond the dates that the page is filtered to.
  const linkTo = ({ since, until, hands: count }, ...content) => (count === 0 ? h("span", content) : hands.link({
    since: filters.since > since ? filters.since : since,
    until: filters.until < until ? filters.until : until,
  }, content));
  const row = (each) => h("tr", h("th", { scope: "row" }, periodName(each)),
    h("td.figure", linkTo(each, number(each.hands))), h("td.figure", gain(each.net)), h("td.figure", gain(each.running_net)));
  return h("section.panel", h("h2", "Running net"), runningNet(periods, linkTo),
    h("details", h("summary", "As a table"), h("div.scrolling",
      table([h("th", "When"), ["Hands", "Net", "Running net"].map((label) => h("th.figure", label))], periods.map(row)))));
}

function figures(stats, periods) {
  const { totals } = stats;
  if (periods.length === 0 || (totals.hands === 0 && !periods.some(({ net }) => net))) {
    return nothingHere(filters, "No hands yet", "The figures appear as soon as a hand of theirs is settled.");
  }
  const hands = new Hands(stats.player.id, filters);
  return h("div.stack",
    tiles(stats, hands), totals.hands > 0 && luckTiles(stats), history(periods, hands),
    totals.hands > 0
      ? [h("div.pair", rates(stats, hands), records(stats, hands)), breakdowns(stats, hands), hands.element]
      : h("p.hint", "Only chips were written down, so there are no hands to work out rates from."));
}

await showClubPage("The player", "player", async (me) => {
  const [stats, periods, ...fields] = await Promise.all([
    get(`/v1/players/${id}/stats`, filters), getAll(`/v1/players/${id}/history`, { ...filters, ...chosen("by") }),
    periodFields(me), playerField(me, "Against", "opponent", id),
  ]);
  entitle(nameOf(stats.player));
  return [
    h("header.page-heading", h("h1", named(stats.player)), h("a.button", { href: address("/games", { ...period, player: stats.player.id }) }, "Their games")),
    filterForm(fields, choice("Chart by", "by", [["", "Day"], ["month", "Month"], ["year", "Year"]])),
    figures(stats, periods),
  ];
});
if (location.hash === "#hands" && !place.scrolled) byId("hands")?.scrollIntoView();
