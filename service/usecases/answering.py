"""The answer to a move, which a repeat of its request gets again."""

from typing import Annotated, NotRequired, TypedDict

from lanterloo.domain.cards import UNKNOWN
from lanterloo.domain.events import Joined, Played, Shown
from lanterloo.domain.findings import findings_in
from lanterloo.domain.game import Game, Step
from lanterloo.domain.moves import Play
from lanterloo.domain.peeking import preview
from lanterloo.domain.view import EVERYTHING, Sight, seen

from ..proof.receipts import Receipt
from ..shapes.events import StoredEvent, stored_event
from ..shapes.players import PlayerName, player_name, spoken_names
from ..shapes.states import Turn, turn_began, turn_in
from ..shapes.verdicts import Finding, finding
from ..storage.pool import Connection
from .access import Asked
from .reading import turn_since
from .replaying import hand_of
from .secrets import seat_token
from .submissions import Outcome, Submission


class Moved(TypedDict):
    version: int
    events: Annotated[list[StoredEvent], "All that was stored, the service's own events too."]
    turn: Annotated[Turn | None, "Null if the game is closed, or a dry run may not tell."]
    pool: int
    findings: Annotated[list[Finding], "The illegal cards that these events proved."]
    receipt: Annotated[Receipt | None, "Null in a dry run."]
    created_players: NotRequired[Annotated[list[PlayerName], "With a `join`."]]
    seat_tokens: NotRequired[
        Annotated[list[str | None], "By seat: a token for each newcomer to a hosted game."]
    ]


def answer_to(connection: Connection, sent: Submission, outcome: Outcome) -> Moved:
    row, steps, entries = outcome.loaded.row, outcome.steps, outcome.entries
    hosted = row.opening.mode == "hosted"
    events, cut_short = [step.event for step in steps], False
    if sent.dry_run:
        entries = [entry._replace(hash=b"") for entry in entries]
        if hosted:
            events, cut_short = preview(steps)
    state = steps[len(events) - 1].after
    sight = outcome.view.sight(row.opening, state.hands_ended, state.closed)
    since = turn_since(outcome.loaded)
    for event in events:
        since = turn_began(since, event, entries[0].at)
    turn = None if cut_short else turn_in(state, since)
    if turn and turn["action"] == "play" and not _sees(sight, turn["seat"], state.hands_dealt):
        turn["options"] = None
    answer: Moved = {
        "version": state.version,
        "events": [stored_event(*each, sight) for each in zip(entries, events, strict=False)],
        "turn": turn,
        "pool": state.pool,
        "findings": _findings_proved(connection, outcome, sight) if _may_prove(sent, steps) else [],
        "receipt": None,
    }
    if any(type(event) is Joined for event in events):
        created = outcome.roster.players(connection, outcome.created)
        answer["created_players"] = [player_name(player) for player in created]
        if hosted and not sent.dry_run:
            known, seats = len(steps[0].before.players), range(len(state.players))
            answer["seat_tokens"] = [seat_token(row, n, 0) if n >= known else None for n in seats]
    return answer


def _sees(sight: Sight, seat: int | None, hand: int) -> bool:
    return seat == sight.seat or hand <= sight.through


def _may_prove(sent: Submission, steps: list[Step]) -> bool:
    """A card that was checked against a hand known in full proves nothing."""
    if steps[0].before.opening.mode == "hosted":
        return False
    return (
        sent.asked != Asked()
        or any(type(move) is Play and move.as_played for move in sent.batch.moves)
        or any(
            isinstance(event, Played | Shown)
            and before.hand
            and UNKNOWN in before.hand.held[event.seat]
            for event, before, _ in steps
        )
    )


def _findings_proved(connection: Connection, outcome: Outcome, sight: Sight) -> list[Finding]:
    game, first = outcome.game, outcome.entries[0].version
    if sight != EVERYTHING:
        events = [*outcome.loaded.events, *(step.event for step in outcome.steps)]
        game = Game(outcome.loaded.start, [seen(event, sight) for event in events])
    hands = {step.event.hand for step in outcome.steps if isinstance(step.event, Played | Shown)}
    proved = [
        found
        for number in sorted(hands)
        if number <= game.state.hands_dealt  # unless the batch went on to retract it
        for found in findings_in(game.state, hand_of(game, number))
        if (found.proved_by.version or 0) >= first
    ]
    if not proved:
        return []
    names = spoken_names(outcome.roster.players(connection, game.state.players))
    return [finding(found, names) for found in proved]
