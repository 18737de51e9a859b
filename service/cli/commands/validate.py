from collections.abc import Iterator, Sequence
from textwrap import indent
from typing import Any, Final

import click
import orjson

from lanterloo.domain.refusal import counted, listed

from ...http.problems import problem_response
from ...shapes.files import FAILURES, Failure
from ...shapes.forms import Sheet
from ...shapes.records import Written
from ...shapes.verdicts import Finding, Verdict, WrongSettlement
from ...usecases.validating import validate
from ..records import cause_of, files_named, placed, reads_records, records_in, say

_UNREADABLE: Final = 2
_STATUS: Final = {"legal": 0, "undecided": 0, "illegal": 1, "invalid": 2}


@click.command("validate")
@click.option("--json", "as_json", is_flag=True, help="Print the API's answer, a line for each.")
@reads_records
def validate_command(files: Sequence[str], as_json: bool, **options: Any) -> None:
    """Judge records, with no server or database.

    FILE is notation, JSON, JSON Lines, a score sheet, a folder of them, or - for standard input.
    Exits with 0 if all are legal or undecided, 1 if one is illegal, and 2 if one is invalid or
    cannot be read.
    """
    sheet, statuses = Sheet.of(**options), set()
    for name in files_named(files):
        for called, found in records_in(name, sheet):
            verdict = _judged(found.result)
            if isinstance(verdict, dict):
                statuses.add(_STATUS[verdict["verdict"]])
                word, lines = str(verdict["verdict"]), "\n".join(_report(verdict))
            else:
                statuses.add(_UNREADABLE)
                word, lines = "unreadable", cause_of(verdict)
            if not as_json:
                say(f"{called}: {word}\n{indent(lines, '  ')}")
            elif isinstance(verdict, dict):
                click.echo(orjson.dumps(verdict))
            else:
                click.echo(problem_response(verdict).get_data())
    if not statuses:
        raise click.UsageError("There is no record there.")
    raise SystemExit(max(statuses))


def _judged(read: Written | Failure) -> Verdict | Failure:
    try:
        return validate(read.record) if isinstance(read, Written) else read
    except FAILURES as failure:
        return failure


def _report(verdict: Verdict) -> Iterator[str]:
    for finding in verdict["findings"]:
        yield f"{placed(finding['event'])}In hand {finding['hand']}, {finding['detail']}"
        yield from (f"  {line}" for line in _consequences(finding))
    if error := verdict.get("error"):
        yield placed(error["event"]) + error["detail"]
        yield "  Nothing from there on can be judged."
    elif verdict["verdict"] == "undecided":
        yield "No fault so far, but a card that is not yet known could still show one."
    names = verdict["players"]
    nets = zip(names, verdict["net"], strict=True)
    settled = sum(hand["settlement"] is not None for hand in verdict["hands"])
    chips = ", ".join(f"{name} {net:+,}" if net else f"{name} 0" for name, net in nets)
    yield f"{counted(settled, 'hand')} settled. Chips: {chips}. Pool: {verdict['pool']:,}."
    if winners := verdict["winners"]:
        yield f"Won by {listed(names[seat] for seat in winners)}."


def _consequences(finding: Finding | WrongSettlement) -> Iterator[str]:
    if finding["rule"] == "wrong_settlement":
        return
    proof = placed(finding["proved_by"]).lower().removesuffix(": ")
    if finding["proved_by"] != finding["event"]:
        yield f"{finding['proving_card']} proved it, at {proof}."
    yield f"The duty is {finding['rule']}, and {listed(finding['legal'], 'or')} would have met it."
    yield f"{'It was ruled on' if finding['ruling'] else 'If it is ruled on'}: {finding['remedy']}"
    if finding["legal_under"]:
        yield f"The card would be legal under {listed(finding['legal_under'])}."
