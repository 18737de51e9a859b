// The top of every page: where you are, and with what credential.

import { button } from "./acting.js";
import { credential, forgetCredential, key, shareToken, signOut } from "./credentials.js";
import { byId, fill, h, openDialog } from "./dom.js";
import { whoAmI } from "./identity.js";
import { keyForm } from "./key-form.js";

async function showCredential() {
  const corner = byId("credential");
  if (!credential()) return fill(corner, button("Enter a key", () => openDialog("Enter a key", keyForm())));
  if (shareToken() || !key()) {
    return fill(corner, h("span.holder", shareToken() ? "Share link" : "Seat link"), button("Forget it", () => leave(forgetCredential)));
  }
  const holder = h("span.holder");
  fill(corner, holder, button("Forget key", () => leave(signOut)));
  document.querySelector(".brand").href = "/club";
  // The page itself reports a key that is refused.
  const me = await whoAmI().catch(() => null);
  if (me) fill(holder, me.club ? [h("bdi", me.club), ` · ${me.role}`] : "Seat token");
}

function leave(forget) {
  forget();
  location.reload();
}

// An address may have been typed with a slash at its end.
if (/.\/$/.test(location.pathname)) history.replaceState(null, "", location.pathname.slice(0, -1) + location.search + location.hash);
for (const link of document.querySelectorAll(".masthead nav a")) {
  if (link.pathname === location.pathname) link.ariaCurrent = "page";
}
addEventListener("credentialchange", showCredential);
showCredential();
