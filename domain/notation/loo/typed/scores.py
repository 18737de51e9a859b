"""The plain form of a report's tricks and a tally's chips: `Ann 2, Cy 1, Di 0`."""

import re
from dataclasses import dataclass, field
from typing import Final

from ...faults import Misread
from ..actions import choice_in
from ..lines import DASH
from ..names import DEALS, Roll
from ..values import NUMBERS, PASSES, before_fields, split_list, words_of

LOOED: Final = re.compile(r"loo(?:['\u2019]?e?d)?", re.IGNORECASE)

_COUNTS: Final = {
    **dict.fromkeys(("none", "nil", "no", "nothing", "zero"), "0"),
    **NUMBERS,
}
_ROLES: Final = ("dealer", "miss", "defender")
_FILLERS: Final = frozenset(
    (
        *("took", "takes", "won", "wins", "got", "gets", "made", "had", "has"),
        *("is", "was", "are", "were", "with", "the", "trick", "tricks"),
    )
)
_JOINERS: Final = frozenset(("and", "&", "each", "both"))
_FIGURE: Final = re.compile(rf"[+{DASH}]?[0-9]++")
_WORD: Final = re.compile(r"[,;/]|\.(?!\d)|[^\s,;/:=().]++(?:\.[^\s,;/:=().]++)*+")
_THE_REST_PASS: Final = re.compile(r"\b(?:the )?(?:rest|others) (?:out|pass(?:ed)?)\b", re.I)
_MOST_WORDS_IN_A_NAME: Final = 4


def is_plain(text: str, roll: Roll) -> bool:
    """Say whether a text is figures, alone or each after a whole name, as the grammar has it."""
    if not text[:1].isalpha() and all(map(_is_a_figure, words_of(text))):
        return True
    entries = (entry.strip().rpartition(" ") for entry in text.split(",") if entry.strip())
    return all(
        _is_a_figure(figure) and roll.has(name.removesuffix(":")) for name, _, figure in entries
    )


def plain_tally(text: str, roll: Roll) -> str:
    if is_plain(text, roll):
        return text
    spaced = re.sub(rf"(?<=[^\W\d])(?=[+{DASH}][0-9])", " ", text)
    return ", ".join(split_list(re.sub(r"(?<=[0-9])[.;]? (?=[^\W\d])", ", ", spaced)))


def plain_report(text: str, roll: Roll) -> str:
    """Give a report's value in its plain form if it has one, or else as it is."""
    scores = before_fields(text) if "=" in text else text
    if is_plain(scores, roll) and scores.strip():
        return text
    fields = text[len(scores) :]
    if not fields.lower().startswith(_ROLES):  # Its signs follow names, as in `Ann=2`.
        return tricks_in(text, roll) or text
    tidied = tricks_in(scores, roll)
    return f"{tidied}, {fields}" if tidied else text


def tricks_in(text: str, roll: Roll) -> str | None:
    """Give the report that some words make, by seat or by name, or None if they make none."""
    text = _THE_REST_PASS.sub("", text).strip().rstrip(".!")
    if re.fullmatch(r"[0-5](?:-[0-5]){2,}", text):
        return text.replace("-", " ")
    words = _WORD.findall(text)
    counts = [_mark(word) for word in words if word not in ",;/."]
    are_counts = len(counts) > 1 and all(count and count not in _ROLES for count in counts)
    if are_counts and not any(map(roll.has, words)):
        return " ".join("0" if count == "looed" else str(count) for count in counts)
    groups = _groups([piece for word in words for piece in _unjoined(word, roll)], roll)
    return _report(groups) if groups else None


@dataclass
class _Group:
    """Some names, and what is said of them all: `Tom and Len looed`, `dealer Len`."""

    names: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    is_joined: bool = False
    marks_lead: bool = False


def _groups(words: list[str], roll: Roll) -> list[_Group] | None:
    groups, place = [_Group()], 0
    while place < len(words):
        group, word = groups[-1], words[place]
        is_whole = bool(group.names and group.marks)
        length = _length_of_name(words[place : place + _MOST_WORDS_IN_A_NAME], roll)
        if is_whole and (word in ",;/." or (length and not group.marks_lead)):
            groups.append(group := _Group())
        if length:
            group.names.append(" ".join(words[place : place + length]))
        elif mark := _mark(word):
            group.marks_lead = group.marks_lead or not group.names
            group.marks.append(mark)
        elif word.lower() in _JOINERS:
            group.is_joined = True
        elif word.lower() not in _FILLERS and word not in ",;/.":
            return None
        place += length or 1
    groups = [group for group in groups if group.names or group.marks]
    is_clear = all(each.marks and (len(each.names) == 1 or each.is_joined) for each in groups)
    return groups if is_clear and all(each.names for each in groups) else None


def _report(groups: list[_Group]) -> str | None:
    counts: dict[str, set[str]] = {}
    roles = []
    for group in groups:
        # Before anything else, a dash only sets off the name: `Ann - 2`.
        marks = group.marks[1:] if group.marks[0] == "-" and group.marks[1:] else group.marks
        for name in group.names:
            roles += [f"{mark}={name}" for mark in marks if mark in _ROLES]
            for mark in set(marks).difference(_ROLES):
                counts.setdefault(name, set()).add(mark)
    said = {mark for marks in counts.values() for mark in marks}
    if "looed" in said and said <= {"looed", "0", "-"}:
        raise Misread('A report must also say who took the tricks, as in "Ann 3, Di looed".')
    entries = {
        f"{name} {mark.replace('looed', '0')}": None
        for name in counts
        for mark in sorted(counts[name])
    }
    return ", ".join([*entries, *roles]) if entries else None


def _length_of_name(words: list[str], roll: Roll) -> int:
    """Count the words of the name with which `words` begin, or give 0."""
    for length in range(len(words), 0, -1):
        name, last = " ".join(words[:length]), words[length - 1]
        is_a_word = _mark(last) or last.lower() in _FILLERS | _JOINERS
        if "." not in words[:length] and (roll.has(name) or (not is_a_word and roll.knows(name))):
            return length
    return 0


def _unjoined(word: str, roll: Roll) -> list[str]:
    """Part a name from a count that is run into it, as in `M2` or `Ann-2`."""
    name = word[:-1].removesuffix("-")
    is_run_together = word[-1] in "012345" and name[-1:].isalpha() and not roll.has(word)
    return [name, word[-1]] if is_run_together else [word]


def _is_a_figure(word: str) -> bool:
    return word.isdigit() or _FIGURE.fullmatch(word) is not None or word.lower() in PASSES


def _mark(word: str) -> str | None:
    """Give what a word says of a player: a count, `looed`, `-` for a pass, or a role."""
    word = word.lower()
    if word.isascii() and word.isdigit():
        return word
    if LOOED.fullmatch(word):
        return "looed"
    if DEALS.fullmatch(word):
        return "dealer"
    choice = "pass" if word in PASSES else "defend" if word == "defender" else choice_in(word)
    return _COUNTS.get(word) or {"pass": "-", "miss": "miss", "defend": "defender"}.get(
        choice or ""
    )
