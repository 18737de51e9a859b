// The evenings on this device that the server has not had all of.

import { h } from "../lib/dom.js";
import { counted, gameTitle } from "../lib/words.js";
import { unsentEvenings } from "../score/evening.js";

export const unsentList = (club) => unsentEvenings(club).map(({ id, state, queue }) => h("p.warning",
  h("a", { href: `/score/${id}` }, h("bdi", gameTitle(state))), ` has ${counted(queue.length, "move")} waiting on this device. Open it to send them.`));
