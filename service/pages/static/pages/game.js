// A stored game: any hand, in any view that the credential allows, kept up with whatever happens to it.

import { disputedHands, drawDisputes, drawHeading } from "../game/heading.js";
import { Ledger } from "../game/ledger.js";
import { Live } from "../game/live.js";
import { gameActions, handActions, linkToPlay, powersOf } from "../game/powers.js";
import { openSharing } from "../game/sharing.js";
import { Source } from "../game/source.js";
import { allows, viewIn, viewSelect } from "../game/views.js";
import { button } from "../lib/acting.js";
import { address, get } from "../lib/api.js";
import { shareToken } from "../lib/credentials.js";
import { byId, fill, h, pause, refill } from "../lib/dom.js";
import { whoAmI } from "../lib/identity.js";
import { failure, present, show } from "../lib/states.js";
import { entitle, gameTitle } from "../lib/words.js";
import { HandPicker } from "../table/hand-picker.js";
import { Replay } from "../table/replay.js";

const WITHIN_A_HAND = ["declare", "exchange", "play", "turn", "show"];
const LIVE_BEAT = 500;
const PAUSE_BEFORE_A_DEAL = 1500;

const id = location.pathname.split("/")[2];
const heading = h("div");
const disputes = h("span.disputes");
const viewChoice = h("label.inline");
const goOn = h("div.go-on");
const share = button("Share", () => openSharing(source, views, state, isLive() ? null : moment()));
const toLive = h("button.to-live", { hidden: true, onclick: () => attempt(() => showHand(Infinity, Infinity)) }, "Back to the live table");
const aboutTheHand = h("div.hand-actions");
const status = h("div", { role: "status" });
const live = new Live(catchUp, fail);
const picker = new HandPicker((hand) => attempt(() => showHand(hand)));
const replay = new Replay(picker, rememberMoment, (hand) => source.analysis(hand));
const ledger = new Ledger((hand, version) => attempt(async () => {
  replay.analysis.isWanted ||= Boolean(version);
  await showHand(hand, version);
  heading.scrollIntoView();
}));
const changed = () => void live.refresh();

replay.element.append(ledger.element);
replay.element.querySelector(".stage").append(toLive);
replay.analysis.element.after(aboutTheHand);

let me, source, views, state, hand, latestAsked, addressTimer;
let playingLive = false;

async function open() {
  [views, me] = await Promise.all([get(`/v1/games/${id}/views`), shareToken() ? null : whoAmI()]);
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
  live.follow(source, state.version);
  return [
    h("header.page-heading", heading, h("div.toolbar", picker.element, viewChoice, share, goOn)),
    status,
    replay.element,
  ];
}

const moment = () => ({ hand: hand || null, version: replay.moment.event.version });

/** Everything but the hand on the table. Gives the hands in dispute. */
async function showGame() {
  const powers = powersOf(me, views, state);
  entitle(gameTitle(state));
  live.isClosed = state.status === "closed";
  refill(heading, drawHeading(state, live.badge, disputes, powers.isMember));
  refill(goOn, linkToPlay(powers, state));
  const onchange = ({ target }) => attempt(() => changeView(viewIn(target.value)));
  if (!viewChoice.contains(document.activeElement)) {
    fill(viewChoice, "View", viewSelect({ onchange, "data-steps": true }, views, state, source.view));
  }
  const seesAll = views.reach !== "public" && Object.keys(source.view).length === 0;
  ledger.update(source, state, { isReader: powers.isReader, seesAll }, gameActions(powers, state, changed));
  const disputed = await disputedHands(source, state);
  fill(disputes, drawDisputes(state, disputed.map((each) => ledger.handLink(source, each, `hand\u00a0${each}`))));
  return disputed;
}

/** `version` may be a function, to be asked once the hand has come. False if overtaken meanwhile. */
async function showHand(wanted, version) {
  const mine = (latestAsked = Symbol());
  const onTheTable = replay.moment?.state.hands_dealt;
  hand = Math.min(wanted, state.hands_dealt);
  const reel = await source.hand(hand, { effect: true }).catch((problem) => {
    if (mine === latestAsked) picker.show((hand = onTheTable), state.hands_dealt);
    throw problem;
  });
  if (mine !== latestAsked) return false;
  picker.show(hand, state.hands_dealt);
  ledger.point(hand);
  replay.load(reel, { version: version instanceof Function ? version() : version, nearest: source.view.seat ?? views.seat ?? 0 });
  const waiting = replay.contest.find((event) => state.disputes.includes(event.version));
  refill(aboutTheHand, handActions(powersOf(me, views, state), state, hand, waiting, changed));
  return true;
}

const whereItIs = () => replay.moment.event.version;

async function changeView(view) {
  source = new Source(id, view);
  await Promise.all([showHand(hand, whereItIs), showGame()]);
  live.follow(source, state.version);
}

/** The address bar is a link to this moment, unless the game is being watched live. */
function rememberMoment() {
  clearTimeout(addressTimer);
  // Safari refuses a page that rewrites its address as fast as a slider moves.
  addressTimer = setTimeout(() => {
    toLive.hidden = isLive() || state.status !== "open";
    history.replaceState(null, "", address(location.pathname, { ...(isLive() ? {} : moment()), ...source.view }));
  }, 200);
}

const isUpToDate = () => hand === state.hands_dealt && replay.atEnd;
const isLive = () => state.status === "open" && (isUpToDate() || playingLive);

/** The stream says that something happened, and the API what the table now looks like. */
async function catchUp(events) {
  const [now, before] = [await source.get(""), state];
  if (now.version === before.version) return;
  const watching = isUpToDate();
  // The state may be ahead of the stream, and what lies between is then unknown.
  const areAllOf = (types) => events.at(-1)?.version === now.version && events.every(({ type }) => types.includes(type));
  try {
    state = now;
    if (!areAllOf(WITHIN_A_HAND)) {
      views = await get(`${source.path}/views`);
      await showGame();
    }
    picker.show(hand, state.hands_dealt);
    // A ruling, a correction or an amended seat can change any hand.
    const touched = !areAllOf([...WITHIN_A_HAND, "deal", "report", "settle"]) || hand >= Math.min(before.hands_dealt, state.hands_dealt);
    playingLive = watching;
    if (touched && (await showHand(hand, whereItIs)) && watching) await playToTheLatest();
  } catch (problem) {
    state = before;
    throw problem;
  } finally {
    playingLive = false;
    rememberMoment();
  }
}

/** Gives way as soon as the viewer takes the controls. */
async function playToTheLatest() {
  const [asked, justEnded] = [latestAsked, !replay.atEnd];
  if (!(await replay.play(LIVE_BEAT)) || hand === state.hands_dealt) return;
  if (justEnded) await pause(PAUSE_BEFORE_A_DEAL);
  if (asked === latestAsked && replay.atEnd && (await showHand(Infinity, 1))) await replay.play(LIVE_BEAT);
}

async function attempt(work) {
  fill(status);
  await work().catch(fail);
}

/** What a lost credential showed goes with it. After any other fault the table stays. */
function fail(problem) {
  show(problem.status === 401 ? byId("content") : status, failure(problem, () => location.reload()));
}

present(byId("content"), "the game", open);
