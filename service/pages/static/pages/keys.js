// The club's keys, for its owner: making them as links, and revoking them.

import { ask, button, form } from "../lib/acting.js";
import { get, post, send } from "../lib/api.js";
import { key } from "../lib/credentials.js";
import { h, openDialog } from "../lib/dom.js";
import { row, selectField, textField } from "../lib/fields.js";
import { ROLES } from "../lib/identity.js";
import { scannable, signInLink } from "../lib/links.js";
import { paged } from "../lib/paging.js";
import { present, showClubPage } from "../lib/states.js";
import { day } from "../lib/words.js";

const HOUR = 3_600_000;
const LIVES = [["", "Until it is revoked"], [1, "A day"], [30, "30 days"], [365, "A year"]];

const list = h("div");

const drawList = () => present(list, "the keys", () => paged("keys", (cursor) => get("/v1/keys", { cursor }), {
  head: [h("th", "Key"), h("th", "Role"), h("th", h("span.spoken", "Actions"))],
  row: line,
  empty: () => h("p.hint", "There are none."),
}));

function line({ id, label, role, status, created_at, expires_at }) {
  const [name, isInUse] = [label ?? id, key().startsWith(id)];
  const revoke = () => ask(`Revoke ${name}?`, "Revoke it", () => send("DELETE", `/v1/keys/${id}`).then(() => (isInUse ? location.reload() : drawList())),
    h("p", "Whoever has it is locked out, and the share links made with it stop working."),
    isInUse && h("p.warning", "This is the key that you are using. If the club has no other owner, only whoever runs the server can let you in again."));
  return h("tr",
    h("th.grow", { scope: "row" }, h("bdi", name), " ", isInUse && h("span.badge.live", "Yours"), status === "expired" && h("span.badge.bad", "Expired"),
      h("small", `Made ${day(created_at)}`, expires_at && `, until ${day(expires_at)}`)),
    h("td", ROLES[role]?.[0] ?? role),
    h("td", button("Revoke", revoke, { "aria-label": `Revoke ${name}` })));
}

async function make({ label, role, days }) {
  // On the hour, so that the same request after a lost answer is known for a repeat.
  const expires_at = days ? new Date((Math.ceil(Date.now() / HOUR) + 24 * days) * HOUR) : null;
  const made = await post("/v1/keys", { label, role, expires_at });
  drawList();
  openDialog(`A key for ${label}`,
    h("p", "It is shown only now. Whoever opens the link is signed in with it, so send it privately."),
    await scannable("Sign-in link", signInLink(made.key)),
    h("details", h("summary", "The key alone, for a program"), h("code", made.key)));
}

showClubPage("Keys", "owner", async () => {
  await drawList();
  const role = ([value, [name, may]]) => h("label.tick", h("input", { type: "radio", name: "role", value, checked: value === "writer" }), h("span", h("b", name), ` ${may}.`));
  return [
    h("header.page-heading", h("h1", "Keys")),
    h("div.pair",
      h("section.panel", h("h2", "Make a key"),
        form("Make the key", make,
          row(textField("Who or what it is for", "label", { required: true, maxlength: 200 }), selectField("It lasts", "days", LIVES)),
          h("fieldset", h("legend", "Role"), Object.entries(ROLES).map(role))),
        h("p.hint", "Somebody who only plays needs no key. Invite them from ", h("a", { href: "/players" }, "the players"), ".")),
      h("section.panel", h("h2", "In use"), list)),
  ];
});
