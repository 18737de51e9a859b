"""The options in which one game of Loo differs from another, and the check of a rule set."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final, Literal, TypeAlias, get_args, get_type_hints

from ..cards import FULL_PACK, SHORT_PACK, Cards, Pam
from ..limits import MAX_CHIPS
from ..refusal import Refusal, listed

Remedy: TypeAlias = Literal["replay", "fine", "forfeit"]


# The constructor checks nothing: `rule_set` makes rules and checks them.
@dataclass(frozen=True)
class Rules:
    """A game's rules: a preset's name, and a value for each option that docs/rules.md explains."""

    preset: str = "three-card"
    hand_size: Literal[3, 5] = 3
    pack: Literal["full", "short"] = "full"
    stake: int = 3
    staking: Literal["after_no_loo", "every_deal", "never"] = "after_no_loo"
    loo: Literal["stake", "pool"] | int = "stake"
    loo_cap: int = MAX_CHIPS
    payout: Literal["per_winner", "per_trick", "chalks"] = "per_winner"
    hold_pool: bool = False
    forced: Literal["never", "after_no_loo"] = "never"
    late_trump: bool = False
    clubs_force: bool = False
    exchange: Literal["miss", "draw", "none"] = "miss"
    defence: Literal["none", "stand_or_defend", "play_or_defend"] = "none"
    lead: Literal["free", "any_trump", "two_trumps"] = "free"
    trump_after_trick: bool = False
    head: Literal["never", "trumps", "always"] = "never"
    when_void: Literal["any_trump", "overtrump_else_trump", "overtrump_else_free", "free"] = (
        "any_trump"
    )
    pam: Pam = "none"
    pam_civil: bool = False
    flush: Literal["none", "trumps", "any_suit"] = "none"
    blaze: bool = False
    revoke: Remedy = "replay"
    revoke_stakes: int = 0
    winner: Literal["chips", "tricks"] = "chips"

    @property
    def cards(self) -> Cards:
        return FULL_PACK if self.pack == "full" else SHORT_PACK

    @property
    def most_seats(self) -> int:
        """The most players that the pack can be dealt to, leaving a turn-up and any miss."""
        return (len(self.cards) - 1) // self.hand_size - (self.exchange == "miss")

    @property
    def revoke_fine(self) -> int:
        return self.revoke_stakes * self.stake

    def loo_for(self, pool: int) -> int:
        """Give what a looed seat pays when `pool` chips were played for."""
        if isinstance(self.loo, int):
            return min(self.loo, self.loo_cap)
        return min(pool if self.loo == "pool" else self.stake, self.loo_cap)


@dataclass(frozen=True)
class Option:
    """The values that one option allows: any of `choices`, or a whole number in `numbers`."""

    choices: tuple[str | int | bool, ...] = ()
    numbers: range = range(0)

    def allows(self, value: object) -> bool:
        # Types are compared too, since Python holds that True == 1 and 3.0 == 3.
        if value in self.choices:
            return type(value) is type(self.choices[0])
        return type(value) is int and value in self.numbers

    def __str__(self) -> str:
        values = [str(choice).lower() for choice in self.choices]
        if self.numbers:
            values.append(f"a whole number from {self.numbers[0]} to {self.numbers[-1]:,}")
        return listed(values, "or")


_NUMERIC: Final = {
    "stake": Option(numbers=range(1, 1_000_001)),
    "loo": Option(("stake", "pool"), range(1, 1_000_001)),
    "loo_cap": Option(numbers=range(1, MAX_CHIPS + 1)),
    "revoke_stakes": Option(numbers=range(101)),
}

OPTIONS: Final = {
    name: _NUMERIC.get(name) or Option(get_args(hint) or (False, True))
    for name, hint in get_type_hints(Rules).items()
    if name != "preset"
}


def check_rules(rules: Rules) -> None:
    """Refuse rules with a value that is not allowed, or with options that conflict."""
    faults = [
        f"{name} must be {option}"
        for name, option in OPTIONS.items()
        if not option.allows(getattr(rules, name))
    ] or list(_options_at_odds(rules))
    if faults:
        raise Refusal("invalid_rules", f"These rules cannot be played: {'; '.join(faults)}.")


def _options_at_odds(rules: Rules) -> Iterator[str]:
    if rules.late_trump and (rules.forced != "after_no_loo" or rules.pam != "none"):
        yield "late_trump needs forced: after_no_loo and pam: none"
    if rules.defence != "none" and (rules.exchange != "miss" or rules.hold_pool):
        yield "a defence needs exchange: miss and no hold_pool"
    if rules.pam_civil and rules.pam not in ("top_trump", "trump_jack"):
        yield "pam_civil needs pam: top_trump or trump_jack"
    if rules.blaze and rules.flush != "any_suit":
        yield "blaze needs flush: any_suit"
    if rules.payout == "chalks" and (
        rules.defence != "none" or rules.hold_pool or rules.loo == "pool"
    ):
        yield "payout: chalks allows no defence, no hold_pool and no loo: pool"
