// One stored game, as one view of it is read from the API.

import { download, get } from "../lib/api.js";
import { follow } from "../lib/stream.js";

const MOST_BETWEEN_HANDS = 50;

export class Source {
  /** `view` is `{}`, `{view: "public"}` or `{seat}`. */
  constructor(id, view) {
    this.path = `/v1/games/${id}`;
    this.view = view;
  }

  get(route, query) {
    return get(this.path + route, { ...this.view, ...query });
  }

  download(name, route, headers) {
    return download(name, this.path + route, { query: this.view, headers });
  }

  follow(after, listeners) {
    return follow(`${this.path}/stream`, this.view, after, listeners);
  }

  async event(version) {
    return (await this.get("/events", { after: version - 1, limit: 1 })).items[0];
  }

  /** A hand's replay, run on to the next deal. Hand 0 is the table before the first. */
  async hand(hand) {
    const replay = hand ? await this.get(`/hands/${hand}`) : { hand, frames: [], findings: [], afterwards: [], last_version: 0 };
    if (replay.last_version === null) return replay;
    return { ...replay, frames: [...replay.frames, ...(await this.#betweenHands(replay.last_version))] };
  }

  async #betweenHands(after) {
    const { items } = await this.get("/events", { after, limit: MOST_BETWEEN_HANDS });
    const events = items.filter((event) => !event.retracted && event.type !== "retract");
    const nextHand = events.findIndex((event) => event.type === "deal" || event.type === "report");
    return Promise.all(events.slice(0, nextHand < 0 ? undefined : nextHand).map(async (event) => ({
      place: { version: event.version },
      event,
      state: await this.get("", { at: event.version }),
    })));
  }
}
