"""Writing a record as notation."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from ... import moves
from ...cards import SUIT_NAMES, UNKNOWN
from ...moves import Move
from ...record import Record
from .follower import Follower, playing_order
from .header import write_table
from .lines import AS_WRITTEN, quote
from .values import write_fields, write_list, write_player, write_tags


def write_record(record: Record) -> Iterator[str]:
    """Write a record as lines with no line ends. The last is blank, to set off the next game."""
    yield from write_table(record.table)
    game, all_moves = Follower(record.table), record.moves
    has_dealt = False
    while (place := len(game.moves)) < len(all_moves):
        move = all_moves[place]
        if place == 0 or type(move) is moves.Deal:
            yield ""
        if trick := _whole_trick(game, all_moves, place):
            yield f"trick: {write_list(play.card for play in trick)}"
            for play in trick:
                game.add(play)
            continue
        lines = list(_lines(game, move))
        # The reader fills in what a dealt hand leaves out, and must not do so for a faulty record.
        has_dealt = has_dealt or type(move) is moves.Deal
        was_followed = has_dealt and game.state()
        game.add(move)
        if was_followed and not game.state():
            yield AS_WRITTEN
        yield from lines
    yield ""


def _whole_trick(game: Follower, all_moves: Sequence[Move], place: int) -> list[moves.Play]:
    """Give the trick that starts at `place`, if a `trick:` line can hold it, or else no plays."""
    hand = game.hand_in_play() if type(all_moves[place]) is moves.Play else None
    if hand is None or hand.trick:
        return []
    plays = [
        move for move in all_moves[place : place + len(hand.playing)] if type(move) is moves.Play
    ]
    seats = tuple(play.seat for play in plays if play.card != UNKNOWN)
    return plays if seats == playing_order(hand) else []


def _lines(game: Follower, move: Move) -> Iterator[str]:
    def name(seat: int | None) -> str | None:
        return None if seat is None else game.name_of(seat)

    match move:
        case moves.Play():
            yield f"{name(move.seat)}: {move.card}"
        case moves.Declare():
            yield f"{name(move.seat)}: {move.choice}"
        case moves.Deal():
            seats = None if move.hands is None else len(move.hands)
            yield _line(
                "deal", name(move.dealer), seats=None if seats == len(game.players) else seats
            )
            if move.turn_up is not None:
                yield f"turn-up: {move.turn_up}"
            if move.trump is not None:
                yield f"trumps: {SUIT_NAMES[move.trump]}s"
            for seat, cards in enumerate(move.hands or ()):
                if cards is not None:
                    yield f"{name(seat)}: holds {write_list(cards)}"
            if move.miss is not None:
                yield f"miss: {write_list(move.miss)}"
        case moves.Exchange(discard=(), draw=None):
            yield f"{name(move.seat)}: keeps"
        case moves.Exchange():
            draw = "" if move.draw is None else f", draws {write_list(move.draw)}"
            yield f"{name(move.seat)}: discards {write_list(move.discard)}{draw}"
        case moves.Turn():
            yield f"turn: {move.card}"
        case moves.Show():
            yield f"{name(move.seat)}: shows {write_list(move.cards)}"
        case moves.Settle() | moves.Close():
            figures = {field: _figure(game, field, value) for field, value in vars(move).items()}
            yield _line(move.type, **figures)
        case moves.Report():
            yield _line(
                "report",
                _scores(game, move.tricks),
                dealer=name(move.dealer),
                miss=name(move.miss),
                defender=name(move.defender),
            )
        case moves.Tally():
            yield _line("tally", _chips(game, move.delta))
        case moves.Amend():
            yield _line(
                "amend",
                name(move.seat),
                title=_quoted(move.title),
                date=move.played_on,
                tags=None if move.tags is None else write_tags(move.tags),
                public=None if move.public is None else "yes" if move.public else "no",
                player=move.player and write_player(move.player),
            )
        case moves.Join():
            yield _line("join", write_player(move.player), after=name(move.after))
        case moves.Leave():
            yield _line("leave", name(move.seat))
        case moves.Dispute():
            yield _line("dispute", name(move.seat), hand=move.hand, note=_quoted(move.note))
        case moves.Ruling():
            yield _line(
                "ruling",
                move.kind,
                name(move.seat),
                hand=move.hand,
                dispute=move.dispute,
                delta=_figure(game, "delta", move.delta),
                note=_quoted(move.note),
            )
        case moves.Retract():
            yield _line("retract", to=move.to, correction="yes" if move.correction else None)
        case moves.Reseed():
            yield move.type
        case _:
            assert_never(move)


def _line(keyword: str, /, *subjects: str | None, **fields: object) -> str:
    rest = write_fields(*subjects, **fields)
    return f"{keyword}: {rest}" if rest else keyword


def _figure(game: Follower, field: str, value: object) -> object:
    if not isinstance(value, tuple):
        return value
    if field in ("looed", "winners"):
        return write_list(map(game.name_of, value), ", ")
    return write_list(value)


def _scores(game: Follower, tricks: tuple[int | None, ...]) -> str:
    scores = [f"{game.name_of(seat)} {n}" for seat, n in enumerate(tricks) if n is not None]
    if scores and len(tricks) == len(game.players):
        return ", ".join(scores)
    return write_list("-" if count is None else count for count in tricks)


def _chips(game: Follower, delta: tuple[int, ...]) -> str:
    changes = [f"{game.name_of(seat)} {chips:+}" for seat, chips in enumerate(delta) if chips]
    if changes and len(delta) == len(game.players):
        return ", ".join(changes)
    return write_list(f"{chips:+}" for chips in delta)


def _quoted(text: str | None) -> str | None:
    return None if text is None else quote(text)
