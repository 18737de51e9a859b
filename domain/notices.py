"""Notices, which say what was assumed or looks wrong in a record that has no fault."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

NoticeCode: TypeAlias = Literal[
    "odd_date",
    "no_date",
    "encoding",
    "passed_over",
    "assumed",
    "chips_differ",
    "like_another_player",
    "like_another_game",
    "left_open",
]


@dataclass(frozen=True)
class Notice:
    """Something that a record's writer should check, with the line or row that it is about."""

    code: NoticeCode
    detail: str
    line: int | None = None
