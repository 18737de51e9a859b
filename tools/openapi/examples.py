"""The examples that `tour` captured, one exchange to a line."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Final, NamedTuple

_FILE: Final = Path(__file__).with_name("examples.jsonl")


class Example(NamedTuple):
    """An error's example is of no one operation, and is named by its code."""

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
