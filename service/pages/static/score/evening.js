// A game that is being scored: how it stood when the server last answered, and the moves that wait to be sent.
//
// Every move is kept on the device first, and leaves the queue only once the server has stored it. Each has its own
// Idempotency-Key, so one whose answer was lost can be sent again, by any tab.

import { Problem, get, post, randomId } from "../lib/api.js";
import { UNSENT, forget, recall, remember } from "../lib/credentials.js";
import { versionBefore } from "./going-back.js";

const RECENT_EVENTS = 60;
const EVENINGS_REMEMBERED = 10;
const PATIENCE = { patience: 8 };
const MILLISECONDS_TO_RETRY = 3000;
const OVERTAKEN = "Somebody else has scored in this game meanwhile. Look at what is stored below, in case this is already there.";

const NOT_UNDONE = "The undo before this could not be made, so this would be stored as well as what it was to replace.";
const finished = (hand) => `Hand ${hand} was finished card by card. If these are its tricks, drop them. If they are the next hand's, send them again.`;

const unsent = (id) => JSON.parse(localStorage.getItem(UNSENT + id));

/** The club's evenings that have moves waiting on this device. */
export const unsentEvenings = (club) => Object.keys(localStorage)
  .filter((name) => name.startsWith(UNSENT)).map((name) => unsent(name.slice(UNSENT.length))).filter((kept) => kept?.club === club);

export class Evening extends EventTarget {
  /** The Problem that stopped the last attempt to catch up, if one did. */
  trouble = null;
  #id;
  #heard = 0;
  #isUnsure = true;
  #catchingUp = null;
  #timer;

  /** A new game, which needs no signal. `state` is how to draw it until the server has opened it. */
  static begin(club, table, state) {
    const evening = new Evening(`new-${randomId()}`);
    const move = { type: "open", table: { ...table, external_id: `scorer/${randomId()}` } };
    evening.#keep({ id: evening.#id, club, game: null, state, events: [], findings: [], queue: [{ key: randomId(), move }] });
    return evening;
  }

  /** By the id of its game, or the one that it had here before that. Null if this device does not know it. */
  static find(club, id) {
    const waiting = unsentEvenings(club).find((kept) => [kept.id, kept.game].includes(id));
    const kept = waiting ?? recall(`evening:${recall(`evening-of:${id}`) ?? id}`);
    return kept && new Evening(kept.id);
  }

  static async takeUp(club, game) {
    remember(`evening:${game}`, { id: game, club, game, queue: [], ...(await readGame(game, null, true)) });
    return new Evening(game);
  }

  constructor(id) {
    super();
    this.#id = id;
    // A browser's storage is small, and must always have room for a hand. Moves that wait are kept apart from these.
    const latest = [...new Set([id, ...(recall("evenings") ?? [])])];
    for (const old of latest.splice(EVENINGS_REMEMBERED)) forget(`evening:${old}`);
    remember("evenings", latest);
    addEventListener("online", () => this.catchUp());
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== UNSENT + id) return;
      // Another tab has moved. This one's own copy must be as new as that, for when the queue is gone.
      const theirs = JSON.parse(newValue);
      if (theirs?.state.version > (recall(`evening:${id}`)?.state.version ?? -1)) remember(`evening:${id}`, { ...theirs, queue: [] });
      this.catchUp();
    });
  }

  /** It is read afresh each time, since another tab may have the same evening open. */
  get kept() {
    return unsent(this.#id) ?? recall(`evening:${this.#id}`);
  }

  /** `about` is anything that the page wants kept beside the move. */
  enter(move, about) {
    return this.#requeue((queue) => [...queue, { key: randomId(), move, ...about }]);
  }

  /** A move that has never left the device is just dropped. Any other must be retracted. */
  undo() {
    const last = this.kept.queue.at(-1);
    if (last && !last.sent && !["retract", "open"].includes(last.move.type)) return this.#requeue((queue) => queue.slice(0, -1));
    return this.enter({ type: "retract" });
  }

  /** Deals with the refused move at the head of the queue: sends `move` in its place, or with none drops it. */
  mend(item, move) {
    const [first, next, ...rest] = this.kept.queue;
    if (first?.key !== item.key || !first.refusal) return;
    const later = next ? [!move && first.move.type === "retract" ? { ...next, refusal: NOT_UNDONE } : next, ...rest] : [];
    this.#requeue(() => (move ? [{ ...first, move, refusal: null, insteadOf: null }, ...later] : later));
  }

  discard() {
    localStorage.removeItem(UNSENT + this.#id);
  }

  /** Tells it that the game has reached a version or, with none, that it may have moved on. */
  hear(version) {
    if (version) this.#heard = Math.max(this.#heard, version);
    else this.#isUnsure = true;
    return this.catchUp();
  }

  /** Sends all that waits, and reads the game if it has moved on. With no signal, it tries again by itself. */
  catchUp() {
    clearTimeout(this.#timer);
    return (this.#catchingUp ??= this.#exchange().then(() => null, (problem) => problem).then((problem) => {
      [this.trouble, this.#catchingUp] = [problem, null];
      if (problem?.isPassing) this.#timer = setTimeout(() => this.catchUp(), MILLISECONDS_TO_RETRY);
      this.dispatchEvent(new Event("change"));
    }));
  }

  async #exchange() {
    for (;;) {
      const { queue: [first], state } = this.kept;
      if (first?.refusal || (!first && !this.#isUnsure && this.#heard <= state.version)) return;
      await (first ? this.#send(first) : this.#refresh());
    }
  }

  async #refresh() {
    [this.#heard, this.#isUnsure] = [0, false];
    const now = await readGame(this.kept.game, null, true).catch((problem) => {
      this.#isUnsure = true;
      throw problem;
    });
    // A move that was entered meanwhile must be judged against what the scorer then saw.
    if (this.kept.queue.length > 0) this.#isUnsure = true;
    else remember(`evening:${this.#id}`, { ...this.kept, ...now });
  }

  async #send(item) {
    const { game, findings } = this.kept;
    let answer;
    try {
      const sent = item.sent ?? (await this.#bodyOf(item));
      if (!this.#amend(item, { sent })) return;
      answer = await post(game ? `/v1/games/${game}/events` : "/v1/games", sent, { ...PATIENCE, headers: { "Idempotency-Key": item.key } });
    } catch (problem) {
      if (!(problem instanceof Problem) || problem.isPassing || problem.status === 401) throw problem;
      if (problem.code === "version_conflict") return this.#overtaken(item);
      if (game || problem.code !== "external_id_taken") return this.#refused(item, problem.detail);
      // The opening was stored, but under another key, so its Idempotency-Key is not known.
      answer = { id: (await get("/v1/games", { external_id: item.move.table.external_id }, PATIENCE)).items[0].id, version: 1 };
    }
    const now = await readGame(game ?? answer.id, answer.version, findings.length > 0 || answer.findings?.length > 0);
    const { queue, ...kept } = this.kept;
    if (this.#isFirst(item)) this.#keep({ ...kept, ...now, game: now.state.id, queue: queue.slice(1) });
  }

  async #bodyOf({ move, insteadOf }) {
    const { state } = this.kept;
    if (move.type === "open") return move.table;
    if (move.type === "report" && !state.hand && insteadOf === state.hands_dealt) throw new Problem({ status: 409, detail: finished(insteadOf) });
    const back = async (what) => ({ type: "retract", to: await versionBefore(state, what, PATIENCE) });
    const events = move.type === "retract" ? [await back("move")] : move.type === "report" && state.hand ? [await back("deal"), move] : [move];
    return { events, expected_version: state.version };
  }

  /** A dispute or a new title is no reason to stop. A hand from another scorer is: it may be this very hand. */
  async #overtaken(item) {
    const now = await readGame(this.kept.game, null, true);
    if (!this.#isFirst(item)) return;
    const playHasMoved = now.state.turn?.since !== this.kept.state.turn?.since;
    this.#keep({ ...this.kept, ...now });
    this.#amend(item, { sent: null });
    if (!playHasMoved) return;
    for (const later of this.kept.queue.slice(1)) this.#amend(later, { refusal: OVERTAKEN });
    this.#refused(item, item.move.type === "retract" ? "Somebody else has scored in this game meanwhile, so your undo was not made." : OVERTAKEN);
  }

  /** A hand is kept to be mended, and so is anything that later moves rest on. */
  #refused(item, refusal) {
    if (!this.#isFirst(item)) return;
    const { queue, ...kept } = this.kept;
    const { type } = item.move;
    const isUndone = !["open", "retract"].includes(type) && queue[1]?.move.type === "retract" && refusal !== OVERTAKEN;
    if (isUndone) this.#keep({ ...kept, queue: queue.slice(2) });
    else if (queue.length > 1 || type === "report" || type === "open") this.#amend(item, { sent: null, refusal });
    else {
      this.#keep({ ...kept, queue: [] });
      this.dispatchEvent(new CustomEvent("refusal", { detail: refusal }));
    }
  }

  /** An answer may come after another tab has dealt with its move. */
  #isFirst(item) {
    return this.kept.queue[0]?.key === item.key;
  }

  /** False if the item has left the queue, by an undo or through another tab. */
  #amend(item, changes) {
    const { queue, ...kept } = this.kept;
    const at = queue.findIndex(({ key }) => key === item.key);
    if (at >= 0) this.#keep({ ...kept, queue: queue.with(at, { ...queue[at], ...changes }) });
    return at >= 0;
  }

  #requeue(change) {
    this.#keep({ ...this.kept, queue: change(this.kept.queue) });
    return this.catchUp();
  }

  #keep(kept) {
    remember(`evening:${this.#id}`, { ...kept, queue: [] });
    if (kept.game) remember(`evening-of:${kept.game}`, this.#id);
    localStorage.setItem(UNSENT + this.#id, JSON.stringify(kept)); // Even with no queue, this tells the other tabs.
    if (kept.queue.length === 0) this.discard();
    this.dispatchEvent(new Event("change"));
  }
}

/** The game at a version or else now, with its latest events and, if there may be any, its last hand's findings. */
async function readGame(game, at, mayHaveFindings) {
  const read = (route, query) => get(`/v1/games/${game}${route}`, query, PATIENCE);
  const state = await read("", { at });
  const [{ items }, audit] = await Promise.all([
    read("/events", { after: Math.max(state.version - RECENT_EVENTS, 0), limit: Math.min(state.version, RECENT_EVENTS) }),
    mayHaveFindings && state.hands_dealt > 0 && read("/audit", { hand: state.hands_dealt }),
  ]);
  return { state, events: items, findings: audit ? audit.findings : [] };
}
