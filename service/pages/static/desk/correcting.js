// Correcting a hand of any age: the game's record is fetched, mended, and sent back as it should be.

import { askAfterLooking, button } from "../lib/acting.js";
import { LONG, Problem, call, get, request } from "../lib/api.js";
import { chipsTable } from "../lib/chips-table.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { draftFrom, tricksFields } from "../score/tricks.js";

const BEGINS_A_HAND = /^(?=(?:deal|report)(?::|$))/m;

/** With no `hand`, the whole record is there to be mended. */
export async function askForCorrection(game, hand, done) {
  const path = `/v1/games/${game}`;
  // The ETag comes first, so that a move made after it cannot be corrected away unseen.
  const answer = await request(path);
  const [etag, before] = [answer.headers.get("ETag"), await answer.json()];
  const record = await (await request(`${path}/record`, { query: { format: "loo", standing: true }, patience: LONG })).text();
  const parts = hand ? record.split(BEGINS_A_HAND) : [record];
  const first = hand && (await get(`${path}/hands/${hand}`)).frames[0];
  const editor = first?.event.type === "report" ? asTricks(first, parts[hand]) : asText(parts[hand ?? 0]);

  async function rehearse() {
    const body = parts.with(hand ?? 0, editor.text()).join("");
    const put = (query) => call(`${path}/record`, { method: "PUT", body, query, headers: { "If-Match": etag }, patience: LONG });
    const after = await put({ dry_run: true }).catch((problem) => {
      throw placed(problem, body);
    });
    const { retracted, added, delta } = after.changes;
    if (!retracted && !added) return { shown: h("p", "That is what the game says already.") };
    const shown = [
      chipsTable(after.seats, delta, before.pool, after.pool),
      h("p.hint", `This takes back ${counted(retracted, "event")} and stores ${added}. What the game said before stays in its log.`),
      after.notices.map(({ detail }) => h("p.warning", detail)),
    ];
    return { shown, commit: () => put().then(done) };
  }

  const whole = ({ target }) => askForCorrection(game, null, done).then(() => target.closest("dialog").close());
  askAfterLooking(hand ? `Correct hand ${hand}` : "Correct the record", "Store the correction", rehearse, editor.element,
    hand && h("p.hint", "To add or remove a hand, ", button("edit the whole record", whole, { class: "link" }), "."));
}

/** The line at fault may be in a later hand, which is not on show. */
function placed(problem, record) {
  const line = problem.line && record.split("\n")[problem.line - 1];
  return line ? new Problem({ ...problem, detail: `At “${line}”: ${problem.errors?.[0].detail ?? problem.detail}` }) : problem;
}

function asText(text) {
  const box = h("textarea.notation-box", { rows: 12, spellcheck: "false", autocapitalize: "off" }, text.trimEnd());
  return { element: h("label.field", "As it should have been written", box), text: () => `${box.value}\n` };
}

function asTricks({ event, state }, text) {
  const fields = tricksFields(state.order.map((seat) => state.seats[seat]), state.rules, null, draftFrom(event));

  function line() {
    const { tricks, miss, defender } = fields.report();
    const seats = Object.entries({ dealer: event.dealer, miss, defender }).filter(([, seat]) => Number.isInteger(seat));
    return [`report: ${tricks.map((taken) => taken ?? "-").join(" ")}`, ...seats.map(([field, seat]) => `${field}=seat ${seat}`)].join(", ");
  }

  return { element: fields.element, text: () => text.replace(/.*/, line) };
}
