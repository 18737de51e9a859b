// The box that a hand is pasted into, with line numbers and lines picked out.

import { byId, fill, h } from "../lib/dom.js";

const box = byId("record");
const LEAST_ROWS = 15;

export const text = () => box.value;

export const onEdit = (listener) => box.addEventListener("input", listener);

/** Null brings back the example. */
export function setText(value) {
  box.value = value ?? box.defaultValue;
  fit();
}

/** Picks out `lines`, in place of those last picked out as this `kind`. */
export function highlight(kind, lines) {
  for (const band of byId("bands").querySelectorAll(`.${kind}`)) band.remove();
  for (const line of lines.filter(Boolean)) {
    byId("bands").appendChild(h("div", { class: kind })).style.setProperty("--line-number", line);
  }
}

export function goToLine(line) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  highlight("current", [line]);
  byId("bands").lastChild.scrollIntoView({ block: "center" });
}

/** The box is as tall as its text, so that it scrolls together with its numbers. */
function fit() {
  const lines = box.value.split("\n").length;
  box.rows = Math.max(lines + 1, LEAST_ROWS);
  fill(byId("numbers"), Array.from({ length: lines }, (_, at) => at + 1).join("\n"));
  fill(byId("bands"));
}

box.addEventListener("input", fit);
fit();
