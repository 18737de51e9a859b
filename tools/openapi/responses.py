"""What an operation answers: its successes with their headers and links, and its errors."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Final, get_type_hints

from flask import Response

from lanterloo.service.access.callers import ANYONE
from lanterloo.service.errors import KINDS
from lanterloo.service.http.problems import ProblemDocument
from lanterloo.service.http.routing import Operation

from .examples import Example
from .media import answer_of
from .parameters import path_names
from .schemas import Json, Schemas

ANSWER_HEADERS: Final = {
    "ETag": "For `If-None-Match` on the state, and `If-Match` on a move.",
    "Location": "The path of what was made, if that is one thing.",
    "Content-Disposition": "A name for the file.",
    "Retry-After": "How many seconds to wait.",
    "WWW-Authenticate": "Always `Bearer`.",
}
_ERROR_HEADERS: Final = {401: ["WWW-Authenticate"], 429: ["Retry-After"], 503: ["Retry-After"]}
# The operations whose answer's `id` is a value for other operations' paths.
_MAKES: Final = {"open_game": "game", "import_record": "game", "create_player": "player"}
# Their pages have no names, as in the first release: Python clients import the names that were
# made up for them, such as `ListGamesResponse200`. Never add to the list.
_UNNAMED_PAGES: Final = {
    *("list_games", "list_events", "list_game_hands", "list_rulesets", "list_players"),
    *("read_history", "read_leaderboard", "list_seats_in_hands", "list_tags", "list_signing_keys"),
}


class Responses:
    def __init__(
        self, schemas: Schemas, examples: list[Example], operations: Sequence[Operation]
    ) -> None:
        self._schemas = schemas
        self._examples = examples
        self._operations = operations
        self._problems: dict[tuple[object, ...], Json] = {}
        # These belong to no listed operation in particular, but they have examples.
        for code in ("method_not_allowed", "range_not_satisfiable", "internal_error"):
            self._problem(KINDS[code].status, [code], "")

    def of(self, operation: Operation) -> Json:
        name = operation.handler.__name__
        successes = {operation.status: "Success.", **operation.also}
        if operation.meanwhile:
            successes[202] = "The answer is not ready yet."
        return {str(n): self._success(operation, n, successes[n]) for n in sorted(successes)} | {
            str(status): self._problem(status, codes, name)
            for status, codes in sorted(_errors(operation).items())
        }

    def _success(self, operation: Operation, status: int, description: str) -> Json:
        if status == 304:
            return {"description": description} | self._headers(["ETag"])
        name = operation.handler.__name__
        examples = [e for e in self._examples if (e.operation, e.status) == (name, status)]
        hints = get_type_hints(operation.handler, include_extras=True)
        answer = operation.meanwhile if status == 202 else operation.answer or hints["return"]
        gives = ({} if answer is Response else {"application/json": answer}) | dict(operation.gives)
        shown = [(each.answer_type, each.name, each.answer) for each in examples]
        content = self._schemas.content(gives, shown)
        if name in _UNNAMED_PAGES:
            del content["application/json"]["schema"]["title"]
        headers = self._headers([header for each in examples for header in each.headers])
        described = {"description": description} | headers | answer_of(description, content)
        if name in _MAKES and status == 201:
            described["links"] = self._links(_MAKES[name])
        return described

    def _links(self, made: str) -> Json:
        names = [op.handler.__name__ for op in self._operations if path_names(op) == [made]]
        link = {"parameters": {made: "$response.body#/id"}}
        return {n: self._schemas.share("links", n, {"operationId": n} | link) for n in names}

    def _headers(self, names: Sequence[str]) -> Json:
        def header(name: str) -> Json:
            schema = {"type": "integer" if name == "Retry-After" else "string"}
            described = {"description": ANSWER_HEADERS[name], "schema": schema}
            return self._schemas.share("headers", name, described)

        return {"headers": {name: header(name) for name in names}} if names else {}

    def _problem(self, status: int, codes: list[str], operation: str) -> Json:
        """Describe one status's errors. Operations with the same codes share the response."""
        if (status, *codes) not in self._problems:
            name = _label(codes[0], status) if len(codes) == 1 else f"{operation}_{status}"
            examples = {
                each.name: self._schemas.share(
                    "examples", _label(each.name, status), {"value": each.answer}
                )
                for each in self._examples
                if each.status == status and each.name in codes
            }
            content = {"schema": self._schemas.of(ProblemDocument), "examples": examples}
            described = {
                "description": " ".join(f"`{code}`: {KINDS[code].meaning}." for code in codes),
                **self._headers(_ERROR_HEADERS.get(status, [])),
                "content": {"application/problem+json": content},
            }
            self._problems[status, *codes] = self._schemas.share("responses", name, described)
        return self._problems[status, *codes]


def _label(code: str, status: int) -> str:
    return code if KINDS[code].status == status else f"{code}_{status}"


def _errors(operation: Operation) -> dict[int, list[Any]]:
    codes = {"invalid_request", "unavailable", *operation.errors}
    if not operation.open_to_probes:
        codes |= {"unauthenticated", "rate_limited"}
    if operation.body or operation.takes:
        codes |= {"malformed", "too_large", "unsupported_encoding"}
    if {*(operation.who or ANYONE), "anonymous"} != set(
        ANYONE
    ) or "view" in operation.query().fields:
        codes.add("forbidden")
    if path_names(operation):
        codes.add("not_found")
    if "Idempotency-Key" in operation.headers:
        codes.add("idempotency_key_reused")
    by_status = defaultdict(list)
    for code, kind in KINDS.items():
        if code in codes:
            by_status[kind.status].append(code)
    if "If-Match" in operation.headers:
        by_status[412].append("version_conflict")
    return by_status
