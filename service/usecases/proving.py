"""Giving a viewer the proof of a game."""

from collections.abc import Iterator

from ..proof.document import PROOF_FORMAT, ProofHeading, proof_event, write_proof
from ..storage import log
from ..storage.games import seated_players
from ..storage.players import players_by_id
from .access import Asked, Caller
from .reading import viewed
from .service import Service


def prove_game(service: Service, caller: Caller, game_id: str, asked: Asked) -> Iterator[bytes]:
    """Any refusal is raised here, before the first byte is asked for."""
    key = service.signer.key()
    with service.database.connection() as connection:
        game, sight = viewed(connection, caller, game_id, asked)
        players = players_by_id(connection, seated_players(connection, [game.id])[game.id])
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
    links = log.links(service.database.connection, game.id, 1, game.head.version)
    return write_proof(heading, (proof_event(link, sight) for link in links), key)
