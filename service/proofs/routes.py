"""The routes of proofs, and of the keys that sign them."""

from flask import Response

from ..access.calls import Call, Viewing
from ..http.paging import Page
from ..http.routing import Routes
from ..log.receipts import PublicKey
from .prove import Proof, prove_game

proof_routes = Routes("Proofs", "Show, offline, that nobody has changed a game's record.")


@proof_routes.route(
    "GET", "/v1/games/<game>/proof", query=Viewing, answer=Proof, errors=["too_large"]
)
def read_proof(call: Call, game: str) -> Response:
    """Download a game's proof

    A proof is one signed file with the log, its hashes and a receipt, for `lanterloo verify`. Cards
    that the viewer may not see are in it only as commitments.
    """
    proof = prove_game(call.service, call.caller, game, call.asked)
    return call.download(proof, "application/json", f"{game}.proof.json")


@proof_routes.route("GET", "/v1/signing-keys")
def list_signing_keys(call: Call) -> Page[PublicKey]:
    """List the signing keys

    Every key that has ever signed is listed, so that old receipts can be checked. This server's
    present key comes first, and all come in one page.
    """
    signer = call.service.signer
    present = signer.key().id
    return {"items": sorted(signer.public_keys(), key=lambda k: k["id"] != present), "next": None}
