// What a visitor can do to a game from its page.

import { askForDetails, askToVoidOrRestore, askWhoSat } from "../desk/amending.js";
import { askForCorrection } from "../desk/correcting.js";
import { askToDispute } from "../desk/disputing.js";
import { askForRuling } from "../desk/ruling.js";
import { action, faultLine } from "../lib/acting.js";
import { seatToken, shareToken } from "../lib/credentials.js";
import { h } from "../lib/dom.js";
import { isAtLeast } from "../lib/identity.js";

/** A key counts only if the game is its club's, and not a public game of another. */
export function powersOf(me, views, state) {
  const isGuest = Boolean(shareToken()) || me?.role === "guest";
  const isWriter = !isGuest && views.may_share && isAtLeast(me, "writer");
  return {
    isMember: !isGuest && isAtLeast(me, "player"),
    isReader: !isGuest && isAtLeast(me, "reader") && (!state.public || views.seats.length > 0),
    isSeated: !isGuest && (views.seat !== null || Boolean(seatToken())),
    isWriter,
    isReferee: isWriter && isAtLeast(me, "referee"),
  };
}

/** The way to where an open game is being played or scored. */
export function linkToPlay({ isSeated, isWriter }, { id, mode, status }) {
  if (status !== "open") return null;
  if (mode === "hosted") return (isSeated || isWriter) && h("a.button.primary", { href: `/play/${id}` }, "Go to the table");
  return isWriter && h("a.button.primary", { href: `/score/${id}` }, "Go on scoring");
}

/** `open` is a dispute over this hand that waits for a ruling, if there is one. */
export function handActions({ isSeated, isWriter, isReferee }, state, hand, open, done) {
  const status = faultLine();
  return [
    h("div.actions",
      (isSeated || isWriter) && action("Raise a dispute", status, () => askToDispute(state, hand, done)),
      isReferee && action(open ? "Rule on the dispute" : "Make a ruling", status, () => askForRuling(state.id, open ?? { hand }, done)),
      isWriter && state.mode === "recorded" &&
        action(hand ? "Correct this hand" : "Correct the record", status, () => askForCorrection(state.id, hand || null, done))),
    status,
  ];
}

export function gameActions({ isWriter, isReferee }, state, done) {
  const status = faultLine();
  return isWriter && [
    h("h3", "Put it right"),
    h("div.actions",
      action("Edit the details", status, () => askForDetails(state, done)),
      isReferee && state.mode === "recorded" && action("Change who had a seat", status, () => askWhoSat(state, done)),
      isReferee && action(state.voided ? "Restore the game" : "Void the game", status, () => askToVoidOrRestore(state, done))),
    status,
  ];
}
