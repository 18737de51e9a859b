// The filters above a list. They live in the page's address, so any choice can be linked to.

import { address, get } from "../lib/api.js";
import { credential } from "../lib/credentials.js";
import { byId, h, narrow, select } from "../lib/dom.js";
import { needsKey, present, show } from "../lib/states.js";
import { entitle, nameOf } from "../lib/words.js";

const asked = new URLSearchParams(location.search);

/** Those of `names` that the address gives a value. */
export const chosen = (...names) =>
  Object.fromEntries(names.filter((name) => asked.get(name)).map((name) => [name, asked.get(name)]));

const tags = asked.getAll("tag").filter(Boolean);

/** The filters that every club page has. A game must have all the tags. */
export const period = { ...chosen("preset", "since", "until"), ...(tags.length > 0 && { tag: tags }) };

export function showClubPage(title, draw) {
  entitle(title);
  return credential() ? present(byId("content"), title.toLowerCase(), draw) : show(byId("content"), needsKey());
}

export const choice = (label, name, choices) => h("label", label, select({ name }, choices, asked.get(name)));

export const field = (label, name, attributes) => h("label", label, h("input", { name, value: asked.get(name), ...attributes }));

export async function periodFields() {
  const [{ items }, tagChoices] = await Promise.all([get("/v1/rulesets"), tagFields()]);
  return [
    tagChoices,
    choice("Rules", "preset", [["", "Any"], ...items.map(({ name }) => [name, name])]),
    field("From", "since", { type: "date" }),
    field("To", "until", { type: "date" }),
  ];
}

/** A field for each tag in use, and one for another while the club has more. */
async function tagFields() {
  const { items } = await get("/v1/tags", { limit: 1000 });
  const all = [...new Set([...items.map(({ tag }) => tag), ...tags])];
  const choices = [["", "Any"], ...all.map((tag) => [tag, tag])];
  return [...tags, ""].slice(0, all.length)
    .map((tag, at) => h("label", at ? "And tag" : "Tag", select({ name: "tag" }, choices, tag)));
}

export async function playerField(label, name, except) {
  const { items } = await get("/v1/players", { limit: 1000 });
  // A big club's list stops short, but the player in the address must be in it.
  const id = asked.get(name);
  if (id && !items.some((player) => player.id === id)) items.push(await get(`/v1/players/${encodeURIComponent(id)}`));
  const players = items.filter((player) => player.id !== except).map((player) => [player.id, nameOf(player)]);
  return choice(label, name, [["", "Anyone"], ...players.sort((a, b) => a[1].localeCompare(b[1]))]);
}

export function filterForm(...fields) {
  const onsubmit = (event) => {
    event.preventDefault();
    const filled = new FormData(event.target);
    location.assign(address(location.pathname, { ...Object.fromEntries(filled), tag: filled.getAll("tag") }));
  };
  const form = h("form.fields", { onsubmit }, fields, h("button", "Apply"));
  const inUse = [...form.elements].filter(({ name, value }) => value && asked.get(name)).length;
  if (inUse) form.append(h("a.button", { href: location.pathname }, "Clear"));
  return h("details.filters", { open: !narrow.matches }, h("summary", "Filters", inUse > 0 && ` (${inUse} in use)`), form);
}

/** What to say of an empty list. */
export const nothingHere = (filters, title, ...advice) => h("div.notice",
  Object.keys(filters).length
    ? [h("h2", "Nothing matches"), h("p", "Widen the filters, or ", h("a", { href: location.pathname }, "clear them"), ".")]
    : [h("h2", title), h("p", advice)]);
