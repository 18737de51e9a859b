// Handing a link over.

import { fill, h } from "./dom.js";

/** The link in a field, since a page served without TLS has no clipboard to write to. */
export function copyable(label, link) {
  const field = h("input", { readonly: true, value: new URL(link, location.href), onfocus: () => field.select() });
  const status = h("p.hint", { role: "status" });

  async function onclick() {
    try {
      await navigator.clipboard.writeText(field.value);
      fill(status, "Copied.");
    } catch {
      field.focus();
      fill(status, "The link is selected. Copy it from there.");
    }
  }

  return [h("div.fields", h("label.wide", label, field), h("button", { type: "button", onclick }, "Copy")), status];
}
