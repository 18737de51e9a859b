"""The command `import`, which stores the records of many files, a game at a time."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from tempfile import SpooledTemporaryFile
from textwrap import indent
from typing import IO, Any, BinaryIO, Final

import click
from tqdm import tqdm

from lanterloo.domain.refusal import counted
from lanterloo.domain.table import Player

from ..access.callers import operator_of
from ..access.clubs import Club, ensure_club, find_club
from ..db.races import until_unraced
from ..ids import new_id
from ..records.files import FAILURES, Found, SheetOptions
from ..records.importing import Importer, ImportOptions
from ..records.plans import Plan
from ..records.schemas import Written
from .context import club_name, open_service
from .records import cause_of, files_named, reads_records, records_in, say
from .understood import import_report

_MOST_FORESEEN: Final = 50  # records of one date


@dataclass
class _Progress:
    reports: IO[str] | None
    new: int = 0
    known: int = 0
    changed: int = 0  # of those known
    refused: int = 0
    hands: int = 0
    findings: int = 0
    created: list[Player] = field(default_factory=list)

    def add(self, called: str, plan: Plan) -> None:
        if self.reports:
            print(f"\n{called}: " + "\n  ".join(import_report(plan)), file=self.reports)
        self.created += plan.created
        if not plan.is_new:
            self.known += 1
            self.changed += bool(plan.draft.entries)
            return
        self.new += 1
        self.hands += plan.game.state.hands_dealt
        self.findings += len(plan.judged.reading.verdict().findings)


@click.command("import")
@click.option("--club", required=True, type=club_name, metavar="NAME", help="Made if it is new.")
@click.option("--update", is_flag=True, help="Extend or correct the games that the club has.")
@click.option("--close", is_flag=True, help="Close each game, so that it has its winners.")
@click.option("--dry-run", is_flag=True, help="Store nothing, and list the players to be made.")
@click.option("--quiet", is_flag=True, help="Print only the refusals and the summary.")
@reads_records
def import_command(club: str, quiet: bool, files: Sequence[str], **options: Any) -> None:
    """Judge records, and store each as a game unless the club has it.

    FILE is notation, JSON, JSON Lines, a score sheet, a folder of them, or - for standard input.
    A bad record is reported and passed over, and the exit status is then 1. It is safe to run
    again, after an interruption or with the bad records mended.
    """
    how = ImportOptions(*map(options.pop, ImportOptions._fields))
    sheet, names = SheetOptions.of(**options), files_named(files)
    if not names:
        raise click.UsageError("There is no record there.")
    # The summary comes first, where scripts look for it, so the reports wait in a file.
    with (
        SpooledTemporaryFile(2**24, "w+", encoding="utf-8", errors="backslashreplace") as reports,
        open_service() as service,
    ):
        progress = _Progress(None if quiet else reports)
        with service.database.connection() as connection:
            found = (find_club if how.dry_run else ensure_club)(connection, club)
        operator = operator_of(found or Club(new_id(), club, os.urandom(32)))
        try:
            _import_files(Importer(service, operator, how), names, sheet, progress)
        except BaseException:
            say("Stopped part way. Run the same command again to finish.", err=True)
            raise
        finally:
            say(_summary(operator.club, progress, how.dry_run))
            reports.seek(0)
            for line in reports:
                say(line.removesuffix("\n"))
    raise SystemExit(1 if progress.refused else 0)


def _import_files(
    importer: Importer, names: list[str], sheet: SheetOptions, progress: _Progress
) -> None:
    sizes = [Path(name).stat().st_size if Path(name).is_file() else 0 for name in names]
    done = 0

    def advance(stream: BinaryIO) -> None:
        bar.set_postfix_str(counted(progress.new + progress.known, "game"), refresh=False)
        bar.update(done + stream.tell() - bar.n if stream.seekable() else 0)

    with tqdm(
        total=sum(sizes), unit="B", unit_scale=True, disable=None, leave=False, miniters=0
    ) as bar:
        for name, size in zip(names, sizes, strict=True):
            importer.begin_file()
            records = records_in(name, sheet, advance)
            if importer.options.update:
                records = _foreseen(importer, records)
            for called, (result, _) in records:
                try:
                    if not isinstance(result, Written):
                        raise result
                    progress.add(called, *until_unraced(partial(importer.take, [result])))
                except FAILURES as failure:
                    progress.refused += 1
                    with bar.external_write_mode():
                        say(f"{called}: refused\n{indent(cause_of(failure), '  ')}", err=True)
            done += size


def _foreseen(
    importer: Importer, records: Iterable[tuple[str, Found]]
) -> Iterator[tuple[str, Found]]:
    """Give a file's records, having shown the importer those of each date together."""

    def day(record: tuple[str, Found]) -> date | None:
        result = record[1].result
        return result.record.table.played_on if isinstance(result, Written) else None

    for _, of_one_day in groupby(records, day):
        while some := list(islice(of_one_day, _MOST_FORESEEN)):
            results = (found.result for _, found in some)
            importer.matcher.foresee(each for each in results if isinstance(each, Written))
            yield from some


def _summary(club: Club, progress: _Progress, dry_run: bool) -> str:
    took, made = ("Would import", "Would create") if dry_run else ("Imported", "Created")
    lines = [
        f"{took} {counted(progress.new, 'game')} ({counted(progress.hands, 'hand')}) "
        f"into {club.name}; {progress.known:,} already there, {progress.refused:,} refused."
    ]
    if progress.changed:
        changed = "Would change" if dry_run else "Changed"
        lines.append(f"{changed} {progress.changed:,} of those already there.")
    if progress.findings:
        lines.append(
            f"They hold {counted(progress.findings, 'illegal card')}, kept as played. "
            "`lanterloo validate` lists them."
        )
    if players := progress.created:
        lines.append(f"{made} {counted(len(players), 'player')}{':' if dry_run else '.'}")
    if dry_run:
        lines += sorted((f"  {each.name or '(erased)'}" for each in players), key=str.casefold)
        lines.append("This was a dry run, so nothing was stored.")
    return "\n".join(lines)
