"""Turning every error into a problem document (RFC 9457)."""

import logging
from typing import Annotated, Any, Final, NotRequired, TypedDict, cast

import orjson
from flask import Response
from werkzeug.exceptions import (
    HTTPException,
    MethodNotAllowed,
    NotFound,
    RequestedRangeNotSatisfiable,
)

from lanterloo.domain.codec import NewerFormat
from lanterloo.domain.notation import Unreadable
from lanterloo.domain.refusal import Refusal

from ..errors import KINDS, Problem
from .fields import Keywords

logger: Final = logging.getLogger("lanterloo")


# Python's own phrases change from one version to the next.
_TITLES: Final = {
    400: "Bad Request",
    401: "Unauthorized",
    403: "Forbidden",
    404: "Not Found",
    405: "Method Not Allowed",
    409: "Conflict",
    412: "Precondition Failed",
    413: "Request Entity Too Large",
    415: "Unsupported Media Type",
    416: "Requested Range Not Satisfiable",
    422: "Unprocessable Entity",
    428: "Precondition Required",
    429: "Too Many Requests",
    500: "Internal Server Error",
    503: "Service Unavailable",
}


class FieldError(TypedDict):
    pointer: NotRequired[Annotated[str, "A JSON pointer into the body, or a parameter's name."]]
    line: NotRequired[Annotated[int, "The line of a notation, or the row of a score sheet."]]
    text: NotRequired[str]
    detail: str


class ProblemDocument(TypedDict):
    """The body of every error. Branch on `code`, and show `detail` to the user."""

    type: Annotated[str, "Always `about:blank`: the kind of problem is in `code`."]
    title: Annotated[str, "The standard phrase for the HTTP status."]
    status: int
    code: Annotated[str, Keywords(enum=list(KINDS))]
    detail: str
    errors: NotRequired[list[FieldError]]
    line: NotRequired[Annotated[int, "With `malformed`: the first line at fault."]]
    position: NotRequired[Annotated[int, "The move at fault, counted from 1 in `events`."]]
    field: NotRequired[Annotated[str, "The field in which a record differs from its game."]]
    version: NotRequired[Annotated[int, "With `version_conflict`: the game's version."]]
    seat: NotRequired[int]
    card: NotRequired[str]
    rule: NotRequired[Annotated[str, "With `illegal_play`: the duty broken."]]
    legal: NotRequired[Annotated[list[str], "With `illegal_play`: the cards that may be played."]]
    options: NotRequired[Annotated[list[str], "With `declaration_not_open`: the choices open."]]
    claimed: NotRequired[Annotated[Any, "With `wrong_settlement`: the figures that are wrong."]]
    due: NotRequired[Annotated[Any, "With `wrong_settlement`: what they should be."]]
    name: NotRequired[Annotated[str, "With `ambiguous_player`: the name, as it was given."]]
    candidates: NotRequired[Annotated[list[str], "With `ambiguous_player`: the ids that match."]]


def problem_document(error: Exception) -> ProblemDocument:
    problem = _as_problem(error)
    document = {
        "type": "about:blank",
        "title": _TITLES[problem.status],
        "status": problem.status,
        "code": problem.code,
        "detail": problem.detail,
        **problem.facts,
    }
    return cast("ProblemDocument", document)


def problem_response(error: Exception) -> Response:
    problem = _as_problem(error)
    body = orjson.dumps(problem_document(problem))
    response = Response(body, problem.status, content_type="application/problem+json")
    if problem.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if problem.retry_after is not None:
        response.headers["Retry-After"] = str(problem.retry_after)
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    if isinstance(error, RequestedRangeNotSatisfiable):
        response.headers["Content-Range"] = f"bytes */{error.length}"
    if problem.status == 415:
        response.headers["Accept-Encoding"] = "identity"
    return response


def _as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case Refusal():
            facts: dict[str, Any] = error.facts
            return Problem(error.code, error.detail, **facts)
        case Unreadable():
            faults = [{"line": f.line, "text": f.text, "detail": f.cause} for f in error.faults]
            return Problem("malformed", str(error), line=error.faults[0].line, errors=faults)
        case NewerFormat():
            detail = f"This game uses {error}, which only a newer release of Lanterloo knows."
            return Problem("unavailable", detail, retry_after=60)
        case NotFound():
            return Problem("not_found", "There is nothing at this path. /docs lists the routes.")
        case MethodNotAllowed():
            return Problem("method_not_allowed", "The Allow header lists the path's methods.")
        case RequestedRangeNotSatisfiable():
            return Problem("range_not_satisfiable", "The file has no such range of bytes.")
        case HTTPException(code=int(status)) if status < 500:
            return Problem("malformed", "The request cannot be read as HTTP.")
        case _:
            logger.error("A request failed.", exc_info=error)
            return Problem("internal_error", "The service failed. Its log has the cause.")
