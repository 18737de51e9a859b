"""docs/proofs.md is the specification. This follows it, using none of the service's code."""

import hmac
import itertools
import json
import random
import re
from hashlib import sha256
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "proofs.md").read_text()
EXAMPLE = json.loads((DOCS / "example.proof.json").read_text())
FACE_DOWN = {"deal": ["hands", "miss"], "declare": ["cards"], "exchange": ["discard", "draw"]}
PACK = [rank + suit for suit in "CDHS" for rank in "AKQJT98765432"]


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def sealed(event):
    seals = iter(event.get("seals", ()))

    def commit(value):
        if not isinstance(value, str):
            return value and [commit(each) for each in value]
        seal = next(seals)
        return seal if len(seal) == 64 else sha256(bytes.fromhex(seal) + value.encode()).hexdigest()

    kept = {name: event[name] for name in event.keys() - {"hash", "seals", "seed"}}
    return kept | {name: commit(event[name]) for name in FACE_DOWN.get(event["type"], ())}


def hashes(proof):
    chain = [sha256(b"lanterloo/game/1\n" + proof["game"].encode()).digest()]
    for event in proof["events"]:
        chain.append(sha256(chain[-1] + canonical(sealed(event))).digest())
    return [digest.hex() for digest in chain]


def proof_digest(proof):
    return sha256(canonical({k: v for k, v in proof.items() if k != "signature"})).hexdigest()


def check(proof):
    receipt, chain = proof["receipt"], hashes(proof)
    assert chain[1:] == [event["hash"] for event in proof["events"]]
    [key] = [
        Ed25519PublicKey.from_public_bytes(raw)
        for raw in (bytes.fromhex(each["public_key"]) for each in proof["keys"])
        if sha256(raw).hexdigest()[:16] == receipt["key_id"]
    ]
    message = f"lanterloo/receipt/1\n{proof['game']}\n{len(proof['events'])}\n{chain[-1]}"
    key.verify(bytes.fromhex(receipt["signature"]), message.encode())
    message = f"lanterloo/proof/1\n{proof_digest(proof)}"
    key.verify(bytes.fromhex(proof["signature"]), message.encode())


def blocks(seed, number, cut):
    for block in itertools.count():
        yield hmac.digest(seed, f"{number}:{block}:{cut or ''}".encode(), "sha256")


def shuffle(cards, seed, number, cut):
    cards, stream = list(cards), itertools.chain.from_iterable(blocks(seed, number, cut))
    for size in range(len(cards), 1, -1):
        other = next(byte for byte in stream if byte < 256 - 256 % size) % size
        cards[size - 1], cards[other] = cards[other], cards[size - 1]
    return cards


def test_the_worked_example_is_what_the_specification_gives():
    seed, private = b"\x01" * 32, Ed25519PrivateKey.from_private_bytes(b"\x07" * 32)
    public = private.public_key().public_bytes_raw()
    example = PAGE.partition("### A worked example")[2]
    assert re.findall(r"\| `([^`]+)` \|$", example, re.MULTILINE) == [
        sha256(seed).hexdigest(),
        next(blocks(seed, 0, "Friday")).hex(),
        " ".join(shuffle(PACK, seed, 0, "Friday")[:13]),
        " ".join(shuffle(["AS", "KD", "2C", "9H"], seed, 1, "Friday")),
        sha256(b"\xa0" * 16 + b"2S").hexdigest(),
        *hashes(EXAMPLE),
        public.hex(),
        sha256(public).hexdigest()[:16],
        EXAMPLE["receipt"]["signature"],
        proof_digest(EXAMPLE),
    ]
    assert canonical(sealed(EXAMPLE["events"][1])).decode() in example
    check(EXAMPLE)


def test_the_service_verifies_the_worked_example(run_verify):
    assert "the shuffle of hand 1, dealt again" in run_verify(EXAMPLE)


def test_the_services_proofs_follow_the_specification_whatever_their_text(hosted):
    note = 'quotes " \\ / controls \b\t\n\f\r\x01\x1f\x7f and é ♥ \u2028 🃏'
    hosted.make({"type": "dispute", "note": note})
    hosted.play_hand(random.Random(1))
    for viewer in (None, hosted.seats[2], hosted.club.reader):
        check(hosted.get("/proof", by=viewer))


def test_the_services_deal_and_reshuffles_follow_the_specification(club):
    seats, cut = range(10), "coupé"
    game = club.open("hosted", "five-card", [f"P{seat}" for seat in seats], reveal="close")
    game.make({"type": "deal", "dealer": 9, "cut": cut})
    game.make(*({"type": "declare", "seat": seat, "choice": "stand"} for seat in seats))
    for seat in seats:
        held = game.get(seat=seat)["hand"]["cards"][seat]
        game.make({"type": "exchange", "seat": seat, "discard": held[seat % 3 :]})
    game.make({"type": "close"})

    _, deal, *events = game.events()
    seed, numbers, pile = bytes.fromhex(deal["seed"]), itertools.count(1), []
    pack = shuffle(PACK, seed, 0, cut)
    assert [*itertools.chain(*deal["hands"]), deal["turn_up"]] == pack[:51]
    stock = pack[51:]
    for exchange in (event for event in events if event["type"] == "exchange"):
        pile, count = pile + exchange["discard"], len(exchange["discard"])
        if count > len(stock):
            stock, pile = stock + shuffle(pile, seed, next(numbers), cut), []
        assert exchange["draw"] == stock[:count]
        stock = stock[count:]
    assert next(numbers) > 2
