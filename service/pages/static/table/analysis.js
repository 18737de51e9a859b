// What each choice in a hand was worth. It is worked out only when asked for, and then for each hand that is shown.

import { button } from "../lib/acting.js";
import { fill, h, refill, spoken } from "../lib/dom.js";
import { present } from "../lib/states.js";
import { gain, listed, named, number, signed } from "../lib/words.js";
import { CHOICES } from "./captions.js";
import { cardWord } from "./cards.js";
import { samePlace } from "./moments.js";

const MOST_OPTIONS = 6;
const ESTIMATES = "These are estimates in chips, against players who follow a rule of thumb.";

/** An option as something to do, or as something `done`. */
function optionWords(option, tense = "verb") {
  const is = (verb, done) => (tense === "verb" ? verb : done);
  if (Array.isArray(option)) {
    return option.length ? [is("change ", "changed "), listed(option.map(cardWord))] : is("keep every card", "kept every card");
  }
  if (option === "flush") return is("claim the flush", "claimed the flush");
  return CHOICES[option]?.[tense].toLowerCase() ?? [is("play ", "played "), cardWord(option)];
}

export const mistakeSentence = ({ seat, chosen, loss, options }, state) => [
  named(state.seats[seat].player), " ", optionWords(chosen, "done"), `, which cost ${number(loss, 1)}. It was better to `, optionWords(options[0].option), ".",
];

/** Advice, or a decision that was made on it: each option as a bar, the best first. */
function drawOptions({ options, chosen }) {
  const isChosen = ({ option }) => String(option) === String(chosen) && chosen !== undefined;
  const shown = options.filter((each, at) => at < MOST_OPTIONS || isChosen(each));
  const [least, most] = [Math.min(0, ...shown.map(({ value }) => value)), Math.max(0.01, ...shown.map(({ value }) => value))];
  const row = (each) => {
    const bar = h("i", { class: each.value < 0 && "down" });
    bar.style.marginLeft = `${(100 * (Math.min(each.value, 0) - least)) / (most - least)}%`;
    bar.style.width = `${(100 * Math.abs(each.value)) / (most - least)}%`;
    return h("li", h("span.option", h("span", optionWords(each.option)), isChosen(each) && [" ", h("span.badge", "Chosen")]),
      h("span.figure", gain(each.value, 2), h("small", spoken(" plus or minus "), h("span", { "aria-hidden": "true" }, " ±"), number(each.error, 2))), h("span.bar", bar));
  };
  return [h("ul.worths", shown.map(row)), options.length > shown.length && h("p.hint", `${options.length - shown.length} more are worth less.`)];
}

export const drawAdvice = (advice, state) => h("section.panel.analysis",
  h("h2", "What next?"), h("p", "What each option is worth to ", named(state.seats[advice.seat].player), ":"), drawOptions(advice), h("p.hint", ESTIMATES));

export class Analysis {
  #now = h("div");
  #body = h("div");
  element = h("section.panel.analysis", h("h2", "Analysis"), this.#body);
  isWanted = false;
  #read;
  #replay;
  #moments;
  #hand;

  /** `read(hand)` gives a hand's analysis. `replay` can `seek` a moment, and `remark` once they have their `decision`. */
  constructor(read, replay) {
    [this.#read, this.#replay] = [read, replay];
  }

  load({ hand, settlement }, moments) {
    [this.#hand, this.#moments] = [hand, moments];
    this.element.hidden = !settlement || settlement.how === "misdeal" || moments[0].event.type !== "deal";
    if (this.element.hidden) return;
    if (this.isWanted) return this.#analyse();
    fill(this.#body, h("p.hint", "See what each option was worth, and which choices cost most."), button("Analyse this hand", () => this.#analyse()));
  }

  show({ decision, state }) {
    refill(this.#now, decision
      ? [h("h3", named(state.seats[decision.seat].player), "'s options"), drawOptions(decision)]
      : h("p.hint", "Step to a choice to see what each option was worth."));
  }

  #analyse() {
    this.isWanted = true;
    const moments = this.#moments;
    present(this.#body, "the analysis", async () => {
      const { decisions, luck } = await this.#read(this.#hand);
      for (const moment of moments) {
        moment.decision = moment.event.type !== "settle" && decisions.find(({ event }) => samePlace(event, moment.place));
      }
      if (moments === this.#moments) this.#replay.remark();
      return this.#summary(moments, luck);
    });
  }

  #summary(moments, luck) {
    const { state } = moments[0];
    if (!moments.some(({ decision }) => decision)) return h("p.hint", "No choice can be judged, since each was forced or made with cards that you cannot see.");
    const mistakes = moments.flatMap(({ decision }, at) => (decision?.loss > 0
      ? h("li", button(mistakeSentence(decision, state), () => this.#replay.seek(at), { class: "link" }))
      : []));
    return [
      this.#now,
      h("h3", "Costly choices"),
      mistakes.length > 0 ? h("ul.mistakes", mistakes) : h("p.hint", "None cost more than the error of its estimate."),
      luck && h("p.hint", "The luck of the cards: ", listed(state.seats.map(({ seat, player }) => [named(player), `\u00a0${signed(luck[seat], 1)}`]), ", "), "."),
      h("p.hint", ESTIMATES),
    ];
  }
}
