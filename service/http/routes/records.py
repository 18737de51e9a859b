"""Records: hands that were played anywhere."""

from typing import Final

from lanterloo.domain.limits import MAX_HANDS
from lanterloo.domain.notation import decode, read_record
from lanterloo.domain.record import Record

from ...shapes.fields import Shape, about, read
from ...shapes.tables import JsonRecord
from ...usecases.access import READERS
from ...usecases.validating import Validation, validate
from ..calls import Call, parse_json
from ..queries import Number
from ..routing import Routes

routes = Routes("Records", "A game written down, as JSON or in the `.loo` notation.")

_RECORD_BYTES: Final = 16 * 1024 * 1024
_KEYLESS_RECORD_BYTES: Final = 256 * 1024
_JSON_RECORD: Final = JsonRecord()


class ValidationQuery(Shape):
    replay = Number(1, MAX_HANDS, metadata=about("Also give this hand, frame by frame."))


@routes.route(
    "POST",
    "/v1/validations",
    query=ValidationQuery,
    takes={"application/json": JsonRecord, "text/plain": str},
    errors=["invalid_rules", "invalid_deal"],
)
def validate_record(call: Call) -> Validation:
    """Judge a record

    Needs no key, and stores nothing. The answer is 200 whatever the verdict.
    """
    return validate(_record(call), call.query.get("replay"))


def _record(call: Call) -> Record:
    if call.caller.role in READERS:
        data = call.read_bytes(_RECORD_BYTES)
    else:
        data = call.read_bytes(_KEYLESS_RECORD_BYTES, " With a key, the limit is 16 MiB.")
    if call.request.is_json or data.lstrip().startswith(b"{"):
        record: Record = read(_JSON_RECORD.load, parse_json(data))
        return record
    return read_record(decode(data, call.request.mimetype_params.get("charset")))
