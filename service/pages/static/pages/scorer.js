// The scorer: entering an evening's hands as they are played, with or without a signal.

import { whoPaysWhom } from "../club/settling-up.js";
import { askToDispute } from "../desk/disputing.js";
import { askForRuling } from "../desk/ruling.js";
import { action, ask, button, faultLine, goTo, guarded, sayFault } from "../lib/acting.js";
import { Problem, save } from "../lib/api.js";
import { byId, fill, h, refill } from "../lib/dom.js";
import { segments } from "../lib/fields.js";
import { isAtLeast } from "../lib/identity.js";
import { place } from "../lib/place.js";
import { failure, notice, show, showClubPage } from "../lib/states.js";
import { follow } from "../lib/stream.js";
import { entitle, gameTitle, named } from "../lib/words.js";
import { describe, drawChips, drawEntries } from "../score/board.js";
import { nextStep } from "../score/by-card.js";
import { Evening } from "../score/evening.js";
import { keepPagesForOffline } from "../score/offline.js";
import { outlookOf } from "../score/outlook.js";
import { openSeating } from "../score/seating.js";
import { draftFrom, tricksFields } from "../score/tricks.js";
import { winnersSentence } from "../table/captions.js";
import { findingSentence } from "../table/findings.js";

const id = location.pathname.split("/")[2];
const title = h("h1");
const signal = h("span.badge", { role: "status" });
const chips = h("section.chips-board", { "aria-label": "Chips" });
const findings = h("div", { role: "alert" });
const fault = faultLine();
const controls = h("div.controls");
const pad = h("section.panel.pad", { role: "group", "aria-label": "Scoring" }, controls);
const entries = h("div", { "aria-live": "polite", "aria-relevant": "additions" });
const toReplay = h("a", "Replay");
const tools = h("div.actions.tools");

let me, evening, way, stopFollowing;
/** The tricks that have been tapped so far, and the `hand` that they are for. */
let draft = place.draft ?? draftFrom();
/** The versions of the revokes that the table has chosen to play on from. */
const letPass = new Set();
const drawnFrom = new Map();

/** A region is left alone unless what it shows has changed, so nothing moves under a finger. True if it has. */
function update(region, facts, content) {
  if (drawnFrom.get(region) === JSON.stringify(facts)) return false;
  drawnFrom.set(region, JSON.stringify(facts));
  refill(region, content());
  return true;
}

function draw() {
  const { kept, trouble } = evening;
  if (trouble && !trouble.isPassing) return giveUp(trouble);
  const outlook = outlookOf(kept);
  const [{ state, queue, game }, { seats, waiting }] = [kept, outlook];
  const held = queue[0]?.refusal && queue[0];
  const isAnswered = queue.length === 0;
  if (draft.hand !== outlook.hand) {
    if (draft.tricks.length > 0) fill(fault, `The game has moved on from hand ${draft.hand}, so the tricks tapped for it are cleared.`);
    draft = { ...draftFrom(), hand: outlook.hand };
  }
  place.draft = draft;
  entitle(gameTitle(state));
  fill(title, state.voided && [h("span.badge.bad", "Void"), " "], h("bdi", gameTitle(state)));
  const [tone, word] = trouble ? ["gold", "No signal"] : held ? ["bad", "Not saved"] : isAnswered ? ["live", "Saved"] : ["", "Saving…"];
  signal.className = `badge ${tone}`;
  update(signal, word, () => word);
  fill(chips, drawChips(kept, outlook, Boolean(trouble || held)));
  update(entries, [state.version, waiting.map(({ key, refusal }) => [key, refusal])], () => drawEntries(kept, outlook));
  const news = kept.findings.filter((found) => !found.ruling && !letPass.has(found.event.version) && !trouble);
  if (update(findings, news, () => news.map(drawFinding)) && news.length > 0) scrollTo(0, 0);
  update(tools, [game, outlook.isClosed], () => !outlook.isClosed && drawTools(game));
  Object.assign(toReplay, { href: `/games/${game}`, hidden: !game });

  if (held) update(controls, [held.key, held.refusal], () => mending(held, kept));
  else if (outlook.isClosed) update(controls, [isAnswered, state.version], () => (isAnswered ? result(state) : ended()));
  else if (way === "cards" && isAnswered && !trouble) update(controls, [way, state.version], () => byCard(state, outlook));
  else if (way === "tricks" || trouble || queue.some(({ move }) => move.type === "report")) {
    const terms = isAnswered ? (state.next_deal ?? (state.hand.forced ? { forced: true, has_miss: false } : null)) : null;
    const facts = [way, outlook.hand, outlook.isInHand, seats.map(({ player, present: isHere }) => [player.name, isHere]), terms];
    update(controls, facts, () => asTricks(kept, outlook, terms));
  }
  if (game) watch(game, state.version);
}

function watch(game, version) {
  if (stopFollowing) return;
  history.replaceState(null, "", `/score/${game}`);
  stopFollowing = follow(`/v1/games/${game}/stream`, {}, version, {
    onEvent: (event) => evening.hear(event.version),
    // Reading the game finds out what is wrong, if anything is.
    onStatus: () => evening.hear(),
  });
}

function giveUp(problem) {
  stopFollowing?.();
  evening.removeEventListener("change", draw);
  const isWaiting = evening.kept.queue.length > 0;
  show(byId("content"), [failure(problem, () => location.reload()), isWaiting && h("p.warning", "The moves that wait to be sent are safe on this device.")]);
}

/** Something that the pad does. It holds the pad only for a moment, since an answer may be long in coming. */
const tap = (work) => guarded(pad, fault, () => void work());

function heading({ hand }) {
  const pick = (chosen) => {
    way = chosen;
    draw();
  };
  return h("header", h("h2", `Hand ${hand}`), segments("Enter the hand", "way", [["tricks", "Tricks"], ["cards", "Card by card"]], way, pick));
}

const foot = (...buttons) => h("div.foot", fault, h("div.actions", buttons));

function undo() {
  const { last } = outlookOf(evening.kept);
  draft = { ...draftFrom(), hand: draft.hand };
  evening.undo();
  // The hand comes back into the form, to be mended or entered again.
  if (last?.type === "report") draft = { ...draftFrom(last), hand: draft.hand };
  drawnFrom.delete(controls);
  draw();
}

const undoButton = () => button("Undo", () => tap(undo));

function asTricks(kept, outlook, terms) {
  const fields = tricksFields(outlook.seats, kept.state.rules, terms, draft);

  function enter() {
    const report = fields.report();
    draft = draftFrom();
    evening.enter(report, { insteadOf: outlook.isInHand ? outlook.hand : null });
    scrollTo(0, 0);
  }

  function score() {
    if (draft.tricks.every((tricks) => tricks === null)) return fill(fault, "Tap the tricks that each player took.");
    // With a signal, the server says at once what is wrong. With none, it is better asked now than remembered later.
    if (!evening.trouble || fields.addsUp()) return enter();
    ask("These tricks do not add up", "Keep it all the same", enter, h("p", "There is no signal to check the hand now, and it may be refused later."));
  }

  return [
    heading(outlook),
    h("p.terms", wordOnTheHand(kept, outlook, terms)),
    fields.element,
    foot(undoButton(), button("Score the hand", () => tap(score), { class: "primary" })),
  ];
}

function wordOnTheHand({ state: { seats, turn }, events }, { hand, isInHand }, terms) {
  if (isInHand && events.some((event) => event.hand === hand && ["dispute", "ruling"].includes(event.type))) {
    return "This hand has a dispute or a ruling, so tricks cannot take the place of its cards. Finish it card by card, or have it ruled a misdeal.";
  }
  if (isInHand) return "These tricks take the place of the cards entered for this hand.";
  if (!terms || turn.seat === null) return way === "cards" && "Card by card needs a signal. Enter the tricks for now.";
  return [named(seats[turn.seat].player), terms.stake ? ` deals, and stakes ${terms.stake}.` : " deals.", terms.forced && " All must play."];
}

function byCard(state, outlook) {
  const make = (...moves) => guarded(pad, fault, () => Promise.all(moves.map((move) => evening.enter(move))));
  return [heading(outlook), nextStep(state, make), foot(undoButton())];
}

/** A move that the server has refused holds up those after it, until the scorer says what to do. */
function mending(item, { state, events, queue }) {
  const outlook = outlookOf({ state, events, queue: [item] });
  const [{ move }, [described]] = [item, outlook.waiting];
  const fields = move.type === "report" && tricksFields(outlook.seats, state.rules, null, draftFrom(move));
  const again = () => {
    drawnFrom.delete(controls);
    evening.mend(item, fields ? fields.report() : move);
  };
  const keepCopy = () => {
    const record = { ...move.table, events: outlookOf(evening.kept).waiting.slice(1).map((each) => each.move) };
    save("evening.json", new Blob([JSON.stringify(record, null, 1)]));
  };
  const giveItUp = () => ask("Drop the whole evening?", "Drop it", () => {
    evening.discard();
    return goTo("/score");
  }, h("p", "Save a copy first. It can be mended, and then imported."));
  return [
    h("h2", fields ? `Hand ${described.hand} is not stored` : "This is not stored"),
    fields ? fields.element : h("p", describe(described)),
    h("div.foot",
      h("p.fault", { role: "alert" }, item.refusal, queue.length > 1 && " What was entered after it is safe, and waits for this."),
      h("div.actions",
        move.type === "open" ? [button("Save a copy", keepCopy), button("Drop it", giveItUp)] : button("Drop it", () => tap(() => evening.mend(item, null))),
        button("Send it again", () => tap(again), { class: "primary" }))),
  ];
}

const ended = () => [h("h2", "The evening is over"), h("p", "The winners, and who pays whom, will be here as soon as it is saved."), foot(undoButton())];

function result(state) {
  return [
    h("h2.winners", winnersSentence(state)), whoPaysWhom({ game: state.id }, true),
    foot(button("Reopen", () => tap(undo)), h("a.button.primary", { href: "/score" }, "Score another")),
  ];
}

function drawFinding(found) {
  const [status, changed] = [faultLine(), () => evening.hear()];
  const { state } = evening.kept;
  const playOn = () => {
    letPass.add(found.event.version);
    draw();
  };
  return h("div.verdict.bad", h("h2", "A revoke"), h("div",
    h("p", findingSentence(found)), h("p.remedy", h("b", "If ruled on: "), found.remedy),
    h("div.actions",
      isAtLeast(me, "referee")
        ? action("Rule on it", status, () => askForRuling(state.id, { hand: found.hand }, changed))
        : button("Raise a dispute", () => askToDispute(state, found.hand, playOn, found.detail)),
      button("Play on", () => tap(playOn))),
    status));
}

function drawTools(game) {
  const end = () => ask("End the evening?", "End it", () => void evening.enter({ type: "close" }),
    h("p", "What is left in the pool is shared out, and a hand in progress is thrown in."));
  const seating = () => openSeating(outlookOf(evening.kept).seats, (move, about) => evening.enter(move, about));
  const rule = () => askForRuling(evening.kept.game, { hand: evening.kept.state.hands_dealt }, () => evening.hear());
  return [action("Join or leave", fault, seating), button("End the evening", end), isAtLeast(me, "referee") && game && action("Make a ruling", fault, rule)];
}

keepPagesForOffline();
showClubPage("The scorer", "writer", async (identity) => {
  me = identity;
  evening = Evening.find(me.club, id) ?? (await Evening.takeUp(me.club, id));
  const { state } = evening.kept;
  if (state.mode === "hosted") {
    return notice("This game scores itself", h("p", "Its cards are dealt by the service."), h("a.button", { href: `/play/${id}` }, "Go to the table"));
  }
  way = state.hand && evening.kept.queue.length === 0 ? "cards" : "tricks";
  evening.addEventListener("change", draw);
  evening.addEventListener("refusal", ({ detail }) => sayFault(fault, new Problem({ detail })));
  draw();
  evening.catchUp();
  return h("div.scorer",
    h("header.page-heading", title, signal), chips,
    h("div.entering", findings, pad, tools),
    h("section.panel.entered", h("header", h("h2", "Entered"), toReplay), entries));
});
