// Finding the version that an undo goes back to.

import { Problem, get } from "../lib/api.js";

const PAGE = 100;

const isAmendedDetail = (event) => event.type === "amend" && !event.player;

/** The events that tell how play went. A retraction never undoes amended details, so they are not among them. */
export const isPlay = (event) => !event.retracted && event.type !== "retract" && !isAmendedDetail(event);

/** The service adds each settlement itself, unless it is a claim to a flush. */
export const beginsAMove = (event) => event.type !== "settle" || event.how === "flush";

/** The version before the game's last "move", or its last "deal". */
export async function versionBefore({ id, version }, what, options) {
  let isPassed = false;
  for (let end = version; end > 0; end -= PAGE) {
    const { items } = await get(`/v1/games/${id}/events`, { after: Math.max(end - PAGE, 0), limit: Math.min(end, PAGE) }, options);
    for (const event of items.filter(isPlay).reverse()) {
      if (isPassed) return event.version;
      isPassed = what === "deal" ? event.type === "deal" : beginsAMove(event);
    }
  }
  throw new Problem({ status: 409, detail: "There is nothing to undo." });
}
