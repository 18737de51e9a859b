"""The projection that keeps `hands` and `standings`, from which every figure is read."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from operator import attrgetter
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from lanterloo.domain.cards import UNKNOWN, ranking
from lanterloo.domain.events import (
    Amended,
    Closed,
    Dealt,
    Opened,
    Retracted,
    Ruled,
    Settled,
    Tallied,
)
from lanterloo.domain.game import Step
from lanterloo.domain.play.flush import flushes
from lanterloo.domain.play.revokes import revokes
from lanterloo.domain.rules.options import Rules
from lanterloo.domain.state import Hand, State

from ..db.sessions import Connection
from ..log.games import GameRow
from ..log.projections import DerivedTable, Projection

# `none` is the dealer to whom all passed.
Declaration: TypeAlias = Literal["stand", "miss", "pass", "defend", "forced", "none"]
Ending: TypeAlias = Literal["played", "unopposed", "flush"]
_AT_RISK: Final = ("stand", "miss", "forced")  # of being looed


class HandRow(NamedTuple):
    hand: int
    seat: int
    version: int  # of the settlement
    table_size: int
    position: int  # the dealer is 0, and the eldest 1
    declared: Declaration
    miss_open: bool
    trumps: int | None
    sealed_trumps: int | None  # what `trumps` becomes when the close reveals the cards
    how: Ending
    tricks: int
    looed: bool
    flush: bool
    revokes: int
    pool: int
    staked: int
    won: int
    paid: int
    loo: int  # the part of `paid` that is not a fine
    net: int

    def unsealed(self) -> "HandRow":
        if self.sealed_trumps is None:
            return self
        return self._replace(trumps=self.sealed_trumps, sealed_trumps=None)


def hand_rows(before: State, settled: Settled) -> list[HandRow]:
    """Give a settled hand's rows: one for each seat dealt in, and none for a misdeal."""
    hand, opening, rules = before.hand, before.opening, before.rules
    if hand is None or settled.how == "misdeal":
        return []
    hosted = opening.mode == "hosted"
    flushed = flushes(rules, hand) if settled.how == "flush" else []
    # A hosted game refuses every illegal card, and any key may see all of a recorded one.
    offenders = [] if hosted else [revoke.play.seat for revoke in revokes(rules, hand)]
    face_up = hand.playing if settled.how == "played" else flushed
    all_seen = not hosted or opening.reveal == "hand"
    offered_the_miss = _offered_the_miss(rules, hand)
    rows = []
    for place, seat in enumerate(hand.order, 1):
        trumps, seen = _trumps_held(rules, hand, seat), all_seen or seat in face_up
        looed = seat in settled.looed
        row = HandRow(
            hand=hand.number,
            seat=seat,
            version=before.version + 1,
            table_size=len(hand.order),
            position=place % len(hand.order),
            declared=hand.declared[seat] or ("forced" if hand.forced else "none"),
            miss_open=seat in offered_the_miss,
            trumps=trumps if seen else None,
            sealed_trumps=trumps if not seen and _is_sealed_until_the_close(opening) else None,
            how=settled.how,
            tricks=settled.tricks[seat],
            looed=looed,
            flush=seat in flushed,
            revokes=offenders.count(seat),
            pool=before.pool,
            staked=-hand.deal.delta[seat],
            won=settled.won[seat],
            paid=settled.paid[seat],
            loo=settled.loo if looed else 0,
            net=hand.deal.delta[seat] + settled.delta[seat],
        )
        rows.append(row)
    return rows


def _is_sealed_until_the_close(opening: Opened) -> bool:
    return opening.mode == "hosted" and opening.reveal == "close"


def _trumps_held(rules: Rules, hand: Hand, seat: int) -> int | None:
    """Count the trumps that a seat played with or passed on, if all its cards are known."""
    if hand.trump is None or type(hand.deal) is not Dealt:
        return None
    if hand.declared[seat] == "pass":
        cards = [*(hand.deal.hands[seat] or ())]
    else:
        cards = [*hand.held[seat], *[play.card for play in hand.plays if play.seat == seat]]
    if UNKNOWN in cards:
        return None
    return len(ranking(rules.pam, hand.trump).trumps.intersection(cards))


def _offered_the_miss(rules: Rules, hand: Hand) -> list[int]:
    """Give the seats that could have said `miss` when their turn came."""
    if rules.exchange != "miss":
        return []
    seats = []
    for seat in hand.order:
        if hand.declared[seat] is not None:
            seats.append(seat)
        if hand.declared[seat] in ("miss", "defend"):
            break
    rivals = len(hand.playing) - (hand.dealer in hand.playing)
    if rules.defence == "stand_or_defend" and rivals == 1 and hand.dealer in seats:
        seats.remove(hand.dealer)
    return seats


WON, LOOED, SAFE = "WLS"  # the letters of `outcomes`; a safe hand neither won nor was looed
# The letter for a pass, an absence or a misdeal. It neither extends a run nor ends one.
OUT: Final = " "


class StandingRow(NamedTuple):
    # These come from the state, so `net` has every chip that has moved, in a hand or not.
    seat: int
    player_id: str
    version: int  # of the last event that changed the row
    net: int
    winner: bool
    tallied: int | None  # the part of `net` from tallies, in a game that has any
    # These come from hands.
    hands: int = 0
    at_risk: int = 0
    looed: int = 0
    hands_net: int = 0
    net_squares: Decimal = Decimal()
    biggest_win: int = 0
    biggest_win_hand: int = 0
    biggest_loo: int = 0
    biggest_loo_hand: int = 0
    outcomes: str = ""


def summed_up(state: State, seat: int, version: int, rows: Sequence[HandRow]) -> StandingRow:
    """Sum up a seat's hands: all of them, or only the latest, to be added to what is stored."""
    was_played = state.hands_played > 0 or bool(state.tallied)
    winner = was_played and seat in (state.winners or ())
    tallied = dict(enumerate(state.tallied)).get(seat, 0) if state.tallied else None
    standing = StandingRow(seat, state.players[seat], version, state.net[seat], winner, tallied)
    if not rows:
        return standing
    best, worst = max(rows, key=attrgetter("won")), max(rows, key=attrgetter("loo"))
    return standing._replace(
        hands=len(rows),
        at_risk=sum(row.declared in _AT_RISK for row in rows),
        looed=sum(row.looed for row in rows),
        hands_net=sum(row.net for row in rows),
        net_squares=Decimal(sum(row.net**2 for row in rows)),
        biggest_win=best.won,
        biggest_win_hand=best.hand if best.won else 0,
        biggest_loo=worst.loo,
        biggest_loo_hand=worst.hand if worst.loo else 0,
        outcomes=outcomes(rows),
    )


def outcomes(rows: Sequence[HandRow]) -> str:
    """Spell one seat's results with a letter for each hand, from hand 1 to the last of `rows`."""
    letters = [OUT] * rows[-1].hand
    for row in rows:
        if row.declared != "pass":
            letters[row.hand - 1] = LOOED if row.looed else WON if row.won else SAFE
    return "".join(letters)


def _added(*columns: str) -> str:
    return ", ".join(f"{column} = old.{column} + excluded.{column}" for column in columns)


def _greater(record: str) -> str:
    return f"""
        {record} = greatest(old.{record}, excluded.{record}),
        {record}_hand = CASE WHEN excluded.{record} > old.{record}
            THEN excluded.{record}_hand ELSE old.{record}_hand END
    """


HANDS: Final = DerivedTable("hands", HandRow, ("seat", "hand"))
STANDINGS: Final = DerivedTable(
    "standings",
    StandingRow,
    ("seat",),
    ("club_id", "played_on", "preset", "stake"),
    f"""
    player_id = excluded.player_id, played_on = excluded.played_on,
    version = excluded.version, net = excluded.net, winner = excluded.winner,
    tallied = excluded.tallied,
    {_added("hands", "at_risk", "looed", "hands_net", "net_squares")},
    {_greater("biggest_win")}, {_greater("biggest_loo")},
    outcomes = old.outcomes || substr(excluded.outcomes, length(old.outcomes) + 1)
    """,
)
_REVEAL: Final = """
    UPDATE hands SET trumps = sealed_trumps, sealed_trumps = NULL
    WHERE game_id = %s AND sealed_trumps IS NOT NULL
"""


def _record_found_again(record: str, column: str) -> str:
    """Give the SQL that finds a seat's record among its hands, if it was set in one now gone."""
    return f"""
        UPDATE standings s SET ({record}, {record}_hand) = (
            SELECT {column}, hand FROM hands WHERE (game_id, seat) = (s.game_id, s.seat)
            UNION ALL SELECT 0, 0 ORDER BY 1 DESC, 2 LIMIT 1
        ) WHERE game_id = %(game)s AND {record}_hand > %(hand)s
    """


# The statements that take away the hands after one, and their part in each standing.
_UNDO: Final = (
    f"""
    WITH gone AS (
        DELETE FROM hands WHERE game_id = %(game)s AND hand > %(hand)s
            AND seat = ANY(ARRAY(SELECT seat FROM standings WHERE game_id = %(game)s))
        RETURNING seat, declared, looed, net
    )
    UPDATE standings s SET (hands, at_risk, looed, hands_net, net_squares) = (
        SELECT s.hands - count(*), s.at_risk - count(*) FILTER (WHERE declared IN {_AT_RISK}),
            s.looed - count(*) FILTER (WHERE looed), s.hands_net - sum(net),
            s.net_squares - sum(net::numeric * net)
        FROM gone WHERE seat = s.seat
    ), outcomes = left(outcomes, (
        SELECT coalesce(max(hand), 0) FROM hands
        WHERE (game_id, seat) = (s.game_id, s.seat) AND hand <= %(hand)s
    ))
    WHERE game_id = %(game)s AND seat IN (SELECT seat FROM gone)
    """,
    _record_found_again("biggest_win", "won"),
    _record_found_again("biggest_loo", "loo"),
)


class Statistics(Projection):
    """Keeps a row for each seat in each settled hand, and one for each seat's whole game."""

    tables = (HANDS, STANDINGS)

    def __init__(self) -> None:
        super().__init__()
        self._state: State | None = None
        self._changed: dict[int, int] = {}  # by seat, the last version to change its standing
        self._revealed = False

    def rows_of(self, step: Step) -> list[HandRow]:
        return hand_rows(step.before, step.event) if isinstance(step.event, Settled) else []

    def add(self, step: Step) -> None:
        super().add(step)
        self._state = after = step.after
        if isinstance(step.event, Retracted):
            self._changed.clear()
        elif isinstance(step.event, Closed) and _is_sealed_until_the_close(after.opening):
            self._revealed = True
            self.rows = [row.unsealed() for row in self.rows]
        self._changed |= dict.fromkeys(_seats_changed(step), after.version)

    def gathered(self) -> dict[DerivedTable, Sequence[Any]]:
        by_seat = defaultdict(list)
        for row in self.rows:
            by_seat[row.seat].append(row)
        standings = [
            summed_up(self._state, seat, version, by_seat[seat])
            for seat, version in self._changed.items()
            if self._state
        ]
        return {HANDS: self.rows, STANDINGS: standings}

    def undo(self, connection: Connection, game: GameRow, back_to: State) -> None:
        for statement in _UNDO:
            connection.execute(statement, {"game": game.id, "hand": back_to.hands_ended})
        STANDINGS.delete(connection, game.id, f"seat >= {len(back_to.players):d}")

    def write(self, connection: Connection, game: GameRow) -> None:
        super().write(connection, game)
        if self._revealed:
            connection.execute(_REVEAL, [game.id])


def _seats_changed(step: Step) -> Sequence[int]:
    """Give the seats whose standing a step can have changed."""
    event, before, after = step
    seats = range(len(after.players))
    if isinstance(event, Opened | Retracted | Amended | Tallied) or (
        after.closed and isinstance(event, Closed | Ruled)
    ):
        return seats
    dealt_in = before.hand.order if before.hand and isinstance(event, Settled) else ()
    # Chips can reach a seat that was not dealt in: one that has left still has its chalks.
    nets = dict(enumerate(before.net))
    return [seat for seat in seats if seat in dealt_in or nets.get(seat) != after.net[seat]]
