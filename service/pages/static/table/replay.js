// One hand to step through: the table, its controls, its findings and its moves.

import { fill, h, pause } from "../lib/dom.js";
import { Analysis } from "./analysis.js";
import { caption } from "./captions.js";
import { drawContest, drawFinding } from "./findings.js";
import { contestIn, momentsOf } from "./moments.js";
import { animate } from "./motion.js";
import { drawTable } from "./table.js";
import { Timeline, signOf } from "./timeline.js";

const BEAT = 900;

export class Replay {
  /** The disputes and rulings about the hand that is loaded. */
  contest = [];
  #moments = [];
  #nearest = 0;
  #at = 0;
  #playing = null;
  #onMoment;
  #table = h("div.table");
  #caption = h("p.caption", { "aria-live": "polite", "aria-atomic": "true" });
  #evidence = h("div.evidence");
  #moves = h("ol.moves", { tabindex: 0, "aria-label": "Moves" });
  #cutShort = h("p.hint", { hidden: true }, "More follows than can be shown here. The standings count all of it.");
  #timeline = new Timeline({
    seek: (at) => this.seek(at),
    step: (by) => this.seek(this.#at + by),
    togglePlay: () => this.#togglePlay(),
  });

  /** `picker` chooses among hands. `onMoment` hears of each moment that is shown. `analyse(hand)` gives its analysis. */
  constructor(picker, onMoment, analyse) {
    this.#onMoment = onMoment;
    this.analysis = new Analysis(analyse, this);
    this.element = h("div.replay",
      h("div.stage", this.#table, this.#caption, this.#timeline.element),
      h("div.notes", this.#evidence, this.analysis.element, h("section.panel.log", h("h2", "Moves"), this.#moves, this.#cutShort)));
    // The list has no size to scroll by until it is in the page.
    new ResizeObserver(() => this.#scrollMoves()).observe(this.#moves);
    new ResizeObserver(() => requestAnimationFrame(() => this.#makeRoom())).observe(this.#caption);
    addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isInAField = event.target.closest("input, textarea, select, dialog") && !event.target.matches("[data-steps]");
      const spokenFor = event.altKey || event.ctrlKey || event.metaKey || isInAField;
      if (!by || spokenFor || !this.element.isConnected) return;
      event.preventDefault();
      if (event.shiftKey) picker.step(by);
      else this.seek(this.#at + by);
    });
  }

  get moment() {
    return this.#moments[this.#at];
  }

  get atEnd() {
    return this.#at === this.#moments.length - 1;
  }

  /** Starts at the last moment up to `version`; without one, at the first finding or the deal. */
  load(replay, { version, nearest = 0 } = {}) {
    this.pause();
    const moments = (this.#moments = momentsOf(replay));
    this.#nearest = nearest;
    this.contest = contestIn(replay);
    this.#cutShort.hidden = !replay.isCutShort;
    this.#listEvidence(replay);
    const start = version
      ? moments.findLastIndex(({ event }) => event.version <= version)
      : moments.findIndex(({ offences }) => offences.length);
    this.#at = Math.max(start, 0);
    this.remark();
    this.#makeRoom();
    this.analysis.load(replay, moments);
  }

  /** Draws the marks and the moves, as more becomes known of them. */
  remark() {
    this.#timeline.lay(this.#moments);
    this.#listMoves();
    this.#draw();
  }

  /** Gives the table the height of its tallest moment, or the buttons would move under the finger that is tapping them. */
  #makeRoom() {
    if (!this.moment || !this.element.isConnected) return;
    const looks = ({ hand, state, event }) => [hand?.tricks.at(-1)?.plays.length, hand?.playing.length > 5, state.order.length, hand || event.version].map(String).join();
    this.#table.style.removeProperty("--tallest");
    const heights = [...new Map(this.#moments.map((moment) => [looks(moment), moment])).values()].map((moment) => {
      const felt = drawTable(moment, this.#nearest);
      fill(this.#table, felt);
      return felt.offsetHeight;
    });
    this.#table.style.setProperty("--tallest", `${Math.max(...heights)}px`);
    fill(this.#table, drawTable(this.moment, this.#nearest));
  }

  seek(at) {
    this.pause();
    this.#go(Math.max(0, Math.min(at, this.#moments.length - 1)));
  }

  /** Steps on by itself, `beat` ms apart. Gives true at the end, or false if it is interrupted. */
  async play(beat = BEAT) {
    const run = (this.#playing = Symbol());
    this.#timeline.playing = true;
    while (!this.atEnd) {
      this.#go(this.#at + 1);
      if (!this.atEnd) await pause(beat);
      if (this.#playing !== run) return false;
    }
    this.pause();
    return true;
  }

  pause() {
    this.#playing = null;
    this.#timeline.playing = false;
  }

  #togglePlay() {
    if (this.#playing) return this.pause();
    if (this.atEnd) this.#at = -1;
    this.play();
  }

  #go(at) {
    if (at === this.#at) return;
    const stepped = at === this.#at + 1;
    this.#at = at;
    this.#draw();
    if (stepped) animate(this.#table.firstChild, this.moment.event);
  }

  #draw() {
    fill(this.#table, drawTable(this.moment, this.#nearest));
    fill(this.#caption, h("span", caption(this.moment)));
    this.#timeline.point(this.#at, this.#moments.length - 1);
    this.#moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#moves.children[this.#at].ariaCurrent = "step";
    this.#scrollMoves();
    this.analysis.show(this.moment);
    this.#onMoment(this.moment);
  }

  #scrollMoves() {
    this.#moves.scrollTop = (this.#moves.children[this.#at]?.offsetTop ?? 0) - this.#moves.clientHeight / 2;
  }

  /** A line is no stop for the Tab key, since the arrow keys go through them all. */
  #listMoves() {
    fill(this.#moves, this.#moments.map((moment, at) => {
      const sign = signOf(moment);
      return h("li", { onclick: () => this.seek(at) }, h("span", caption(moment)),
        sign && h("span.sign", { class: sign.kind, role: "img", "aria-label": sign.label }, sign.glyph));
    }));
  }

  #listEvidence({ findings }) {
    const show = (found, kind) => () => {
      const at = (among) => this.#moments.findIndex((moment) => moment[among].includes(found));
      this.seek(at(kind) >= 0 ? at(kind) : at("offences"));
      this.#table.scrollIntoView({ block: "nearest" });
    };
    fill(this.#evidence,
      findings.map((found) => drawFinding(found, show(found, "offences"), show(found, "proofs"))),
      drawContest(this.contest, this.#moments.at(-1).state));
  }
}
