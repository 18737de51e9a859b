// The club's players: inviting them, and putting their names right.

import { ask, button, form } from "../lib/acting.js";
import { getAll, post, send } from "../lib/api.js";
import { fill, h, openDialog, refill } from "../lib/dom.js";
import { selectField, textField } from "../lib/fields.js";
import { isAtLeast } from "../lib/identity.js";
import { scannable, signInLink } from "../lib/links.js";
import { place } from "../lib/place.js";
import { showClubPage } from "../lib/states.js";
import { counted, nameOf, named, playerLink, tellApart } from "../lib/words.js";

const MOST_LISTED = 200;

const list = h("ul.picked");
const news = h("p.hint", { role: "status" });
const search = h("input", { type: "search", value: place.search, oninput: draw });
let me, players;

async function read() {
  players = (await getAll("/v1/players")).sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  draw();
}

const changed = (...words) => async () => {
  await read();
  fill(news, words);
};

function draw() {
  place.search = search.value;
  const found = players.filter((player) => nameOf(player).toLowerCase().includes(search.value.trim().toLowerCase()));
  refill(list, found.slice(0, MOST_LISTED).map(line), found.length === 0 && h("li.hint", "Nobody."),
    found.length > MOST_LISTED && h("li.hint", `And ${counted(found.length - MOST_LISTED, "more player")}. Type a name to find them.`));
}

function line(player) {
  const act = (label, work) => button(label, () => work(player), { "aria-label": `${label} ${player.name}` });
  const isChangeable = isAtLeast(me, "writer") && player.name !== null;
  return h("li", h("span.grow", playerLink(player), " ", player.computer && h("span.badge", "Computer")),
    isChangeable && [!player.computer && act("Invite", invite), act("Edit", edit)]);
}

const path = ({ id }) => `/v1/players/${id}`;

function invite(player) {
  async function make() {
    const { token } = await post(`${path(player)}/token`, {});
    openDialog(`${player.name}'s invitation`, h("p", "It is shown only now. Whoever opens it is signed in as ", named(player), ", so send it privately."),
      await scannable("Invitation link", signInLink(token)));
  }

  ask(`Invite ${player.name}`, "Make the invitation", make,
    h("p", "With an invitation a player can play from their own seat, see their games and figures, and raise disputes."),
    h("p.hint", "If they have one already, it stops working."));
}

function edit(player) {
  const next = (label, work) => button(label, () => {
    dialog.close();
    work(player);
  });
  const rename = ({ name }) => send("PATCH", path(player), { name }).then(changed(named(player), " is now ", h("bdi", name), ".")).then(() => dialog.close());
  const dialog = openDialog(player.name,
    form("Rename", rename, textField("Name", "name", { value: player.name, required: true, maxlength: 100 }),
      h("p.hint", "The old name will still find them in a sheet.")),
    h("h3", "More"),
    h("div.actions",
      isAtLeast(me, "referee") && next("Merge with another player", merge),
      !player.computer && next("End their invitation", endInvitation),
      isAtLeast(me, "referee") && next("Erase their name", erase)));
}

function merge(player) {
  const others = tellApart(players.filter((other) => other !== player && other.name !== null));
  ask(`Merge ${player.name}`, "Merge them", ({ into }) => post(`${path(player)}/merge`, { into }).then(changed(named(player), " has been merged.")),
    h("p", "This is for one person who has been written down as two. The player who remains gets the games and names of both."),
    selectField(`${player.name} is really`, "into", [["", "Choose…"], ...others], "", { required: true }),
    h("p.warning", "A merge cannot be undone."));
}

const endInvitation = (player) => ask(`End ${player.name}'s invitation?`, "End it",
  () => send("DELETE", `${path(player)}/token`).then(changed(named(player), " now has no invitation.")), h("p", "They are signed out on every device."));

const erase = (player) => ask(`Erase ${player.name}?`, "Erase the name", () => send("DELETE", path(player)).then(changed("The name has been erased.")),
  h("p", "Their games and figures stay, under no name."), h("p.warning", "This cannot be undone."));

const add = () => ask("Add a player", "Add them", ({ name }) => post("/v1/players", { name }).then(changed(h("bdi", name), " has been added.")),
  textField("Name", "name", { required: true, maxlength: 100 }));

showClubPage("Players", "reader", async (identity) => {
  me = identity;
  await read();
  return h("div.column",
    h("header.page-heading", h("h1", "Players"), isAtLeast(me, "writer") && button("Add a player", add)),
    h("section.panel", h("label.field", "Find a player", search), news, list));
});
