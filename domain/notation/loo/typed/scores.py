"""The plain form of a report's tricks and a tally's chips: `Ann 2, Cy 1, Di 0`."""

import re
from typing import Final

from ...faults import Misread
from ..lines import DASH
from ..names import Roll
from ..values import NUMBERS, PASSES, before_fields, is_a_figure, split_list, words_of
from .words import Phrases, Word, texts_of, words_in

NAMES: Final = "name ((stop|and)* name)*"

_ROLE: Final = "(dealer|deals|miss|defend|looed|pass)"
# In `Ann 2 (dealer Di)`, the role is Di's.
_MARKS: Final = f"(won|all|each|count|dash|{_ROLE} (?! name (stop|$)))+"
# With no `and` or `each`, the first of `Ann, Cy 2` may have lost a figure.
_SHARING: Final = f"(name (stop name)* stop? and name | {NAMES} (?= won? (count each|looed|pass)))"
SCORE: Final = f"(all pass | (name|{_SHARING}) {_MARKS} | {_ROLE} {NAMES} (?! won? (count|looed)))"

_SCORES: Final = Phrases(score=SCORE)
_ROLES: Final = {"dealer": "dealer", "deals": "dealer", "miss": "miss", "defend": "defender"}
_FIGURES: Final = {"looed": "0", "pass": "-", "dash": "-"}
_BY_SEAT: Final = {"out": "-", "loo": "0", "looed": "0"}


def plain_tally(text: str, roll: Roll) -> str:
    if _is_plain(text, roll):
        return text
    spaced = re.sub(rf"(?<=[^\W\d])(?=[+{DASH}][0-9])", " ", text)
    return ", ".join(split_list(re.sub(r"(?<=[0-9])[.;]? (?=[^\W\d])", ", ", spaced)))


def plain_report(text: str, roll: Roll) -> str:
    """Give a report's value in its plain form if it has one, or else as it is."""
    scores = before_fields(text)
    if _is_plain(scores, roll):
        return text
    if tricks := tricks_by_seat(scores.strip(" ,")):
        return f"{tricks} {text[len(scores) :]}"
    return tricks_by_name(words_in(" ".join(text.split()), roll)) or text


def tricks_by_seat(text: str) -> str | None:
    """Give the report in `1, 2, out, looed` or `1-2-0`, or None if the text is no such list."""
    cells = re.split(r"[ ,;/]+|(?<=\d)-(?=\d)", text.lower().rstrip(".!"))
    cells = [_BY_SEAT.get(cell, cell) for cell in cells]
    return " ".join(cells) if len(cells) > 2 and PASSES.union("012345") >= set(cells) else None


def tricks_by_name(words: list[Word]) -> str:
    """Give the report that some words make, which is empty if they make none."""
    entries, roles = [], []
    for _, score in _SCORES.split(words):
        for name in texts_of(score, "name"):
            for kind, text in score:
                if kind in _ROLES:
                    roles.append(f"{_ROLES[kind]}={name}")
                elif kind in ("count", *_FIGURES):
                    figure = text if text.isdigit() else NUMBERS.get(text.lower(), "0")
                    entry = f"{name} {_FIGURES.get(kind, figure)}"
                    if entry not in entries or entry[-1] != "0":  # `Di 0 (looed)` says it twice
                        entries.append(entry)
    if entries and texts_of(words, "looed") and all(entry[-1] in "0-" for entry in entries):
        raise Misread('A report must also say who took the tricks, as in "Ann 3, Di looed".')
    return ", ".join(entries + roles) if entries else ""


def _is_plain(text: str, roll: Roll) -> bool:
    """Say whether a text is figures, alone or each after a whole name, as the grammar has it."""
    if all(map(is_a_figure, words_of(text))):
        return bool(text.strip())
    entries = (entry.strip().rpartition(" ") for entry in text.split(",") if entry.strip())
    return all(
        is_a_figure(figure) and roll.has(name.removesuffix(":")) for name, _, figure in entries
    )
