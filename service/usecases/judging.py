"""Judging a caller's moves against a stored game."""

from dataclasses import replace
from functools import partial

from lanterloo.domain.cards import UNKNOWN
from lanterloo.domain.game import Game, Step
from lanterloo.domain.hosting import host
from lanterloo.domain.moves import Dispute, Join, Move, Ruling
from lanterloo.domain.peeking import Lookout
from lanterloo.domain.refusal import Refusal
from lanterloo.domain.view import EVERYTHING

from ..errors import Problem
from ..storage.games import GameRow
from ..storage.pool import Connection
from .access import Caller, View
from .history import fold_hands
from .roster import Roster, refused
from .secrets import hand_seed


class Judge:
    """Takes `game` through a batch. `steps` has what followed, and `authors` who asked for each."""

    def __init__(
        self, connection: Connection, caller: Caller, view: View, row: GameRow, game: Game
    ) -> None:
        self._connection = connection
        self._caller = caller
        self._view = view
        self._row = row
        self._game = game
        self._lookout = Lookout(by_seat=caller.role == "seat")
        self.roster = Roster(row.club_id)
        self.steps: list[Step] = []
        self.authors: list[str] = []

    def judge(self, moves: tuple[Move, ...]) -> None:
        for position, move in enumerate(moves, 1):
            try:
                steps = self._make(self._prepared(move))
            except Refusal as refusal:
                if len(moves) > 1:
                    refusal.facts["position"] = position
                raise
            self.steps += steps
            self.authors += [self._caller.signature, *["service"] * (len(steps) - 1)]

    def told(self, refusal: Refusal) -> Problem:
        """A refusal of `judge`, as this caller is to hear it."""
        players = self.roster.players(self._connection, self._game.state.players)
        return refused(self._as_seen(refusal), players)

    def _make(self, move: Move) -> list[Step]:
        if self._row.opening.mode == "recorded":
            return self._game.make(move)
        self._lookout.check(move)
        steps = host(self._game, move, partial(hand_seed, self._row.secret))
        self._lookout.watch(steps)
        return steps

    def _prepared(self, move: Move) -> Move:
        """The move with what only the database or the credential can tell."""
        state = self._game.state
        if isinstance(move, Join):
            player = self.roster.resolve(self._connection, move.player)
            player = self.roster.rejoining(self._connection, player, state.players)
            return replace(move, player=player)
        if isinstance(move, Dispute) and self._caller.role == "seat":
            return replace(move, seat=self._caller.view.seat)
        if isinstance(move, Ruling) and move.kind == "revoke":
            number = move.hand or state.hands_dealt
            if 1 <= number <= state.hands_ended and number not in self._game.ended:
                past = fold_hands(
                    self._connection, self._row, range(number, number + 1), EVERYTHING
                )
                self._game.ended[number] = past.ended[number]
        return move

    def _as_seen(self, refusal: Refusal) -> Refusal:
        """The legal cards are part of a hand, and so are hidden with it."""
        seat, card = refusal.facts.get("seat"), refusal.facts.get("card")
        if refusal.code != "illegal_play" or self._view.reach == "all" or self._view.seat == seat:
            return refusal
        detail = (
            f"Seat {seat} cannot play {card}: it breaks the duty {refusal.facts['rule']}. "
            f"Add ?seat={seat} to be told the legal cards."
        )
        return Refusal(refusal.code, detail, **refusal.facts | {"legal": [UNKNOWN]})
