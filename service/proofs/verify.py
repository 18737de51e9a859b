"""Checking a proof, with no server and no database."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Final, NoReturn

from lanterloo.domain.cards import UNKNOWN
from lanterloo.domain.codec import Json, NewerFormat, event_from_json
from lanterloo.domain.events import Opened
from lanterloo.domain.referee.audit import Verdict, verdict_on
from lanterloo.domain.referee.rejudging import Discrepancy, Rejudging
from lanterloo.domain.sight import hands_revealed
from lanterloo.domain.state import State

from ..log.chain import (
    canonical,
    commitment,
    face_down_cards,
    genesis,
    next_hash,
    with_face_down_cards,
)
from ..log.receipts import is_signed, key_id, receipt_message
from .prove import PROOF_FORMAT, proof_message

# What Python raises on JSON of the wrong shape.
MISSHAPEN: Final = (
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    StopIteration,
)

_SALT: Final = re.compile(r"[0-9a-f]{32}")
_COMMITMENT: Final = re.compile(r"[0-9a-f]{64}")
_NOT_OF_THE_EVENT: Final = ("version", "at", "by", "hash", "seals")


class Broken(Exception):
    """Raised for a proof that does not hold, with the reason."""


@dataclass(frozen=True)
class Verified:
    game: str
    hashes: list[str]  # by version, from 1
    public_key: str
    keys: dict[str, str]  # every public key that the signed file lists, by id
    disclosed: int  # cards
    withheld: int
    replay: Rejudging
    verdict: Verdict


def read_document(data: bytes) -> Any:
    """Parse a proof or a receipt, refusing JSON that two parsers could read differently."""

    def once_each(pairs: list[tuple[str, Any]]) -> Json:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            raise ValueError("a field is given twice")
        return fields

    def not_whole(number: str) -> NoReturn:
        raise Broken(f"The file has the number {number}, which is not written as a whole one.")

    try:
        return json.loads(data, object_pairs_hook=once_each, parse_float=not_whole)
    except (ValueError, RecursionError) as error:
        raise Broken(f"The file is not JSON: {error}.") from None


def verify(proof: Any, trusted_keys: Sequence[str] = ()) -> Verified:
    """Check a proof, or raise Broken. With no `trusted_keys`, the file's own key is trusted."""
    with _failing("The file is not a proof"):
        if proof["format"] != PROOF_FORMAT:
            raise Broken(f"The proof is in format {proof['format']!r}, which is not known here.")
        events, receipt = proof["events"], proof["receipt"]
        hashes = _check_chain(proof["game"], events)
        keys = {key_id(key["public_key"]): key["public_key"] for key in proof["keys"]}
        _check_receipt(receipt, proof["game"], hashes, keys)
        if receipt["version"] != len(hashes):
            raise Broken(f"Version {receipt['version'] + 1} and on are not covered by the receipt.")
        public_key = keys[receipt["key_id"]]
        if trusted_keys and public_key not in trusted_keys:
            raise Broken(f"The proof is signed by the key {public_key}, and not by yours.")
        replay = _replay(events)
        rest = {name: value for name, value in proof.items() if name != "signature"}
        message = proof_message(sha256(canonical(rest)).hexdigest())
        if not is_signed(public_key, message, proof["signature"]):
            raise Broken("The log holds, but the file around it was changed after it was signed.")
        state = replay.game.state
        _check_disclosure(events, proof["view"], state)
        names = [proof["players"].get(each) or f"Seat {n}" for n, each in enumerate(state.players)]
        verdict = verdict_on(replay.game, [*map(str, names)])
    if state.opening.mode == "hosted" and verdict.findings:
        version = verdict.findings[0].event.version
        raise Broken(f"Version {version} is an illegal card, which a hosted game must refuse.")
    salts = [bool(_SALT.fullmatch(seal)) for event in events for seal in event.get("seals", ())]
    disclosed, withheld = sum(salts), len(salts) - sum(salts)
    return Verified(proof["game"], hashes, public_key, keys, disclosed, withheld, replay, verdict)


def check_earlier_receipt(verified: Verified, document: Any, trusted_keys: Sequence[str]) -> int:
    """Check that a proof agrees with a receipt kept from before, and give its version.

    `document` is a receipt, or an answer or a proof that holds one.
    """
    with _failing("That is not a receipt"):
        receipt = document.get("receipt", document)
        keys = verified.keys | {key_id(key): key for key in trusted_keys}
        _check_receipt(receipt, verified.game, verified.hashes, keys)
        return int(receipt["version"])


@contextmanager
def _failing(subject: str) -> Iterator[None]:
    try:
        yield
    except Discrepancy as error:
        raise Broken(f"{subject} breaks the rules: {str(error).rstrip('.')}.") from None
    except NewerFormat as error:
        raise Broken(f"{subject} has {error}, which this release does not know.") from None
    except MISSHAPEN as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else "it has the wrong shape"
        raise Broken(f"{subject}: {cause}.") from None


def _check_chain(game: str, events: list[Json]) -> list[str]:
    previous, hashes = genesis(game), []
    for version, event in enumerate(events, 1):
        with _failing(f"Version {version}"):
            if event["version"] != version:
                found = f"version {event['version']!r} stands in its place"
                raise Broken(f"Version {version} is missing or out of order: {found}.")
            previous = next_hash(previous, sealed_form(event))
            if previous.hex() != event["hash"]:
                raise Broken(f"Version {version} has been changed: it does not give its hash.")
        hashes.append(previous.hex())
    return hashes


def sealed_form(event: Json) -> Json:
    """Give a proof's event as it was hashed, with a commitment for each face-down card."""
    body = {name: value for name, value in event.items() if name not in ("hash", "seals", "seed")}
    commitments = []
    for card, seal in zip(face_down_cards(body), event.get("seals", ()), strict=True):
        if _SALT.fullmatch(seal):
            commitments.append(commitment(bytes.fromhex(seal), card))
        elif card == UNKNOWN and _COMMITMENT.fullmatch(seal):
            commitments.append(seal)
        else:
            raise Broken(f"Version {event['version']} shows {card!r} with no salt to prove it.")
    in_order = iter(commitments)
    return with_face_down_cards(body, lambda _: next(in_order))


def _check_receipt(receipt: Json, game: str, hashes: list[str], keys: dict[str, str]) -> None:
    version = receipt["version"]
    if receipt["game"] != game:
        raise Broken("The receipt is for another game.")
    if receipt["key_id"] not in keys:
        raise Broken("The receipt is signed by a key that the proof does not list. Give --key.")
    message = receipt_message(game, version, receipt["hash"])
    if not is_signed(keys[receipt["key_id"]], message, receipt["signature"]):
        raise Broken(f"The signature on the receipt for version {version!r} does not hold.")
    if version > len(hashes):
        raise Broken(
            f"Version {len(hashes) + 1} and on are missing: the service signed for version "
            f"{version}. Unless the proof is older than that receipt, the history was cut."
        )
    if hashes[version - 1] != receipt["hash"]:
        raise Broken(
            f"The history was rewritten: version {version} is not the one that the service "
            "signed for."
        )


def _check_disclosure(events: list[Json], view: Json, state: State) -> None:
    """Refuse a proof that withholds a card its viewer may see: it could hide a stacked deal."""
    opening, seat = state.opening, view["seat"]
    through = max(view["through"], hands_revealed(opening.reveal, state.hands_ended, state.closed))
    for event in events:
        if all(map(_SALT.fullmatch, event.get("seals", ()))):
            continue
        if event["type"] == "deal":
            own = dict(enumerate(event["hands"])).get(seat) or []
        else:
            own = face_down_cards(event) if event["seat"] == seat else []
        # A scorer may not have known a seat's own cards, but the service does.
        if event["hand"] <= through or (opening.mode == "hosted" and UNKNOWN in own):
            raise Broken(f"Version {event['version']} withholds a card that its viewer may see.")


def _replay(events: list[Json]) -> Rejudging:
    def event_at(version: int) -> Any:
        stored = events[version - 1]
        return event_from_json({k: v for k, v in stored.items() if k not in _NOT_OF_THE_EVENT})

    with _failing("Version 1"):
        if not isinstance(opening := event_at(1), Opened):
            raise Discrepancy("a log starts with its opening")
        replay = Rejudging(opening)
    for version in range(2, len(events) + 1):
        with _failing(f"Version {version}"):
            seals = events[version - 1].get("seals", ())
            replay.follow(event_at(version), not all(map(_SALT.fullmatch, seals)))
    with _failing(f"Version {len(events)}"):
        replay.finish()
    return replay
