// A stored game: any hand, in any view that the credential allows, and live while it is open.

import { disputedHands, drawDisputes, drawHeading } from "../game/heading.js";
import { Ledger } from "../game/ledger.js";
import { openSharing } from "../game/sharing.js";
import { Source } from "../game/source.js";
import { allows, viewIn, viewSelect } from "../game/views.js";
import { address, get } from "../lib/api.js";
import { key, shareToken } from "../lib/credentials.js";
import { byId, fill, h } from "../lib/dom.js";
import { failure, present, show } from "../lib/states.js";
import { entitle, gameTitle } from "../lib/words.js";
import { HandPicker } from "../table/hand-picker.js";
import { Replay } from "../table/replay.js";

const WITHIN_A_HAND = ["declare", "exchange", "play", "turn", "show"];
const LIVE_BEAT = 500;
const PAUSE_BEFORE_A_DEAL = 1500;

const id = location.pathname.split("/")[2];
const heading = h("div");
const liveness = h("span.badge", { role: "status" });
const disputes = h("span.disputes");
const viewChoice = h("label.inline");
const share = h("button.primary", { onclick: () => openSharing(source, views, state, moment()) }, "Share");
const toLive = h("button.to-live", { hidden: true, onclick: () => attempt(() => showHand(Infinity, Infinity)) }, "Back to the live table");
const status = h("div", { role: "status" });
const picker = new HandPicker((hand) => attempt(() => showHand(hand)));
const replay = new Replay(picker, rememberMoment);
const ledger = new Ledger((hand) => attempt(async () => {
  await showHand(hand);
  heading.scrollIntoView();
}));

replay.element.append(ledger.element);
replay.element.querySelector(".stage").append(toLive);

let source, views, state, hand, latestAsked, addressTimer;
let stopFollowing = () => {};
let arrivals = [];
let catchingUp = false;
let playingLive = false;

async function open() {
  views = await get(`/v1/games/${id}/views`);
  const asked = new URLSearchParams(location.search);
  const view = viewIn(asked);
  // A link may have been made by somebody who can see more.
  source = new Source(id, allows(views, view) ? view : {});
  state = await source.get("");
  const disputed = await showGame();
  const [wanted, version] = ["hand", "version"].map((name) => Math.max(parseInt(asked.get(name)), 0));
  if (wanted) await showHand(wanted, version);
  else if (state.status === "closed" && state.hands_dealt > 0) await showHand(disputed[0] ?? 1);
  // Play that has stopped on a disputed hand opens at its finding.
  else await showHand(Infinity, state.hand || !disputed.includes(state.hands_dealt) ? Infinity : null);
  followLive();
  return [
    h("header.page-heading", heading, h("div.toolbar", picker.element, viewChoice, share)),
    status,
    replay.element,
  ];
}

const moment = () => ({ hand: hand || null, version: replay.moment.event.version });

/** Everything but the hand on the table. Gives the hands in dispute. */
async function showGame() {
  entitle(gameTitle(state));
  fill(heading, drawHeading(state, liveness, disputes));
  const onchange = ({ target }) => attempt(() => changeView(viewIn(target.value)));
  if (!viewChoice.contains(document.activeElement)) fill(viewChoice, "View", viewSelect({ onchange }, views, state, source.view));
  ledger.update(source, state, key() && !shareToken() && views.seat === null);
  const disputed = await disputedHands(source, state);
  fill(disputes, drawDisputes(state, disputed.map((each) => ledger.handLink(source, each, `hand\u00a0${each}`))));
  return disputed;
}

/** `version` may be a function, to be asked once the hand has come. False if overtaken meanwhile. */
async function showHand(wanted, version) {
  const mine = (latestAsked = Symbol());
  hand = Math.min(wanted, state.hands_dealt);
  const reel = await source.hand(hand);
  if (mine !== latestAsked) return false;
  picker.show(hand, state.hands_dealt);
  ledger.point(hand);
  replay.load(reel, { version: version instanceof Function ? version() : version, nearest: source.view.seat ?? views.seat ?? 0 });
  return true;
}

const whereItIs = () => replay.moment.event.version;

async function changeView(view) {
  source = new Source(id, view);
  await Promise.all([showHand(hand, whereItIs), showGame()]);
  followLive();
}

/** The address bar is a link to this moment, unless the game is being watched live. */
function rememberMoment() {
  clearTimeout(addressTimer);
  // Safari refuses a page that rewrites its address as fast as a slider moves.
  addressTimer = setTimeout(() => {
    const live = state.status === "open" && (isUpToDate() || playingLive);
    toLive.hidden = live || state.status !== "open";
    history.replaceState(null, "", address(location.pathname, { ...(live ? {} : moment()), ...source.view }));
  }, 200);
}

const isUpToDate = () => hand === state.hands_dealt && replay.atEnd;

function followLive() {
  stopFollowing();
  if (state.status !== "open") return;
  stopFollowing = source.follow(state.version, {
    onEvent(event) {
      arrivals.push(event);
      if (!catchingUp) attempt(catchUp);
    },
    onStatus(now) {
      if (now instanceof Error) return fail(now);
      liveness.classList.toggle("live", now === "live");
      fill(liveness, now === "live" ? "Live" : "Reconnecting…");
    },
  });
}

/** The stream says that something happened, and the API what the table now looks like. */
async function catchUp() {
  catchingUp = true;
  try {
    while (arrivals.length) {
      const events = arrivals.splice(0);
      const [now, before] = [await source.get(""), state];
      const watching = isUpToDate();
      state = now;
      if (events.some((event) => event.type === "join")) views = await get(`${source.path}/views`);
      if (events.some((event) => !WITHIN_A_HAND.includes(event.type))) await showGame();
      picker.show(hand, state.hands_dealt);
      const touched = hand >= Math.min(before.hands_dealt, state.hands_dealt) || events.some((event) => event.hand === hand);
      playingLive = watching;
      if (touched && (await showHand(hand, whereItIs)) && watching) await playToTheLatest();
    }
    if (state.status !== "open") stopFollowing();
  } finally {
    catchingUp = playingLive = false;
    rememberMoment();
  }
}

/** Gives way as soon as the viewer takes the controls. */
async function playToTheLatest() {
  const [asked, justEnded] = [latestAsked, !replay.atEnd];
  if (!(await replay.play(LIVE_BEAT)) || hand === state.hands_dealt) return;
  if (justEnded) await new Promise((resolve) => setTimeout(resolve, PAUSE_BEFORE_A_DEAL));
  if (asked === latestAsked && replay.atEnd && (await showHand(Infinity, 1))) await replay.play(LIVE_BEAT);
}

async function attempt(work) {
  fill(status);
  await work().catch(fail);
}

/** What a lost credential showed goes with it. After any other fault the table stays. */
function fail(problem) {
  const lost = problem.status === 401;
  if (lost) stopFollowing();
  show(lost ? byId("content") : status, failure(problem, () => location.reload()));
}

present(byId("content"), "the game", open);
