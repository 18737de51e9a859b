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
SUIT: Final = rf"{_SUIT_NAME}\b|{_SYMBOL}"
_SUIT: Final = rf"{SUIT}|[cdhs]\b"
_RANK: Final = rf"10|[{RANKS}]"
CARD: Final = re.compile(
    rf"(?<!\w)(?:(?:the )?(?P<rank>(?:{'|'.join(_RANKS)})\b|{_RANK})(?: of | ?)(?P<suit>{_SUIT})"
    rf"|(?P<symbol>{_SYMBOL})(?P<after>{_RANK})\b)",
    re.IGNORECASE,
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
_NOT_PLAYED: Final = re.compile(r"\b(?:holds?|ha[sd]|discards?|draws?|shows?)\b", re.IGNORECASE)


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


def is_cards(text: str) -> bool:
    try:
        return bool(read_cards(text))
    except Misread:
        return False


def suit_in(text: str) -> Suit | None:
    """Give the suit that a text names, if it names a suit and no rank."""
    match = _ONLY_A_SUIT.fullmatch(" ".join(text.rstrip(".!").split()))
    return _suit(match[1]) if match else None


def has_a_forgotten_card(text: str) -> bool:
    """Say whether a text tells of a card that was played, without naming it in full."""
    return bool(_FORGOTTEN.search(" ".join(_words(text))) and not _NOT_PLAYED.search(text))


def _words(text: str) -> list[str]:
    """Split a text into words, with each card as one word in its plain form."""

    def short(match: re.Match[str]) -> str:
        rank, suit = match["rank"] or match["after"], match["suit"] or match["symbol"]
        return f" {_RANKS.get(rank.casefold(), rank)}{_suit(suit)} "

    return _BETWEEN.sub(" ", CARD.sub(short, " ".join(text.split()))).split()


def _suit(word: str) -> Suit:
    return read_card("A" + word[0])[1]


def _card(word: str) -> Card:
    try:
        return read_card(UNKNOWN if set(word) == {"?"} else word)
    except ValueError as error:
        raise Misread(f"{citing(word)} is not a card. {error}") from None
