// The options of a rule set, in plain words. What they do is the API's business.

const yesOrNo = [[false, "No"], [true, "Yes"]];

/** Each has its question, its answers, and for one that takes a number the least and the most. */
export const OPTIONS = {
  stake: { label: "Chips in a stake", range: [1, 1_000_000] },
  loo: { label: "A loo costs", choices: [["stake", "One stake"], ["pool", "The whole pool"]], range: [1, 1_000_000] },
  loo_cap: { label: "The most that a loo costs", range: [1, 1_000_000_000] },
  staking: {
    label: "The dealer pays a stake",
    choices: [["after_no_loo", "When nobody was looed"], ["every_deal", "At every deal"], ["never", "Never"]],
  },
  payout: {
    label: "The pool is shared",
    choices: [["per_winner", "Equally among trick winners"], ["per_trick", "By the trick"], ["chalks", "By chalks, every fifth hand"]],
  },
  hold_pool: { label: "The pool stays if nobody is looed", choices: yesOrNo },
  hand_size: { label: "Cards in a hand", choices: [[3, "Three"], [5, "Five"]] },
  pack: { label: "The pack", choices: [["full", "52 cards"], ["short", "32 cards, no threes to sevens"]] },
  exchange: { label: "Changing cards", choices: [["miss", "Take the spare hand, the miss"], ["draw", "Draw from the stock"], ["none", "Not allowed"]] },
  forced: { label: "Everybody must play", choices: [["never", "Never"], ["after_no_loo", "After a hand with no loo"]] },
  late_trump: { label: "Such a hand starts with no trump", choices: yesOrNo },
  clubs_force: { label: "Everybody must play when clubs are trumps", choices: yesOrNo },
  defence: {
    label: "Against a lone player, the dealer",
    choices: [["none", "May pass"], ["stand_or_defend", "Must stand or defend"], ["play_or_defend", "Must stand, take the miss or defend"]],
  },
  lead: { label: "The leader must lead a trump", choices: [["free", "Never"], ["any_trump", "When holding one"], ["two_trumps", "When holding two"]] },
  trump_after_trick: { label: "A trick's winner must lead a trump", choices: yesOrNo },
  head: { label: "Following suit, you must beat the trick", choices: [["never", "Never"], ["trumps", "When trumps are led"], ["always", "Whenever you can"]] },
  when_void: {
    label: "With none of the suit led, play",
    choices: [
      ["any_trump", "Any trump"], ["overtrump_else_trump", "A winning trump, or else any trump"],
      ["overtrump_else_free", "A winning trump, or else anything"], ["free", "Anything"],
    ],
  },
  pam: {
    label: "Pam, who beats every card, is",
    choices: [
      ["none", "Not played"], ["top_trump", "The jack of clubs, as a trump"],
      ["top_card", "The jack of clubs, as a club"], ["trump_jack", "The jack of trumps"],
    ],
  },
  pam_civil: { label: "Pam lets a led ace of trumps pass", choices: yesOrNo },
  flush: { label: "A flush wins the pool", choices: [["none", "Never"], ["trumps", "In trumps"], ["any_suit", "In any suit"]] },
  blaze: { label: "A hand of court cards is a flush", choices: yesOrNo },
  revoke: {
    label: "After an illegal card",
    choices: [["replay", "Play again, and the offender is looed"], ["fine", "The play stands"], ["forfeit", "The offender wins nothing"]],
  },
  revoke_stakes: { label: "The fine for it, in stakes", range: [0, 100] },
  winner: { label: "The game is won by", choices: [["chips", "The most chips"], ["tricks", "The most tricks"]] },
};

/** Pairs of a question and its answer. An option that is newer than these pages goes by its own name. */
export const inWords = ({ preset, ...options }) => Object.entries(options).map(([name, value]) => [
  OPTIONS[name]?.label ?? name,
  OPTIONS[name]?.choices?.find(([choice]) => choice === value)?.[1] ?? value.toLocaleString("en"),
]);
