"""Taking the records that a request sends: its options, its limits, and its turn at the work."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from typing import Final

import orjson
from flask import request

from lanterloo.domain.codec import rules_to_json
from lanterloo.domain.limits import MAX_CHIPS, MAX_TAG, MAX_TAGS
from lanterloo.domain.notation import DateOrder
from lanterloo.domain.notation.sheets.reader import Cells
from lanterloo.domain.notation.sheets.workbook import is_workbook
from lanterloo.domain.table import Table

from ..access.callers import READERS
from ..access.calls import Call
from ..db.idempotency import Idempotency
from ..http.fields import Day, Label, List, OneOf, QueryBoolean, QueryInteger, RequestSchema, about
from ..http.routing import read_bytes
from ..log.chain import canonical
from .files import Body, Found, SheetOptions, read_batch, read_body
from .forms import WORKBOOK_TYPES
from .limits import WITH_A_KEY, WITH_NO_KEY, RecordLimits
from .options import ChipWorth, Encoding, WrittenRules
from .schemas import JsonRecord, Written

FORMS: Final = {
    "application/json": JsonRecord,
    "text/plain": str,
    "text/csv": str,
    **{media_type: {"type": "string", "format": "binary"} for media_type in WORKBOOK_TYPES},
}

ENCODING: Final = Encoding(metadata=about("For any text that is not Unicode, such as `cp1250`."))

_SMALL_BYTES: Final = 32 * 1024


class SheetQuery(RequestSchema):
    rules = WrittenRules(metadata=about("A score sheet's rules, such as `classic, loo=pool`."))
    date_order = OneOf(DateOrder, metadata=about("How a score sheet writes 03/04/2026."))
    played_on = Day(metadata=about("The date of a score sheet that has none."))
    title = Label(metadata=about("The title of a score sheet's games."))
    external_id = Label(metadata=about("Your id for a sheet's game. Dated games add `/DATE`."))
    pool = QueryInteger(0, MAX_CHIPS, metadata=about("Chips in the pool as a sheet's games open."))
    starting_chips = QueryInteger(
        0, MAX_CHIPS, metadata=about("What each seat of a score sheet's games starts with.")
    )
    public = QueryBoolean(metadata=about("Anybody may watch a score sheet's games."))
    tag = List(
        Label(MAX_TAG), MAX_TAGS, metadata=about("A tag for the games, in any form. Repeatable.")
    )
    cells = OneOf(Cells, metadata=about("What a score sheet's cells hold. By default, tricks."))
    chip = ChipWorth(metadata=about("The cells are money, and a chip is worth this, as `0.10`."))
    encoding = ENCODING


_SHEET_OPTIONS: Final = tuple(SheetQuery().fields)
# Stored fingerprints cover these even when they were not given. Never add to the list.
_FIRST_SHEET_OPTIONS: Final = {
    *("rules", "date_order", "played_on", "title"),
    *("external_id", "pool", "starting_chips", "public"),
}


@contextmanager
def uploaded(
    call: Call, terms: Table | None = None, *, is_long: bool = False
) -> Iterator[tuple[bool, list[Written]]]:
    """Read the body's records, and say whether it is a score sheet. It holds the turns for that.

    A sheet is played on `terms`, as far as its options do not say otherwise. Work that `is_long`
    takes its turn however small the body is.
    """
    with _body(call, is_long) as (body, sheet, limits):
        form, records = read_body(body, sheet._replace(terms=terms), limits)
        yield form == "csv", records


@contextmanager
def uploaded_batch(call: Call, *, is_long: bool) -> Iterator[list[Found]]:
    """Read each of the body's many records, or what is wrong with it, in order."""
    with _body(call, is_long) as (body, sheet, limits):
        yield read_batch(body, sheet, limits)


@contextmanager
def _body(call: Call, is_long: bool) -> Iterator[tuple[Body, SheetOptions, RecordLimits]]:
    sheet = SheetOptions.of(**{name: call.query.get(name) for name in _SHEET_OPTIONS})
    with_key = has_a_key(call)
    limits = WITH_A_KEY if with_key else WITH_NO_KEY
    with ExitStack() as held:
        if with_key and (request.content_length or limits.bytes) > WITH_NO_KEY.bytes:
            held.enter_context(call.crowd.large_upload(call.party))
        data = read_bytes(limits.bytes, "" if with_key else " With a key, the limit is 16 MiB.")
        if is_long or not with_key or len(data) > _SMALL_BYTES or is_workbook(data):
            held.enter_context(call.crowd.long_work(call.party))
        yield Body(data, request.mimetype, request.mimetype_params.get("charset")), sheet, limits


def has_a_key(call: Call) -> bool:
    """Say whether the caller gets a key's limits. A token or a share link does not."""
    return call.caller.role in READERS


def idempotency(call: Call, **also: object) -> Idempotency | None:
    """Identify an import that has an Idempotency-Key, by its body and its options.

    `also` holds the options that are not a sheet's. One counts only if it is set.
    """
    if (once := call.idempotency(request.get_data())) is None:
        return None
    given = {name: call.query[name] for name in _SHEET_OPTIONS if name in call.query}
    given |= {name: value for name, value in also.items() if value}
    if "rules" in given:
        given["rules"] = orjson.Fragment(orjson.dumps(rules_to_json(given["rules"])))
    if "chip" in given:
        given["chip"] = str(given["chip"].normalize())
    options = canonical(dict.fromkeys(_FIRST_SHEET_OPTIONS) | given)
    return once._replace(fingerprint=sha256(once.fingerprint + options).digest()[:16])
