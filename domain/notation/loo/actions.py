"""Reading what follows a player's name: a declaration, a card, an exchange and the like."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

from ... import moves
from ...cards import UNKNOWN, Cards
from ...moves import Choice, Move
from ...refusal import suggestion
from ..faults import Misread
from ..text import plain
from .cards import read_cards, read_one_card
from .values import NONE, citing, read_number

HOLDS: Final = ("holds", "hold", "has", "held", "had")

SAYINGS: Final[dict[Choice, tuple[str, ...]]] = {
    "stand": ("stand", "stands", "stood", "standing", "play", "plays", "playing", "in"),
    "pass": ("pass", "passes", "passed", "fold", "folds", "folded", "out"),
    "miss": ("miss", "widow", "dummy"),
    "defend": ("defend", "defends"),
}
_CHOICES: Final = {word: choice for choice, words in SAYINGS.items() for word in words}
_TAKES: Final = re.compile(r"^(?:takes?-|took-)?(?:the-)?(?=(?:miss|widow|dummy)$)")
_KEEPS: Final = ("keep", "keeps", "stands-pat", "stand-pat")
_DRAWS: Final = re.compile(r"(?:\band\s)?\bdraws?\b", re.IGNORECASE)
_VERBS: Final = (
    *("stands", "passes", "folds", "takes the miss", "miss", "widow", "defends"),
    *("holds", "plays", "shows", "discards", "draws", "keeps", "leaves"),
)


class Holding(NamedTuple):
    """The cards that a player was dealt, which are part of the deal and no move of their own."""

    cards: Cards


def read_action(seat: int, text: str) -> Move | Holding:
    verb, rest = [*text.split(None, 1), "", ""][:2]
    verb = verb.lower()
    if verb in HOLDS:
        return Holding(read_cards(rest))
    if verb in ("plays", "play", "played", "leads", "led") and rest:
        return moves.Play(seat, read_one_card(rest))
    if verb in ("shows", "show"):
        return moves.Show(seat, read_cards(rest))
    if verb in ("discards", "discard"):
        return _exchange(seat, rest)
    if verb in ("draws", "draw"):
        return _exchange(seat, text)
    return _said(seat, text)


@lru_cache(maxsize=256)  # Most actions are one of a few dozen.
def is_action(text: str) -> bool:
    try:
        read_action(0, text)
    except Misread:
        return False
    return True


def choice_in(text: str) -> Choice | None:
    """Give the declaration that some words make, if they make one."""
    return _CHOICES.get(_TAKES.sub("", plain(text)))


def _said(seat: int, text: str) -> Move:
    """Read a declaration, a bare card, or another short move."""
    if choice := choice_in(text):
        return moves.Declare(seat, choice)
    words = plain(text)
    if words in _KEEPS:
        return moves.Exchange(seat)
    if words in ("leave", "leaves"):
        return moves.Leave(seat)
    try:
        cards = read_cards(text)
    except Misread:
        raise _NoAction(text) from None
    if len(cards) != 1:
        raise Misread('A player plays one card to a line. For a whole hand, write "holds" first.')
    return moves.Play(seat, cards[0])


class _NoAction(Misread):
    """Words that are no move. A hint is slow to find, so it is sought only for a message."""

    def __str__(self) -> str:
        words = plain(text := self.args[0])
        verb = words.split("-")[0]
        hint = "" if verb in _VERBS else suggestion(verb, _VERBS) or suggestion(words, _VERBS)
        hint = hint or " A player may stand, pass, take the miss, or play a card such as 10H."
        return f"{citing(text)} is neither a card nor a move.{hint}"


def _exchange(seat: int, text: str) -> moves.Exchange:
    """Read an exchange, as `4D, draws KS`. Either half may be left out, or be only a count."""
    thrown, *drawn = (half.strip().strip(",.") for half in _DRAWS.split(text, maxsplit=1))
    draw = _cards_or_count(drawn[0]) if drawn else None
    discard = _cards_or_count(thrown) if thrown or draw is None else (UNKNOWN,) * len(draw)
    return moves.Exchange(seat, discard, draw)


def _cards_or_count(text: str) -> Cards:
    if text.strip().isdigit():
        return (UNKNOWN,) * read_number(text, 0, 5)
    return read_cards(NONE if plain(text) == "nothing" else text)
