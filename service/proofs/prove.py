"""Writing a proof: one signed file with a game's whole log, as one viewer may see it."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import islice
from typing import Annotated, Any, Final, TypedDict

from lanterloo.domain.cards import UNKNOWN
from lanterloo.domain.codec import Json, event_to_json
from lanterloo.domain.sight import Sight, seen

from ..access.callers import Caller, View, viewed
from ..context import Service
from ..games.limits import check_may_read_all
from ..log.chain import Link, canonical, commitment, face_down_cards, salts_of
from ..log.games import seated_ids
from ..log.reading import links
from ..log.receipts import Receipt, SigningKey
from ..players.sql import players_by_id

PROOF_FORMAT: Final = 1


class ProofKey(TypedDict):
    id: str
    public_key: str


class ProofView(TypedDict):
    seat: Annotated[int | None, "The seat whose cards are disclosed."]
    through: Annotated[int, "Every card is disclosed in the hands up to this one."]


class ProofHeading(TypedDict):
    format: int
    game: str
    keys: Annotated[list[ProofKey], "Every key that has signed, for checking older receipts."]
    players: Annotated[dict[str, str | None], "Today's name for each id. No hash covers them."]
    receipt: Receipt
    view: ProofView


class Proof(ProofHeading):
    """A game's signed log, which `lanterloo verify` checks and docs/proofs.md specifies."""

    events: Annotated[list[dict[str, Any]], "The log. An event with face-down cards has `seals`."]
    signature: Annotated[str, "The signature of the receipt's key over the rest of the file."]


def proof_event(link: Link, sight: Sight) -> Json:
    """Give an event as a proof has it: as the viewer sees it, with its face-down cards sealed.

    A card's seal is its salt if the card is disclosed, and otherwise its commitment.
    """
    event = link.body | {"version": link.version, "at": link.at, "by": link.by}
    if cards := face_down_cards(link.body):
        event |= event_to_json(seen(link.entry.event, sight))
        all_open = link.body["hand"] <= sight.through
        event["seals"] = [
            salt.hex() if all_open or shown != UNKNOWN else commitment(salt, card)
            for card, shown, salt in zip(cards, face_down_cards(event), salts_of(link), strict=True)
        ]
    return event | {"hash": link.hash.hex()}


def write_proof(heading: ProofHeading, events: Iterable[Json], key: SigningKey) -> Iterator[bytes]:
    """Write a proof in pieces: canonical JSON with a line for each event, then the signature."""
    digest = sha256()

    def signed(piece: bytes) -> bytes:
        digest.update(piece.replace(b"\n", b""))
        return piece

    # In canonical order, `events` is the first field.
    opening, rest = b'{"events":[\n', iter(events)
    while lines := [canonical(event) for event in islice(rest, 500)]:
        yield signed(opening + b",\n".join(lines))
        opening = b",\n"
    yield signed(b"\n]," + canonical(heading)[1:])[:-1]
    yield f',\n"signature":"{key.sign(proof_message(digest.hexdigest()))}"}}\n'.encode()


def proof_message(digest: str) -> bytes:
    return f"lanterloo/proof/1\n{digest}".encode()


def prove_game(
    service: Service, caller: Caller, game_id: str, asked: View | None
) -> Iterator[bytes]:
    """Give a game's proof as a stream. Any refusal is raised at once, before the first byte."""
    key = service.signer.key()
    with service.database.connection() as connection:
        game, sight = viewed(connection, caller, game_id, asked)
        check_may_read_all(connection, caller, game)
        players = players_by_id(connection, seated_ids(connection, game.id))
    heading: ProofHeading = {
        "format": PROOF_FORMAT,
        "game": game.id,
        "keys": [
            {"id": each["id"], "public_key": each["public_key"]}
            for each in service.signer.public_keys()
        ],
        "players": {logged: player.name for logged, player in players.items()},
        "receipt": key.receipt(game.id, game.head.version, game.head.hash),
        "view": {"seat": sight.seat, "through": sight.through},
    }
    log = links(service.database.connection, game.id, 1, game.head.version)
    return write_proof(heading, (proof_event(link, sight) for link in log), key)
