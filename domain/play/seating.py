"""Opening a table, joining it and leaving it."""

from ..events import FORMAT, Joined, Left, Opened
from ..limits import MAX_CHIPS, MAX_HANDS, MAX_SEATS, MAX_SECONDS_TO_A_TURN
from ..moves import Join, Leave
from ..refusal import Refusal
from ..rules.options import Rules, check_rules
from ..state import State
from ..table import UNTIMED, Mode, Table, Timing, distinct_tags, tags_fault
from .turn import check_between_hands, check_seat


def judge_opening(
    table: Table, mode: Mode, next_commitment: str | None, timing: Timing = UNTIMED
) -> Opened:
    check_rules(table.rules)
    _check_figure("pool", table.pool, 0, MAX_CHIPS)
    _check_figure("starting_chips", table.starting_chips, 0, MAX_CHIPS)
    if table.max_hands is not None:
        _check_figure("max_hands", table.max_hands, 1, MAX_HANDS)
    check_tags(table.tags)
    if timing != UNTIMED and mode != "hosted":
        raise Refusal("invalid_request", "Only a hosted game takes a clock or an ends_at.")
    if timing.clock:
        _check_figure("clock", timing.clock.seconds, 1, MAX_SECONDS_TO_A_TURN)
    players = tuple(player.key for player in table.players)
    if len(players) < 3:
        raise Refusal("invalid_deal", f"Loo needs three players or more, not {len(players)}.")
    _check_room(table.rules, len(players))
    for seat, player in enumerate(players):
        if player in players[:seat]:
            detail = f"Seat {seat} is listed twice: at seats {players.index(player)} and {seat}."
            raise Refusal("invalid_request", detail)
    computers = tuple(player.computer for player in table.players) if mode == "hosted" else ()
    if computers and all(computers) and table.max_hands is None:
        detail = "A table of nothing but computers would never stop, so it needs max_hands."
        raise Refusal("invalid_request", detail)
    return Opened(
        format=FORMAT,
        mode=mode,
        rules=table.rules,
        players=players,
        pool=table.pool,
        follows_loo=table.pool > 0 if table.follows_loo is None else table.follows_loo,
        starting_chips=table.starting_chips,
        max_hands=table.max_hands,
        played_on=table.played_on.isoformat() if table.played_on else None,
        title=table.title,
        external_id=table.external_id,
        public=table.public,
        reveal=table.reveal,
        next_commitment=next_commitment,
        tags=distinct_tags(table.tags),
        clock=timing.clock,
        ends_at=timing.ends_at,
        computers=computers if any(computers) else (),
    )


def judge_join(state: State, move: Join) -> Joined:
    check_between_hands(state, "join")
    player, after = move.player.key, move.after
    if after is not None:
        check_seat(state, after)
    if player in state.players:
        seat = state.players.index(player)
        if state.present[seat]:
            raise Refusal("invalid_request", f"Seat {seat} is already at the table.")
        if after == seat:
            after = None
    else:
        seat = len(state.players)
        if seat >= MAX_SEATS:
            raise Refusal("too_large", f"A game has at most {MAX_SEATS} seats. Open a new one.")
        if after is None:
            after = state.order[-1]
    _check_room(state.rules, sum(state.present) + 1)
    computer = move.player.computer if state.opening.mode == "hosted" else None
    return Joined(player, seat, after, computer)


def judge_leave(state: State, move: Leave) -> Left:
    check_between_hands(state, "leave")
    check_seat(state, move.seat)
    if not state.present[move.seat]:
        raise Refusal("invalid_request", f"Seat {move.seat} has already left the table.")
    return Left(move.seat)


def check_tags(tags: tuple[str, ...]) -> None:
    if fault := tags_fault(tags):
        raise Refusal("invalid_request", fault)


def _check_figure(name: str, figure: int, least: int, most: int) -> None:
    if not least <= figure <= most:
        raise Refusal("invalid_request", f"A table's {name} must be from {least} to {most:,}.")


def _check_room(rules: Rules, players: int) -> None:
    if players > rules.most_seats:
        detail = f"Under these rules the pack goes round {rules.most_seats} players, not {players}."
        raise Refusal("invalid_deal", detail)
