"""Reading and writing a game's header: the lines above its first move, which give its table."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Final, get_args

from ...limits import MAX_HANDS
from ...record import Record
from ...refusal import Refusal, suggestion
from ...rules.options import OPTIONS, Rules
from ...rules.presets import PRESETS, rule_set
from ...table import Player, Reveal, Table, name_key
from ..dates import read_date
from ..faults import Faults, Misread, check_seat_count, check_table, checked_label
from ..text import plain
from .lines import TERMS, Line, quote, seal, unseal
from .notes import Notes
from .values import (
    TRUTHS,
    citing,
    read_chips,
    read_fields,
    read_id,
    read_number,
    read_player,
    read_tags,
    read_truth,
    read_word,
    split_players,
    write_fields,
    write_id,
    write_player,
    write_tags,
)

OR_A_TITLE: Final = ' If it is a title, put "title:" before it.'

_OPTION_IN_WORDS: Final = re.compile(
    "|".join(name.replace("_", r"\s") for name in OPTIONS if "_" in name), re.IGNORECASE
)
_BARE_TITLE: Final = re.compile(r"[\w'(][\w'\u2019.,:;!?&()/-]*+(?: [\w'\u2019.,:;!?&()/-]++)*+")
_REQUIRED: Final = {"rules": "rules: three-card", "players": "players: Ann, Ben, Cy"}


def read_header(
    heading: list[Line], lines: list[Line], start: Line, faults: Faults, notes: Notes
) -> Record | None:
    """Read a header as a game with no moves, or give None if its faults leave it no table.

    `heading` is any title written above it, and `start` is the game's first line.
    """
    fields = _fields(lines, faults, notes)
    given = {line.keyword: line for line in reversed(lines)}
    if heading and "title" in given:
        notes.pass_over(
            heading[0].number, "The words above the header give way to the title: line."
        )
    elif heading:
        for line in heading:
            if line.assumed:
                notes.assume(line.number, line.assumed)
        try:
            fields["title"] = _read_title(" ".join(seal(line.text) for line in heading))
        except Misread as cause:
            faults.add(start.number, start.text, cause)
    for keyword, example in _REQUIRED.items():
        if keyword not in given:
            lack = f'The game has no {keyword}: line above its moves, such as "{example}".'
            faults.add(start.number, start.text, lack)
    if "rules" not in fields or "players" not in fields:
        return None
    for term in fields.keys() & TERMS:
        rules, value, line = fields["rules"], fields.pop(term), given[term]
        is_in_rules = re.search(rf"(?i)\b{term}\s*+[=:]", given["rules"].rest or "")
        if is_in_rules and getattr(rules, term) != value:
            faults.add(line.number, line.text, f"The rules: line gives another {term}. Keep one.")
        fields["rules"] = replace(rules, **{term: value})
    table = Table(**fields)
    names = {name_key(player.name) for player in table.players if player.name}
    for line in heading:
        if line.rest is not None and name_key(unseal(line.head)) in names:
            faults.add(line.number, line.text, "A player's move belongs below the header.")
    try:
        check_table(table)
    except Misread as cause:
        faults.add(given["players"].number, given["players"].text, cause)
        return None
    return Record(table, stated=frozenset(fields))


def write_table(table: Table) -> Iterator[str]:
    """Give a table's header lines, with `rules:` first to end an earlier game with no moves."""
    yield f"rules: {_write_rules(table.rules)}"
    yield f"players: {', '.join(map(write_player, table.players))}"
    defaults = Table(table.rules, table.players)
    for keyword, (field, _) in _LINES.items():
        value = getattr(table, field)
        if value == getattr(defaults, field):
            continue
        if keyword == "title" and not _BARE_TITLE.fullmatch(value):
            value = quote(value)
        elif keyword == "external-id":
            value = write_id(value)
        elif keyword == "tags":
            value = write_tags(value)
        yield f"{keyword}: {_write_value(value)}"


def _fields(lines: list[Line], faults: Faults, notes: Notes) -> dict[str, Any]:
    """Read each line's value. A line may be repeated only if it says the same."""
    fields: dict[str, Any] = {}
    given: dict[str, Line] = {}
    for line in lines:
        keyword = line.keyword or ""
        first = given.setdefault(keyword, line)
        try:
            if line.fault:
                raise Misread(line.fault)
            if not line.rest:
                raise Misread(f"Nothing follows {keyword}:. Give its value, or take the line out.")
            field, read = _READERS[keyword]
            value = read(line.rest)
            if fields.setdefault(field, value) != value:
                raise Misread(f"This game has a {keyword}: line already, at line {first.number}.")
            if line.assumed:
                notes.assume(line.number, line.assumed)
        except Misread as cause:
            may_be_a_title = line.assumed and keyword in ("date", "pool", *TERMS)
            faults.add(line.number, line.text, f"{cause}{OR_A_TITLE if may_be_a_title else ''}")
    return fields


def _read_title(text: str) -> str:
    return checked_label(unseal(text), "A title")


def _read_players(text: str) -> tuple[Player, ...]:
    pieces = split_players(text)
    check_seat_count(len(pieces))
    if len(pieces) < 3:
        raise Misread("Loo needs three players or more, with commas between their names.")
    return tuple(map(read_player, pieces))


def _read_rules(text: str) -> Rules:
    text = (
        _OPTION_IN_WORDS.sub(lambda match: plain(match[0]), text)
        .replace(":", "=")
        .replace(";", ",")
    )
    preset, options = read_fields(text, OPTIONS, "an option")
    if "," in preset:
        raise Misread("After the preset, give each option a value, as in: classic, loo=pool.")
    if not preset:
        raise Misread("The rules begin with a preset, as in: three-card, loo=pool.")
    values = {name: _read_option(name, value) for name, value in options.items()}
    try:
        return rule_set(read_word(preset, PRESETS, "a preset"), **values)
    except Refusal as refusal:
        raise Misread(refusal.detail) from None


def _read_option(name: str, text: str) -> object:
    option, word = OPTIONS[name], plain(unseal(text)).replace("-", "_")
    value = read_number(text) if text[-1].isdigit() else word
    if option.allows(value := TRUTHS.get(word, value)):
        return value
    hint = suggestion(word, map(_write_value, option.choices))
    raise Misread(f"{name} must be {option}, not {citing(text)}.{hint}")


def _write_rules(rules: Rules) -> str:
    def changes_from(preset: str) -> dict[str, str]:
        theirs = vars(PRESETS[preset].rules)
        ours = {name: getattr(rules, name) for name in OPTIONS}
        return {name: _write_value(value) for name, value in ours.items() if value != theirs[name]}

    # A reader knows only the presets, so rules with a name of their own start from the nearest.
    names = [rules.preset] if rules.preset in PRESETS else PRESETS
    preset = min(names, key=lambda name: len(changes_from(name)))
    return write_fields(preset, **changes_from(preset))


def _write_value(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


# Each keyword's field of the table, and how to read it.
_LINES: Final[dict[str, tuple[str, Callable[[str], object]]]] = {
    "rules": ("rules", _read_rules),
    "players": ("players", _read_players),
    "title": ("title", _read_title),
    "date": ("played_on", lambda text: read_date(unseal(text))),
    "pool": ("pool", read_chips),
    "follows-loo": ("follows_loo", read_truth),
    "starting-chips": ("starting_chips", read_chips),
    "max-hands": ("max_hands", lambda text: read_number(text, 1, MAX_HANDS)),
    "external-id": ("external_id", read_id),
    "tags": ("tags", read_tags),
    "public": ("public", read_truth),
    "reveal": ("reveal", lambda text: read_word(text, get_args(Reveal), "a time to reveal cards")),
}
_READERS: Final = _LINES | {term: (term, partial(_read_option, term)) for term in TERMS}
