// Offering a rematch, and following the others to one.

import { action, faultLine, goTo } from "../lib/acting.js";
import { get } from "../lib/api.js";
import { keepSeatToken } from "../lib/credentials.js";
import { fill, h, pause } from "../lib/dom.js";
import { asHost, keepInvitations } from "./hosting.js";

const MILLISECONDS_BETWEEN_LOOKS = 2000;

/** `mayOpen` is for the host, or a player of the club who has only computers for company. */
export function rematchOffer(id, seat, mayOpen) {
  const [offer, status] = [h("div", { role: "status" }), faultLine()];

  function go({ game, seat_tokens: tokens }) {
    if (tokens[seat]) keepSeatToken(game, tokens[seat]);
    keepInvitations(game, tokens);
    return goTo(`/play/${game}`);
  }

  async function awaitTheHost() {
    fill(offer, h("p.hint", "If the host offers a rematch, it will appear here."));
    do {
      const rematch = !document.hidden && (await get(`/v1/games/${id}/rematch`).catch(() => null));
      if (rematch?.game) return fill(offer, action("Join the rematch", status, () => go(rematch), { class: "primary" }));
      await pause(MILLISECONDS_BETWEEN_LOOKS);
    } while (offer.isConnected);
  }

  if (mayOpen) fill(offer, action("Rematch", status, () => asHost(id, "rematch", {}).then(go), { class: "primary" }));
  else if (seat !== null) awaitTheHost();
  return [offer, status];
}
