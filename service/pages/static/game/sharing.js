// Links to a moment. One that lets somebody in is made only when it is asked for by name.

import { action } from "../lib/acting.js";
import { address, post } from "../lib/api.js";
import { shareToken } from "../lib/credentials.js";
import { fill, h, openDialog, select } from "../lib/dom.js";
import { copyable } from "../lib/links.js";
import { viewIn, viewSelect } from "./views.js";

const HOUR = 60 * 60;
const LIFETIMES = [[HOUR, "An hour"], [24 * HOUR, "A day"], [7 * 24 * HOUR, "A week"], [90 * 24 * HOUR, "90 days"]];

/** `moment` has the `hand` and `version` on the table, or is null for a link that follows the game live. */
export function openSharing(source, views, state, moment) {
  const link = (view, token) => address(location.pathname, { ...moment, ...view }) + (token ? `#share=${token}` : "");
  const status = h("p", { role: "status" });
  const made = h("div");
  // A link, or one still on its way, would otherwise stand beside a view that it does not show.
  const forgetLink = () => fill(made);

  function maker() {
    // The safe choice comes first: showing a hand should be a decision.
    const view = viewSelect({ onchange: forgetLink }, views, state, { view: "public" });
    const lifetime = select({ onchange: forgetLink }, LIFETIMES, 7 * 24 * HOUR);
    return [
      h("p.hint", "Anyone who has it can watch this game, and nothing else, until it expires."),
      h("div.fields", h("label.wide", "It shows", view), h("label", "It lasts", lifetime),
        action("Make a share link", status, async () => {
          const slot = h("div");
          fill(made, slot);
          const share = await post(`${source.path}/shares`, { ...viewIn(view.value), expires_in: Number(lifetime.value) });
          fill(slot, copyable("Share link", link({}, share.token)));
        })),
    ];
  }

  const passOn = () => [
    h("p.hint", "You came by a share link. Whoever you pass it to sees all that you can, until it expires."),
    h("button", { onclick: () => fill(made, copyable("Share link", link(source.view, shareToken()))) }, "Pass on my share link"),
  ];

  openDialog(moment ? "Share this moment" : "Share the live table",
    copyable("Plain link", link(source.view)),
    h("p.hint", state.public ? "This game is public, so anyone can watch it." : "It opens only for someone who has a key or a share link already."),
    h("h3", "For someone with no key"),
    views.may_share ? maker() : shareToken() ? passOn() : h("p.hint", "A writer key or a seat token can make a share link."),
    status, made);
}
