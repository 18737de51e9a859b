// The running net as a line over time.

import { fill, h, svg } from "../lib/dom.js";
import { counted, day, gain, signed } from "../lib/words.js";

const HEIGHT = 250;
const LABEL_ROOM = 140;
const MARGIN = { top: 12, right: 12, bottom: 26 };
const PARTS = { 4: { year: "numeric" }, 7: { month: "short", year: "numeric" } };

export const periodName = ({ period, since }) => day(since, PARTS[period.length]);

/** `linkTo(period, ...content)` makes a link to a period's hands. */
export function runningNet(periods, linkTo) {
  const plot = h("div.plot");
  const readout = h("p.readout");
  const tell = (period) => fill(readout, h("b", periodName(period)), ": ", gain(period.net), " in ",
    linkTo(period, counted(period.hands, "hand")), ", making ", gain(period.running_net));
  tell(periods.at(-1));
  // It is drawn at its real size, so that its labels are as legible on a phone.
  new ResizeObserver(() => fill(plot, draw(periods, plot.clientWidth, tell, linkTo))).observe(plot);
  return [readout, plot];
}

function draw(periods, width, tell, linkTo) {
  const nets = periods.map((period) => period.running_net);
  const levels = roundLevels(Math.min(0, ...nets), Math.max(0, ...nets));
  const left = 16 + 7 * Math.max(...levels.map((level) => signed(level).length));
  const time = (period) => Date.parse(period.since);
  const x = scale(time(periods[0]), time(periods.at(-1)), left + 6, width - MARGIN.right);
  const y = scale(levels[0], levels.at(-1), HEIGHT - MARGIN.bottom, MARGIN.top);
  const points = periods.map((period) => [x(time(period)), y(period.running_net)]);
  const cursor = svg("circle.cursor", { r: 6, cx: points.at(-1)[0], cy: points.at(-1)[1] });

  function pointAt(event) {
    const across = event.clientX - event.currentTarget.getBoundingClientRect().x;
    const gaps = points.map(([at]) => Math.abs(at - across));
    const nearest = gaps.indexOf(Math.min(...gaps));
    cursor.setAttribute("cx", points[nearest][0]);
    cursor.setAttribute("cy", points[nearest][1]);
    tell(periods[nearest]);
    return periods[nearest];
  }

  // A finger has no hover, so a tap only picks a period; its link is in the readout.
  const onclick = (event) => {
    const period = pointAt(event);
    if (event.pointerType === "mouse") linkTo(period).click();
  };
  const summary = `The running net, from ${periodName(periods[0])} to ${periodName(periods.at(-1))}, ends at ${signed(nets.at(-1))}.`;
  return svg("svg", { width, height: HEIGHT, role: "img", "aria-label": summary, onpointermove: pointAt, onclick },
    levels.map((level) => [
      svg("line.level", { x1: left, x2: width, y1: y(level), y2: y(level), class: level === 0 && "nought" }),
      svg("text", { x: left - 8, y: y(level) + 4, "text-anchor": "end" }, signed(level)),
    ]),
    svg("polygon", { points: [[points[0][0], y(0)], ...points, [points.at(-1)[0], y(0)]].join(" ") }),
    svg("polyline", { points: points.join(" ") }),
    points.length < width / 14 && points.map(([cx, cy]) => svg("circle", { cx, cy, r: 3 })),
    cursor,
    dateLabels(periods, points.map(([at]) => at)));
}

/** The first and the last, and as many between as have room. */
function dateLabels(periods, places) {
  const last = places.length - 1;
  let taken = -Infinity;
  return places.map((x, at) => {
    if (at > 0 && at < last && Math.min(x - taken, places[last] - x) < LABEL_ROOM) return null;
    taken = x;
    const anchor = last > 0 && ((at === 0 && "start") || (at === last && "end"));
    return svg("text", { x, y: HEIGHT - 6, "text-anchor": anchor || "middle" }, periodName(periods[at]));
  });
}

const scale = (from, to, start, end) => (value) => start + (end - start) * (from === to ? 0.5 : (value - from) / (to - from));

/** A few round numbers that span `low` to `high`. */
function roundLevels(low, high) {
  const rough = Math.max((high - low) / 5, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((multiple) => multiple * power >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, at) => (first + at) * step);
}
