"""Reading cards and suits, whether in letters, symbols or words."""

import re
from typing import Final

from ...cards import FULL_PACK, RANKS, SUIT_NAMES, UNKNOWN, Card, Cards, Suit, read_card
from ..faults import Misread
from ..text import plain
from .lines import DASH
from .values import NONE, citing

USE_A_REPORT: Final = (
    "If a card is forgotten, write the hand as one line in place of its tricks, as in "
    '"report: Ann 2, Cy 1, Di 0".'
)

_CARDS: Final = {card: card for card in (*FULL_PACK, UNKNOWN)}
_RANK_NAMES: Final = "ace king queen jack ten nine eight seven six five four three two"
_RANKS: Final = dict(zip(_RANK_NAMES.split(), RANKS, strict=True)) | {"knave": "J", "deuce": "2"}
_SYMBOL: Final = "[♣♧♦♢♥♡❤♠♤][\ufe0e\ufe0f]?"
_SUIT_NAME: Final = f"(?:{'|'.join(SUIT_NAMES.values())})s?"
_SUIT: Final = rf"(?:{_SUIT_NAME}|[cdhs])\b|{_SYMBOL}"
_CARD: Final = re.compile(
    rf"(?<!\w)(?:the )?((?:{'|'.join(_RANKS)})\b|10|[{RANKS}])(?: of | ?)({_SUIT})", re.IGNORECASE
)
# What is remembered of a card: `hearts`, `a low heart`, `xH`, `? of hearts`.
_ONLY_A_SUIT: Final = re.compile(
    rf"(?:(?:an?|some|low|small|high|of) |[?x] ?)*+({_SUIT})", re.IGNORECASE
)
_BETWEEN: Final = re.compile(rf"[,;/&.!{DASH}]|\b(?:and|then)\b", re.IGNORECASE)
_FORGOTTEN: Final = re.compile(
    r"\?|\b(?:x++[cdhs]?|something|forg[eo]t\w*+|unknown|remember|dunno|low|small"
    rf"|{_SUIT_NAME})\b",
    re.IGNORECASE,
)
_MISTYPED: Final = re.compile(r"(?:[01]|1[1-9])[cdhs]|[2-9][abe-gi-rt-z]", re.IGNORECASE)
_AROUND_A_NAME: Final = re.compile(r"[():=]|\b(?:leads|led|plays|played|by)\b", re.IGNORECASE)


class Forgotten(Misread):
    """A card that was played, but that the writer cannot name."""

    def __init__(self) -> None:
        super().__init__(f"A card that was played must be named in full. {USE_A_REPORT}")


def read_cards(text: str) -> Cards:
    try:
        cards = tuple([_CARDS[word] for word in text.split()])
    except KeyError:
        if plain(text) == NONE:
            return ()
        cards = tuple(map(_card, _words(text)))
    if not cards:
        raise Misread("No card is given. Write ?? for a card that is not known.")
    if len(cards) > len(FULL_PACK):
        raise Misread("These are more cards than a pack has.")
    return cards


def read_one_card(text: str) -> Card:
    cards = read_cards(text)
    if len(cards) != 1:
        raise Misread(f"One card is wanted here, not {len(cards)}.")
    return cards[0]


def read_trick(text: str) -> list[tuple[str, Card]]:
    """Read a trick's cards, each with the name that is written beside it, or else with no name."""
    try:
        return [("", card) for card in read_cards(text)]
    except Misread:
        words = _words(_AROUND_A_NAME.sub(" ", text))
        count = sum(word in _CARDS for word in words)
        if not 0 < count <= len(FULL_PACK) or any(map(_MISTYPED.fullmatch, words)):
            raise
    names_follow = words[0] in _CARDS and words[-1] not in _CARDS
    plays: list[tuple[str, Card]] = []
    name: list[str] = []
    for word in reversed(words) if names_follow else words:
        if word in _CARDS:
            plays.append((" ".join(reversed(name) if names_follow else name), word))
            name = []
        else:
            name.append(word)
    # One name after the last card may be the winner's, so names that follow must be on every card.
    if name or (names_follow and not all(name for name, _ in plays)):
        raise Misread(
            'A trick is its cards in the order played, as in "AS 7S" or "Ann AS, Cy 7S". '
            "Begin a remark with #."
        )
    return plays[::-1] if names_follow else plays


def suit_in(text: str) -> Suit | None:
    """Give the suit that a text names, if it names a suit and no rank."""
    match = _ONLY_A_SUIT.fullmatch(" ".join(text.rstrip(".!").split()))
    return _suit(match[1]) if match else None


def has_a_forgotten_card(text: str) -> bool:
    return _FORGOTTEN.search(" ".join(_words(text))) is not None


def _words(text: str) -> list[str]:
    """Split a text into words, with each card as one word in its plain form."""

    def short(match: re.Match[str]) -> str:
        rank = _RANKS.get(match[1].casefold(), match[1].upper())
        return f" {rank.replace('10', 'T')}{_suit(match[2])} "

    return _BETWEEN.sub(" ", _CARD.sub(short, " ".join(text.split()))).split()


def _suit(word: str) -> Suit:
    return read_card("A" + word[0])[1]


def _card(word: str) -> Card:
    try:
        return read_card(UNKNOWN if set(word) == {"?"} else word)
    except ValueError as error:
        raise Misread(f"{citing(word)} is not a card. {error}") from None
