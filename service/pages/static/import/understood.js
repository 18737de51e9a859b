// What an import understood, or did: its games, their notices, and the players that it makes.

import { h, select } from "../lib/dom.js";
import { counted, day, gain, listed, named, tellApart } from "../lib/words.js";

const MOST_FAULTS = 20;

/** Whether storing one of a batch's results changes anything. */
export const isNews = ({ game }) => Boolean(game) && (game.created || game.changes.added + game.changes.retracted > 0);

export function summary(results, isStored) {
  const games = results.flatMap(({ game }) => game ?? []);
  const created = games.filter((game) => game.created).length;
  const changed = results.filter(isNews).length - created;
  const parts = [
    created > 0 && `${counted(created, "new game")}${isStored ? " stored" : ""}`,
    changed > 0 && `${counted(changed, "stored game")} ${isStored ? "changed" : "to change"}`,
    games.length > created + changed && `${counted(games.length - created - changed, "game")} already there`,
    results.length > games.length && `${counted(results.length - games.length, "game")} refused`,
  ];
  return [listed(parts.filter(Boolean)), "."];
}

export const drawFaults = ({ errors, line, detail }) => h("ul.faults", (errors ?? [{ line, detail }]).slice(0, MOST_FAULTS).map((fault) =>
  h("li", fault.line && `Line ${fault.line}: `, fault.text && [h("code", fault.text), " "], fault.detail)));

/** A notice that every game has is given once, above them all. */
export function drawGames(results) {
  const games = results.flatMap(({ game }) => game ?? []);
  const hasIt = (detail) => (game) => game.notices.some((notice) => notice.detail === detail);
  const shared = games.length > 1 ? games[0].notices.filter(({ detail }) => games.every(hasIt(detail))) : [];
  const isItsOwn = ({ detail }) => !shared.some((notice) => notice.detail === detail);
  const line = ({ game, problem }, at) => h("li", game
    ? [drawGame(game), drawNotices(game.notices.filter(isItsOwn))]
    : [h("header", h("b", `Game ${at + 1} of the file`), h("span.badge.bad", "Refused")), drawFaults(problem)]);
  return [drawNotices(shared), h("ol.imported", results.map(line))];
}

const drawNotices = (notices) => notices.map(({ line, detail }) => h("p.warning", line && `Line ${line}: `, detail));

function drawGame({ id, title, played_on, hands_dealt, seats, created, changes: { retracted, added, delta } }) {
  const name = [day(played_on), title && [", ", h("bdi", title)]];
  const [tone, word] = created ? ["live", "New"] : retracted ? ["bad", "Corrects a stored game"] : added ? ["gold", "Changes a stored game"] : ["", "Already there"];
  const chips = (figures) => listed(seats.flatMap(({ seat, player }) => (figures[seat] === null ? [] : [[named(player), "\u00a0", gain(figures[seat])]])), ", ");
  return [
    h("header", h("b", id ? h("a", { href: `/games/${id}` }, name) : name), h("span.badge", { class: tone }, word)),
    h("p", hands_dealt ? `${counted(hands_dealt, "hand")}. ` : "Chips only. ", chips(seats.map(({ net }) => net)), "."),
    !created && added + retracted > 0 && h("p", retracted > 0 && `${counted(retracted, "event")} taken back. `,
      delta.some(Boolean) ? ["The change in chips: ", chips(delta.map((each) => each || null)), "."] : "Nobody's chips change."),
  ];
}

/**
 * A question for each name that is new to the club, or that several of its players have.
 * `answers` maps a name to the id of the player whom it means, and is changed in place.
 */
export function drawNames(results, people, answers) {
  const questions = new Map([...answers.keys()].map((name) => [name, null]));
  for (const { game, problem } of results) {
    for (const { name, computer } of game?.created_players ?? []) if (name && !computer) questions.set(name, null);
    if (problem?.candidates) questions.set(problem.name, problem.candidates);
  }
  const question = ([name, candidates]) => {
    const onchange = ({ target }) => (target.value ? answers.set(name, target.value) : answers.delete(name));
    const known = tellApart(people).filter(([id]) => !candidates || candidates.includes(id)).map(([id, called]) => [id, `The club's ${called}`]);
    return h("label.field", h("bdi", name), select({ onchange }, [["", candidates ? "Which one?" : "A new player"], ...known], answers.get(name)));
  };
  const all = [...questions].sort(([a], [b]) => a.localeCompare(b));
  if (all.length === 0) return null;
  return [h("h3", "New names"), people.length > 0
    ? [h("p.hint", "If one of these is somebody whom the club knows by another spelling, say who. The club will know both spellings from then on."), h("div.names", all.map(question))]
    : h("p", listed(all.map(([name]) => h("bdi", name))), ".")];
}
