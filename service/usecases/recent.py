"""The games that this process moved last, as it left them."""

from threading import Lock
from typing import Final

from ..storage.log import Loaded

_MOST_KEPT: Final = 1000


class RecentGames:
    """A guess that spares most moves their load. Another worker may have moved on since.

    So no answer is ever given from it alone: a move judged on it stands only if its append
    finds the same head, and one refused on it is judged again.
    """

    def __init__(self) -> None:
        self._games: dict[str, Loaded] = {}
        self._lock = Lock()

    def take(self, game_id: str) -> Loaded | None:
        with self._lock:
            return self._games.pop(game_id, None)

    def keep(self, game: Loaded) -> None:
        with self._lock:
            self._games[game.row.id] = game
            if len(self._games) > _MOST_KEPT:
                del self._games[next(iter(self._games))]
