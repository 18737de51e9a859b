"""Reading and writing examples.jsonl, which has a line for each exchange that `tour` captured."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Final, NamedTuple

_FILE: Final = Path(__file__).with_name("examples.jsonl")


class Example(NamedTuple):
    """One request and its answer. An error's example has no operation, and is named by its code."""

    operation: str | None
    name: str
    status: int
    headers: list[str]
    answer_type: str
    answer: Any
    body_type: str | None = None
    body: Any = None


def read_examples() -> list[Example]:
    return [Example(**json.loads(line)) for line in _FILE.read_bytes().splitlines()]


def write_examples(examples: Iterable[Example]) -> None:
    lines = [json.dumps(each._asdict(), ensure_ascii=False) + "\n" for each in examples]
    _FILE.write_text("".join(lines), encoding="utf-8")
