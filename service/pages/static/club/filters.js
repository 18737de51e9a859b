// The filters above a list. They live in the page's address, so any choice can be linked to.

import { address, get } from "../lib/api.js";
import { h, narrow, select } from "../lib/dom.js";
import { tellApart } from "../lib/words.js";

const asked = new URLSearchParams(location.search);

/** Those of `names` that the address gives a value. */
export const chosen = (...names) =>
  Object.fromEntries(names.filter((name) => asked.get(name)).map((name) => [name, asked.get(name)]));

const tags = asked.getAll("tag").filter(Boolean);

/** The filters that every club page has. A game must have all the tags. */
export const period = { ...chosen("preset", "since", "until"), ...(tags.length > 0 && { tag: tags }) };

export const choice = (label, name, choices, value = asked.get(name)) => h("label", label, select({ name }, choices, value));

export const field = (label, name, attributes) => h("label", label, h("input", { name, value: asked.get(name), ...attributes }));

export async function periodFields(me) {
  const [{ items }, tagChoices] = await Promise.all([get("/v1/rulesets"), tagFields(me)]);
  return [
    tagChoices,
    choice("Rules", "preset", [["", "Any"], ...items.map(({ name }) => [name, name])]),
    field("From", "since", { type: "date" }),
    field("To", "until", { type: "date" }),
  ];
}

/** A field for each tag in use, and one for another while there are more. A player has the tags of their own games. */
async function tagFields(me) {
  const { items } = await get(me.player ? "/v1/games" : "/v1/tags", { limit: 1000 });
  const all = [...new Set([...items.flatMap((item) => item.tag ?? item.tags), ...tags])];
  const choices = [["", "Any"], ...all.map((tag) => [tag, tag])];
  return [...tags, ""].slice(0, all.length).map((tag, at) => choice(at ? "And tag" : "Tag", "tag", choices, tag));
}

/** A player's own token cannot list the others, so gets no such field. */
export async function playerField(me, label, name, except) {
  if (me.player) return null;
  // The player in the address may be past the end of a big club's list, or have been merged into another.
  const [{ items }, meant] = await Promise.all([
    get("/v1/players", { limit: 1000 }), asked.get(name) && get(`/v1/players/${encodeURIComponent(asked.get(name))}`),
  ]);
  if (meant && !items.some(({ id }) => id === meant.id)) items.push(meant);
  return choice(label, name, [["", "Anyone"], ...tellApart(items.filter(({ id }) => id !== except))], meant?.id);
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
