// Paste a hand, and see it judged and replayed.

import { highlight, setText, text } from "../home/editor.js";
import { drawFaults, drawVerdict } from "../home/verdict.js";
import { request } from "../lib/api.js";
import { byId, fill, h, narrow, openDialog } from "../lib/dom.js";
import { copyable } from "../lib/links.js";
import { failure, loading, notice } from "../lib/states.js";
import { HandPicker } from "../table/hand-picker.js";
import { Replay } from "../table/replay.js";

const AT_FAULT = [400, 413, 422];

const verdict = byId("verdict");
const picker = new HandPicker((hand) => judge(hand));
const replay = new Replay(picker, ({ place }) => highlight("current", [text() === record && place.line]));
const shown = byId("result").appendChild(h("div"));
let record;
let latest;

async function validate(hand) {
  // A stale key must not stand in the way of a page that needs none.
  const options = { method: "POST", body: record, query: { replay: hand, effect: true }, token: null };
  return (await request("/v1/validations", options)).json();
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
    if (mine === latest) showProblem(problem);
  }
}

function showAnswer(answer) {
  fill(verdict, drawVerdict(answer, judge));
  highlight("fault", [answer.error, ...answer.findings].map((fault) => text() === record && fault?.event.line));
  fill(shown, answer.replay && [picker.element, replay.element]);
  if (!answer.replay) return;
  picker.show(answer.replay.hand, answer.hands.length);
  replay.load(answer.replay, { version: answer.error && answer.replay.hand === answer.hands.length && Infinity });
}

function showProblem(problem) {
  fill(shown);
  fill(verdict, AT_FAULT.includes(problem.status) ? drawFaults(problem) : failure(problem, start));
  highlight("fault", (problem.errors ?? [problem]).map((fault) => fault.line));
}

async function start() {
  record = text();
  latest = null;
  replay.pause();
  highlight("current", []);
  if (record.trim()) {
    fill(verdict, loading("the verdict"));
    return judge();
  }
  fill(shown);
  fill(verdict, notice("Nothing to judge", h("p", "Paste a hand into the box, or ", h("a", { href: "/" }, "bring back the example"), ".")));
}

/** A link carries the hand in its fragment, so no server keeps it. */
function takeLinkedRecord() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("record");
  if (linked !== null) setText(linked);
  return linked !== null;
}

byId("paste").addEventListener("submit", async (event) => {
  event.preventDefault();
  await start();
  verdict.scrollIntoView({ block: narrow.matches ? "start" : "nearest" });
});
byId("copy").addEventListener("click", () => openDialog("A link to this hand",
  h("p", "The hand travels inside the link, so whoever opens it sees the same verdict."),
  copyable("Link", `/#${new URLSearchParams({ record: text() })}`)));
addEventListener("hashchange", () => takeLinkedRecord() && start());
takeLinkedRecord();
start();
