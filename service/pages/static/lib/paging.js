// A list from the API as a table, a page at a time.

import { h } from "./dom.js";
import { action } from "./states.js";

/** `read(cursor)` gives a page, `row(item)` a table row, and `empty()` what to say if there are none. */
export async function paged(read, { head, row, empty }) {
  let page = await read();
  if (page.items.length === 0) return empty();
  const body = h("tbody", page.items.map(row));
  const status = h("span", { role: "status" });
  const more = h("div.actions", { hidden: !page.next },
    action("Show more", status, async () => {
      page = await read(page.next);
      body.append(...page.items.map(row));
      more.hidden = !page.next;
    }),
    status);
  return [h("table", h("thead", h("tr", head)), body), more];
}
