// Paste a hand, and see it judged, replayed and analysed.

import { highlight, onEdit, setText, text } from "../home/editor.js";
import { drawFaults, drawVerdict } from "../home/verdict.js";
import { button } from "../lib/acting.js";
import { call } from "../lib/api.js";
import { byId, fill, h, narrow, openDialog, select } from "../lib/dom.js";
import { copyable } from "../lib/links.js";
import { failure, loading, notice, present } from "../lib/states.js";
import { day } from "../lib/words.js";
import { lacksRules, sheetOptions } from "../rules/sheet-options.js";
import { drawAdvice } from "../table/analysis.js";
import { UNKNOWN } from "../table/cards.js";
import { HandPicker } from "../table/hand-picker.js";
import { Replay } from "../table/replay.js";

const DRAFT = "typed";

const verdict = byId("verdict");
const picker = new HandPicker((hand) => judge(hand));
const replay = new Replay(picker, ({ place }) => highlight("current", [place.line]), (hand) => ask("/v1/analysis", { hand }));
const shown = byId("result").appendChild(h("div"));
let record, latest;
/** The questions that a score sheet needs answered, while the text is one, and which of its games is on show. */
let sheet = null;
let game = 0;

// A stale key must not stand in the way of a page that needs none.
const ask = (path, query) => call(path, { method: "POST", body: record, query, token: null });

async function validate(hand) {
  const answer = await ask("/v1/validations", { replay: hand, effect: true, ...sheet?.query() });
  return answer.games ? { ...answer.games[Math.min(game, answer.games.length - 1)], games: answer.games } : answer;
}

/** With no hand named, it shows the first that has something wrong with it. */
async function judge(hand) {
  const mine = (latest = Symbol());
  try {
    let answer = await validate(hand ?? 1);
    const telling = answer.error ? answer.hands.length : answer.findings[0]?.hand;
    if (!hand && telling > 1) answer = await validate(telling);
    if (mine === latest) showAnswer(answer);
  } catch (problem) {
    if (mine === latest) await showProblem(problem).catch(showProblem);
  }
}

function showAnswer(answer) {
  sheet?.point(null);
  fill(verdict, answer.games?.length > 1 && gameChoice(answer.games), drawVerdict(answer, judge));
  highlight("fault", [answer.error, ...answer.findings].map((fault) => fault?.event.line));
  fill(shown, answer.replay && [!answer.error && advice(answer.replay.frames.at(-1).state), picker.element, replay.element]);
  if (!answer.replay) return;
  picker.show(answer.replay.hand, answer.hands.length);
  replay.load(answer.replay, { version: answer.error && answer.replay.hand === answer.hands.length && Infinity });
}

function gameChoice(games) {
  const onchange = ({ target }) => {
    game = Number(target.value);
    judge();
  };
  const label = ({ game: { played_on } }, at) => [at, `${at + 1} of ${games.length}${played_on ? `: ${day(played_on)}` : ""}`];
  return h("label.inline.game-choice", "Game", select({ onchange }, games.map(label), game));
}

/** A record that stops at a choice can be asked about, if the cards of the one who must choose are known. */
function advice(state) {
  const { hand, turn } = state;
  if (!hand || !turn || turn.action === "turn" || hand.cards[turn.seat].includes(UNKNOWN)) return null;
  const advise = () => present(region, "the advice", async () => drawAdvice(await ask("/v1/advice"), state));
  const region = h("div.advice", button("What is each option worth now?", advise));
  return region;
}

async function showProblem(problem) {
  if (lacksRules(problem) || (sheet && problem.errors?.[0]?.pointer === "/rules" && problem.detail.includes("Is for a score sheet"))) {
    sheet = sheet ? null : await sheetOptions();
    fill(byId("sheet"), sheet?.element);
    return judge();
  }
  fill(shown);
  fill(verdict, problem.isInTheInput ? [drawFaults(problem), sheet?.point(problem)] : failure(problem, start));
  highlight("fault", (problem.errors ?? [problem]).map((fault) => fault.line));
}

function clear(...instead) {
  latest = null;
  replay.pause();
  highlight("current", []);
  fill(shown);
  fill(verdict, instead);
}

async function start() {
  [record, game] = [text(), 0];
  const bringBack = button("bring back the example", () => edit(null) ?? start(), { class: "link" });
  if (!record.trim()) return clear(notice("Nothing to judge", h("p", "Paste a hand into the box, or ", bringBack, ".")));
  clear(loading("the verdict"));
  await judge();
}

const startInView = () => start().then(() => verdict.scrollIntoView({ block: narrow.matches ? "start" : "nearest" }));

/** The tab keeps what is typed, for a reload. With null, the example comes back. */
function edit(typed) {
  setText(typed);
  sessionStorage.setItem(DRAFT, text());
}

/** A link carries the hand in its fragment, so no server keeps it. */
function takeLinkedRecord() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("record");
  if (linked !== null) edit(linked);
  return linked !== null;
}

onEdit(() => {
  sessionStorage.setItem(DRAFT, text());
  // The address would bring the old hand back.
  if (location.hash) history.replaceState(null, "", location.pathname);
  if (latest !== null) clear(h("p.stale", "The hand has changed. Press ", h("b", "Judge this hand"), " for its verdict."));
});
byId("sheet").addEventListener("change", start);
byId("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  startInView();
});
byId("copy").addEventListener("click", () => openDialog("A link to this hand",
  h("p", "The hand travels inside the link, so whoever opens it sees the same verdict."),
  sheet && h("p.hint", "The link holds only the sheet, so tell them its rules."),
  copyable("Link", `/#${new URLSearchParams({ record: text() })}`)));
addEventListener("hashchange", () => takeLinkedRecord() && startInView());

if (takeLinkedRecord()) startInView();
else {
  setText(sessionStorage.getItem(DRAFT));
  start();
}
