// Handing a link over: to be copied, or scanned from the screen.

import { fill, h, svg } from "./dom.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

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

/** The link as a QR code too, for a phone across the table. */
export async function scannable(label, link) {
  const { encode } = await import("../vendor/uqr.js");
  const { size, data } = encode(String(new URL(link, location.href)), { ecc: "M", border: 4 });
  const squares = data.flatMap((line, y) => line.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return [
    svg("svg.qr", { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": "A QR code of the link" }, svg("path", { d: squares.join("") })),
    copyable(label, link),
    LOOPBACK.test(location.hostname) && h("p.warning",
      "This link works only on this computer. For other devices, start the server with ", h("code", "--host"),
      " and this computer's address on the network, and open the pages at that address."),
  ];
}

export const signInLink = (token) => `/welcome#key=${token}`;
