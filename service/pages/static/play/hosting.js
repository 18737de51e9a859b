// What the host of a table does with the club's key: hands out seats, starts the game, and ends it.

import { action, ask, button, faultLine, guarded } from "../lib/acting.js";
import { post } from "../lib/api.js";
import { keepSeatToken, key, recall, remember } from "../lib/credentials.js";
import { fill, h, openDialog, refill } from "../lib/dom.js";
import { scannable } from "../lib/links.js";
import { nameOf, named } from "../lib/words.js";

export const asHost = (id, route, fields) => post(`/v1/games/${id}/${route}`, fields, { token: key() });

/** A seat's token is given only once, so the host keeps those that are still to be handed out. */
export const keepInvitations = (id, tokens) => remember(`invitations:${id}`, tokens);

async function newToken(id, seat) {
  const { token } = await asHost(id, `seats/${seat}/token`, {});
  keepInvitations(id, Object.assign(recall(`invitations:${id}`) ?? [], { [seat]: token }));
  return token;
}

/** Calls `use` with a seat's token. If this device has none, the host is asked before the old one is ended. */
function withToken(id, { seat, player }, use) {
  const kept = recall(`invitations:${id}`)?.[seat];
  if (kept) return use(kept);
  return ask(`A new link for ${nameOf(player)}'s seat?`, "Make it", () => newToken(id, seat).then(use),
    h("p", "This device does not have the seat's link. If you make a new one, the old one stops working."));
}

async function invite(id, seat, token) {
  const [link, fault] = [h("div"), faultLine()];
  const showLink = async (each) => fill(link, await scannable("Seat link", `/play/${id}#seat=${each}`));
  await showLink(token);
  openDialog(`${nameOf(seat.player)}'s seat`,
    h("p", "Whoever opens this link plays this seat, and sees its cards."), link,
    h("div.actions", action("Replace this link", fault, () => newToken(id, seat.seat).then(showLink))), fault);
}

function sit(id, token) {
  keepSeatToken(id, token);
  location.reload();
}

export const seatEverybody = ({ id, seats }) =>
  asHost(id, "events", { events: seats.filter(({ present }) => !present).map(({ player }) => ({ type: "join", player: { id: player.id } })) });

const isAGuest = ({ seat, player }, mine) => !player.computer && seat !== mine;

/** A button for each of the other people, which gives them their seat. */
export const invitations = ({ id, seats }, mine, status) => seats.filter((each) => isAGuest(each, mine)).map((each) =>
  action(h("span", "Invite ", named(each.player)), status, () => withToken(id, each, (token) => invite(id, each, token))));

const refusal = faultLine();

/** Draws into `panel`, which outlasts its buttons and so guards them. `mine` is the host's own seat, if they have sat down. */
export function showSeats(panel, state, mine, done) {
  const { id, hand, hands_dealt } = state;
  const move = (label, fields, name) => button(label, () => guarded(panel, refusal, () => asHost(id, "events", fields).then(done)), { "aria-label": name });
  const line = (each) => {
    const [{ seat, player, present }, name] = [each, nameOf(each.player)];
    return h("li", h("span.grow", named(player), seat === mine && " (you)"),
      isAGuest(each, mine) && mine === null && button("Sit here", () => withToken(id, each, (token) => sit(id, token)), { "aria-label": `Sit here as ${name}` }),
      !hand && hands_dealt > 0 && seat !== mine && (present
        ? move("Remove", { type: "leave", seat }, `Remove ${name}`)
        : move("Seat again", { type: "join", player: { id: player.id } }, `Seat again ${name}`)));
  };
  const end = () => ask("End the game?", "End it", () => asHost(id, "events", { type: "close" }).then(done),
    h("p", "What is left in the pool is shared out, and a hand in progress is thrown in."));
  refill(panel, h("h2", "Seats"), h("ul.picked", state.order.map((seat) => line(state.seats[seat]))), refusal,
    h("div.actions", hands_dealt > 0 && invitations(state, mine, refusal), button("End the game", end)));
}
