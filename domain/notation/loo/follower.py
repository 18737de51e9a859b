"""Following a game as it is read or written, to know who sits where and who leads."""

from ...moves import Amend, Join, Move, Retract, Seats
from ...record import Record
from ...referee.audit import Reading
from ...refusal import Refusal, listed, suggestion
from ...state import Hand
from ...table import Player, Table, meant_by, name_key
from ..faults import Misread
from .lines import is_quoted, unseal
from .values import SEAT, citing, write_name


class Follower:
    """A game kept in step with its notation, to match names to seats and cards to players.

    Moves are judged only when something depends on them, so the latest may yet be amended. At the
    first that cannot be followed, it loses track of the game for good. That is no fault of the
    text's: an audit stops at the same move, and says why.
    """

    def __init__(self, table: Table) -> None:
        self.moves: list[Move] = []
        self.players: list[Player] = []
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

    def hand_in_play(self) -> Hand | None:
        """Give the hand in progress if it is waiting for a card, or else None."""
        reading = self._caught_up()
        hand = reading.game.state.hand if reading else None
        return hand if hand and hand.phase == "play" else None

    def seat_of(self, written: str) -> int:
        """Give the seat that a name, or `seat 2`, stands for, or raise Misread."""
        if (seat := self._known.get(written)) is not None:
            return seat
        key = name_key(unseal(written))
        if not is_quoted(written) and (numbered := SEAT.fullmatch(key)):
            return int(numbered[1])
        seats = self._by_name.get(key, [])
        if len(seats) > 1:
            choice = listed((f"seat {seat}" for seat in seats), "or")
            raise Misread(f"More than one player is called {citing(written)}. Write {choice}.")
        if not seats:
            names = [self.name_of(seat) for seat in range(len(self.players))]
            hint = suggestion(key, names) or f" The players are {listed(names)}."
            raise Misread(f"Nobody at the table is called {citing(written)}.{hint}")
        self._known[written] = seats[0]
        return seats[0]

    def has_player(self, written: str) -> bool:
        if written in self._known:
            return True
        key = name_key(unseal(written))
        return key in self._by_name or SEAT.fullmatch(key) is not None

    def name_of(self, seat: int) -> str:
        """Give what to call a seat: its player's name if no other has it, or else `seat 2`."""
        if seat not in self._names:
            name = self.players[seat].name if 0 <= seat < len(self.players) else None
            is_its_own = name and self._by_name[name_key(name)] == [seat]
            self._names[seat] = write_name(str(name)) if is_its_own else f"seat {seat}"
        return self._names[seat]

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
