// The hands behind a player's figures. Each figure links here with the filters that give its sample.

import { action } from "../lib/acting.js";
import { address, download, get } from "../lib/api.js";
import { h, refill, select } from "../lib/dom.js";
import { paged } from "../lib/paging.js";
import { place } from "../lib/place.js";
import { present } from "../lib/states.js";
import { ORDERS, day, gain, listed, number } from "../lib/words.js";
import { chosen } from "./filters.js";

export const DECLARED = {
  stand: "Stood", miss: "Took the miss", pass: "Passed", defend: "Defended", forced: "Forced", none: "Dealt, and all passed",
};
export const position = (place) => ["Dealer", "Eldest"][place] ?? `${place} after the dealer`;

const FILTERS = {
  declared: (value) => listed(value.split(",").map((each) => DECLARED[each]?.toLowerCase()), " or "),
  how: (value) => `ended: ${value}`,
  position: (value) => position(value).toLowerCase(),
  table_size: (value) => `${value} at the table`,
  trumps: (value) => `trumps held: ${value}`,
  preset: (value) => `${value} rules`,
  since: (value) => `from ${day(value)}`,
  until: (value) => `to ${day(value)}`,
  looed: () => "looed",
  flush: () => "with a flush",
  revoked: () => "revoked",
  miss_open: () => "miss on offer",
  miss_noted: () => "miss written down",
};

export class Hands {
  #player;
  #filters;
  element = h("section.panel.hands", { id: "hands", tabindex: -1, "aria-label": "Hands" });

  /** `filters` are those of the whole page. */
  constructor(player, filters) {
    this.#player = player;
    this.#filters = filters;
    this.#show(Object.fromEntries(new URLSearchParams(chosen("hands").hands)));
  }

  link(sample, ...content) {
    const href = address(location.pathname, { ...this.#filters, ...chosen("by"), hands: String(new URLSearchParams(sample)) });
    const onclick = async (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      history.replaceState(null, "", `${href}#hands`);
      await this.#show(sample);
      this.element.focus({ preventScroll: true });
      this.element.scrollIntoView();
    };
    return h("a", { href: `${href}#hands`, onclick }, content);
  }

  #show(sample) {
    const known = Object.entries(sample).filter(([name]) => Object.hasOwn(FILTERS, name));
    const query = { ...this.#filters, ...Object.fromEntries(known), player: this.#player, order: place.order };
    const [list, status] = [h("div"), h("div", { role: "status" })];
    const onchange = ({ target }) => {
      place.order = target.value;
      this.#show(sample);
    };
    refill(this.element,
      h("header",
        h("h2.grow", "Hands"),
        h("label.inline", "Order", select({ onchange }, ORDERS, place.order)),
        action("Download CSV", status, () => download("hands.csv", "/v1/hands", { query: { ...query, format: "csv" } }))),
      known.length > 0 && h("p.facts.sample", known.map(([name, value]) => h("span.badge.gold", FILTERS[name](value))), this.link({}, "Show all")),
      status, list);
    return present(list, "the hands", () => paged(address("hands", query), (cursor) => get("/v1/hands", { ...query, limit: 25, cursor }), {
      head: [
        h("th", "Played"), h("th.roomy", "Rules"), h("th.roomy", "Position"), h("th", "Declared"),
        h("th.figure", "Tricks"), h("th.figure.roomy", "Pool"), h("th.figure", "Net"),
      ],
      row,
      empty: () => h("p.hint", "There are no such hands."),
    }));
  }
}

const row = (hand) => h("tr",
  h("th", { scope: "row" }, handLink(hand, `${day(hand.played_on)}, hand\u00a0${number(hand.hand)}`)),
  h("td.roomy", hand.preset),
  h("td.roomy", position(hand.position)),
  h("td", DECLARED[hand.declared], " ",
    hand.looed && h("span.badge.bad", "Looed"), " ", hand.revokes > 0 && h("span.badge.bad", "Revoked"), " ",
    hand.how !== "played" && hand.won > 0 && h("span.badge.gold", hand.how)),
  h("td.figure", hand.declared === "pass" ? "–" : hand.tricks),
  h("td.figure.roomy", number(hand.pool)),
  h("td.figure", gain(hand.net)));

export const handLink = ({ game, hand }, label) => h("a", { href: address(`/games/${game}`, { hand }) }, label);
