"""The fields that check the options for reading a file, both as flags and as query parameters."""

import re
from decimal import Decimal
from typing import Any, Final

from marshmallow import ValidationError, fields

from lanterloo.domain.notation import Unreadable, read_record
from lanterloo.domain.notation.text import encoding_named
from lanterloo.domain.table import name_key

from ..http.fields import Label
from ..ids import ID

# A comma before three digits may set off thousands, so it is not taken for a decimal point.
_AMOUNT: Final = re.compile(
    r"[£$€¥]? ?([0-9]{1,9}(?:\.[0-9]{1,6}|,[0-9]{1,2})?|\.[0-9]{1,6}) ?[£$€¥]?"
)


class WrittenRules(fields.String):
    """A preset and any options, as the notation's `rules:` line has them."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        text = Label(1000).deserialize(value)
        try:
            return read_record(f"rules: {text}\nplayers: A, B, C").table.rules
        except Unreadable as error:
            raise ValidationError(error.faults[0].cause) from None


class ChipWorth(fields.String):
    """What one chip is worth, in the money of a score sheet's cells."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        amount = _AMOUNT.fullmatch(value.strip())
        if not amount or not (worth := Decimal(amount[1].replace(",", "."))):
            raise ValidationError("Must be an amount above zero, such as 0.10 for ten pence.")
        return worth


class SamePlayer(fields.String):
    """A name as a record writes it, and the id of the club's player whom it means."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        name, player = value.rpartition("=")[::2]
        if not name.strip() or not ID.fullmatch(player.lower()):
            raise ValidationError("Must be a name, then =, then a player's id.")
        return name_key(name), player.lower()


class Encoding(fields.String):
    """The name of a character set, such as `cp1250` or `windows-1250`."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        try:
            return encoding_named(Label().deserialize(value))
        except Unreadable as error:
            raise ValidationError(error.faults[0].cause) from None
