// Choosing who plays: from the club's players, or by a new name.

import { button } from "../lib/acting.js";
import { getAll } from "../lib/api.js";
import { recall, remember } from "../lib/credentials.js";
import { h, iconButton, refill } from "../lib/dom.js";

const MOST_SUGGESTED = 12;

const plain = (name) => name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

export const isSameName = (a, b) => plain(a) === plain(b);

/** The club's people, by name. With no signal, those that it had when last asked. */
export async function clubPeople() {
  try {
    const players = await getAll("/v1/players", {}, { patience: 5 });
    const people = players.filter(({ name, computer }) => name && !computer).map(({ id, name, external_id }) => ({ id, name, external_id }));
    remember("people", people.sort((a, b) => a.name.localeCompare(b.name)));
  } catch (problem) {
    if (!problem.isPassing) throw problem;
  }
  return recall("people") ?? [];
}

/** The person with that name, or a new one. Of several with one name, the API asks which. */
export function personCalled(name, people) {
  const found = people.filter((person) => isSameName(person.name, name));
  return found.length === 1 ? found[0] : { name: name.trim() };
}

/** A chosen player, as the API takes one. */
export const reference = ({ id, name, computer }) => (id ? { id } : computer ? { computer } : name);

/** The names that a field with `list: "people"` suggests. */
export const peopleList = (people) => h("datalist", { id: "people" }, people.map(({ name }) => h("option", { value: name })));

/** A field for a name, with the people whom it could be. `isTaken` leaves some out. Gives `element` and `refresh`. */
export function personFinder(label, people, isTaken, onPick) {
  const suggestions = h("div.suggestions");
  const field = h("input", { autocomplete: "off", autocapitalize: "words", enterkeyhint: "enter", maxlength: 100, oninput: refresh, onkeydown });

  function pick(person) {
    field.value = "";
    if (!isTaken(person)) onPick(person);
    refresh();
  }

  const takeTyped = () => field.value.trim() && pick(personCalled(field.value, people));

  function onkeydown(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    takeTyped();
  }

  function refresh() {
    const fitting = people.filter((person) => !isTaken(person) && plain(person.name).includes(plain(field.value)));
    refill(suggestions, fitting.slice(0, MOST_SUGGESTED).map((person) => button(h("bdi", person.name), () => pick(person))),
      fitting.length > MOST_SUGGESTED && h("span.hint", "Type to find others."));
  }

  refresh();
  return { element: h("div", h("div.fields", h("label.wide", label, field), button("Add", takeTyped)), suggestions), refresh, takeTyped };
}

/** A list of players to add to and put in order. */
export class PlayerPicker {
  #list = h("ol.picked");
  #finder;
  #chosen;

  constructor(label, people, chosen = []) {
    this.#chosen = chosen;
    const isTaken = (person) => this.#chosen.some((each) => (person.id ? each.id === person.id : isSameName(each.name, person.name)));
    this.#finder = personFinder(label, people, isTaken, (person) => this.add(person));
    this.element = h("div", this.#list, this.#finder.element);
    this.#draw();
  }

  /** A name that was typed, but not yet added, was surely meant too. */
  get chosen() {
    this.#finder.takeTyped();
    return this.#chosen;
  }

  add(player) {
    this.#change([...this.#chosen, player]);
  }

  #change(chosen) {
    this.#chosen = chosen;
    this.#draw();
    this.#finder.refresh();
  }

  #draw() {
    const all = this.#chosen;
    refill(this.#list, all.map((player, at) => h("li",
      h("span.grow", h("bdi", player.name), " ", !player.id && !player.computer && h("span.badge.gold", "New")),
      at > 0 && iconButton("up", `Move ${player.name} up`, () => this.#change(all.toSpliced(at - 1, 2, player, all[at - 1]))),
      iconButton("close", `Remove ${player.name}`, () => this.#change(all.toSpliced(at, 1))))));
  }
}
