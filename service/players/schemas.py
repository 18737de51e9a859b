"""How a request names a player, and how an answer does."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Final, NotRequired, TypeAlias, TypedDict

from marshmallow import ValidationError, post_load

from lanterloo.domain.refusal import Refusal, with_names
from lanterloo.domain.table import Level, Player

from ..errors import Problem
from ..http.fields import Either, Label, List, Name, OneOf, RequestSchema, about
from ..ids import ID

# A record puts this before an erased player's id, to show that the name is missing on purpose.
ERASED: Final = "erased-"


class PlayerReference(RequestSchema):
    """A player named by `id`, or else by your own `external_id` or as a `computer`.

    Those two are made on first use.
    """

    id = Label(
        allow_none=True, metadata=about("In a record, an id with a name may be another club's.")
    )
    external_id = Label(allow_none=True, metadata=about("Your own id, unique in the club."))
    name = Name(allow_none=True, metadata=about("Used if the player has to be made."))
    computer = OneOf(
        Level,
        allow_none=True,
        metadata=about("In a hosted game, the service plays this seat. The name is optional."),
    )
    merged = List(Label(), 1000, metadata=about("Ignored: a listed player can be sent back."))

    @post_load
    def _player(self, loaded: dict[str, Any], **_: Any) -> Player:
        loaded.pop("merged", None)
        if not any(loaded.values()):
            raise ValidationError("A player needs an id, an external_id or a name.")
        if loaded.get("computer") and loaded.get("external_id") and not loaded.get("id"):
            raise ValidationError("A computer is found by its level and name.", "external_id")
        alone = loaded.get("id") if not loaded.get("name") else None
        if alone and not ID.fullmatch(alone.lower().removeprefix(ERASED)):
            raise ValidationError("Must be an id, as the service gave it.", "id")
        return Player(**loaded)


_REFERENCE: Final = PlayerReference()
_NAME: Final = Name(metadata=about("A name, matched in any case, spacing or Unicode form."))


class PlayerField(Either):
    forms: ClassVar = (_NAME, PlayerReference)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if isinstance(value, dict):
            return _REFERENCE.load(value)
        if not isinstance(value, str):
            raise ValidationError("A player is a name, or an object with an id or external_id.")
        return Player(_NAME.deserialize(value))


ComputerLevel: TypeAlias = Annotated[Level, "Given only for a computer player."]


class PlayerName(TypedDict):
    id: Annotated[str | None, "Null in a record that is not stored."]
    name: Annotated[str | None, "Null once the player is erased."]
    computer: NotRequired[ComputerLevel]


def player_name(player: Player) -> PlayerName:
    named: PlayerName = {"id": player.id, "name": player.name}
    if player.computer:
        named["computer"] = player.computer
    return named


def spoken_names(players: Iterable[Player]) -> list[str]:
    """Give what messages call each seat: its player's name, or else `Seat 2`."""
    return [player.name or f"Seat {seat}" for seat, player in enumerate(players)]


def refused(refusal: Refusal, players: list[Player], **more: Any) -> Problem:
    """Turn the domain's refusal into a Problem, with players' names in place of seat numbers."""
    detail = with_names(refusal.detail, spoken_names(players))
    facts: dict[str, Any] = {**refusal.facts, **more}
    return Problem(refusal.code, detail, **facts)
