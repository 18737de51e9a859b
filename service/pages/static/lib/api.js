// Calling the API. A credential goes in a header, and never in a URL.

import { credential } from "./credentials.js";
import { h } from "./dom.js";

/** A problem document, or the lack of any answer (status 0). */
export class Problem extends Error {
  constructor(document) {
    super(document.detail);
    Object.assign(this, document);
  }
}

/** A path with its query. An array repeats its parameter, and what is null or empty is left out. */
export function address(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const search = String(new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== "")));
  return search ? `${path}?${search}` : path;
}

export async function request(path, { query, token = credential(), headers, ...options } = {}) {
  const authorization = token ? { Authorization: `Bearer ${token}` } : {};
  let response;
  try {
    response = await fetch(address(path, query), { ...options, headers: { ...authorization, ...headers } });
  } catch {
    throw new Problem({ status: 0, detail: "The server cannot be reached. Check your connection." });
  }
  if (response.ok) return response;
  // A proxy's error page is no problem document.
  const document = await response.json().catch(() => ({}));
  throw new Problem({
    detail: `The server answered with status ${response.status}.`,
    ...document,
    status: response.status,
    retryAfter: Number(response.headers.get("Retry-After")),
  });
}

export const get = async (path, query) => (await request(path, { query })).json();

export async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

export async function download(name, path, options) {
  const href = URL.createObjectURL(await (await request(path, options)).blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
