"""How a request names a player, and how an answer does."""

from typing import Annotated, Any, ClassVar, Final, TypedDict

from marshmallow import ValidationError, post_load

from lanterloo.domain.table import Player

from ..http.fields import Either, Label, List, Name, RequestSchema, about
from ..ids import ID

# A record writes it before the id of a player who has no name, to show that none was forgotten.
ERASED: Final = "erased-"


class PlayerReference(RequestSchema):
    """A player by `id`, or else by the client's own `external_id`, made on first use."""

    id = Label(
        allow_none=True, metadata=about("In a record, with a name, it may be another club's.")
    )
    external_id = Label(allow_none=True, metadata=about("Unique in the club."))
    name = Name(allow_none=True, metadata=about("Used if the player has to be made."))
    merged = List(Label(), 1000, metadata=about("Ignored: a listed player can be sent back."))

    @post_load
    def _player(self, loaded: dict[str, Any], **_: Any) -> Player:
        loaded.pop("merged", None)
        if not any(loaded.values()):
            raise ValidationError("A player needs an id, an external_id or a name.")
        alone = loaded.get("id") if not loaded.get("name") else None
        if alone and not ID.fullmatch(alone.lower().removeprefix(ERASED)):
            raise ValidationError("Must be an id, as the service gave it.", "id")
        return Player(**loaded)


_REFERENCE: Final = PlayerReference()
_NAME: Final = Name(metadata=about("Matched whatever its case, spacing or Unicode form."))


class PlayerField(Either):
    forms: ClassVar = (_NAME, PlayerReference)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if isinstance(value, dict):
            return _REFERENCE.load(value)
        if not isinstance(value, str):
            raise ValidationError("A player is a name, or an object with an id or external_id.")
        return Player(_NAME.deserialize(value))


class PlayerName(TypedDict):
    id: Annotated[str | None, "Null in a record that is not stored."]
    name: Annotated[str | None, "Null once the player is erased."]


def player_name(player: Player) -> PlayerName:
    return {"id": player.id, "name": player.name}


def spoken_names(players: list[Player]) -> list[str]:
    """What sentences call each seat."""
    return [player.name or f"Seat {seat}" for seat, player in enumerate(players)]
