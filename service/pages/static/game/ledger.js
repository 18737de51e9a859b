// The whole game at a glance: the standings, the rules, and a line for each hand.

import { whoPaysWhom } from "../club/settling-up.js";
import { action } from "../lib/acting.js";
import { LONG, address } from "../lib/api.js";
import { fill, h, refill, select } from "../lib/dom.js";
import { paged } from "../lib/paging.js";
import { place } from "../lib/place.js";
import { present } from "../lib/states.js";
import { ORDERS, counted, named, number, playerLink } from "../lib/words.js";
import { caption } from "../table/captions.js";
import { suitWord } from "../table/cards.js";
import { findingSentence } from "../table/findings.js";
import { downloads } from "./downloads.js";
import { gameReview } from "./review.js";
import { rulesInWords, standings } from "./standings.js";

const PAGE = 50;

export class Ledger {
  #standings = h("section.panel");
  #list = h("div.scrolling");
  #tools = h("div");
  #order = select({ onchange: () => this.#reorder() }, ORDERS, place.order);
  #showHand;
  #hand;
  #source;
  #state;

  /** `showHand(hand, version)` puts a hand on the table. */
  constructor(showHand) {
    this.#showHand = showHand;
    const hands = h("section.panel", h("header", h("h2", "Hands"), h("label.inline", "Order", this.#order)), this.#list, this.#tools);
    this.element = h("div.ledger", hands, this.#standings);
  }

  /** Only a club's key, which `isReader`, can follow a link to a player or settle up. */
  update(source, state, { isReader, seesAll }, actions) {
    [this.#source, this.#state] = [source, state];
    refill(this.#standings,
      h("h2", state.status === "closed" ? "Result" : "Standings"), standings(state, isReader ? playerLink : named),
      isReader && state.status === "closed" && whoPaysWhom({ game: state.id }),
      rulesInWords(state.rules), downloads(source, state, seesAll), actions);
    const linkTo = ({ hand, event }, label) => this.handLink(source, hand, label, event.version);
    refill(this.#tools, state.hands_dealt > PAGE && this.#search(), state.hands_played > 0 && gameReview(source, state, linkTo));
    // A list that is there already stays until the new one comes, so that the page does not jump.
    if (this.#list.querySelector("table")) this.#drawHands().then((list) => state === this.#state && refill(this.#list, list), () => {});
    else present(this.#list, "the hands", () => this.#drawHands()).then(() => this.point(this.#hand));
  }

  point(hand) {
    this.#hand = hand;
    for (const row of this.#list.querySelectorAll("[data-hand]")) row.ariaCurrent = Number(row.dataset.hand) === hand;
    const [row, list] = [this.#list.querySelector("[aria-current=true]"), this.#list];
    const isInSight = !row || (row.offsetTop >= list.scrollTop && row.offsetTop + row.offsetHeight <= list.scrollTop + list.clientHeight);
    if (!isInSight) list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }

  handLink(source, hand, label = number(hand), version = null) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#showHand(hand, version);
    };
    return h("a", { href: address(location.pathname, { hand, version, ...source.view }), onclick }, label);
  }

  #reorder() {
    place.order = this.#order.value;
    present(this.#list, "the hands", () => this.#drawHands());
  }

  #drawHands() {
    const [source, state, order] = [this.#source, this.#state, this.#order.value];
    const row = (line) => h("tr", { "data-hand": line.hand, "aria-current": String(line.hand === this.#hand) },
      h("th.figure", { scope: "row" }, this.handLink(source, line.hand)),
      h("td", line.trump && suitWord(line.trump)),
      h("td.grow", outcome(line, state), line.findings > 0 && h("span.badge.bad", counted(line.findings, "finding"))));
    return paged(`hands ${order}`, (cursor) => source.get("/hands", { limit: PAGE, order, cursor }), {
      head: [h("th.figure", "Hand"), h("th", "Trumps"), h("th", "Result")],
      row,
      empty: () => h("p.hint", whyNoHands(state)),
    });
  }

  /** The list shows findings only as far as it has been read. */
  #search() {
    const [source, found] = [this.#source, h("div.scrolling", { role: "status" })];
    return [
      h("div.actions", action(`Search all ${number(this.#state.hands_dealt)} hands for findings`, found, async () => {
        const { findings } = await source.get("/audit", {}, LONG);
        const item = (each) => h("li", this.handLink(source, each.hand, `Hand ${number(each.hand)}`), ": ", findingSentence(each));
        fill(found, findings.length ? h("ul", findings.map(item)) : h("p.hint", "No card that you can see breaks a duty."));
      })),
      found,
    ];
  }
}

function whyNoHands({ seats, status }) {
  if (seats.some((seat) => seat.net)) return "None was written down, only the chips that changed hands.";
  return status === "closed" ? "None was played." : "None yet. The first will appear here as soon as it is dealt.";
}

function outcome({ settlement, last_version }, state) {
  if (settlement) return caption({ event: settlement, state });
  return last_version === null ? "In play. " : "Thrown in. ";
}
