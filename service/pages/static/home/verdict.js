// The verdict on a pasted record, or the reasons why it could not be read.

import { h } from "../lib/dom.js";
import { counted, day, gain, listed, number } from "../lib/words.js";
import { findingSentence } from "../table/findings.js";
import { goToLine } from "./editor.js";

const MOST_LISTED = 10;
const TOLD = {
  legal: ["good", "Legal", "No card that is known breaks a duty."],
  undecided: ["doubtful", "Undecided", "Nothing illegal so far, but cards not yet played could prove otherwise. Add the rest of the hand."],
  illegal: ["bad", "Illegal"],
  invalid: ["bad", "Invalid", "The record cannot be followed from here on. Correct it, and judge it again."],
};

const banner = (tone, title, advice, items, ...below) =>
  h("div.verdict", { class: tone }, h("h2", title), h("div", items.length > 0 && h("ul", items), advice && h("p", advice), below));

const lineLink = (line) => h("button.link", { onclick: () => goToLine(line) }, `Line ${number(line)}`);

const at = ({ line, position }) => (line ? lineLink(line) : `Move ${number(position)}`);

export function drawVerdict({ verdict, findings, error, hands, game, notices }, showHand) {
  const hasCards = hands.length > 0 || error || findings.length > 0;
  const [tone, title, advice] = hasCards ? TOLD[verdict] : ["doubtful", "No hand to judge", whyNoHands(game)];
  return banner(tone, title, advice, [
    error && h("li", at(error.event), ": ", error.detail),
    ...findings.slice(0, MOST_LISTED).map((found) => h("li",
      hands.length > 1 && [h("button.link", { onclick: () => showHand(found.hand) }, `Hand ${number(found.hand)}`), ", "],
      at(found.event), ": ", findingSentence(found),
      found.remedy && h("p.remedy", h("b", found.ruling ? "Ruled on: " : "If ruled on: "), found.remedy, " ", found.effect?.detail))),
    andMore(findings, "finding"),
  ].filter(Boolean), understood(game), drawNotices(notices));
}

const andMore = (items, noun) => items.length > MOST_LISTED && h("li", `And ${counted(items.length - MOST_LISTED, `more ${noun}`)}.`);

const whyNoHands = ({ net }) => (net.some(Boolean)
  ? "Only chips are written down, so there is no card to judge."
  : "No hand is dealt in this record. Add a line such as “deal: Ann”.");

const understood = ({ title, played_on, players, net, pool }) => h("p.understood",
  title && [h("bdi", title), ". "],
  played_on && `${day(played_on)}. `,
  "Chips: ", listed(players.map((name, seat) => [h("bdi", name), "\u00a0", gain(net[seat])]), ", "), `. Pool: ${number(pool)}.`);

const drawNotices = (notices) => notices.length > 0 && h("ul.notices", { "aria-label": "Notices" },
  notices.slice(0, MOST_LISTED).map(({ line, detail }) => h("li", line && [lineLink(line), ": "], detail)),
  andMore(notices, "notice"));

export function drawFaults({ errors, line, detail }) {
  const faults = errors ?? [{ line, detail }];
  return banner("bad", "Unreadable", "Correct it, and judge it again.", faults.map((fault) => h("li",
    fault.line && [lineLink(fault.line), ": "],
    (fault.text || fault.pointer) ? [h("code", fault.text || fault.pointer), " "] : null,
    fault.detail)));
}
