"""What opens a game, as JSON: its rules, its players and the rest of its table."""

from typing import Any, ClassVar, Final

from marshmallow import ValidationError, fields, post_load

from lanterloo.domain.limits import MAX_HANDS
from lanterloo.domain.rules.options import OPTIONS, Option, Rules
from lanterloo.domain.rules.presets import PRESETS, rule_set
from lanterloo.domain.table import Mode, Reveal, Table

from .fields import Chips, Day, Either, Flag, Line, OneOf, Several, Shape, Text, Whole, about
from .players import PlayerField


def _option(option: Option) -> fields.Raw:
    """The domain checks the value, and names the options at odds."""
    forms: list[dict[str, Any]] = [{"enum": list(option.choices)}] if option.choices else []
    if option.numbers:
        forms.append({"type": "integer", "minimum": option.numbers[0]})
        forms[-1]["maximum"] = option.numbers[-1]
    return fields.Raw(metadata=forms[0] if len(forms) == 1 else {"anyOf": forms})


_PRESET: Final = Text(100, metadata=about("A preset's name.", enum=list(PRESETS)))

RuleChoices: Final = Shape.from_dict(
    {"preset": _PRESET} | {name: _option(option) for name, option in OPTIONS.items()},
    name="RuleChoices",
)
RuleChoices.__doc__ = "A preset, by default `three-card`, and the options that differ from it."
_RULE_CHOICES: Final = RuleChoices()


class RulesField(Either):
    forms: ClassVar = (_PRESET, RuleChoices)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if isinstance(value, str):
            return {"preset": _PRESET.deserialize(value)}
        if not isinstance(value, dict):
            raise ValidationError("Must be a preset's name, or an object of options.")
        return _RULE_CHOICES.load(value)


class TableShape(Shape):
    rules = RulesField(allow_none=True, metadata=about("By default, `three-card`."))
    players = Several(PlayerField(), 1000, required=True, metadata=about("By seat, clockwise."))
    pool = Chips(allow_none=True, metadata=about("Chips already in the pool."))
    follows_loo = Flag(
        allow_none=True,
        metadata=about("Whether the first hand follows a loo. By default, if `pool` has chips."),
    )
    starting_chips = Chips(allow_none=True, metadata=about("What each seat starts with."))
    max_hands = Whole(
        1, MAX_HANDS, allow_none=True, metadata=about("The game closes itself after so many.")
    )
    played_on = Day(allow_none=True, metadata=about("The table's own date; by default, UTC today."))
    title = Line(allow_none=True)
    external_id = Line(allow_none=True, metadata=about("Your own id, unique in the club."))
    public = Flag(allow_none=True, metadata=about("Anybody may watch, with no credential."))
    reveal = OneOf(
        Reveal, allow_none=True, metadata=about("When unplayed cards open to every viewer.")
    )


class NewGame(TableShape):
    mode = OneOf(
        Mode,
        required=True,
        metadata=about("`hosted`: the service deals. `recorded`: the client reports the cards."),
    )

    @post_load
    def _opening(self, loaded: dict[str, Any], **_: Any) -> tuple[Mode, Table]:
        return loaded.pop("mode"), table_of(loaded)


def table_of(loaded: dict[str, Any]) -> Table:
    given = {name: value for name, value in loaded.items() if value is not None}
    options = given.pop("rules", {})
    return Table(rule_set(options.pop("preset", Rules.preset), **options), **given)
