// A game's title, its facts, and the disputes that are still open.

import { h } from "../lib/dom.js";
import { counted, day, gameTitle, listed, tagBadges } from "../lib/words.js";

const MOST_DISPUTES = 5;

/** `linksTags` is for those who may list the club's games. */
export const drawHeading = (state, liveness, disputes, linksTags) => [
  h("h1", h("bdi", gameTitle(state))),
  h("p.facts",
    h("span", day(state.played_on)),
    h("span", `${state.rules.preset} rules`),
    h("span", counted(state.hands_dealt, "hand")),
    tagBadges(state, linksTags),
    state.voided && h("span.badge.bad", "Void"),
    state.status === "closed" && h("span.badge", "Closed"),
    liveness,
    disputes),
];

/** The hands that the earliest open disputes are about. */
export async function disputedHands(source, state) {
  const disputes = await Promise.all(state.disputes.slice(0, MOST_DISPUTES).map((version) => source.event(version)));
  return [...new Set(disputes.map((dispute) => dispute.hand).filter(Boolean))];
}

export const drawDisputes = (state, links) => state.disputes.length > 0 &&
  [counted(state.disputes.length, "open dispute"), links.length > 0 && [": see ", listed(links)]];
