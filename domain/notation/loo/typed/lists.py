"""Putting on one line a list that is typed an item to a line: the players, or a hand's tricks."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from ....limits import MAX_SEATS
from ..lines import Line, split_sealed
from ..names import Roll
from .moves import LONGEST_TYPED
from .words import Phrases, unadorned, words_in

_NAME: Final = re.compile(r"[^\d:\s]++(?: [^\d:\s]++){0,3}")
# These end the list, as `Len deals` does.
_NO_NAME: Final = re.compile(r"(?<!\()\b(?:deal(?:s|t|er)?|trumps?|hand|loo|close)\b", re.I)
_ONE_SCORE: Final = Phrases(score="name won? (count|looed|pass|dash) (looed|miss|dealer)?")
_HAS_A_COUNT: Final = re.compile(r"[0-5](?: tricks?)?\W*$")


def joined(lines: Iterable[Line | None], roll: Roll) -> Iterator[Line | None]:
    """Give the lines, with each such list as one. A gap, which is None, ends a list."""
    run: list[Line] = []
    for line in lines:
        if run and line and len(run) <= MAX_SEATS and _is_an_item(line, run[0], roll):
            run.append(line)
            continue
        if run:
            yield _as_one(run)
        run = [line] if line and _opens_a_list(line, roll) else []
        if not run:
            yield line
    if run:
        yield _as_one(run)


def _opens_a_list(line: Line, roll: Roll) -> bool:
    if line.keyword:
        return line.keyword in ("players", "report") and not line.rest
    return _HAS_A_COUNT.search(line.text[-12:]) is not None and _is_a_score(line, roll)


def _is_an_item(line: Line, first: Line, roll: Roll) -> bool:
    if line.keyword or len(line.text) > LONGEST_TYPED:
        return False
    if first.keyword != "players":
        return _is_a_score(line, roll)
    name = unadorned(line.sealed)
    return bool(_NAME.fullmatch(name)) and not _NO_NAME.search(name)


def _is_a_score(line: Line, roll: Roll) -> bool:
    words = words_in(unadorned(line.sealed), roll) if len(line.text) <= LONGEST_TYPED else []
    return len(_ONE_SCORE.split(words)) == 1


def _as_one(run: list[Line]) -> Line:
    first = run[0]
    if len(run) == 1:
        return first
    items = ", ".join(unadorned(line.sealed).rstrip(",") for line in run if not line.keyword)
    text = " ".join(line.text for line in run)
    if not first.keyword:
        return split_sealed(first.number, text, items)
    assumed = f"Lines {run[1].number} to {run[-1].number} are taken to be the {first.keyword}."
    return first._replace(text=text, rest=items, assumed=assumed)
