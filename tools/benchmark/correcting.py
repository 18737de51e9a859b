"""Measures what it costs to mend a late hand of a long game, beyond reading the record."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain, cycle

import orjson

from lanterloo.domain.moves import Tally

from .client import request
from .figures import Pair, in_turn, milliseconds
from .play import TABLE, as_json, bots_game, hands_of
from .rig import Rig


def measure(rig: Rig) -> Iterator[Pair]:
    length = max(rig.scaled(2000), 6)
    hands = hands_of(bots_game(length).moves)
    # A chip that changes hands ahead of the last hand but five makes the records differ there.
    tally = Tally((1, -1, *[0] * (len(TABLE.players) - 2)))
    first = as_json([*chain(*hands)])
    mended = as_json([*chain(*hands[:-6]), tally, *chain(*hands[-6:])])
    with rig.serving(workers=1) as server, closing(server.client()) as client:
        game, records = client.post("/v1/imports", first), cycle([mended, first])

        def correct() -> None:
            path, version = f"/v1/games/{game['id']}/record", game["version"]
            sent = request("PUT", path, server.key, next(records), if_version=version)
            game.update(orjson.loads(client.exchange(sent)))
            if not game["changes"]["retracted"]:
                raise RuntimeError("The record corrected nothing.")

        def validate() -> None:
            client.exchange(request("POST", "/v1/validations", server.key, mended))

        ours, theirs = in_turn(rig.scaled(9), milliseconds(correct), milliseconds(validate))
    work = f"Mending the last hand but five of {length:,}"
    yield Pair(work, "validating that record", "ms", ours, theirs, most_more=1000)
