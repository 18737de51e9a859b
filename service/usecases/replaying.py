"""Going back through a game, hand by hand."""

from lanterloo.domain.audit import verdict_on
from lanterloo.domain.events import Dealt, Reported
from lanterloo.domain.game import Game, Step
from lanterloo.domain.state import EndedHand, Hand

from ..proof.chain import Entry
from ..shapes.events import stored_event
from ..shapes.players import spoken_names
from ..shapes.replays import Film, HandLine, Replay, hand_line
from ..shapes.verdicts import verdict
from ..storage import log
from .access import Asked, Caller
from .history import fold_hands
from .reading import check_hand_exists, viewed
from .roster import players_of
from .service import Service


class ListedHand(HandLine):
    findings: int


def list_hands(
    service: Service, caller: Caller, game_id: str, asked: Asked, hands: range
) -> list[ListedHand]:
    began: dict[int, int] = {}

    def note_beginning(entry: Entry, step: Step) -> None:
        if isinstance(step.event, Dealt | Reported):
            began[step.event.hand] = entry.version

    with service.database.connection() as connection:
        row, sight = viewed(connection, caller, game_id, asked)
        game = fold_hands(connection, row, hands, sight, note_beginning)
    found = [finding.hand for finding in verdict_on(game, ()).findings]
    return [
        {**hand_line(hand_of(game, number), began[number]), "findings": found.count(number)}
        for number in hands
        if number <= game.state.hands_dealt
    ]


def replay_hand(service: Service, caller: Caller, game_id: str, asked: Asked, hand: int) -> Replay:
    film, hands = Film(hand), range(hand, hand + 1)
    with service.database.connection() as connection:
        row, sight = viewed(connection, caller, game_id, asked)
        game = fold_hands(connection, row, hands, sight, film.watch)
        check_hand_exists(game, hand)
        players = players_of(connection, game.state.players)
        frames = film.frames(row.id, players, lambda version: {"version": version})
        last = frames[-1]["event"]["version"]
        later = log.entries_that_look_back(connection, row, last, ["dispute", "ruling"], hands)
    return {
        **hand_line(hand_of(game, hand), frames[0]["event"]["version"]),
        "frames": frames,
        "findings": verdict(verdict_on(game, spoken_names(players), hand))["findings"],
        "afterwards": [stored_event(entry, entry.event, sight) for entry in later],
    }


def hand_of(game: Game, number: int) -> Hand | EndedHand:
    hand = game.state.hand
    return hand if hand is not None and hand.number == number else game.ended[number]
