// The whole game at a glance: the standings, the rules, and a line for each hand.

import { address } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { paged } from "../lib/paging.js";
import { action, present } from "../lib/states.js";
import { counted, gain, named, number, playerLink } from "../lib/words.js";
import { caption } from "../table/captions.js";
import { suitWord } from "../table/cards.js";
import { findingSentence } from "../table/findings.js";

const PAGE = 50;

export class Ledger {
  #standings = h("section.panel");
  #hands = h("div");
  #showHand;
  #hand;

  constructor(showHand) {
    this.#showHand = showHand;
    this.element = h("div.ledger", h("section.panel", h("h2", "Hands"), this.#hands), this.#standings);
  }

  /** Only a club's key can follow a link to a player. */
  update(source, state, linkPlayers) {
    fill(this.#standings, standings(state, linkPlayers ? playerLink : named), rules(state.rules), downloads(source, state));
    const draw = () => this.#drawHands(source, state);
    // A list that is there already stays until the new one comes, so that the page does not jump.
    if (this.#hands.querySelector("table")) draw().then((list) => fill(this.#hands, list), () => {});
    else present(this.#hands, "the hands", draw);
  }

  point(hand) {
    this.#hand = hand;
    for (const row of this.#hands.querySelectorAll("[data-hand]")) row.ariaCurrent = Number(row.dataset.hand) === hand;
  }

  handLink(source, hand, label = number(hand)) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#showHand(hand);
    };
    return h("a", { href: address(location.pathname, { hand, ...source.view }), onclick }, label);
  }

  async #drawHands(source, state) {
    const row = (line) => h("tr", { "data-hand": line.hand, "aria-current": String(line.hand === this.#hand) },
      h("th.figure", { scope: "row" }, this.handLink(source, line.hand)),
      h("td", line.trump && suitWord(line.trump)),
      h("td.grow", outcome(line, state), line.findings > 0 && h("span.badge.bad", counted(line.findings, "finding"))));
    const list = await paged((cursor) => source.get("/hands", { limit: PAGE, cursor }), {
      head: [h("th.figure", "Hand"), h("th", "Trumps"), h("th", "Result")],
      row,
      empty: () => h("p.hint", whyNoHands(state)),
    });
    return [h("div.scrolling", list), state.hands_dealt > PAGE && this.#search(source, state)];
  }

  /** The list shows findings only as far as it has been read. */
  #search(source, state) {
    const found = h("div.scrolling", { role: "status" });
    return [
      h("div.actions", action(`Search all ${number(state.hands_dealt)} hands for findings`, found, async () => {
        const { findings } = await source.get("/audit");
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

function standings(state, name) {
  const row = ({ seat, player, present, net, tricks }) => h("tr",
    h("th.grow", { scope: "row" }, name(player), " ",
      state.winners?.includes(seat) && h("span.badge.gold", "Winner"), !present && h("span.badge", "Left")),
    h("td.figure", number(tricks)),
    h("td.figure", gain(net)));
  return [
    h("h2", state.status === "closed" ? "Result" : "Standings"),
    h("table",
      h("thead", h("tr", h("th", "Player"), h("th.figure", "Tricks"), h("th.figure", "Net"))),
      h("tbody", state.seats.toSorted((a, b) => b.net - a.net).map(row))),
  ];
}

function downloads(source, { id }) {
  const status = h("p", { role: "status" });
  return [
    h("div.actions",
      action("Download record", status, () => source.download(`${id}.loo`, "/record", { Accept: "text/plain" })),
      action("Download proof", status, () => source.download(`${id}.proof.json`, "/proof"))),
    status,
    h("p.hint", "Check a proof offline with ", h("code", "lanterloo verify"), "."),
  ];
}

const rules = (options) => h("details", h("summary", "The rules of this game"),
  h("dl.options", Object.entries(options).map(([name, value]) => [h("dt", name), h("dd", String(value))])));
