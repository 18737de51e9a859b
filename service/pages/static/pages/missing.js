// An address at which there is no page.

import { byId, h } from "../lib/dom.js";
import { notice, show } from "../lib/states.js";
import { entitle } from "../lib/words.js";

entitle("Not found");
show(byId("content"), notice("There is no such page", h("p", "Check the address, or start from ", h("a", { href: "/club" }, "your club"), ".")));
