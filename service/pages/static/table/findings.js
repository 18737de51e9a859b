// What the audit found in a hand, and what people then said and ruled.

import { h } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { caption } from "./captions.js";
import { cardWord, fan } from "./cards.js";

/** A finding's sentence, with its cards drawn. */
export function findingSentence(found) {
  const cards = found.card ? [found.card, ...found.legal] : [];
  return found.detail.split(/\b([2-9TJQKA][SHDC])\b/).map((part) => (cards.includes(part) ? cardWord(part) : part));
}

/** `showOffence` and `showProof` take the replay to those moments. */
export function drawFinding(found, showOffence, showProof) {
  if (!found.card) {
    return h("article.panel.finding", h("h2", "Wrong settlement"), h("p.told", found.detail));
  }
  const exhibit = (label, codes, mark, onclick) =>
    h("button.exhibit", { onclick }, fan(codes, () => mark), h("span", label));
  return h("article.panel.finding",
    h("header", h("h2", "Illegal card"), h("span.badge.bad", found.rule.replaceAll("_", " "))),
    h("p.told", findingSentence(found)),
    h("div.exhibits",
      exhibit("Played", [found.card], "illegal", showOffence),
      exhibit("Legal", found.legal, "legal", showOffence),
      exhibit("Proved by", [found.proving_card], "proof", showProof)),
    h("dl",
      found.effect && [h("dt", "What it changed"), h("dd", found.effect.detail)],
      h("dt", found.ruling ? "Ruled on" : "If ruled on"), h("dd", found.remedy),
      h("dt", "Other rules"),
      h("dd", found.legal_under.length ? ["Legal under ", listed(found.legal_under), "."] : "No preset allows it.")));
}

/** Disputes and rulings, in the order made. */
export function drawContest(events, state) {
  return events.length > 0 && h("section.panel.contest", h("h2", "Disputes and rulings"),
    h("ol", events.map((event) => h("li", caption({ event, state }), event.note && h("blockquote", { dir: "auto" }, event.note)))));
}
