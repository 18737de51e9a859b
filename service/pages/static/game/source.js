// One stored game, as one view of it is read from the API.

import { LONG, download, get } from "../lib/api.js";
import { follow } from "../lib/stream.js";

const MOST_BETWEEN_HANDS = 50;
const LARGEST_PAGE = 1000;

const isShown = (event) => !event.retracted && (event.type !== "retract" || event.correction);

export class Source {
  /** `view` is `{}`, `{view: "public"}` or `{seat}`. */
  constructor(id, view) {
    this.path = `/v1/games/${id}`;
    this.view = view;
  }

  /** A live page must not wait long on a request that has hung. */
  get(route, query, patience = 10) {
    return get(this.path + route, { ...this.view, ...query }, { patience });
  }

  download(name, route, headers) {
    return download(name, this.path + route, { query: this.view, headers });
  }

  analysis(hand) {
    return this.get(`/hands/${hand}/analysis`, {}, LONG);
  }

  follow(after, listeners) {
    return follow(`${this.path}/stream`, this.view, after, listeners);
  }

  async event(version) {
    return (await this.get("/events", { after: version - 1, limit: 1 })).items[0];
  }

  /** A hand's replay, run on to the next deal. Hand 0 is the table before the first. */
  async hand(hand, query) {
    const replay = hand ? await this.get(`/hands/${hand}`, query) : { hand, frames: [], findings: [], afterwards: [], last_version: 0 };
    if (replay.last_version === null) return replay;
    const events = await this.#betweenHands(replay.last_version);
    const frames = await Promise.all(events.slice(0, MOST_BETWEEN_HANDS).map(async (event) => ({
      place: { version: event.version },
      event,
      state: await this.get("", { at: event.version }),
    })));
    return { ...replay, frames: [...replay.frames, ...frames], isCutShort: events.length > frames.length };
  }

  /** The events before the next hand, or more than can be shown. A correction may have left many pages to pass over. */
  async #betweenHands(after) {
    const events = [];
    for (let limit = MOST_BETWEEN_HANDS + 1; events.length <= MOST_BETWEEN_HANDS; limit = LARGEST_PAGE) {
      const { items } = await this.get("/events", { after, limit });
      for (const event of items.filter(isShown)) {
        if (event.type === "deal" || event.type === "report") return events;
        events.push(event);
      }
      if (items.length < limit) break;
      after = items.at(-1).version;
    }
    return events;
  }
}
