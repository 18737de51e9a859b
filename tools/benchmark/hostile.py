"""Records that make the most work, or the largest answer, that the limits allow.

Each function takes the share of its limit that it is to use, from 0 to 1.
"""

from collections.abc import Callable
from datetime import date, timedelta
from itertools import cycle, islice
from typing import Final

from lanterloo.domain import Game, Player, Record, Table, host, rule_set
from lanterloo.domain.moves import Deal, Declare, Exchange
from lanterloo.domain.notation import read_record, write_record
from lanterloo.domain.record import move_of
from lanterloo.service.cli.bots import seeds

from .play import as_json, bots_game
from .tables import STEADY

# As long as a name may be, in letters that each take four bytes.
LONG_NAMES: Final = [chr(0x1D400 + n % 26) * 98 + f"{n:02}" for n in range(64)]
_DEAL: Final = "deal:\nturn-up: 2S\n{}: stand\n{}: stand\n{}: stand\n"


def table(seats: int = 3, rules: str = "three-card") -> str:
    """Write a public table of A, B and C, from which all its other seats have come and gone.

    It leaves the game at version `2 * seats - 5`.
    """
    visits = (f"join: {name}\nleave: seat {n}\n" for n, name in enumerate(LONG_NAMES[3:seats], 3))
    return f"rules: {rules}\npublic: true\nplayers: A, B, C\n{''.join(visits)}"


def reports(hands: float) -> str:
    return table(64) + "report: A 3\n" * int(hands)


def retractions(pairs: float, seats: int = 3) -> str:
    versions = range(2 * seats - 5, 2 * seats - 5 + 3 * int(pairs), 3)
    return table(seats) + "".join(f"report: A 3\nretract: to={version}\n" for version in versions)


def joins(pairs: float) -> str:
    versions = range(121, 121 + 2 * int(pairs), 2)
    return table(63) + "".join(f"join: D\nretract: to={version}\n" for version in versions)


def revokes(hands: float) -> str:
    """Write hands of 19 moves, in each of which eight cards are illegal."""
    tricks = "".join(f"trick: {n}H {n}C {n}D\n" for n in "2345") + "trick: 6H 7H 8H\n"
    orders = islice(cycle(["BCA", "CAB", "ABC"]), int(hands))
    return table(3, "three-card, hand_size=5") + "".join(_DEAL.format(*o) + tricks for o in orders)


def shows(how_many: float, seats: int) -> str:
    return table(seats) + _DEAL.format(*"BCA") + "A: shows AS\n" * int(how_many)


def sheet(games: float) -> str:
    """Write a score sheet of 20 hands a day, among as many players as can sit down."""
    days = (date(2000, 1, 1) + timedelta(n) for n in range(int(games)))
    rows = "".join(f"{day},3{',0' * 14}\n" * 20 for day in days)
    return f"date,{','.join(LONG_NAMES[:15])}\n{rows}"


def batch(games: float) -> str:
    """Write games that are all alike in their date, rules and players, and differ in their play."""
    hands = "report: A 3\n" * 10
    return "".join(
        f"{table()}date: 2000-01-01\ntally: A -{n + 1}\n{hands}" for n in range(int(games))
    )


def ordinary(hands: float) -> str:
    return "\n".join(write_record(bots_game(int(hands), all_cards=False)))


def json_joins(pairs: float) -> str:
    record = read_record(joins(pairs))
    return as_json(record.moves, record.table).decode()


# What can be sent to be validated with no key: the query, and the body at a share of the limits.
KEYLESS: Final[dict[str, tuple[str, Callable[[float], str]]]] = {
    "ordinary hands": ("", lambda share: ordinary(1400 * share)),
    "retractions at 64 seats": ("", lambda share: retractions(1930 * share, 64)),
    "joins at 64 seats": ("", lambda share: joins(1930 * share)),
    "the same as JSON": ("", lambda share: json_joins(3900 * share)),
    "reports at 64 seats": ("", lambda share: reports(3870 * share)),
    "illegal cards": ("", lambda share: revokes(1050 * share)),
    "a replay of shows at 3 seats": ("?replay=1", lambda share: shows(3300 * share, 3)),
    "a replay of shows at 64 seats": ("?replay=1", lambda share: shows(150 * share, 64)),
    "a sheet, with replays": ("?rules=three-card&replay=1", lambda share: sheet(200 * share)),
}


def crowded_hand(share: float) -> str:
    """Write a five-card hand with a draw, in which all of a full table play."""
    players = tuple(map(Player, "ABCDEFGHIJ"[: max(int(10 * share), 3)]))
    full = Table(rule_set("five-card", when_void="free"), players, public=True)
    game = Game.open(full, "hosted")
    moves = [move_of(step.event) for step in host(game, Deal(), seeds("crowded"))]
    while hand := game.state.hand:
        move = Declare(hand.actor, "stand") if hand.phase == "declare" else STEADY(game.state)
        moves += [move_of(step.event) for step in host(game, move, seeds("crowded"))]
    return "\n".join(write_record(Record(full, tuple(moves))))


def _before_the_last_draw(share: float) -> str:
    record = read_record(crowded_hand(share))
    last = max(at for at, move in enumerate(record.moves) if type(move) is Exchange)
    return as_json(record.moves[:last], record.table).decode()


# What else the engine can be set to do with no key: the path, and the body.
ANALYSED: Final[dict[str, tuple[str, Callable[[float], str]]]] = {
    "Advice on a draw at a full table": ("/v1/advice", _before_the_last_draw),
    "The analysis of a record of a hand that ten play": ("/v1/analysis", crowded_hand),
    "Validating illegal cards, with effects": (
        "/v1/validations?effect=true",
        lambda share: revokes(1050 * share),
    ),
    "Validating a few of them, with effects": (
        "/v1/validations?effect=true",
        lambda share: revokes(200 * share),
    ),
}
