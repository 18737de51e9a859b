// A hosted game, played from one seat.

import { askToDispute } from "../desk/disputing.js";
import { Live } from "../game/live.js";
import { Source } from "../game/source.js";
import { rulesInWords, standings } from "../game/standings.js";
import { action, button, faultLine, guarded } from "../lib/acting.js";
import { get, post } from "../lib/api.js";
import { key } from "../lib/credentials.js";
import { byId, fill, h, narrow, refill } from "../lib/dom.js";
import { isAtLeast, whoAmI } from "../lib/identity.js";
import { failure, notice, present, show } from "../lib/states.js";
import { entitle, gameTitle, named, number } from "../lib/words.js";
import { Clock } from "../play/clock.js";
import { invitations, seatEverybody, showSeats } from "../play/hosting.js";
import { Pacer, paceChoice } from "../play/pacing.js";
import { rematchOffer } from "../play/rematch.js";
import { cardsInHand, turnControls } from "../play/turn.js";
import { caption, winnersSentence } from "../table/captions.js";
import { animate } from "../table/motion.js";
import { drawTable } from "../table/table.js";

const id = location.pathname.split("/")[2];
const progress = h("span");
const felt = h("div.table");
const told = h("p.caption", { "aria-live": "polite", "aria-atomic": "true" });
const prompt = h("p.prompt", { role: "status" });
const clock = new Clock();
const controls = h("div.controls");
const fault = faultLine();
const pad = h("section.pad.my-hand", { role: "group", "aria-label": "Your hand" }, told, h("header", prompt, clock.element), controls, fault);
const seats = h("section.panel", { hidden: true, role: "group", "aria-label": "Seats" });
const scores = h("div");
const more = h("div.actions");
const live = new Live(catchUp, (problem) => show(byId("content"), failure(problem, () => location.reload())));
const changed = () => void live.refresh();

let me, source, seat, isHost, pacer, state, shown, offered;

async function open() {
  // With a seat's link, a stale key must not keep anybody from the table.
  [{ seat }, me] = await Promise.all([get(`/v1/games/${id}/views`), whoAmI().catch(() => null)]);
  isHost = isAtLeast(me, "writer") && (await get(`/v1/games/${id}/views`, {}, { token: key() }).catch(() => ({}))).may_share;
  source = new Source(id, seat === null ? { view: "public" } : {});
  const { mode, rules, ...heading } = await source.get("");
  if (mode !== "hosted") {
    return notice("This game is played with real cards", h("a.button", { href: `/games/${id}` }, "Watch it"));
  }
  pacer = new Pacer(source, seat, showMoment);
  await catchUp();
  live.follow(source, state.version);
  narrow.addEventListener("change", () => showMoment(shown, false));
  return h("div.playing",
    h("header.page-heading", h("h1", h("bdi", gameTitle(heading))), h("p.facts", progress, live.badge)),
    h("div.stage", felt, pad),
    h("div.notes", seats, h("section.panel", h("header", h("h2", "Standings"), h("label.inline", "Pace", paceChoice)), scores, rulesInWords(rules), more)));
}

function showMoment(moment, isNext) {
  const { event, state: then } = (shown = moment);
  const expected = isGathering(then) ? { ...then, seats: then.seats.map((each) => ({ ...each, present: true })) } : then;
  fill(felt, drawTable({ ...moment, state: expected }, seat ?? 0));
  felt.querySelector(`[data-seat="${seat}"]`)?.classList.add("mine");
  fill(told, h("span", isGathering(then) ? "The table is set." : caption(moment), event.by === "clock" && event.type !== "settle" && " The clock made this move."));
  fill(progress, then.hands_dealt > 0 && `Hand ${number(then.hands_dealt)}${then.max_hands ? ` of ${number(then.max_hands)}` : ""}`);
  fill(scores, standings(expected));
  if (!isNext) return;
  animate(felt.firstChild, event);
  // A dispute or a new title is no reason to take away what the player is choosing from.
  if (offered === turnOf(then)) return;
  offered = null;
  clock.set(null);
  say(null);
  refill(controls, cardsInHand(seat, then.hand));
}

/** A table with a clock keeps its guests away until they are ready, so that the clock does not run. */
const isGathering = ({ hands_dealt, seats: all, status }) => status === "open" && hands_dealt === 0 && all.some(({ present: isHere }) => !isHere);

const turnOf = ({ turn, status }) => turn?.since ?? status;

function say(words, isMine = false) {
  pad.classList.toggle("my-turn", isMine);
  fill(prompt, isMine && "Your turn. ", words);
  if (state) entitle(`${isMine ? "Your turn · " : ""}${gameTitle(state)}`);
}

async function catchUp() {
  state = await pacer.catchUp();
  live.isClosed = state.status === "closed";
  seats.hidden = !isHost || state.status === "closed";
  if (!seats.hidden) showSeats(seats, state, seat, changed);
  refill(more, otherActions());
  if (offered !== turnOf(state)) offer();
}

/** The move is for the version that the player saw, so it can never land on a later turn. */
const make = (move) => guarded(pad, fault, async () => {
  await post(`${source.path}/events`, { ...move, expected_version: state.version }, { patience: 10 }).finally(changed);
  offered = null;
  for (const each of controls.querySelectorAll("button")) each.disabled = true;
});

function offer() {
  const { turn, hand } = state;
  offered = turnOf(state);
  clock.set(state);
  pad.classList.toggle("over", !turn);
  if (!turn) {
    const isAlone = state.seats.filter(({ player }) => !player.computer).length === 1;
    say(["The game is over. ", winnersSentence(state)]);
    refill(controls, h("div.choices", rematchOffer(id, seat, isHost || (me?.role === "player" && isAlone && seat !== null)),
      h("a.button", { href: `/games/${id}` }, "Replay and analyse")));
  } else if (isGathering(state)) {
    say(isHost ? "Invite your friends, then start. The clock waits until you do." : "Waiting for the host to start the game.");
    refill(controls, isHost && h("div.choices", action("Start the game", fault, () => seatEverybody(state).then(changed), { class: "primary" })));
  } else if (seat !== null && turn.seat === seat) {
    const { prompt: words, cards, choices } = turnControls(state, make);
    say(words, true);
    refill(controls, cards, choices && h("div.choices", choices));
  } else {
    const isAway = seat !== null && !state.seats[seat].present;
    say([isAway && "You have left the table. ", seat === null && "You are watching. ", turn.seat !== null && ["Waiting for ", named(state.seats[turn.seat].player), "."]]);
    refill(controls, cardsInHand(seat, hand));
  }
  if (isHost && turn && state.hands_dealt === 0) controls.prepend(h("div.choices", invitations(state, seat, fault)));
}

function otherActions() {
  const mayLeave = me?.role === "player" && seat !== null && state.status === "open" && !state.hand && state.seats[seat].present;
  const leave = () => post(`${source.path}/events`, { type: "leave", seat }, { token: key() }).then(changed);
  return [
    h("a.button", { href: `/games/${id}` }, "Replay"),
    seat !== null && state.hands_dealt > 0 && button("Raise a dispute", () => askToDispute(state, state.hands_dealt, changed)),
    mayLeave && action("Leave the table", fault, leave),
  ];
}

present(byId("content"), "the table", open);
