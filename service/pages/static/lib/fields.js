// The fields of forms, each with its label.

import { h, select } from "./dom.js";

export const textField = (label, name, attributes) =>
  h("label.field", label, h("input", { name, autocomplete: "off", ...attributes }));

export const noteField = (label) => h("label.field", label, h("textarea", { name: "note", rows: 3, maxlength: 2000, dir: "auto" }));

export const selectField = (label, name, choices, chosen, attributes) =>
  h("label.field", label, select({ name, ...attributes }, choices, chosen));

export const tickBox = (label, name, checked) => h("label.tick", h("input", { type: "checkbox", name, checked }), h("span", label));

export const row = (...fields) => h("div.row", fields);

export const tagsField = (tags = []) =>
  textField("Tags, with commas between", "tags", { value: tags.join(", "), placeholder: "2026-spring, Division 1" });

/** `known` are tags that the field began with, and that may have a comma of their own. */
export function tagsIn(text, known = []) {
  const whole = known.filter((tag) => tag.includes(",") && text.includes(tag));
  const rest = whole.reduce((left, tag) => left.replace(tag, ""), text);
  return [...whole, ...rest.split(",").map((tag) => tag.trim()).filter(Boolean)];
}

/** The date where the user is, which late in an evening may not be the server's. */
export const today = () => new Date(Date.now() - 60_000 * new Date().getTimezoneOffset()).toISOString().slice(0, 10);

/** A row of buttons of which one is down. `choices` are each a value, a label, and any attributes. */
export function segments(legend, name, choices, chosen, onPick) {
  return h("div.segments", { role: "radiogroup", "aria-label": legend }, choices.map(([value, label, attributes]) =>
    h("label", h("input", { type: "radio", name, checked: value === chosen, onchange: () => onPick(value), ...attributes }), h("span", label))));
}
