// A list from the API as a table, a page at a time.

import { action } from "./acting.js";
import { h, table } from "./dom.js";
import { place } from "./place.js";

/**
 * `read(cursor)` gives a page, `row(item)` a table row, and `empty()` what to say if there are none.
 * A list of the same `name` opens again to the length that it had.
 */
export async function paged(name, read, { head, row, empty }) {
  let page = await read();
  if (page.items.length === 0) return empty();
  const list = table(head, page.items.map(row));
  let pages = 1;

  async function readOn() {
    page = await read(page.next);
    list.tBodies[0].append(...page.items.map(row));
    more.hidden = !page.next;
    pages++;
  }

  const status = h("span", { role: "status" });
  const more = h("div.actions", { hidden: !page.next },
    action("Show more", status, () => readOn().then(() => (place[name] = pages))), status);
  while (page.next && pages < place[name]) await readOn();
  return [list, more];
}
