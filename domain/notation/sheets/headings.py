"""The words of a score sheet: the headings of columns, and the labels of rows that are no hands."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest
from typing import Final, Literal, TypeAlias, cast

from ...table import name_key
from ..dates import dates_in
from ..text import plain
from .grid import Row
from .marks import Part

Role: TypeAlias = (
    Part
    | Literal["player", "date", "time", "hand", "round", "game", "looed", "note", "other", "unused"]
)
Label: TypeAlias = Literal["totals", "start", "footer"]

_CERTAIN: Final[dict[Role, str]] = {
    "date": "date played-on date-played timestamp",
    "dealer": "dealer dealt-by dealt dlr who-dealt",
    "miss": "miss widow took-miss took-the-miss miss-taken-by who-took-the-miss",
    "defender": "defender defended defended-by",
    "hand": "hand hand-no hand-number hand-# deal deal-no no number #",
    "round": "round",
    "note": "note notes comment comments remarks total sum",
}
# Any of these could be somebody's name or nickname, which the figures below it may show.
_LIKELY: Final[dict[Role, str]] = {
    "time": "time started start-time",
    "hand": "nr num index row id",
    "game": "game game-no game-number game-# table table-no session week evening night rubber",
    "looed": "loo loos looed loo'd who-was-looed who-looed looed-player looed-players",
    "other": """
        pot pool kitty bank stake stakes ante carry carried carry-over carried-over carried-forward
        trump trumps suit trump-suit turn-up turnup card lead forced double single type
        winner winners won lost paid owes owed result check checksum ok totals tricks chips net
        score scores points balance rank position place average played passed passes hands
        player players name names scorer signed initials email email-address username
        fine fines penalty penalties forfeit flush flushes revoke revokes leftover remainder middle
        drinks subs raffle agreed checked verified approved signature observations spare extra
        day weekday month year season league division club venue where host location rules remark
    """,
}
_ROLES: Final = {
    word: role for known in (_CERTAIN, _LIKELY) for role in known for word in known[role].split()
}
_OTHER: Final = re.compile(
    r"(?:pot|pool|total|loos?|looed|trumps?|tricks|chips|running|who|in-the|no-of|times|left"
    r"|players|hands|paid|checked)-.+"
    r"|.+-(?:by|pot|pool|total|trumps?|looed|loos|check|out|led|taken|paid|left|.+\?)"
)
_UNIT: Final = re.compile(r"\([^()]*\)$")

_OF_TRICKS: Final = "tricks|trick"
_OF_CHIPS: Final = r"chips|net|won|winnings|money|cash|\+/-|[\u00b1$\u00a3\u20ac]"
_OF_RUNNING: Final = "running total|running|total|balance"
_MEASURE: Final = f"{_OF_TRICKS}|{_OF_CHIPS}|{_OF_RUNNING}|score|points|paid|looed|loos"
_WANTED: Final = {"tricks": _OF_TRICKS, "chips": _OF_CHIPS, "running": _OF_RUNNING}
_NAME_AND_MEASURE: Final = (
    re.compile(rf"(?P<name>.+?)(?:['\u2019]s)?[ :(_-]{{1,3}}(?P<of>{_MEASURE})\)?", re.IGNORECASE),
    re.compile(rf"(?P<of>{_MEASURE})[ :(\[_-]{{1,3}}(?P<name>.+?)[\])]?", re.IGNORECASE),
)

OF_CHIPS: Final = re.compile(rf"(?<![a-z])(?:{_OF_CHIPS}|balance|profit|\+ / -)", re.IGNORECASE)
_LABELS: Final[dict[Label, str]] = {
    "start": r"start(?:ing|ed)?|opening|initial|buy.?in|bought|brought|b/f|float",
    "totals": r"(?:(?:grand|sub|page|running|final|season|evening|game)-? ?)?"
    r"(?:totals?|tot|sum|tricks|chips|nett?|winnings|balance|profit|won ?/ ?lost)"
    r"|\+ ?/ ?-|\u03a3",
    "footer": r"times|no\.? of|number of|looed|loos|average|avg|mean|rank|position|place|winners?"
    r"|wins|won|lost|paid|owes|owed|hands|passes|played|misses|flushes|count|signed|checked"
    r"|carried|c/f|points|score|seats?|%",
}
_LABEL: Final = re.compile(
    "|".join(rf"(?P<{label}>{words})(?!\w)" for label, words in _LABELS.items()), re.IGNORECASE
)


def role_named(heading: str) -> Role | None:
    """Give the role that a well-known heading gives its column."""
    words = plain(_UNIT.sub("", heading[:100]).rstrip(": "))
    return _ROLES.get(words.rstrip("?")) or ("other" if _OTHER.fullmatch(words) else None)


def is_certain(heading: str) -> bool:
    """Say whether a heading is one that is never a player's name."""
    role = role_named(heading)
    return role in _CERTAIN and plain(heading.rstrip(":")) in _CERTAIN[role].split()


def label_in(cell: str) -> Label | None:
    """Say what kind of row a well-known label begins."""
    found = _LABEL.match(cell)
    return cast(Label, found.lastgroup) if found else None


def players_meant(cell: str, names: Iterable[str]) -> list[int]:
    """Give the place of each `name_key` that a name, the start of one or some initials may mean."""
    letters = name_key(cell).replace(".", "").replace(" ", "")
    return [
        place
        for place, name in enumerate(names)
        if name.replace(" ", "").startswith(letters)
        or "".join(word[0] for word in name.split()) == letters
    ]


def joined(upper: Row, lower: Row) -> Row | None:
    """Make one header of two rows, if the upper is part of the header and not a title."""
    if upper.number + 1 != lower.number or dates_in(upper.words):
        return None
    is_split = len(set(lower.filled)) <= len(lower.filled) - 2
    cells, span = [], ""
    for above, below in zip_longest(upper.cells, lower.cells, fillvalue=""):
        span = above or span  # A heading that spans several columns is saved in the first of them.
        if is_split and _is_a_measure(below) and span and not role_named(span):
            cells.append(f"{span} {below}")
        elif is_split and _is_a_measure(span) and below and not role_named(below):
            cells.append(f"{below} {span}")
        else:
            cells.append(below or (above if role_named(above) else ""))
    header = lower._replace(cells=cells)
    return None if header.filled == lower.filled else header


def players_measured(headings: list[str], cells: str) -> dict[int, str | None]:
    """Read headings such as `Ann tricks` and `Ann chips`: each is a name, or None if unwanted."""
    found = {
        column: match
        for column, heading in enumerate(headings)
        for pattern in _NAME_AND_MEASURE
        if (match := pattern.fullmatch(heading[:150])) and not role_named(match["name"])
    }
    if len(found) < 3:
        return {}
    columns_of = Counter(name_key(match["name"]) for match in found.values())
    bare = set(map(name_key, headings))
    names: dict[int, str | None] = {}
    for column, match in found.items():
        key = name_key(match["name"])
        is_wanted = re.fullmatch(_WANTED[cells], match["of"], re.IGNORECASE)
        is_alone = columns_of[key] == 1 and key not in bare
        names[column] = match["name"] if is_wanted or is_alone else None
    named = {name_key(name) for name in names.values() if name}
    return names | {at: None for at, each in enumerate(headings) if name_key(each) in named}


def _is_a_measure(cell: str) -> bool:
    return re.fullmatch(_MEASURE, cell, re.IGNORECASE) is not None
