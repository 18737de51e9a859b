// A whole game's analysis: each player's luck and mistakes, and the costliest choices.

import { action } from "../lib/acting.js";
import { fill, h, pause, table } from "../lib/dom.js";
import { gain, named, number } from "../lib/words.js";
import { mistakeSentence } from "../table/analysis.js";

/** `linkTo(decision, label)` leads to where a choice was made. */
export function gameReview(source, state, linkTo) {
  const found = h("div", { role: "status" });

  async function analyse() {
    let answer;
    while ("done" in (answer = await source.get("/analysis"))) {
      if (!found.isConnected) return;
      fill(found, h("label.field", `Analysing hand ${number(answer.done + 1)} of ${number(answer.of)}…`, h("progress", { value: answer.done, max: answer.of })));
      await pause(1000);
    }
    fill(found, drawReview(answer, state, linkTo));
  }

  return [h("div.actions", action("Analyse the game", found, analyse)), found];
}

function drawReview({ seats, worst }, state, linkTo) {
  if (!seats.some(({ decisions }) => decisions)) return h("p.hint", "No choice can be judged. That takes a settled hand whose cards you can see.");
  const row = ({ seat, net, luck, loss, decisions }) => h("tr",
    h("th.grow", { scope: "row" }, state.seats[seat] && named(state.seats[seat].player)),
    h("td.figure", gain(net)), h("td.figure", luck === null ? "–" : gain(luck, 1)),
    h("td.figure", decisions ? number(loss, 1) : "–", decisions > 0 && h("small", `in ${number(decisions)}`)));
  return [
    table([h("th", "Player"), ["Net", "Luck", "Lost by choices"].map((label) => h("th.figure.wraps", label))], seats.map(row)),
    seats[0].luck === null && h("p.hint", "Luck is known only when you can see every card that was dealt."),
    worst.length > 0 && [
      h("h3", "The costliest choices"),
      h("ol.mistakes", worst.map((decision) => h("li", linkTo(decision, `Hand ${number(decision.hand)}`), ": ", mistakeSentence(decision, state)))),
    ],
  ];
}
