"""Texts and short cuts that the notation's tests share."""

import pytest

from lanterloo.domain import Table, rule_set
from lanterloo.domain.notation import Unreadable, read_record, read_sheet, write_record

CROWN = """\
# Friday at the Crown
rules: classic
players: Ann, Ben, Cy, Di
date: 2026-03-06
pool: 9

deal: Di
turn-up: 7H
Ann: holds AH 9C 4D
Ann: stand
Ben: pass
Cy: miss
Di: stand
trick: AH 2H 5S
Ann: 9C
Cy: KC
Di: 3C
trick: QD 8H 4D
"""


def game(*lines, rules="three-card", players="Ann, Ben, Cy, Di"):
    """The first of `lines` is line 3."""
    return "\n".join([f"rules: {rules}", f"players: {players}", *lines])


def written(record):
    return "\n".join(write_record(record))


def sheet(text, rules="three-card", date_order=None, **settings):
    return read_sheet(
        text, Table(rule_set(rules), settings.pop("players", ()), **settings), date_order
    )


def faults(text, read=read_record, **settings):
    with pytest.raises(Unreadable) as caught:
        read(text, **settings)
    return caught.value.faults
