"""Following a game as it is read or written, to know who sits where and who leads."""

from ...events import Settled
from ...moves import Amend, Join, Move, Retract, Seats
from ...record import Record
from ...referee.audit import Reading
from ...refusal import Refusal, listed, suggestion
from ...state import Hand, State
from ...table import Player, Table, meant_by, name_key
from ..faults import Misread
from .lines import is_quoted, unseal
from .names import SEAT, short_forms, unmarked
from .values import citing, write_name


class Follower:
    """A game kept in step with its notation, to match names to seats and cards to players.

    Moves are judged only when something depends on them, so the latest may yet be amended. At the
    first that cannot be followed, it loses track of the game for good. That is no fault of the
    text's: an audit stops at the same move, and says why.
    """

    def __init__(self, table: Table) -> None:
        self.moves: list[Move] = []
        self.players: list[Player] = []
        self.shortened: list[tuple[str, str]] = []  # each short form met, and the name it stood for
        self._followed = 0
        self._reading: Reading | None
        try:
            self._reading = Reading(Record(table))
        except Refusal:
            self._reading = None
        self._seat(list(table.players))

    def add(self, move: Move) -> None:
        self.moves.append(move)
        if type(move) in (Join, Retract, Amend):
            if reading := self._caught_up():
                self._seat(reading.players[: len(reading.game.state.players)])
            elif type(move) is Join and not meant_by(move.player, self.players):
                self._seat([*self.players, move.player])
            elif type(move) is Amend and move.seat is not None and move.player:
                self._reseat(move.seat, move.player)

    def lose_track(self) -> None:
        self._reading = None

    def state(self) -> State | None:
        """Give the state that the moves lead to, or None if they cannot be followed."""
        reading = self._caught_up()
        return reading.game.state if reading else None

    def latest_hand(self) -> tuple[Hand | None, Settled | None]:
        """Give the hand in progress or else the last, with its settlement if it has one."""
        reading = self._caught_up()
        if reading is None:
            return None, None
        ended = reading.game.ended.get(reading.game.state.hands_dealt)
        return (ended.hand, ended.settlement) if ended else (reading.game.state.hand, None)

    def hand_in_play(self) -> Hand | None:
        """Give the hand in progress if it is waiting for a card, or else None."""
        state = self.state()
        hand = state.hand if state else None
        return hand if hand and hand.phase == "play" else None

    def seat_of(self, written: str) -> int:
        """Give the seat that a name, or `seat 2`, stands for, or raise Misread."""
        if (seat := self._known.get(written)) is not None:
            return seat
        key = name_key(unseal(written))
        if not is_quoted(written) and (numbered := SEAT.fullmatch(key)):
            return int(numbered[1])
        seats = self._by_name.get(key) or self._seats_cut_to(written)
        if len(seats) > 1:
            choice = listed((f"seat {seat}" for seat in seats), "or")
            raise Misread(f"More than one player is called {citing(written)}. Write {choice}.")
        if not seats:
            names = [self.name_of(seat) for seat in range(len(self.players))]
            hint = suggestion(key, names) or f" The players are {listed(names)}."
            raise Misread(f"Nobody at the table is called {citing(written)}.{hint}")
        self._known[written] = seats[0]
        return seats[0]

    def name_of(self, seat: int) -> str:
        """Give what to call a seat: its player's name if no other has it, or else `seat 2`."""
        if seat not in self._names:
            name = self.players[seat].name if 0 <= seat < len(self.players) else None
            is_its_own = name and self._by_name[name_key(name)] == [seat]
            self._names[seat] = write_name(str(name)) if is_its_own else f"seat {seat}"
        return self._names[seat]

    def _seats_cut_to(self, written: str) -> list[int]:
        """Give the seats whose names fit but for marks, or else the one that it is short for."""
        short = unmarked(unseal(written.rstrip(". ")))
        if numbered := SEAT.fullmatch(short):
            return [int(numbered[1])]
        names = {seat: player.name for seat, player in enumerate(self.players) if player.name}
        seats = [seat for seat, name in names.items() if short and short in short_forms(name)]
        if whole := [seat for seat in seats if unmarked(names[seat]) == short]:
            return whole
        if is_quoted(written):
            return []
        if len(seats) > 1:
            choice = listed(map(self.name_of, seats), "or")
            raise Misread(f"{citing(written)} could be {choice}. Write the name in full.")
        self.shortened += [(written, names[seat]) for seat in seats]
        return seats

    def _caught_up(self) -> Reading | None:
        try:
            while self._reading and self._followed < len(self.moves):
                self._followed += 1
                self._reading.follow(self.moves[self._followed - 1], self._followed)
        except Refusal:
            self.lose_track()
        return self._reading

    def _reseat(self, seat: int, written: Player) -> None:
        if 0 <= seat < len(self.players):
            new, old = [*meant_by(written, self.players), written][0], self.players[seat]
            self._seat([{new: old, old: new}.get(each, each) for each in self.players])

    def _seat(self, players: list[Player]) -> None:
        if players == self.players and players:
            return
        self.players = players
        self._known: dict[str, int] = {}
        self._by_name: dict[str, list[int]] = {}
        for seat, player in enumerate(players):
            if player.name:
                self._by_name.setdefault(name_key(player.name), []).append(seat)
        self._names: dict[int, str] = {}


def playing_order(hand: Hand) -> Seats:
    """Give the seats that are playing the hand, starting with the one whose turn it is."""
    place = hand.playing.index(hand.actor)
    return hand.playing[place:] + hand.playing[:place]
