// A replay's frames, each with what the table needs from the frames and findings round it.

const CLEARS_THE_TABLE = ["tally", "join", "leave", "reseed", "close"];

export const samePlace = (a, b) => Boolean(a && b) && a.version === b.version && a.position === b.position;

/** The disputes and rulings about a hand, whenever they were made. An old ruling may name only its dispute. */
export function contestIn({ hand, frames, afterwards }) {
  const contest = new Map();
  for (const event of [...frames.map((frame) => frame.event), ...afterwards]) {
    const isAboutIt = !event.hand && event.dispute ? contest.has(event.dispute) : (event.hand ?? hand) === hand;
    if (["dispute", "ruling"].includes(event.type) && isAboutIt) contest.set(event.version, event);
  }
  return [...contest.values()];
}

export function momentsOf(replay) {
  const { frames, findings } = replay;
  const contest = contestIn(replay).map(({ version }) => version);
  let hand = null;
  let settlement = null;
  let illegal = new Set();
  return frames.map(({ place, event, state }) => {
    if (event.type === "settle") settlement = event;
    if (CLEARS_THE_TABLE.includes(event.type)) hand = settlement = null;
    // A settled hand is gone from the state, but its last trick is still lying there.
    hand = state.hand ?? hand;
    // A record's last card and the settlement that it brings on share one position.
    const here = (at) => event.type !== "settle" && samePlace(at, place);
    const offences = findings.filter((found) => (found.card ? here(found.event) : event.type === "settle"));
    const proofs = findings.filter((found) => here(found.proved_by) && !here(found.event));
    if (event.type === "play") {
      // A card that a ruling took back may be played again, lawfully.
      illegal = new Set(illegal);
      illegal[offences.length ? "add" : "delete"](event.card);
    }
    const isAside = ["dispute", "ruling"].includes(event.type) && !contest.includes(event.version);
    return { place, event, state, hand, settlement, offences, proofs, illegal, isAside };
  });
}
