// Whose key this browser holds. It decides only what the pages offer: the API decides what is allowed.

import { get } from "./api.js";
import { key, recall, remember } from "./credentials.js";

const LADDER = ["player", "reader", "writer", "referee", "owner"];

let asking;

/** What `/v1/me` says of the key, or null with none. It is remembered, for a scorer with no signal. */
export async function whoAmI() {
  if (!key()) return null;
  if (!recall("me")) remember("me", await (asking ??= get("/v1/me", {}, { token: key() }).finally(() => (asking = null))));
  return recall("me");
}

export const isAtLeast = (me, role) => LADDER.indexOf(me?.role) >= LADDER.indexOf(role);

export const ROLES = {
  reader: ["Reader", "sees the club's games and figures"],
  writer: ["Scorer", "also scores evenings, hosts tables, imports and invites players"],
  referee: ["Referee", "also rules on disputes, corrects old hands and merges players"],
  owner: ["Owner", "also makes and revokes keys"],
};
