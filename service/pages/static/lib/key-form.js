// Entering a key. It is tried before it is kept.

import { request } from "./api.js";
import { keepKey } from "./credentials.js";
import { fill, h } from "./dom.js";

export function keyForm() {
  // With no name, the field could not reach a URL even if the form were submitted.
  const field = h("input", { type: "password", required: true, autocomplete: "off" });
  const fault = h("p.fault", { role: "alert" });

  async function onsubmit(event) {
    event.preventDefault();
    const token = field.value.trim();
    if (!/^[!-~]+$/.test(token)) return fill(fault, "That is not a key. Paste the key alone, with no spaces.");
    try {
      const { game } = await (await request("/v1/me", { token })).json();
      keepKey(token);
      if (game && location.pathname !== `/games/${game}`) location.assign(`/games/${game}`);
      else location.reload();
    } catch (problem) {
      fill(fault, problem.message);
    }
  }

  return h("form.key-form", { onsubmit },
    h("div.fields", h("label.wide", "Key or seat token", field), h("button.primary", "Use it")),
    fault,
    h("p.hint", "It is kept in this tab only. Whoever runs the server makes one with ",
      h("code", "lanterloo keys create --club NAME --role reader"), "."));
}
