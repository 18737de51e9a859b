"""The command `analyse`."""

from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import indent
from typing import Any, Final

import click
import orjson
from tqdm import tqdm

from lanterloo.domain.analysis import Decision, GameAnalysis, HandAnalysis, review
from lanterloo.domain.analysis.outlook import NamedOption
from lanterloo.domain.referee.audit import followed
from lanterloo.domain.refusal import counted

from ..games.answers import place
from ..games.decisions import game_json, hand_json
from ..http.problems import problem_document
from ..records.files import FAILURES, Failure, SheetOptions
from ..records.schemas import Written
from .records import cause_of, every_record, reads_records, say
from .understood import placed

_FAILED: Final = 2
_DID: Final = {"stand": "stood", "pass": "passed", "miss": "took the miss", "defend": "defended"}
_DOING: Final = {
    "stand": "standing",
    "pass": "passing",
    "miss": "taking the miss",
    "defend": "defending",
    "flush": "claiming the flush",
}
_NO_DECISIONS: Final = "No decision can be judged: that takes a settled hand with known cards."
_ESTIMATES: Final = (
    "The figures are estimates in chips, against players who follow a rule of thumb."
)


@click.command("analyse")
@click.option("--hand", type=click.IntRange(1), help="Show every option in this one hand.")
@click.option("--json", "as_json", is_flag=True, help="Print the API's answer, a line for each.")
@reads_records
def analyse_command(files: Sequence[str], hand: int | None, as_json: bool, **options: Any) -> None:
    """Say which decisions cost most, and how much was luck.

    It needs no server or database. FILE is any record that `validate` takes. Exits with 2 if one
    cannot be read or followed.
    """
    status = 0
    for called, read in every_record(files, SheetOptions.of(**options)):
        try:
            answer, lines = _analysed(read, hand)
        except FAILURES as failure:
            answer, lines, status = problem_document(failure), [cause_of(failure)], _FAILED
        if as_json:
            click.echo(orjson.dumps(answer))
        else:
            say(f"{called}:\n" + indent("\n".join(lines), "  "))
    raise SystemExit(status)


def _analysed(read: Written | Failure, number: int | None) -> tuple[object, list[str]]:
    """Analyse a record or one of its hands, and give that both as JSON and in words."""
    if not isinstance(read, Written):
        raise read
    reading = followed(read.record)
    names = [str(player) for player in reading.players]
    if number:
        hand = review.analyse_hand_of(reading, number)
        return hand_json(hand), [*_hand_report(hand, names)]
    game = review.analyse_followed(reading, partial(tqdm, unit="hand", leave=False, disable=None))
    return game_json(game), [*_game_report(game, names)]


def _game_report(game: GameAnalysis, names: Sequence[str]) -> Iterator[str]:
    if not game.hands:
        yield _NO_DECISIONS
        return
    if game.worst:
        worst, *others = game.worst
        yield f"The worst decision cost {worst.loss:,.2f} chips."
        yield f"  {_mistake(worst, names)}"
        if others:
            yield "The next worst:"
            yield from (f"  {_mistake(each, names)} It cost {each.loss:,.2f}." for each in others)
    elif any(seat.decisions for seat in game.seats):
        yield "No decision cost more than the error of its estimate."
    else:
        yield _NO_DECISIONS
    yield f"Over {counted(game.hands, 'hand')}:"
    for seat in game.seats:
        luck = "not known" if seat.luck is None else f"{seat.luck:+,.2f}"
        line = f"  {names[seat.seat]}: net {seat.net:+,}, luck {luck}"
        if seat.decisions:
            line += f", lost {seat.loss:,.2f} in {counted(seat.decisions, 'decision')}"
        yield f"{line}."
    yield _ESTIMATES


def _mistake(decision: Decision, names: Sequence[str]) -> str:
    best = decision.options[0]
    [taken] = [each for each in decision.options if each.option == decision.chosen]
    return (
        f"{_what_was_done(decision, names)}, which was worth {taken.value:+,.2f}. "
        f"{_doing(best.option)} was worth {best.value:+,.2f}."
    )


def _hand_report(hand: HandAnalysis, names: Sequence[str]) -> Iterator[str]:
    for decision in hand.decisions:
        cost = f", which cost {decision.loss:,.2f}" if decision.loss else ""
        yield f"{_what_was_done(decision, names)}{cost}."
        for worth in decision.options:
            yield f"  {worth.value:+7,.2f} +/- {worth.error:,.2f}  {_doing(worth.option)}"
    if not hand.decisions:
        yield _NO_DECISIONS
    if hand.luck:
        luck = (f"{name} {chips:+,.2f}" for name, chips in zip(names, hand.luck, strict=False))
        yield f"Luck: {', '.join(luck)}."
    yield _ESTIMATES


def _what_was_done(decision: Decision, names: Sequence[str]) -> str:
    chosen = decision.chosen
    if isinstance(chosen, str):
        did = _DID.get(chosen, f"played {chosen}")
    else:
        did = f"discarded {' '.join(chosen) or 'nothing'}"
    return f"{placed(place(decision.event))}In hand {decision.hand}, {names[decision.seat]} {did}"


def _doing(option: NamedOption) -> str:
    if isinstance(option, str):
        return _DOING[option].capitalize() if option in _DOING else f"Playing {option}"
    return f"Discarding {' '.join(option) or 'nothing'}"
