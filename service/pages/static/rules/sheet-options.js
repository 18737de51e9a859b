// The questions that a score sheet does not answer for itself.

import { button } from "../lib/acting.js";
import { h } from "../lib/dom.js";
import { row, selectField, textField } from "../lib/fields.js";
import { RulesChooser } from "./chooser.js";

const CELLS = [["", "Tricks taken"], ["chips", "Chips or money won and lost"], ["running", "A running total"]];
const DATE_ORDERS = [["", "As the sheet shows"], ["dmy", "3 April"], ["mdy", "4 March"], ["ymd", "Year first"]];

/** Whether a refusal says that a text is a score sheet, and has come without its rules. */
export const lacksRules = (problem) => problem.errors?.[0]?.pointer === "/rules" && problem.detail.includes("score sheet needs");

/** Gives the fields as `element`, and `query()` for their answers. */
export async function sheetOptions() {
  const chooser = await RulesChooser.load();
  const element = h("fieldset.sheet-options", h("legend", "About this score sheet"),
    chooser.element,
    row(selectField("Its cells hold", "cells", CELLS), textField("If money, a chip is worth", "chip", { inputmode: "decimal", placeholder: "0.10" })),
    row(selectField("03/04/2026 would be", "date_order", DATE_ORDERS), textField("The date, if it has none", "played_on", { type: "date" })),
    textField("Chips in the pool as each game begins", "pool", { type: "number", min: 0, placeholder: 0 }));
  const named = () => [...element.querySelectorAll("[name]")];
  return {
    element,
    query: () => ({ rules: chooser.written, ...Object.fromEntries(named().map(({ name, value }) => [name, value.trim()])) }),
    /** A club's rules stay the same from one sheet to the next. The rest need not. */
    reset: () => named().forEach((field) => (field.value = "")),
    /** Picks out the fields that a refusal asks about, by the API's names for them. Gives a button to the first. */
    point(problem) {
      const said = problem ? JSON.stringify([problem.detail, problem.errors]) : "";
      for (const field of named()) field.ariaInvalid = new RegExp(`\\b${field.name.replace("_", ".")}\\b`).test(said) || null;
      const first = named().find((field) => field.ariaInvalid);
      return first && h("div.actions", button("Answer this", () => first.focus()));
    },
  };
}
