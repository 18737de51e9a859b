"""Telling whether a text is JSON, notation or a score sheet, from its start and its label."""

import re
from typing import Final, Literal, TypeAlias

from lanterloo.domain.notation.text import split_lines

RecordForm: TypeAlias = Literal["json", "loo", "csv"]
# What a file's ending or a body's media type claims. People mislabel files, so it is only a hint.
FormLabel: TypeAlias = Literal["json", "jsonl", "csv"] | None

WORKBOOK_TYPES: Final = (
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.ms-excel",
    "application/vnd.oasis.opendocument.spreadsheet",
)
SUFFIXES: Final[dict[str, FormLabel]] = {
    **dict.fromkeys((".loo", ".txt")),
    ".json": "json",
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".csv", ".tsv", ".xlsx", ".xls", ".ods"), "csv"),
}

_CHARACTERS_TO_LOOK_AT: Final = 65_536
_LINES_TO_LOOK_AT: Final = 1000

_QUOTE: Final = "[\"'\u2018\u2019\u201c\u201d]"
_FIELD: Final = "(?:id|rules|players|played_on|title|events|type)"
_JSON_START: Final = re.compile(r'\s*+(\{\s*+(["}]|\Z)|\[\s*+[{\[\]]|"\{\\")')
_JSON_OPENS_A_LINE: Final = re.compile(
    rf"^[ \t\[`]*+\{{\s*+(?:{_QUOTE}\w++{_QUOTE}|{_FIELD})\s*+:", re.MULTILINE
)
_JSON_FIELD: Final = re.compile(rf"{_QUOTE}(?:players|events){_QUOTE}\s*+:\s*+\[")

# With no colon, only a list of names sets the line apart from a title such as "Players of Bath".
_PLAYERS_LINE: Final = re.compile(r"[^\w#]*+players\b(?:\W*?:| [^,;]++, ?\w)", re.IGNORECASE)
_TYPED_LINE: Final = re.compile(
    r"\s*+# |\W*+(?:rules|report|tally|settle|ruling|close)(?:\s*+:| [^,;|\t])"
    r"|\W*+(?:deal|trick|tags|amend|(?:hand|trick) ?\d++)\s*+:",
    re.IGNORECASE,
)
_SEPARATOR: Final = re.compile(r"[,;\t|]")
# Tricks, chips or money, with any sign or mark. A suit makes it a card.
_FIGURE: Final = re.compile(r"[^\w\u2660-\u2667]*+\d[\d.]*+(?:p|[^\w\u2660-\u2667]*+(?:miss\))?)")


def label_of(media_type: str) -> FormLabel:
    if media_type.endswith(("ndjson", "jsonl", "jsonlines")):
        return "jsonl"
    if media_type.endswith(("/json", "+json")):
        return "json"
    is_a_sheet = media_type in ("text/csv", "text/tab-separated-values", *WORKBOOK_TYPES)
    return "csv" if is_a_sheet else None


def form_of(text: str, label: FormLabel) -> RecordForm:
    """Give the form that a text plainly has, or else its label's.

    With neither, say notation: its reader explains faults.
    """
    start = text[:_CHARACTERS_TO_LOOK_AT].replace("\ufeff", "")
    if _JSON_START.match(start) or _JSON_OPENS_A_LINE.search(start):
        return "json"
    lines = list(split_lines(start))[:_LINES_TO_LOOK_AT]
    has_rows = any(map(_is_a_row_of_figures, lines))
    # A sheet may list its players too, above or below its table.
    is_a_sheet = has_rows and (label == "csv" or not any(map(_TYPED_LINE.match, lines)))
    if any(map(_is_a_players_line, lines)) and not is_a_sheet:
        return "loo"
    if _JSON_FIELD.search(start):
        return "json"
    if label == "csv":
        return "csv"
    # Broken JSON has figures between commas too. With no label, `[` may begin a title.
    if start.lstrip().startswith(("{", "[") if label else "{"):
        return "json"
    if has_rows:
        return "csv"
    return "json" if label else "loo"


def _is_a_players_line(line: str) -> bool:
    return bool(_PLAYERS_LINE.match(line)) and not _JSON_FIELD.search(line)


def _is_a_row_of_figures(line: str) -> bool:
    cells = _SEPARATOR.split(line.strip("\r\n"))
    return len(cells) > 2 and not _TYPED_LINE.match(line) and any(map(_FIGURE.fullmatch, cells))
