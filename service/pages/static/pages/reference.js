// The API's reference, as Swagger UI draws it. It tries requests with the key that the other pages have.

import { key } from "../lib/credentials.js";
import { byId, h } from "../lib/dom.js";
import { entitle } from "../lib/words.js";

/** What Swagger UI leaves out for screen readers and keyboards, to be added to whatever it draws. */
const MENDS = {
  ".information-container": { role: "region", "aria-label": "About the API" },
  ".scheme-container": { role: "region", "aria-label": "The key" },
  "section.models": { "aria-label": "Schemas" },
  ".opblock-tag, section.models > h4": { "aria-level": 2 },
  ".opblock h4": { "aria-level": 3 },
  ".opblock h5": { "aria-level": 4 },
  ".responses-table": { role: "table" },
  ".examples-select-element": { "aria-label": "Example" },
  ".parameters select": { "aria-label": "Value" },
  "pre.microlight, .table-container, .responses-inner": { tabindex: 0 },
};

function mend() {
  for (const [selector, attributes] of Object.entries(MENDS)) {
    for (const element of document.querySelectorAll(selector)) {
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    }
  }
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const shade = () => document.documentElement.classList.toggle("dark-mode", dark.matches);

entitle("The API");
shade();
dark.addEventListener("change", shade);
// Swagger UI brings a `main` of its own, and a page may have only one.
byId("main").replaceWith(h("div", { id: "main" }, [...byId("main").children]));
new MutationObserver(mend).observe(byId("reference"), { childList: true, subtree: true });
const reference = SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#reference",
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  syntaxHighlight: false,
  onComplete: () => key() && reference.preauthorizeApiKey("bearer", key()),
});
