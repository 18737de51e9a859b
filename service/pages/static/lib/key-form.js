// Entering a key. It is tried before it is kept.

import { form } from "./acting.js";
import { Problem, get } from "./api.js";
import { keepKey } from "./credentials.js";
import { h } from "./dom.js";
import { tickBox } from "./fields.js";

export const stayBox = () => [
  tickBox("Stay signed in on this device", "stay"),
  h("p.hint", "Otherwise you are signed in only until this tab closes. Leave it off on a device that others use."),
];

export function keyForm() {
  // With no name, the field could not reach a URL even if the form were submitted.
  const field = h("input", { type: "password", required: true, autocomplete: "off" });

  async function signIn({ stay }) {
    // A whole sign-in link does as well as the key in it.
    const token = field.value.trim().replace(/^\S*#\w+=/, "");
    if (!/^[!-~]+$/.test(token)) throw new Problem({ detail: "That is not a key. Paste the key alone, with no spaces." });
    const { game } = await get("/v1/me", {}, { token });
    keepKey(token, stay);
    if (game && !location.pathname.endsWith(game)) location.assign(`/games/${game}`);
    else location.reload();
  }

  return h("div.key-form",
    form("Use it", signIn, h("label.field", "Key or seat token", field), stayBox()),
    h("p.hint", "The club's owner can send you a link. Whoever runs the server can make a key with ",
      h("code", "lanterloo keys create --club NAME --role owner"), "."));
}
