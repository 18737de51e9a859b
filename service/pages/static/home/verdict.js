// The verdict on a pasted record, or the reasons why it could not be read.

import { h } from "../lib/dom.js";
import { counted, number } from "../lib/words.js";
import { findingSentence } from "../table/findings.js";
import { goToLine } from "./editor.js";

const MOST_LISTED = 10;
const TOLD = {
  legal: ["good", "Legal", "No card that is known breaks a duty."],
  undecided: ["doubtful", "Undecided", "Nothing illegal so far, but cards not yet played could prove otherwise. Add the rest of the hand."],
  illegal: ["bad", "Illegal"],
  invalid: ["bad", "Invalid", "The record cannot be followed from here on. Correct it, and judge it again."],
};

const banner = (tone, title, advice, items) =>
  h("div.verdict", { class: tone }, h("h2", title), h("div", items.length > 0 && h("ul", items), advice && h("p", advice)));

const lineLink = (line) => h("button.link", { onclick: () => goToLine(line) }, `Line ${number(line)}`);

const at = ({ line, position }) => (line ? lineLink(line) : `Move ${number(position)}`);

export function drawVerdict({ verdict, findings, error, hands }, showHand) {
  const [tone, title, advice] = TOLD[verdict];
  const more = findings.length - MOST_LISTED;
  return banner(tone, title, hands.length || error ? advice : "No hand is dealt in this record. Add a line such as “deal: Ann”.", [
    error && h("li", at(error.event), ": ", error.detail),
    ...findings.slice(0, MOST_LISTED).map((found) => h("li",
      hands.length > 1 && [h("button.link", { onclick: () => showHand(found.hand) }, `Hand ${number(found.hand)}`), ", "],
      at(found.event), ": ", findingSentence(found))),
    more > 0 && h("li", `And ${counted(more, "more finding")}.`),
  ].filter(Boolean));
}

export function drawFaults({ errors, line, detail }) {
  const faults = errors ?? [{ line, detail }];
  return banner("bad", "Unreadable", "Correct it, and judge it again.", faults.map((fault) => h("li",
    fault.line && [lineLink(fault.line), ": "],
    (fault.text || fault.pointer) ? [h("code", fault.text || fault.pointer), " "] : null,
    fault.detail)));
}
