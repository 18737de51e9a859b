// One sentence for each event.

import { h } from "../lib/dom.js";
import { counted, day, listed, named, number } from "../lib/words.js";
import { SUITS, UNKNOWN, cardWord } from "./cards.js";

export const CHOICES = {
  stand: { verb: "Stand", does: "stands", done: "stood" },
  pass: { verb: "Pass", does: "passes", done: "passed" },
  miss: { verb: "Take the miss", does: "takes the miss", done: "took the miss" },
  defend: { verb: "Defend", does: "defends the pool", done: "defended" },
};

/** `hand` is the hand on the table, if any. An event that `isAside` is about another. */
export function caption({ event, state, hand, isAside }) {
  if (isAside && event.type === "ruling") return [event.hand ? `Of hand ${event.hand}: ` : "Of an earlier hand: ", caption({ event, state })];
  return CAPTIONS[event.type]?.(event, namesIn(state), hand) ?? `An event of a newer kind: ${event.type}.`;
}

const namesIn = ({ seats }) => (seat) => (seats[seat] ? named(seats[seat].player) : `Seat ${seat}`);

export const winnersSentence = (state) => wins(state, namesIn(state));

const wins = ({ winners }, who) => winners.length > 0 && [listed(winners.map(who)), winners.length === 1 ? " wins." : " share the win."];

const CAPTIONS = {
  open: () => "The table is set. No hand has been dealt yet.",
  deal: (event, who) => [who(event.dealer), " deals", trumps(event), event.forced && " Everybody must play."],
  declare: (event, who) => [who(event.seat), ` ${CHOICES[event.choice].does}.`],
  exchange: (event, who) => [who(event.seat), exchanged(event), event.reshuffled && " The discards were shuffled in."],
  play: (event, who, hand) => [
    who(event.seat), hand?.tricks.at(-1).plays.length === 1 ? " leads " : " plays ", cardWord(event.card),
    event.winner === event.seat ? " and takes the trick." : [".", taken(event, who)],
  ],
  turn: (event, who) => [cardWord(event.card), ` is turned, so ${SUITS[event.card[1]]} are trumps.`, taken(event, who)],
  show: (event, who) => [who(event.seat), " shows ", cards(event.cards), "."],
  report: (event, who) => ["Only the tricks were written down. ", alike(event.tricks, who, "took", "took")],
  tally: (event, who) => ["Only the chips were written down. ", moved(event, who) || "None changed hands."],
  settle: (event, who) => [
    { unopposed: "Unopposed. ", flush: "A flush. ", misdeal: "The hand is thrown in. " }[event.how],
    event.how !== "misdeal" && !event.won.some(Boolean) && "The pool stays. ",
    alike(event.won, who, "wins", "win"),
    alike(event.paid.map((paid, seat) => (event.looed.includes(seat) ? paid : 0)), who, "is looed for", "are looed for"),
    alike(event.paid.map((paid, seat) => (event.looed.includes(seat) ? 0 : paid)), who, "pays", "pay"),
  ],
  join: (event, who) => [who(event.seat), " sits down."],
  leave: (event, who) => [who(event.seat), " leaves the table."],
  dispute: (event, who) => [
    event.seat === null ? "A dispute is raised" : [who(event.seat), " raises a dispute"],
    event.hand && ` over hand ${event.hand}`, ".",
  ],
  ruling: (event, who) => ["The referee ", RULINGS[event.kind]?.(event, who) ?? `rules: ${event.kind}.`, " ", moved(event, who)],
  retract: () => "The record was corrected from here on.",
  amend: (event, who) => (event.player ? ["The referee gives ", who(event.seat), " the seat that was really theirs."] : amended(event)),
  reseed: (event) => [
    "The game was restored from a backup, so the cards to come are shuffled afresh.",
    event.hand && " This hand is thrown in.",
  ],
  close: (event, who) => ["The game is closed. ", wins(event, who)],
};

const RULINGS = {
  revoke: (event, who) => ["rules that ", who(event.seat), " revoked.", event.resume && " The cards are taken back."],
  misdeal: () => "rules a misdeal.",
  irregularity: (event, who) => ["fines ", who(event.seat), " for an irregularity."],
  adjust: () => "adjusts the chips.",
  dismiss: () => "dismisses the dispute.",
  void: () => "voids the game, which now counts in no statistics.",
  restore: () => "restores the game, which counts in the statistics again.",
};

const cards = (codes) => listed(codes.map(cardWord));
const taken = (event, who) => event.winner !== null && [" ", who(event.winner), " takes the trick."];

const moved = ({ delta }, who) => delta.some(Boolean) &&
  [alike(delta.map((chips) => -chips), who, "pays", "pay"), alike(delta, who, "gets", "get")];
const quoted = (text) => ["“", h("bdi", text), "”"];

function trumps({ turn_up, trump }) {
  if (turn_up) return [" and turns up ", cardWord(turn_up), "."];
  return trump ? `, and ${SUITS[trump]} are trumps.` : ", with no trump.";
}

/** A detail that is null or left out was not changed. */
const amended = ({ title, played_on, tags, public: isPublic }) => [
  title === "" ? "The title is removed. " : title && ["The title is now ", quoted(title), ". "],
  played_on && `The date is now ${day(played_on)}. `,
  tags && (tags.length ? ["The game is now tagged ", listed(tags.map(quoted)), ". "] : "The tags are removed. "),
  typeof isPublic === "boolean" && `The game is now ${isPublic ? "public" : "private"}.`,
];

function exchanged({ discard, draw }) {
  if (discard.length === 0) return " keeps every card.";
  const told = (codes) => (codes.every((code) => code === UNKNOWN) ? counted(codes.length, "card") : cards(codes));
  return [" discards ", told(discard), " and draws ", told(draw), "."];
}

/** A sentence for each amount above 0, largest first: "Ann and Cy win 4 each." */
function alike(amounts, who, singular, plural) {
  return [...new Set(amounts)].filter((amount) => amount > 0).sort((a, b) => b - a).map((amount) => {
    const names = amounts.flatMap((each, seat) => (each === amount ? [who(seat)] : []));
    return [listed(names), names.length > 1 ? ` ${plural} ${number(amount)} each. ` : ` ${singular} ${number(amount)}. `];
  });
}
