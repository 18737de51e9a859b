"""What a player's cell holds: a mark of the tricks taken, or an amount of chips or money."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias, get_args

from ..faults import Misread, cited
from ..text import DASHES

Score: TypeAlias = int | Literal["blank", "pass", "away"]
Part: TypeAlias = Literal["dealer", "miss", "defender"]

PARTS: Final[tuple[Part, ...]] = get_args(Part)
MOST_TRICKS: Final = 5
DITTOS: Final = frozenset(
    (*'"^\u3003\u201c\u201d', "''", "ditto", "do", "do.", "-do-", "same", "as above")
)

_LOOS: Final = ("l", "loo", "looed", "loo'd", "lood")
_PASSES: Final = (
    *("-", "--", "---", "p", "pass", "passed", "passes", "fold", "folded", "folds"),
    *("out", "sat out", "drop", "dropped", "thrown in"),
)
# One scorer's cross is a pass and another's is a loo, so a notice says how these were read.
CROSSES: Final = ("x", "\u00d7", "\u2717")
_LIKELY_PASSES: Final = (*CROSSES, "n/a", "na", "n.a", "dnp", "/", ".", "_")
_SCORES: Final[dict[str, Score]] = {
    "": "blank",
    **{str(tricks): tricks for tricks in range(6)},
    **{word: tricks for tricks, word in enumerate(("zero", "one", "two", "three", "four", "five"))},
    **{"i" * tricks: tricks for tricks in range(1, 6)},
    **dict.fromkeys((*_LOOS, "nil"), 0),
    **dict.fromkeys((*_PASSES, *_LIKELY_PASSES), "pass"),
    **dict.fromkeys(("away", "absent", "abs", "left", "gone", "not here"), "away"),
}
_PART_MARKS: Final[dict[str, Part]] = {
    **dict.fromkeys(("d", "dealer", "dealt", "deal", "deals"), "dealer"),
    **dict.fromkeys(("m", "miss", "took miss", "took the miss", "widow"), "miss"),
    **dict.fromkeys(("def", "defend", "defends", "defended", "defender"), "defender"),
}
_BESIDE_A_SCORE: Final = re.compile(
    r"[*\u2020!]+|[(\[][^\d()\[\]]+[)\]]"
    rf"|(?<![a-z])(?:{'|'.join(sorted((*_PART_MARKS, *_LOOS), reverse=True))}|tricks?)(?![a-z])"
)
_WHOLE: Final = re.compile(r"\+?0*([0-5])(?:[.,]0*)?(?:e\+?00?)?")

_CURRENCY: Final = re.compile(
    r"[$\u00a2-\u00a5\u20a0-\u20bf]|(?<![a-z])(?:gbp|eur|usd|chf|kr\.?|z\u0142)(?![a-z])"
)
_WON_OR_LOST: Final = re.compile(r"\(?\b(?:won|up|(lost|down))\b\)?")
_AMOUNT: Final = re.compile(
    r"(?P<sign>[-+(]?) *(?P<digits>[0-9.,' ]*[0-9])(?P<power>e[-+]?[0-9]{1,2})?"
    r" *(?:(?P<pence>[pc])|chips?)?(?P<end>[-)]?)"
)
_GROUPED: Final = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[.,' ])[0-9]{3}(?:(?P=gap)[0-9]{3})*)"
    r"(?:(?!(?P=gap))[.,](?P<part>[0-9]+))?"
)
_UNGROUPED: Final = re.compile(r"[0-9]*[.,]?[0-9]+")
_ONE_SPELLING: Final = str.maketrans(DASHES + "\u2019", "-" * len(DASHES) + "'")
_LONGEST: Final = 40
_ROUNDING: Final = Decimal("1e-6")  # of a chip: a spreadsheet's 0.1 + 0.2 is not quite 0.3


class Mark(NamedTuple):
    """A player's score in one hand, with whatever was written beside it."""

    score: Score
    parts: frozenset[Part] = frozenset()
    says_loo: bool = False
    guess: str = ""  # the mark, if it is only likely to be a pass
    aside: str = ""  # such as a star, whose meaning only the scorer knows


NOUGHT: Final = Mark(0)


class Amount(NamedTuple):
    """A number of chips, or a sum of money. `1,200` has two values until one is ruled out."""

    values: tuple[Decimal, ...]
    has_currency: bool

    @property
    def is_money(self) -> bool:
        return self.has_currency or all(value != value.to_integral() for value in self.values)


def read_mark(cell: str) -> Mark | None:
    return _mark(cell) if len(cell) <= _LONGEST else None


def read_amount(cell: str) -> Amount | None:
    return _amount(cell) if len(cell) <= _LONGEST else None


def tricks_in(cell: str) -> int:
    mark = read_mark(cell)
    return mark.score if mark and isinstance(mark.score, int) else 0


def is_score(cell: str) -> bool:
    """Say whether a cell could be a player's, in a sheet of any kind."""
    return (cell.isascii() and cell.isdecimal()) or bool(read_mark(cell) or read_amount(cell))


def is_figure(cell: str) -> bool:
    """Say whether a cell is a score that could not be a name or an initial."""
    if cell[:1].isalpha():
        return cell.lower() in ("one", "two", "three", "pass")
    return bool(cell) and is_score(cell)


def chips_in(cell: str, chip: Decimal | None) -> int | None:
    """Read a cell as chips, each worth `chip` if it holds money. Give None if it has no figure."""
    amount, mark = read_amount(cell), read_mark(cell)
    if amount is None:
        if mark and not isinstance(mark.score, int):
            return None
        if mark == NOUGHT:  # such as `nil`
            return 0
        raise Misread(f"{cited(cell)} is not a number of chips, or a sum of money.")
    if chip is None and amount.is_money:
        raise Misread(f"{cited(cell)} is money. Give one chip's worth as chip, such as chip=0.10.")
    counts = [value / (chip or 1) for value in amount.values]
    whole = [round(count) for count in counts if abs(count - round(count)) < _ROUNDING]
    if not whole:
        raise Misread(f"{cited(cell)} is not a whole number of chips, if one is worth {chip}.")
    if len(whole) > 1:
        one, other = (f"{value.normalize():f}" for value in amount.values)
        raise Misread(f"{cited(cell)} could be {one} or {other}. Write it as one of those.")
    return whole[0]


def _plain(cell: str) -> str:
    """Give a cell one spelling, less the `'` or `="…"` that keeps it text in a spreadsheet."""
    text = unicodedata.normalize("NFKC", cell).lower().translate(_ONE_SPELLING)
    return " ".join(text.removeprefix("'").removeprefix("=").strip('"').split())


@lru_cache(maxsize=4096)
def _mark(cell: str) -> Mark | None:
    text = _plain(cell)
    beside = [each.strip("()[] .") for each in _BESIDE_A_SCORE.findall(text)]
    bare = _BESIDE_A_SCORE.sub("", text).strip(" ,")
    bare = whole[1] if (whole := _WHOLE.fullmatch(bare)) else bare.rstrip(".") or bare
    if bare in ("", "0"):  # What says the score may be in brackets, as in `0 (out)`.
        bare = next((each for each in beside if each and each in _SCORES), bare)
    score, parts = (
        _SCORES.get(bare),
        frozenset(_PART_MARKS[each] for each in beside if each in _PART_MARKS),
    )
    says_loo = any(each in _LOOS for each in beside)
    asides = [
        each for each in beside if each not in (*_PART_MARKS, *_LOOS, bare, "trick", "tricks")
    ]
    if score is None or (says_loo and score != 0):
        return None
    if score == "blank" and cell and not (parts == {"dealer"} or text == "*"):
        return None
    return Mark(score, parts, says_loo, bare if bare in _LIKELY_PASSES else "", " ".join(asides))


@lru_cache(maxsize=4096)
def _amount(cell: str) -> Amount | None:
    text = _plain(cell)
    is_lost = any(_WON_OR_LOST.findall(text))
    text, currencies = _CURRENCY.subn("", _BESIDE_A_SCORE.sub("", _WON_OR_LOST.sub("", text)))
    if currencies and text.strip() == "-":  # an accountant's nought
        text = "0"
    found = _AMOUNT.fullmatch(text.strip().replace(" )", ")"))
    if not found or found["sign"] + found["end"] not in ("", "+", "-", "()"):
        return None
    spellings = []
    if _UNGROUPED.fullmatch(found["digits"]):
        spellings.append(found["digits"].replace(",", "."))
    if grouped := _GROUPED.fullmatch(found["digits"]):
        spellings.append(f"{grouped['whole'].replace(grouped['gap'], '')}.{grouped['part'] or 0}")
    sign = "-" if is_lost or found["sign"] + found["end"] in ("-", "()") else ""
    values = (Decimal(f"{sign}{each}{found['power'] or ''}") for each in spellings)
    in_pounds = tuple(value / 100 if found["pence"] else value for value in values)
    return Amount(in_pounds, bool(currencies or found["pence"])) if spellings else None
