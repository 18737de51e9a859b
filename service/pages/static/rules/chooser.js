// Choosing a game's rules: a preset, and any house rules that differ from it.

import { get } from "../lib/api.js";
import { recall, remember } from "../lib/credentials.js";
import { fill, h, select } from "../lib/dom.js";
import { sentence } from "../lib/words.js";
import { OPTIONS } from "./wording.js";

export class RulesChooser {
  #presets;
  #summary = h("p.hint");
  #changes = h("span");
  #options = h("div.house-rules");

  static async load() {
    return new RulesChooser((await get("/v1/rulesets", {}, { token: null })).items);
  }

  /** It starts at the rules that were last chosen here, since a club seldom changes them. */
  constructor(presets) {
    this.#presets = presets;
    const last = recall("rules") ?? presets[0].rules;
    const onchange = ({ target }) => this.#start(presets.find(({ name }) => name === target.value).rules);
    this.element = h("div.rules-chooser",
      h("label.field", "Rules", select({ onchange }, presets.map(({ name }) => [name, sentence(name)]), last.preset)),
      this.#summary,
      h("details", h("summary", "House rules", this.#changes), this.#options));
    this.#start(last);
  }

  /** The preset and what differs from it, as opening a game takes them. */
  get chosen() {
    return Object.fromEntries(Object.entries(this.rules).filter(([name, value]) => name === "preset" || value !== this.#preset.rules[name]));
  }

  /** The same, as a score sheet's `rules` parameter takes them. */
  get written() {
    return Object.entries(this.chosen).map(([name, value]) => (name === "preset" ? value : `${name}=${value}`)).join(", ");
  }

  get #preset() {
    return this.#presets.find(({ name }) => name === this.rules.preset);
  }

  #start(rules) {
    this.#change(rules);
    fill(this.#options, Object.entries(OPTIONS).map(([name, option]) => this.#field(name, option)));
  }

  #change(options) {
    this.rules = { ...this.rules, ...options };
    remember("rules", this.rules);
    const changed = Object.keys(this.chosen).length - 1;
    fill(this.#summary, this.#preset.summary);
    fill(this.#changes, changed > 0 && ` (${changed} changed)`);
  }

  #field(name, { label, choices = [], range }) {
    const at = choices.findIndex(([value]) => value === this.rules[name]);
    const onchange = () => {
      const choice = choices[menu?.value];
      if (amount) amount.hidden = amount.disabled = Boolean(choice);
      this.#change({ [name]: choice ? choice[0] : Number(amount.value) });
    };
    const answers = [...choices.map(([, words], place) => [place, words]), ...(range ? [[-1, "A number of chips"]] : [])];
    const menu = choices.length > 0 ? select({ onchange }, answers, at) : null;
    const amount = range && h("input", {
      type: "number", min: range[0], max: range[1], required: true, onchange, "aria-label": menu && `${label}, in chips`,
      value: at < 0 ? this.rules[name] : this.rules.stake, hidden: at >= 0, disabled: at >= 0,
    });
    return h("label.field", label, menu, amount);
  }
}
