"""The errors that people are told about: a caller's Problem, and an operator's SetupError."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple

MOST_FAULTS: Final = 100  # that one answer lists


class Kind(NamedTuple):
    """The HTTP status and the meaning of one problem code."""

    status: int
    meaning: str


KINDS: Final = {
    "malformed": Kind(400, "The body cannot be read"),
    "unauthenticated": Kind(401, "A valid credential is needed"),
    "forbidden": Kind(403, "The credential may not do this"),
    "not_found": Kind(404, "Not found"),
    "method_not_allowed": Kind(405, "The path does not take this method"),
    "version_conflict": Kind(409, "The game has moved on"),
    "out_of_turn": Kind(409, "It is another seat's turn"),
    "wrong_phase": Kind(409, "The move cannot be made now"),
    "game_closed": Kind(409, "The game is closed"),
    "external_id_taken": Kind(409, "The external id is in use"),
    "different_game": Kind(409, "The record is of another game"),
    "too_large": Kind(413, "A stated limit is passed"),
    "unsupported_encoding": Kind(415, "The body is compressed"),
    "range_not_satisfiable": Kind(416, "The file has no such range"),
    "invalid_request": Kind(422, "The request is not valid"),
    "invalid_rules": Kind(422, "The rules cannot be played"),
    "invalid_deal": Kind(422, "The deal is not possible"),
    "declaration_not_open": Kind(422, "The declaration is not open"),
    "card_not_held": Kind(422, "The seat does not hold the card"),
    "illegal_play": Kind(422, "The card breaks a duty"),
    "no_flush": Kind(422, "No flush is known"),
    "no_finding": Kind(422, "There is no finding to rule on"),
    "wrong_settlement": Kind(422, "The settlement is not what is due"),
    "ambiguous_player": Kind(422, "Several players have the name"),
    "idempotency_key_reused": Kind(422, "The idempotency key was used with another body"),
    "precondition_required": Kind(428, "A correction needs If-Match"),
    "rate_limited": Kind(429, "Too many requests"),
    "internal_error": Kind(500, "The service failed"),
    "unavailable": Kind(503, "The service cannot answer just now"),
}


class Problem(Exception):
    """A failed request: a code from `KINDS`, a detail for people, and facts for programs."""

    def __init__(
        self,
        code: str,
        detail: str,
        *,
        status: int | None = None,
        retry_after: int | None = None,
        **facts: Any,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.status = status or KINDS[code].status
        self.retry_after = retry_after
        if code == "invalid_request" and "errors" not in facts:
            # The fault is in a move as a whole, or in how it fits the game.
            pointer = f"/events/{facts['position'] - 1}" if "position" in facts else ""
            facts["errors"] = [{"pointer": pointer, "detail": detail}]
        self.facts = facts


def invalid(faults: Mapping[str, str]) -> Problem:
    """Make an `invalid_request` problem from what is wrong at each JSON pointer."""
    errors = [{"pointer": pointer, "detail": detail} for pointer, detail in faults.items()]
    told = [f"{pointer}: {detail}" if pointer else detail for pointer, detail in faults.items()]
    more = f" And {len(told) - 3} more." if len(told) > 3 else ""
    return Problem("invalid_request", " ".join(told[:3]) + more, errors=errors[:MOST_FAULTS])


class SetupError(Exception):
    """Something that the operator must put right before a command can run."""
