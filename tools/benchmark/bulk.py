"""Measures the memory that the commands take to import and export a large history."""

from collections.abc import Iterator
from dataclasses import replace

from .figures import Amount
from .play import TABLE, as_json, bots_game
from .rig import Rig


def measure(rig: Rig) -> Iterator[Amount]:
    """Measure with the longest games allowed, since the commands hold one game at a time."""
    hands, file = rig.scaled(10_000), rig.folder / "history.jsonl"
    moves = bots_game(hands).moves
    with file.open("wb") as lines:
        for number in range(10):
            lines.write(as_json(moves, replace(TABLE, external_id=str(number))).strip() + b"\n")
    for command in (["import", str(file)], ["export", "-o", str(rig.folder / "export.jsonl")]):
        peak = rig.peak_megabytes(*command, "--club", "Bench")
        yield Amount(
            f"The {command[0]} of {10 * hands:,} hands, at its peak", peak, "MB", at_most=300
        )
