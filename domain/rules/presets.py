"""Presets, which are named rule sets. They are only data: no rule depends on a preset's name."""

from dataclasses import dataclass, replace
from typing import Any, Final

from ..refusal import Refusal, listed, suggestion
from .options import OPTIONS, Rules, check_rules


@dataclass(frozen=True)
class Preset:
    """A named rule set, with a sentence that describes its game."""

    summary: str
    rules: Rules


# Every preset, by name. After the first, `_define` adds each as changes to an earlier one.
PRESETS: Final = {
    "three-card": Preset(
        "The modern home game: three cards, a miss, and the pool split among trick winners.",
        Rules(),
    )
}


def _define(name: str, parent: str, summary: str, **changes: Any) -> None:
    PRESETS[name] = Preset(summary, replace(PRESETS[parent].rules, preset=name, **changes))


_define("unlimited", "three-card", "Three-card, but a loo costs the whole pool.", loo="pool")
_define("no-miss", "three-card", "Three-card with no spare hand to take.", exchange="none")
_define(
    "club-law", "three-card", "Three-card with the jack of clubs as top trump.", pam="top_trump"
)
_define("five-card-miss", "three-card", "Five cards, a miss, and a loo of 5.", hand_size=5, loo=5)
_define(
    "classic",
    "three-card",
    "Single and double pools: all must play after a hand with no loo, and duties are strict.",
    staking="every_deal",
    payout="per_trick",
    forced="after_no_loo",
    late_trump=True,
    defence="stand_or_defend",
    lead="any_trump",
    trump_after_trick=True,
    head="always",
    when_void="overtrump_else_trump",
    flush="trumps",
    revoke="fine",
    revoke_stakes=1,
)
_define(
    "irish",
    "classic",
    "Classic duties with a draw from the stock, and no forced hands.",
    forced="never",
    late_trump=False,
    exchange="draw",
    defence="none",
    flush="none",
)
_define("five-card", "irish", "Irish Loo with five cards and a stake of 5.", hand_size=5, stake=5)
_define(
    "pam-loo",
    "five-card",
    "Five-card with Pam, flushes in any suit, and the blaze.",
    pam="top_trump",
    flush="any_suit",
    blaze=True,
)
_define(
    "hoyle",
    "classic",
    "Three-card Loo by the laws in Hoyle's Games Modernized (1909).",
    late_trump=False,
    defence="play_or_defend",
    lead="two_trumps",
    when_void="overtrump_else_free",
    flush="none",
    revoke="forfeit",
    revoke_stakes=4,
)
_define(
    "beginner",
    "three-card",
    "Five cards and a draw, with Pam as a club that beats everything.",
    hand_size=5,
    stake=5,
    staking="every_deal",
    payout="per_trick",
    exchange="draw",
    trump_after_trick=True,
    head="trumps",
    when_void="overtrump_else_free",
    pam="top_card",
    revoke="fine",
)
_define(
    "lanterloo",
    "three-card",
    "The old five-card game with Pam, flushes and a force; suit must be followed, no more.",
    hand_size=5,
    stake=5,
    staking="every_deal",
    payout="per_trick",
    forced="after_no_loo",
    exchange="none",
    when_void="free",
    pam="top_trump",
    flush="any_suit",
    revoke="fine",
    revoke_stakes=1,
)
_define(
    "chalks",
    "lanterloo",
    "The old game with tricks chalked up, and the pool shared after every fifth hand.",
    staking="never",
    forced="never",
    payout="chalks",
)


def rule_set(preset: str = "three-card", /, **options: Any) -> Rules:
    """Give a preset's rules with any options changed. Refuse rules that cannot be played."""
    if preset not in PRESETS:
        hint = suggestion(preset, PRESETS) or f" The presets are {listed(PRESETS)}."
        raise Refusal("invalid_rules", f"There is no preset {preset!r}.{hint}")
    for name in options:
        if name not in OPTIONS:
            hint = suggestion(name, OPTIONS)
            raise Refusal("invalid_rules", f"There is no option {name!r}.{hint}")
    rules = replace(PRESETS[preset].rules, **options)
    check_rules(rules)
    return rules
