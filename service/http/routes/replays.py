"""A game's hands, and the verdict on them."""

from functools import partial

from lanterloo.domain.limits import MAX_HANDS

from ...errors import Problem
from ...shapes.fields import Whole, about
from ...shapes.replays import Replay
from ...shapes.verdicts import Verdict
from ...usecases import replaying
from ...usecases.access import READERS
from ...usecases.history import Turn
from ...usecases.replaying import ListedHand
from ..calls import Call
from ..limits import WorkSlot
from ..queries import Cursor, Number, Page, Paged, Viewing, page
from ..routing import Routes

replay_routes = Routes("Replays", "Step back through a hand, and see who broke which duty.")


class HandsQuery(Viewing, Paged):
    cursor = Cursor(Whole(1, MAX_HANDS))


class AuditQuery(Viewing):
    hand = Number(1, MAX_HANDS, metadata=about("Judge only this hand."))


@replay_routes.route("GET", "/v1/games/<game>/hands", query=HandsQuery)
def list_game_hands(call: Call, game: str) -> Page[ListedHand]:
    """List a game's hands

    A line for each deal or report, misdeals too.
    """
    limit, [after] = call.query["limit"], call.query.get("cursor") or [0]
    hands = range(after + 1, after + limit + 2)
    lines = replaying.list_hands(call.service, call.caller, game, call.asked, hands, _turn(call))
    return page(lines, limit, lambda line: [line["hand"]])


@replay_routes.route(
    "GET", "/v1/games/<game>/hands/<int:hand>", query=Viewing, errors=["too_large"]
)
def replay_hand(call: Call, game: str, hand: int) -> Replay:
    """Replay one hand

    Each frame is an event and the state after it.
    """
    if not 1 <= hand <= MAX_HANDS:
        raise Problem("not_found", f"Hands are numbered from 1 to {MAX_HANDS:,}.")
    return replaying.replay_hand(call.service, call.caller, game, call.asked, hand)


@replay_routes.route("GET", "/v1/games/<game>/audit", query=AuditQuery)
def audit_game(call: Call, game: str) -> Verdict:
    """Audit a game, or one hand

    Finds every illegal card that the cards seen by this viewer can prove.
    """
    hand = call.query.get("hand")
    return replaying.audit_game(call.service, call.caller, game, call.asked, hand, _turn(call))


def _turn(call: Call) -> Turn:
    return partial(WorkSlot, with_key=call.caller.role in READERS)
