"""Moves as JSON, and a recorded hand that many tests start from."""

import orjson

from lanterloo.domain.moves import Play

CLOSE = {"type": "close"}


def deal(*hands, **fields):
    """Each hand is written as `"AH 9C 4D"`, or is None."""
    known = {"hands": [cards and cards.split() for cards in hands]} if hands else {}
    return {"type": "deal", **known, **fields}


def declare(seat, choice):
    return {"type": "declare", "seat": seat, "choice": choice}


def play(seat, card, **fields):
    return {"type": "play", "seat": seat, "card": card, **fields}


def report(*tricks, **fields):
    return {"type": "report", "tricks": list(tricks), **fields}


def tally(*delta):
    return {"type": "tally", "delta": list(delta)}


def amend(**fields):
    return {"type": "amend", **fields}


def ruling(kind, **fields):
    return {"type": "ruling", "kind": kind, **fields}


def as_json(move):
    """A domain move as a client sends it to a recorded game, with every card as played."""
    body = {"type": move.type} | {k: v for k, v in vars(move).items() if v is not None}
    if "player" in body:
        body["player"] = move.player.name
    if isinstance(move, Play):
        body["as_played"] = True
    return orjson.loads(orjson.dumps(body))


# For four players under `classic` with 9 in the pool. Only Ann's cards are written down. Di
# plays 5S to a heart lead (the eighth move), and proves it a revoke with 8H (the thirteenth).
FRIDAY_TABLE = {"rules": "classic", "pool": 9}
FRIDAY = [
    deal("AH 9C 4D", None, None, None, dealer=3, turn_up="7H"),
    declare(0, "stand"),
    declare(1, "pass"),
    declare(2, "miss"),
    declare(3, "stand"),
    *(play(0, "AH"), play(2, "2H"), play(3, "5S")),
    *(play(0, "9C"), play(2, "KC"), play(3, "3C")),
    *(play(2, "QD"), play(3, "8H"), play(0, "4D")),
]
