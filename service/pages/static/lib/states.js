// What stands in for content: while it loads, when there is none, and when it fails.

import { Problem } from "./api.js";
import { credential, forgetCredential, key, shareToken } from "./credentials.js";
import { byId, fill, h } from "./dom.js";
import { isAtLeast, whoAmI } from "./identity.js";
import { keyForm } from "./key-form.js";
import { entitle } from "./words.js";

const NEEDED = {
  player: "a club's key or a player's invitation",
  reader: "a club's key",
  writer: "a scorer's key",
  owner: "an owner's key",
};

export const loading = (what) => h("p.loading", { role: "status" }, `Loading ${what}…`);

export const notice = (title, ...advice) => h("div.notice", h("h2", title), advice);

/** A notice that stands for a whole page has that page's heading. */
export function show(region, content) {
  fill(region, content);
  const title = region.id === "content" && !region.querySelector("h1") && region.querySelector(":scope > .notice > h2");
  if (title) title.replaceWith(h("h1", title.textContent));
}

/** Puts `await draw()` into `region`. Of two calls that overlap, the later wins. */
export async function present(region, what, draw) {
  const waiting = loading(what);
  fill(region, waiting);
  const content = await draw().catch((error) => failure(error, () => present(region, what, draw)));
  if (waiting.parentNode === region) show(region, content);
}

export function failure(problem, retry) {
  if (!(problem instanceof Problem)) reportError(problem);
  const shown = explain(problem, retry);
  shown.setAttribute("role", "alert");
  return shown;
}

const needsKey = () =>
  notice("This needs a key", h("p", "A club's games and players are private. Enter one of its keys, or open a link that the club has sent you."), keyForm());

/** Draws a page for a member of the club. `draw` is told who that is, once they have at least this `role`. */
export function showClubPage(title, role, draw) {
  entitle(title);
  if (!key()) return show(byId("content"), needsKey());
  return present(byId("content"), title.toLowerCase(), async () => {
    const me = await whoAmI();
    if (isAtLeast(me, role)) return draw(me);
    return notice("This needs another key", h("p", `This page is for ${NEEDED[role]}. The club's owner can make one.`), keyForm());
  });
}

function explain(problem, retry) {
  if (problem.status === 401) return refused(problem);
  if (problem.status === 403) {
    return notice("You may not see this", h("p", problem.detail), keyForm());
  }
  if (problem.status === 404) {
    return notice("Not found", h("p", problem.detail, " Check the address, and that your key is for the right club."),
      h("a.button", { href: "/games" }, "See the club's games"));
  }
  if (problem.status === 422) {
    return notice("This address asks for something impossible", h("p", problem.detail),
      h("a.button", { href: location.pathname }, "Start afresh"));
  }
  return notice("That did not work", h("p", problem.message), h("button", { onclick: retry }, "Try again"));
}

function refused(problem) {
  if (!credential()) return needsKey();
  const [title, advice] = credential() === key()
    ? ["Your key no longer works", "Enter another."]
    : [`This ${shareToken() ? "share" : "seat"} link no longer works`, "Ask whoever sent it for a new one, or enter a key."];
  forgetCredential();
  dispatchEvent(new Event("credentialchange"));
  return notice(title, h("p", problem.detail, " ", advice), keyForm(),
    h("button", { onclick: () => location.reload() }, "Go on without it"));
}
