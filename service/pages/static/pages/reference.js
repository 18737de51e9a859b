// The API's reference, as Swagger UI draws it. It tries requests with the key that the other pages have.

import { key } from "../lib/credentials.js";
import { entitle } from "../lib/words.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
const shade = () => document.documentElement.classList.toggle("dark-mode", dark.matches);

entitle("The API");
shade();
dark.addEventListener("change", shade);
const reference = SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#reference",
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  onComplete: () => key() && reference.preauthorizeApiKey("bearer", key()),
});
