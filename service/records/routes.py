"""The routes of records: validating, importing, downloading and exporting them."""

from itertools import chain
from typing import Annotated, Final, TypedDict

from flask import Response, request
from werkzeug.datastructures import MIMEAccept

from lanterloo.domain.limits import MAX_HANDS

from ..access.callers import READERS, WRITERS
from ..access.calls import Call, Viewing
from ..games.limits import check_may_read_all
from ..games.listing import GameFilters
from ..http.fields import OneOf, QueryBoolean, QueryInteger, about
from ..http.routing import Routes, json_response
from . import exporting, importing
from .importing import ImportedGame
from .schemas import JsonRecord
from .uploads import FORMS, SheetQuery, idempotency, uploaded
from .validating import SheetValidation, Validation, validate, validate_sheet

record_routes = Routes(
    "Records", "A game written down: as JSON, in the `.loo` notation, or a score sheet."
)

_REFUSALS: Final = (
    *("invalid_rules", "invalid_deal", "declaration_not_open", "card_not_held", "no_flush"),
    *("no_finding", "wrong_settlement", "out_of_turn", "wrong_phase", "game_closed"),
)


class ValidationQuery(SheetQuery):
    replay = QueryInteger(1, MAX_HANDS, metadata=about("Also give this hand, frame by frame."))


class ImportQuery(SheetQuery):
    dry_run = QueryBoolean(
        load_default=False, metadata=about("Judge and answer, but store nothing.")
    )


class RecordQuery(Viewing):
    format = OneOf(
        exporting.ExportForm, metadata=about("By default, as `Accept` asks, or else JSON.")
    )


class ImportedSheet(TypedDict):
    games: Annotated[list[ImportedGame], "A game for each date on the sheet."]


@record_routes.route(
    "POST",
    "/v1/validations",
    query=ValidationQuery,
    takes=FORMS,
    answer=Validation | SheetValidation,
    errors=["invalid_rules", "invalid_deal"],
)
def validate_record(call: Call) -> Response:
    """Judge a record

    Needs no key, and stores nothing. The answer is 200 whatever the verdict. A score sheet may
    hold several games, so its answer lists a verdict for each.
    """
    replay = call.query.get("replay")
    with uploaded(call) as (is_sheet, records):
        if is_sheet:
            return json_response(validate_sheet([each.record for each in records], replay))
        return json_response(validate(records[0].record, replay))


@record_routes.route(
    "POST",
    "/v1/imports",
    who=WRITERS,
    query=ImportQuery,
    takes=FORMS,
    answer=ImportedGame | ImportedSheet,
    status=201,
    also={200: "The club had it already, or this is a dry run."},
    headers=["Idempotency-Key"],
    errors=[*_REFUSALS, "ambiguous_player", "external_id_taken", "not_found"],
)
def import_record(call: Call) -> Response:
    """Import a record

    Stores it as a recorded game, with any illegal cards, unless the club has it already. A record
    that cannot be followed or that claims a wrong settlement is refused, with its `position`. One
    with rulings needs a referee key. A score sheet's games are stored all or nothing.
    """
    dry_run = call.query["dry_run"]
    with uploaded(call) as (is_sheet, records):
        once = None if dry_run else idempotency(call)
        games = importing.import_records(call.service, call.caller, records, once, dry_run=dry_run)
    status = 201 if any(game["created"] for game in games) and not dry_run else 200
    if is_sheet:
        return json_response({"games": games}, status)
    location = {"Location": f"/v1/games/{games[0]['id']}"} if status == 201 else {}
    return json_response(games[0], status, **location)


@record_routes.route(
    "GET",
    "/v1/games/<game>/record",
    query=RecordQuery,
    errors=["too_large"],
    gives={"application/json": JsonRecord, "text/plain": str},
)
def read_record(call: Call, game: str) -> Response:
    """Download a game's record

    It is JSON, or notation for `Accept: text/plain`. Cards that the viewer may not see are unknown.
    """
    # Werkzeug would not match `text/plain; charset=utf-8` with `text/plain`.
    plainly = MIMEAccept([(kind.split(";")[0], q) for kind, q in request.accept_mimetypes])
    accepted = plainly.best_match(["application/json", "text/plain"])
    form = call.query.get("format", "loo" if accepted == "text/plain" else "json")
    row, sight = call.viewed(game)
    with call.connection() as connection:
        check_may_read_all(connection, call.caller, row)
    pieces = exporting.game_record(call, row, sight, form)
    media_type = "application/json" if form == "json" else "text/plain; charset=utf-8"
    response = call.download(
        pieces, media_type, f"loo-{row.opening.played_on}-{row.id[-8:]}.{form}"
    )
    response.vary.add("Accept")
    return response


@record_routes.route(
    "GET", "/v1/exports", who=READERS, query=GameFilters, gives={"application/x-ndjson": str}
)
def export_records(call: Call) -> Response:
    """Export the club's games

    Each line is one game's JSON record, with the cards that the key may see. The earliest is first.
    """
    records = exporting.export_games(call.service, call.caller, call.query)
    return call.download(chain.from_iterable(records), "application/x-ndjson", "loo-games.jsonl")
