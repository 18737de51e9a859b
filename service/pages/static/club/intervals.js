// A figure with its 95% interval, in words and as a bar.

import { h, svg } from "../lib/dom.js";
import { number, signed } from "../lib/words.js";

export const percent = (value) => `${number(100 * value)}%`;
export const stakes = (value) => signed(value, 1);

export const valueOf = ({ value }, write) => (value === null ? "–" : write(value));

export const intervalOf = ({ low, high }, write) => (low === null ? "too few hands" : `${write(low)} to ${write(high)}`);

export const withInterval = (estimate, write) =>
  [valueOf(estimate, write), estimate.value !== null && h("small", intervalOf(estimate, write))];

/** On a scale from `least` to `most`, with a line at nought if that lies within it. */
export function bar({ value, low, high }, least, most) {
  const at = (figure) => `${Math.max(0, Math.min(100, (100 * (figure - least)) / (most - least)))}%`;
  return svg("svg.interval", { "aria-hidden": "true" },
    svg("line.scale", { x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
    least < 0 && svg("line.nought", { x1: at(0), x2: at(0), y1: 0, y2: "100%" }),
    low !== null && svg("line.span", { x1: at(low), x2: at(high), y1: "50%", y2: "50%" }),
    value !== null && svg("circle", { cx: at(value), cy: "50%", r: 5 }));
}
