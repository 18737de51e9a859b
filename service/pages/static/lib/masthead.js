// The top of every page: where you are, and with what credential.

import { get } from "./api.js";
import { credential, forgetCredential, shareToken } from "./credentials.js";
import { byId, fill, h, openDialog } from "./dom.js";
import { keyForm } from "./key-form.js";

async function showCredential() {
  const corner = byId("credential");
  if (!credential()) {
    return fill(corner, h("button", { onclick: () => openDialog("Enter a key", keyForm()) }, "Enter a key"));
  }
  const holder = h("span.holder", shareToken() && "Share link");
  fill(corner, holder, h("button", { onclick: forget }, shareToken() ? "Forget it" : "Forget key"));
  if (shareToken()) return;
  // The page itself reports a key that is refused.
  const me = await get("/v1/me").catch(() => null);
  if (me) fill(holder, me.club ? [h("bdi", me.club), ` · ${me.role}`] : "Seat token");
}

function forget() {
  forgetCredential();
  location.reload();
}

for (const link of document.querySelectorAll(".masthead nav a")) {
  if (link.pathname === location.pathname) link.ariaCurrent = "page";
}
addEventListener("credentialchange", showCredential);
showCredential();
