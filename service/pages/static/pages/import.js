// Bringing in a file: a dry run shows what was understood, and nothing is stored until that is accepted.

import { clubPeople, isSameName } from "../club/player-picker.js";
import { drawFaults, drawGames, drawNames, isNews, summary } from "../import/understood.js";
import { action, ask, faultLine } from "../lib/acting.js";
import { LONG, call, randomId, send as sendFields } from "../lib/api.js";
import { fill, h, refill } from "../lib/dom.js";
import { selectField, tagsField, tagsIn, tickBox } from "../lib/fields.js";
import { failure, loading, showClubPage } from "../lib/states.js";
import { counted } from "../lib/words.js";
import { lacksRules, sheetOptions } from "../rules/sheet-options.js";

const MILLISECONDS_OF_TYPING = 400;
const SHEETS = /\.(csv|tsv|xlsx?|ods)$/i;
const ENCODINGS = [
  ["", "Unicode, or else Western European"], ["cp1250", "Central European"], ["cp1251", "Cyrillic"], ["cp1253", "Greek"],
  ["cp1254", "Turkish"], ["cp1257", "Baltic"], ["mac_roman", "An old Mac's"],
];

const chooser = h("input", { type: "file", onchange: () => take(chooser.files[0]) });
const fileName = h("b");
const options = h("form.panel", { hidden: true, oninput: lookSoon, onsubmit: (event) => event.preventDefault() });
const understood = h("section.panel.understood-file", { hidden: true, onchange: look });
const headline = h("div", { role: "status" });
const details = h("div");
const names = new Map();
let sheet, people, body, latest, timer;

async function take(file) {
  if (!file) return;
  // Read now, so that what is stored is what was shown, whatever happens to the file meanwhile.
  body = await file.arrayBuffer();
  chooser.value = "";
  names.clear();
  if (fileName.textContent !== file.name) sheet.reset();
  fill(fileName, h("bdi", file.name));
  options.elements.isSheet.checked = SHEETS.test(file.name);
  options.hidden = understood.hidden = false;
  await look();
  if (sheet.element.hidden) understood.scrollIntoView({ block: "nearest" });
}

/** The request as the options now stand. It can be sent as a dry run, and then for real. */
function asChosen() {
  const { isSheet, tags, close, update, encoding } = Object.fromEntries(new FormData(options));
  const query = {
    ...(isSheet && sheet.query()), tag: tagsIn(tags), close: Boolean(close), update: Boolean(update), encoding,
    same_player: [...names].map(([name, id]) => `${name}=${id}`),
  };
  const request = { method: "POST", body, patience: LONG, headers: { "Content-Type": isSheet ? "text/csv" : "text/plain", "Idempotency-Key": randomId() } };
  return async (dry_run) => (await call("/v1/imports/batch", { ...request, query: { ...query, dry_run } })).games;
}

/** What was shown is no longer what would be stored, so the button goes at once. */
function withdraw() {
  latest = null;
  clearTimeout(timer);
  fill(headline, loading("what the file says"));
  details.querySelector(".foot")?.remove();
}

function lookSoon() {
  withdraw();
  timer = setTimeout(look, MILLISECONDS_OF_TYPING);
}

async function look() {
  withdraw();
  const [mine, send] = [(latest = Symbol()), asChosen()];
  sheet.element.hidden = !options.elements.isSheet.checked;
  try {
    const results = await send(true);
    if (mine === latest) showResults(results, send);
  } catch (problem) {
    if (mine === latest) showProblem(problem);
  }
}

function showResults(results, send) {
  const [count, status] = [results.filter(isNews).length, faultLine()];
  const corrected = results.filter(({ game }) => game?.changes.retracted > 0).length;
  const askFirst = () => ask(`Correct ${counted(corrected, "stored game")}?`, "Correct and store", () => store(send),
    h("p", "The file differs from what is stored for the same date, rules and players, and will be believed."),
    h("p.hint", "If these are really other games, close this, and untick “Bring games that the club already has up to date”."));
  sheet.point(null);
  fill(headline, h("h2", "What was understood"), h("p", summary(results, false), " Nothing is stored yet."));
  refill(details, drawNames(results, people, names), h("h3", "Games"), drawGames(results),
    count > 0 && h("div.foot", status, h("div.actions", action(`Store ${counted(count, "game")}`, status, corrected ? askFirst : () => store(send), { class: "primary" }))));
}

function showProblem(problem) {
  if (lacksRules(problem)) {
    options.elements.isSheet.checked = true;
    return look();
  }
  const toTheQuestion = sheet.point(problem);
  fill(details);
  fill(headline, problem.isInTheInput
    ? [h("h2.fault", "This cannot be read yet"), drawFaults(problem), toTheQuestion, h("p.hint", "Change the options, or mend the file and choose it again. Nothing is stored.")]
    : failure(problem, look));
  headline.scrollIntoView({ block: "nearest" });
}

async function store(send) {
  const results = await send(false);
  // Next week's sheet will have the same spellings. A name that players really have is not for giving away.
  for (const [alias, id] of names) {
    if (!people.some(({ name }) => isSameName(name, alias))) await sendFields("PATCH", `/v1/players/${id}`, { alias });
  }
  options.hidden = true;
  fill(headline, h("h2", "Done"), h("p", summary(results, true)),
    h("div.actions", h("a.button.primary", { href: "/leaderboard" }, "See the leaderboard"), h("a.button", { href: "/games" }, "See the games")));
  fill(details, drawGames(results));
  headline.scrollIntoView({ block: "nearest" });
  people = await clubPeople();
}

showClubPage("Import", "writer", async () => {
  [sheet, people] = await Promise.all([sheetOptions(), clubPeople()]);
  fill(options,
    tickBox("It is a score sheet, with a column for each player", "isSheet"), sheet.element, tagsField(),
    tickBox("End each game, so that it has a winner and can be settled up", "close", true),
    tickBox("Bring games that the club already has up to date", "update", true),
    h("details", h("summary", "If accented names come out wrongly"), selectField("The file's alphabet", "encoding", ENCODINGS)));
  fill(understood, headline, details);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
  return [
    h("header.page-heading", h("h1", "Import")),
    h("div.importing",
      h("div.stack",
        h("label.drop", chooser, fileName, h("span", "Choose a file, or drop it here"),
          h("small", "A spreadsheet of tricks, chips or money, or games written in notation or JSON")),
        options),
      understood),
  ];
});
