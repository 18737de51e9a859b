"""Judging an amendment: of a game's details, or of who had a seat."""

from ..events import Amended
from ..moves import Amend
from ..refusal import Refusal
from ..state import State
from ..table import distinct_tags
from .seating import check_tags
from .turn import check_seat


def judge_amend(state: State, move: Amend) -> Amended:
    details = Amended(
        title=move.title,
        played_on=move.played_on.isoformat() if move.played_on else None,
        tags=move.tags and distinct_tags(move.tags),
        public=move.public,
    )
    if move.seat is None and move.player is None:
        if details == Amended():
            raise _invalid("An amend must give a title, played_on, tags, public, or a seat.")
        check_tags(move.tags or ())
        return details
    if move.seat is None or move.player is None:
        raise _invalid("To say who had a seat, an amend gives both the seat and the player.")
    if details != Amended():
        raise _invalid("An amend changes either a seat's player or details. Send one for each.")
    if state.opening.mode == "hosted":
        raise _invalid("In a hosted game a seat stays with the player who was given its token.")
    check_seat(state, move.seat)
    return Amended(seat=move.seat, player=move.player.key)


def _invalid(detail: str) -> Refusal:
    return Refusal("invalid_request", detail)
