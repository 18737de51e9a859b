"""What a dishonest operator, who has the signing key, could make of a proof."""

from hashlib import sha256

from lanterloo.service.log.chain import canonical, genesis, next_hash
from lanterloo.service.proofs.prove import proof_message
from lanterloo.service.proofs.verify import sealed_form


def forged(proof, key):
    """The proof with its chain, its receipt and its signature made again over its events."""
    previous = genesis(proof["game"])
    for version, event in enumerate(proof["events"], 1):
        event["version"] = version
        previous = next_hash(previous, sealed_form(event))
        event["hash"] = previous.hex()
    proof["receipt"] = key.receipt(proof["game"], len(proof["events"]), previous)
    del proof["signature"]
    return proof | {"signature": key.sign(proof_message(sha256(canonical(proof)).hexdigest()))}
