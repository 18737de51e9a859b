"""The routes of records: validating, importing, correcting, downloading and exporting them."""

from itertools import chain
from typing import Annotated, Final, TypedDict

from flask import Response, request
from werkzeug.datastructures import MIMEAccept

from lanterloo.domain.analysis import Effects
from lanterloo.domain.analysis.advice import ADVICE_BUDGET, Advice, Model
from lanterloo.domain.analysis.review import HAND_BUDGET
from lanterloo.domain.limits import MAX_HANDS

from ..access.callers import READERS, WRITERS, own_game
from ..access.calls import Call, Viewing
from ..db.idempotency import Idempotency
from ..errors import Problem
from ..games.decisions import HandAnalysisJson
from ..games.etags import if_match
from ..games.limits import KEYLESS_HAND_BUDGET, check_may_read_all, keyless_effects, keyless_share
from ..games.listing import GameFilters
from ..games.schemas import EffectQuery
from ..http.fields import List, OneOf, QueryBoolean, QueryInteger, RequestSchema, about
from ..http.problems import ProblemDocument, problem_document
from ..http.routing import Routes, json_response
from ..log.reading import EVENTS_TO_A_PAGE
from . import correcting, exporting, importing
from .files import Failure
from .importing import ImportedGame, ImportOptions
from .options import SamePlayer
from .plans import CorrectedGame
from .schemas import JsonRecord, Written
from .uploads import ENCODING, FORMS, SheetQuery, has_a_key, idempotency, uploaded, uploaded_batch
from .validating import (
    SheetValidation,
    Validation,
    advice_on,
    analysis_of,
    validate,
    validate_sheet,
)

record_routes = Routes(
    "Records", "A game written down: as JSON, in the `.loo` notation, or a score sheet."
)

_REFUSALS: Final = (
    *("invalid_rules", "invalid_deal", "declaration_not_open", "card_not_held", "no_flush"),
    *("no_finding", "wrong_settlement", "out_of_turn", "wrong_phase", "game_closed"),
)
_WITH_CARDS: Final = {form: FORMS[form] for form in ("application/json", "text/plain")}
_KEYLESS_ADVICE: Final = ADVICE_BUDGET // 2
_MISMATCHES: Final = ("ambiguous_player", "external_id_taken", "different_game", "not_found")


class ValidationQuery(SheetQuery, EffectQuery):
    replay = QueryInteger(1, MAX_HANDS, metadata=about("Also give this hand, frame by frame."))


class AdviceQuery(RequestSchema):
    model = OneOf(
        Model,
        load_default="thumb/1",
        metadata=about("`none` assumes nothing from how the others have chosen so far."),
    )
    encoding = ENCODING


class AnalysisQuery(RequestSchema):
    hand = QueryInteger(1, MAX_HANDS, load_default=1, metadata=about("The hand to analyse."))
    encoding = ENCODING


class StoringQuery(SheetQuery):
    dry_run = QueryBoolean(
        load_default=False, metadata=about("Judge and answer, but store nothing.")
    )


class ImportQuery(StoringQuery):
    update = QueryBoolean(
        load_default=False, metadata=about("Extend or correct a game that the club has.")
    )
    close = QueryBoolean(
        load_default=False, metadata=about("Close each game, whether it is new or already there.")
    )
    same_player = List(
        SamePlayer(),
        100,
        metadata=about("`Maggy=ID` says which of the club's players a name means. Repeatable."),
    )


class RecordQuery(Viewing):
    format = OneOf(
        exporting.ExportForm, metadata=about("By default, as `Accept` asks, or else JSON.")
    )
    standing = QueryBoolean(
        load_default=False,
        metadata=about("For mending: leave out retractions, amends and settlements' figures."),
    )


class ImportedSheet(TypedDict):
    games: Annotated[list[ImportedGame], "The sheet's games, in order."]


class Taken(TypedDict):
    status: Annotated[int, "201 if the game is new, or 200 if it is not or this is a dry run."]
    game: ImportedGame


class Refused(TypedDict):
    status: int
    problem: ProblemDocument


class ImportedBatch(TypedDict):
    games: Annotated[list[Taken | Refused], "What came of each record, in order."]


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
    replay, effects = call.query.get("replay"), None
    with uploaded(call, is_long=call.query["effect"]) as (is_sheet, records):
        if is_sheet:
            return json_response(validate_sheet([each.record for each in records], replay))
        record = records[0].record
        if call.query["effect"]:
            effects = Effects() if has_a_key(call) else keyless_effects(len(record.moves))
        return json_response(validate(record, replay, effects))


@record_routes.route(
    "POST",
    "/v1/advice",
    query=AdviceQuery,
    takes=_WITH_CARDS,
    errors=_REFUSALS,
)
def advise_on_record(call: Call) -> Advice:
    """Ask what each option is worth

    Takes a record that stops where a seat whose cards are known must choose, and uses only what
    that seat may see. The best option comes first. Needs no key, and stores nothing. With no key
    it may take fewer samples, and then reports the larger `error`.
    """
    with uploaded(call, is_long=True) as (_, [written, *_]):
        budget = _budget(call, written, with_a_key=ADVICE_BUDGET, keyless=_KEYLESS_ADVICE)
        return advice_on(written.record, call.query["model"], budget)


@record_routes.route(
    "POST",
    "/v1/analysis",
    query=AnalysisQuery,
    takes=_WITH_CARDS,
    errors=_REFUSALS,
)
def analyse_record(call: Call) -> HandAnalysisJson:
    """Analyse one hand of a record

    The answer is what a stored game would give for that settled hand. Needs no key, and stores
    nothing. With no key it takes fewer samples, and reports the larger errors.
    """
    with uploaded(call, is_long=True) as (_, [written, *_]):
        budget = _budget(call, written, with_a_key=HAND_BUDGET, keyless=KEYLESS_HAND_BUDGET)
        return analysis_of(written.record, call.query["hand"], budget)


def _budget(call: Call, written: Written, *, with_a_key: int, keyless: int) -> int:
    """Give what the caller may spend on sampling. With no key, a long record leaves less."""
    if has_a_key(call):
        return with_a_key
    return int(keyless * keyless_share(len(written.record.moves)))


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
    errors=[*_REFUSALS, *_MISMATCHES],
)
def import_record(call: Call) -> Response:
    """Import a record

    Stores it as a recorded game, with any illegal cards, unless the club has it already. With
    `update`, the game that the club has is extended or corrected. A record that cannot be followed
    or that claims a wrong settlement is refused, with its `position`. One with rulings needs a
    referee key. A score sheet's games are stored all or nothing.
    """
    with uploaded(call, is_long=call.query["update"]) as (is_sheet, records):
        records = [_as_meant(call, each) for each in records]
        games = importing.import_records(call.service, call.caller, records, *_how_to_import(call))
    status = max(_status_of(call, game) for game in games)
    if is_sheet:
        return json_response({"games": games}, status)
    location = {"Location": f"/v1/games/{games[0]['id']}"} if status == 201 else {}
    return json_response(games[0], status, **location)


@record_routes.route(
    "POST",
    "/v1/imports/batch",
    who=WRITERS,
    query=ImportQuery,
    takes={"application/x-ndjson": str, "application/json": list[JsonRecord], "text/plain": str},
    headers=["Idempotency-Key"],
)
def import_batch(call: Call) -> ImportedBatch:
    """Import many records

    Takes JSON Lines, a JSON list, or notation with many games. Each game stands or falls alone,
    so the answer is 200, and gives the status that each would have had by itself.
    """
    with uploaded_batch(call, is_long=call.query["update"]) as found:
        records = [_as_meant(call, one) if isinstance(one, Written) else one for one, _ in found]
        results = importing.import_batch(call.service, call.caller, records, *_how_to_import(call))
        return {"games": [_part_of_a_batch(call, result) for result in results]}


def _as_meant(call: Call, written: Written) -> Written:
    return written._replace(same_players=call.query.get("same_player", ()))


def _how_to_import(call: Call) -> tuple[ImportOptions, Idempotency | None]:
    update, close, dry_run = (call.query[name] for name in ImportOptions._fields)
    also = {"update": update, "close": close, "same_player": call.query.get("same_player")}
    once = None if dry_run else idempotency(call, **also)
    return ImportOptions(update, close, dry_run), once


def _status_of(call: Call, game: ImportedGame) -> int:
    return 201 if game["created"] and not call.query["dry_run"] else 200


def _part_of_a_batch(call: Call, result: ImportedGame | Failure) -> Taken | Refused:
    if isinstance(result, Exception):
        problem = problem_document(result)
        return {"status": problem["status"], "problem": problem}
    return {"status": _status_of(call, result), "game": result}


@record_routes.route(
    "PUT",
    "/v1/games/<game>/record",
    who=WRITERS,
    query=StoringQuery,
    takes=FORMS,
    headers=["If-Match", "Idempotency-Key"],
    errors=[*_REFUSALS, *_MISMATCHES, "precondition_required"],
)
def put_record(call: Call, game: str) -> CorrectedGame:
    """Make a game say what a record says

    The moves that agree are kept, and the rest are appended. To change or drop anything that the
    game says, send the ETag of its state as `If-Match`: a `retract` to the first difference is
    then stored too. A score sheet must hold just this game, and takes its rules from it.
    """
    with call.connection() as connection:
        row = own_game(connection, call.caller, game)
    is_long = row.head.version > EVENTS_TO_A_PAGE
    with uploaded(call, correcting.terms_of(row), is_long=is_long) as (_, records):
        if len(records) > 1:
            detail = (
                f"This sheet holds {len(records):,} games. Send only this game's rows, or import "
                "the whole sheet with `update`."
            )
            raise Problem("invalid_request", detail)
        dry_run = call.query["dry_run"]
        once = None if dry_run else idempotency(call)
        return correcting.put_record(
            call.service, call.caller, game, records[0], if_match(), once, dry_run
        )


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
    pieces = exporting.game_record(call, row, sight, form, call.query["standing"])
    media_type = "application/json" if form == "json" else "text/plain; charset=utf-8"
    response = call.download(
        pieces, media_type, f"loo-{row.details.played_on}-{row.id[-8:]}.{form}"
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
