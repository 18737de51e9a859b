// Taking a copy of a game away: its record, or its proof.

import { action } from "../lib/acting.js";
import { LONG, call } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";

/** `seesAll` says that the view hides no card. */
export function downloads(source, { id }, seesAll) {
  const status = h("div", { role: "status" });

  async function saveRecord() {
    const record = await source.download(`${id}.loo`, "/record", { Accept: "text/plain" });
    if (!seesAll) fill(status, await warningOn(record));
  }

  return [
    h("div.actions",
      action("Download record", status, saveRecord),
      action("Download proof", status, () => source.download(`${id}.proof.json`, "/proof"))),
    status,
    h("p.hint", !seesAll && "Each has only the cards of this view. ", "Check a proof offline with ", h("code", "lanterloo verify"), "."),
  ];
}

/** A flush or a ruling may rest on cards that this view hides, and the record then cannot be followed. */
async function warningOn(record) {
  const advice = "Ask the club for a copy with every card.";
  try {
    const { error } = await call("/v1/validations", { method: "POST", body: record, patience: LONG });
    return error && h("p.warning", `This copy is invalid from line ${error.event.line}, since it lacks cards that are hidden from you. ${error.detail} ${advice}`);
  } catch {
    return h("p.warning", `This copy could not be checked, and may be invalid, since it lacks cards that are hidden from you. ${advice}`);
  }
}
