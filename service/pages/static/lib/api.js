// Calling the API. A credential goes in a header, and never in a URL.

import { credential } from "./credentials.js";
import { h } from "./dom.js";

const PATIENCE = 30;
/** The seconds to wait for work that the server may take long over, such as an import. */
export const LONG = 180;

/** A problem document, or the lack of any answer (status 0). */
export class Problem extends Error {
  constructor(document) {
    super(document.detail);
    Object.assign(this, document);
  }

  /** Whether the same request may yet succeed, or indeed have been carried out. */
  get isPassing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }

  /** Whether the cause lies in what was sent, so that mending it may help. */
  get isInTheInput() {
    return [400, 413, 422].includes(this.status);
  }
}

function unreachable() {
  throw new Problem({ status: 0, detail: "The server cannot be reached. Check your connection." });
}

/** A path with its query. An array repeats its parameter, and what is null or empty is left out. */
export function address(path, query = {}) {
  const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const search = String(new URLSearchParams(pairs.filter(([, value]) => (value ?? "") !== "")));
  return search ? `${path}?${search}` : path;
}

let skew = 0;

/** The time by the server's clock, to a second, since a phone's may be wrong. */
export const serverTime = () => Date.now() + skew;

export async function request(path, { query, token = credential(), headers, patience = PATIENCE, ...options } = {}) {
  const authorization = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(address(path, query), {
    signal: AbortSignal.timeout(1000 * patience),
    ...options,
    headers: { ...authorization, ...headers },
  }).catch(unreachable);
  if (token && response.headers.has("Date")) skew = Date.parse(response.headers.get("Date")) + 500 - Date.now();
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

export const call = async (path, options) => (await request(path, options)).json().catch(unreachable);

export const get = (path, query, options) => call(path, { query, ...options });

/** Every item of a list, through all its pages. */
export async function getAll(path, query, options) {
  const items = [];
  let cursor;
  do {
    const page = await get(path, { ...query, limit: 1000, cursor }, options);
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

/** `crypto.randomUUID` is missing from a page that is served without TLS. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const unanswered = new Map();

/** A request that got no answer keeps its Idempotency-Key, so pressing the button again cannot store it twice. */
export async function send(method, path, fields, { headers, ...options } = {}) {
  const body = JSON.stringify(fields);
  const sameAgain = `${method} ${address(path, options.query)} ${body}`;
  const once = unanswered.get(sameAgain) ?? randomId();
  unanswered.delete(sameAgain);
  headers = { "Content-Type": "application/json", "Idempotency-Key": once, ...headers };
  try {
    return await call(path, { method, headers, body, ...options });
  } catch (problem) {
    if (problem.isPassing) unanswered.set(sameAgain, once);
    throw problem;
  }
}

export const post = (path, fields, options) => send("POST", path, fields, options);

export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Saves an answer as a file, and gives it too. */
export async function download(name, path, options) {
  const blob = await (await request(path, { patience: LONG, ...options })).blob().catch(unreachable);
  save(name, blob);
  return blob;
}
