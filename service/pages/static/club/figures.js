// A player's statistics, panel by panel. `hands.link(sample, label)` leads to a figure's hands.

import { fill, h, select } from "../lib/dom.js";
import { place } from "../lib/place.js";
import { counted, gain, number, playerLink, signed } from "../lib/words.js";
import { DECLARED, handLink, position } from "./hands.js";
import { bar, intervalOf, percent, stakes, valueOf, withInterval } from "./intervals.js";

const LOOED = { looed: true };
const BREAKDOWNS = {
  declared: ["Declaration", (value) => DECLARED[value]],
  position: ["Position", position],
  table_size: ["Table size", (value) => `${value} players`],
  preset: ["Rules", String],
  trumps: ["Trumps held", (value) => (value === "unknown" ? "Not known" : counted(Number(value), "trump"))],
};

const tile = (label, figure, ...note) => h("div.panel", h("dt", label), h("dd.big", figure), h("dd.hint", note));

const inStakes = (estimate) => valueOf(estimate, (value) => gain(value, 1));

export function tiles({ totals, stakes_per_100: rate, head_to_head: duel }, hands) {
  return h("dl.tiles",
    tile("Net chips", gain(totals.net), totals.hands > 0 && ["over ", hands.link({}, counted(totals.hands, "hand"))]),
    totals.hands > 0 && tile("Stakes per 100 hands", inStakes(rate), intervalOf(rate, stakes)),
    tile("Games won", number(totals.games_won), `of ${counted(totals.games, "game")}`),
    duel
      ? tile("Ahead, level, behind", [duel.ahead, duel.level, duel.behind].join("–"),
        "against ", playerLink(duel.opponent), `, who netted ${signed(duel.opponent_net)}`)
      : totals.hands > 0 && tile("Tricks taken", number(totals.tricks), "and ", hands.link(LOOED, counted(totals.looed, "loo"))));
}

/** How much of the results was the cards, and what is left without them. */
export function luckTiles({ totals, luck, adjusted_per_100: adjusted, rating }) {
  const pending = luck.pending > 0 && ` ${counted(luck.pending, "more game")} to work out.`;
  return h("dl.luck",
    luck.hands > 0
      ? [
        tile("Luck, in chips", gain(luck.chips), `known for ${number(luck.hands)} of ${counted(totals.hands, "hand")}.`, pending),
        tile("Stakes per 100, less luck", inStakes(adjusted), intervalOf(adjusted, stakes)),
      ]
      : tile("Luck, in chips", "–", "known only for ended games with every card on record.", pending),
    tile("Rating", inStakes(rating), intervalOf(rating, stakes), ", allowing for luck and company"));
}

export function rates({ rates: { stand, miss: offered, loo, tricks }, noted_miss: miss }, hands) {
  const row = (label, rate, write, most, ...sample) => h("li",
    h("span.label", label), h("b", valueOf(rate, write)), bar(rate, 0, most),
    h("span.hint", sample), h("span.hint.figure", intervalOf(rate, write)));
  const share = (label, rate, hits, tries, among) => row(label, rate, percent, 1,
    hands.link(hits, number(rate.numerator)), " of ", hands.link(tries, number(rate.denominator)), ` ${among}`);
  return h("section.panel", h("h2", "Rates"),
    h("ul.rates",
      share("Stands", stand, { declared: "stand,miss" }, { declared: "stand,miss,pass,defend" }, "declared"),
      miss.denominator > 0 && share("Takes the miss", miss, { declared: "miss" }, { miss_open: true, miss_noted: true }, "on offer"),
      share("Is looed", loo, LOOED, { declared: "stand,miss,forced" }, "stood or forced"),
      row("Tricks a hand", tricks, (value) => number(value, 2), Math.max(3, Math.ceil(tricks.high)),
        `${number(tricks.numerator)} in `,
        hands.link({ declared: "stand,miss,defend,forced", how: "played" }, number(tricks.denominator)), " played out")),
    offered.denominator > miss.denominator &&
      h("p.hint", `The record says nothing of the miss in ${counted(offered.denominator - miss.denominator, "hand")}, so no rate counts it there.`),
    h("p.hint", "Each bar is the 95% interval: the fewer the hands, the wider it is."));
}

export function records({ records: best, totals }, hands) {
  const row = (label, figure) => h("tr", h("th", { scope: "row" }, label), h("td.figure", figure ?? "–"));
  const chips = (record) => record && handLink(record, counted(record.chips, "chip"));
  const run = (record) => record && handLink(record.first, counted(record.length, "hand"));
  const count = (total, sample) => (total ? hands.link(sample, number(total)) : null);
  return h("section.panel", h("h2", "Records"), h("table", h("tbody",
    row("Biggest pool won", chips(best.biggest_pool_won)),
    row("Biggest loo paid", chips(best.biggest_loo_paid)),
    row("Longest winning run", run(best.longest_winning_run)),
    row("Longest run without a loo", run(best.longest_unlooed_run)),
    row("Longest run of loos", run(best.longest_looed_run)),
    row("Won unopposed", count(totals.unopposed, { how: "unopposed", declared: "stand,miss,none,forced" })),
    row("Held a flush", count(totals.flushes, { flush: true })),
    row("Revoked", count(totals.revokes, { revoked: true })))));
}

export function breakdowns(stats, hands) {
  const [table, { net, net_outside_hands: outside }] = [h("table"), stats.totals];

  function show(by) {
    const [label, name] = BREAKDOWNS[(place.breakdown = by)];
    const sum = (words, chips) => h("tr", h("th", { scope: "row", colspan: 2 }, words),
      by !== "declared" && h("td.roomy"), h("td.roomy"), h("td.figure", gain(chips)), h("td"));
    const row = ({ value, totals, rates: { stand, loo }, stakes_per_100: rate }) => h("tr",
      h("th", { scope: "row" }, name(value)),
      h("td.figure", hands.link({ [by]: value }, number(totals.hands))),
      by !== "declared" && h("td.figure.roomy", withInterval(stand, percent)),
      h("td.figure.roomy", withInterval(loo, percent)),
      h("td.figure", gain(totals.net)),
      h("td.figure", withInterval(rate, stakes)));
    fill(table,
      h("thead", h("tr", h("th", label), h("th.figure", "Hands"), by !== "declared" && h("th.figure.roomy", "Stands"),
        h("th.figure.roomy", "Is looed"), h("th.figure", "Net"), h("th.figure", "Stakes per 100"))),
      h("tbody", stats.breakdowns[by].map(row)),
      h("tfoot", outside !== 0 && sum("Outside the hands", outside), sum("Net chips", net)));
  }

  show(place.breakdown ?? "declared");
  const choices = Object.entries(BREAKDOWNS).map(([by, [label]]) => [by, label]);
  return h("section.panel",
    h("header", h("h2", "What pays"), h("label.inline", "By", select({ onchange: ({ target }) => show(target.value) }, choices, place.breakdown))),
    table,
    outside !== 0 && h("p.hint", "Outside the hands are the chips that belong to no one hand: shares of the last pool as games end, " +
      "rulings, chips written down with no hands, and the stake of a deal that is not yet settled."));
}
