// Playing cards and chips, drawn from the shapes in deck.svg.

import { h, svg } from "../lib/dom.js";

export const UNKNOWN = "??";
export const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
export const RANK_ORDER = "AKQJT98765432";

const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const RANKS = {
  A: "ace", K: "king", Q: "queen", J: "jack", T: "ten",
  9: "nine", 8: "eight", 7: "seven", 6: "six", 5: "five", 4: "four", 3: "three", 2: "two",
};
// For each rank, how far down the pips are: those in pairs, then those in the middle.
const PIPS = {
  2: [[], [30, 110]],
  3: [[], [30, 70, 110]],
  4: [[30, 110], []],
  5: [[30, 110], [70]],
  6: [[30, 70, 110], []],
  7: [[30, 70, 110], [50]],
  8: [[30, 70, 110], [50, 90]],
  9: [[28, 56, 84, 112], [70]],
  T: [[28, 56, 84, 112], [42, 98]],
};
const UPSIDE_DOWN = "rotate(180 50 70)";

const index = (rank) => (rank === "T" ? "10" : rank);
const colour = (suit) => ("HD".includes(suit) ? "red" : "black");
const cardName = (code) => (code === UNKNOWN ? "face-down card" : `${RANKS[code[0]]} of ${SUITS[code[1]]}`);

/** `mark` is a class: "illegal", "legal", "proof" or "winning". */
export function card(code, mark) {
  return svg("svg.card", { viewBox: "0 0 100 140", role: "img", "aria-label": cardName(code), class: mark },
    svg("rect.stock", { x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 }),
    code === UNKNOWN ? svg("use", { href: "#back" }) : face(...code));
}

/** Cards as they are held, each over the last. */
export const fan = (codes, markOf = () => null) => h("div.fan", codes.map((code) => h("span", card(code, markOf(code)))));

/** A card in the middle of a sentence. */
export function cardWord(code) {
  if (code === UNKNOWN) return "an unseen card";
  return h("span.card-word", { role: "img", "aria-label": cardName(code), class: colour(code[1]) },
    index(code[0]), suitSign(code[1]));
}

/** A suit by itself. */
export const suitWord = (suit) =>
  h("span.card-word", { role: "img", "aria-label": SUITS[suit], class: colour(suit) }, suitSign(suit));

/** A drawing looks alike on every device, and the character behind it is what gets copied. */
const suitSign = (suit) => [
  svg("svg.suit", { viewBox: "-10 -10 20 20", "aria-hidden": "true" }, svg("use", { href: `#${SUITS[suit]}` })),
  h("span.copied", SIGNS[suit]),
];

/** A heap that grows with `count`, up to four piles of six. */
export function chips(count) {
  const piles = [[37, 22], [13, 25], [61, 25], [36, 34]];
  const drawn = Array.from({ length: Math.min(count, 6 * piles.length) }, (_, at) => {
    const pile = Math.floor(at / 6);
    const [x, y] = piles[pile];
    return svg("use", { href: "#chip", class: `chip-${pile}`, x, y: y - 3 * (at % 6) });
  });
  return svg("svg.chips", { viewBox: "0 0 74 44", "aria-hidden": "true" }, drawn);
}

export const chip = () =>
  svg("svg.chip", { viewBox: "-12 -7 24 17", "aria-hidden": "true" }, svg("use.chip-0", { href: "#chip" }));

function face(rank, suit) {
  const pip = (x, y, scale) =>
    svg("use", { href: `#${SUITS[suit]}`, transform: `translate(${x} ${y}) scale(${scale} ${y > 70 ? -scale : scale})` });
  const squeezed = rank === "T" ? { textLength: 22, lengthAdjust: "spacingAndGlyphs" } : {};
  const half = (transform) => svg("g", { transform },
    svg("text", { x: 14, y: 27, ...squeezed }, index(rank)),
    pip(14, 41, 0.88),
    "KQJ".includes(rank) && [svg("use.court", { href: `#${RANKS[rank]}` }), pip(32, 21, 0.45)]);
  const [pairs, middle] = PIPS[rank] ?? [[], []];
  return svg("g", { class: colour(suit) },
    "KQJ".includes(rank) && svg("rect.portrait", { x: 26, y: 13, width: 48, height: 114, rx: 2 }),
    half(), half(UPSIDE_DOWN),
    rank === "A" && pip(50, 70, 2.4),
    pairs.map((y) => [pip(35, y, 0.95), pip(65, y, 0.95)]),
    middle.map((y) => pip(50, y, 0.95)));
}
