// One place at the table: the cards, the name, the chips, and what was said and won.

import { h, spoken } from "../lib/dom.js";
import { counted, nameOf, named, number, signed } from "../lib/words.js";
import { UNKNOWN, chip, fan } from "./cards.js";

const SAID = { stand: "Stands", pass: "Passed", miss: "Took miss", defend: "Defends" };

export function drawSeat(moment, seat) {
  const { state, hand } = moment;
  const { player, present, chips, chalks } = state.seats[seat];
  const tricks = tricksOf(moment, seat);
  const toAct = state.hand !== null && state.turn?.seat === seat;
  const out = !present || hand?.declared[seat] === "pass";
  return h("div.seat", { role: "group", "aria-label": nameOf(player), "data-seat": seat, class: out ? "out" : toAct && "to-act" },
    held(moment, seat),
    h("div.plate",
      hand?.dealer === seat && h("span.dealer", { role: "img", "aria-label": "Dealer", title: "Dealer" }, "D"),
      h("span.name", { title: nameOf(player) }, named(player)),
      h("span.purse", chip(), number(chips), spoken(" chips"), chalks > 0 && ` · ${counted(chalks, "chalk")}`),
      toAct && spoken("Next to act.")),
    h("div.tags", tag(moment, seat),
      tricks > 0 && h("span.tricks", { role: "img", "aria-label": counted(tricks, "trick"), title: counted(tricks, "trick") },
        Array.from({ length: tricks }, () => h("i")))));
}

/** At an illegal card, the finding tells which of the face-down cards were the legal ones. */
function held({ hand, offences }, seat) {
  const cards = [...(hand?.cards[seat] ?? [])];
  const legal = offences.find((found) => found.seat === seat)?.legal ?? [];
  for (const code of legal) {
    const hidden = cards.lastIndexOf(UNKNOWN);
    if (!cards.includes(code) && hidden >= 0) cards[hidden] = code;
  }
  return fan(cards, (code) => code !== UNKNOWN && legal.includes(code) && "legal");
}

function tricksOf({ event, hand, settlement }, seat) {
  const score = event.type === "report" ? event : settlement;
  return (score ? score.tricks[seat] : hand?.tricks.filter((trick) => trick.winner === seat).length) ?? 0;
}

function tag({ event, state, hand, settlement }, seat) {
  if (!state.seats[seat].present) return h("span.tag", "Left");
  if (event.type === "tally") return change(event.delta[seat]);
  if (!hand) return state.winners?.includes(seat) && h("span.tag.won", "Winner");
  const delta = (event.type === "ruling" ? event : settlement)?.delta[seat];
  if (event.type !== "ruling" && settlement?.looed.includes(seat)) return h("span.tag.lost", `Looed ${signed(delta)}`);
  return change(delta) ?? (hand.declared[seat] && h("span.tag", SAID[hand.declared[seat]]));
}

const change = (delta) => (delta ? h("span.tag", { class: delta > 0 ? "won" : "lost" }, signed(delta)) : null);
