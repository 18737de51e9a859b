"""Refusals, which say why a move is not allowed, and helpers for wording them."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Literal, TypeAlias

Code: TypeAlias = Literal[
    "card_not_held",
    "declaration_not_open",
    "game_closed",
    "illegal_play",
    "invalid_deal",
    "invalid_request",
    "invalid_rules",
    "no_finding",
    "no_flush",
    "out_of_turn",
    "too_large",
    "wrong_phase",
    "wrong_settlement",
]

_SEAT = re.compile(r"\bSeat (\d+)")


class Refusal(Exception):
    """Why a move is not allowed: a stable `code`, a `detail` for people, `facts` for programs."""

    def __init__(self, code: Code, detail: str, **facts: object) -> None:
        super().__init__(code, detail)  # both, so that it can be copied and pickled
        self.code = code
        self.detail = detail
        self.facts = facts

    def __str__(self) -> str:
        return self.detail


def with_names(sentence: str, names: Sequence[str]) -> str:
    """Put names in place of `Seat 2`. The game knows only seats, since a name can be erased."""

    def name(match: re.Match[str]) -> str:
        seat = int(match[1])
        return names[seat] if seat < len(names) else match[0]

    return _SEAT.sub(name, sentence)


def listed(words: Iterable[object], conjunction: str = "and") -> str:
    """Join words as a sentence does: `Ann, Ben and Cy`."""
    *others, last = map(str, words)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def suggestion(word: str, known: Iterable[str]) -> str:
    """Give ` Did you mean …?` to end a message with, or nothing if no known word is close."""
    spellings = {each.casefold(): each for each in known}
    close = get_close_matches(word.casefold()[:200], spellings, n=1)
    return f" Did you mean {spellings[close[0]]}?" if close else ""
