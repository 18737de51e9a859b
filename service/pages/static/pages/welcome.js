// Where a link lets somebody in: the one that founds a club, or one with a key or an invitation.

import { form } from "../lib/acting.js";
import { get, post } from "../lib/api.js";
import { keepKey, key, takeFromLink } from "../lib/credentials.js";
import { byId, h } from "../lib/dom.js";
import { textField } from "../lib/fields.js";
import { ROLES } from "../lib/identity.js";
import { keyForm, stayBox } from "../lib/key-form.js";
import { scannable, signInLink } from "../lib/links.js";
import { notice, present, show } from "../lib/states.js";
import { entitle, named } from "../lib/words.js";

/** A token is out of the address at once, so the tab keeps it for a reload until it is used. */
function arrivedWith() {
  const tokens = { founding: takeFromLink("founding"), key: takeFromLink("key") };
  if (tokens.founding || tokens.key) sessionStorage.setItem("arrival", JSON.stringify(tokens));
  return JSON.parse(sessionStorage.getItem("arrival")) ?? {};
}

function founding(token) {
  async function found({ name, stay }) {
    const made = await post("/v1/clubs", { name, token }, { token: null });
    keepKey(made.key, stay);
    dispatchEvent(new Event("credentialchange"));
    show(byId("content"), notice("Keep this link",
      h("p", "You are the owner of ", h("bdi", made.club), ". This link signs you in again, here or on another device. It is shown only now, so put it somewhere safe and private."),
      h("p", h("a.button.primary", { href: "/club" }, "Go to the club")),
      await scannable("Your sign-in link", signInLink(made.key))));
  }

  return notice("Make your club", h("p", "Its games, players and figures are private to those whom you let in."),
    form("Make the club", found, textField("The club's name", "name", { required: true, maxlength: 100 }), stayBox()));
}

/** It asks first, so that nobody is signed in to somebody else's club unawares. */
async function signingIn(token) {
  let me;
  try {
    me = await get("/v1/me", {}, { token });
  } catch (problem) {
    if (problem.status !== 401) throw problem;
    return notice("This link no longer works", h("p", { role: "alert" }, problem.detail));
  }
  const who = me.player ? named(await get(`/v1/players/${me.player}`, {}, { token })) : ROLES[me.role]?.[0].toLowerCase() ?? me.role;

  function signIn({ stay }) {
    keepKey(token, stay);
    location.replace(me.game ? `/games/${me.game}` : "/club");
  }

  return notice(`Welcome to ${me.club ?? "the table"}`,
    h("p", "This link signs you in as ", who, ".", key() && key() !== token && " It takes the place of the key that is in use here."),
    form("Sign in", signIn, stayBox()));
}

const { founding: foundingToken, key: linkedKey } = arrivedWith();
entitle("Welcome");
addEventListener("hashchange", () => location.reload());
present(byId("content"), "the link", async () => {
  if (foundingToken) return founding(foundingToken);
  return linkedKey ? signingIn(linkedKey) : notice("Sign in", keyForm());
});
