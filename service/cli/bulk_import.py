"""The command `import`, which stores the records of many files, a game at a time."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import Any, BinaryIO

import click
from tqdm import tqdm

from lanterloo.domain.refusal import counted
from lanterloo.domain.table import Player

from ..access.callers import operator_of
from ..access.clubs import Club, ensure_club, find_club
from ..db.races import until_unraced
from ..ids import new_id
from ..records.files import FAILURES, SheetOptions
from ..records.importing import Import, Importer
from ..records.schemas import Written
from .context import club_name, open_service
from .records import cause_of, files_named, reads_records, records_in, say


@dataclass
class _Progress:
    new: int = 0
    known: int = 0
    refused: int = 0
    hands: int = 0
    findings: int = 0
    created: list[Player] = field(default_factory=list)

    def add(self, taken: Import) -> None:
        if taken.draft is None:
            self.known += 1
            return
        self.new += 1
        self.hands += taken.verdict.state.hands_dealt
        self.findings += len(taken.verdict.findings)
        self.created += taken.created


@click.command("import")
@click.option("--club", required=True, type=club_name, metavar="NAME", help="Made if it is new.")
@click.option("--dry-run", is_flag=True, help="Store nothing, and list the players to be made.")
@reads_records
def import_command(club: str, dry_run: bool, files: Sequence[str], **options: Any) -> None:
    """Judge records, and store each as a game unless the club has it.

    FILE is notation, JSON, JSON Lines, a score sheet, a folder of them, or - for standard input.
    A bad record is reported and passed over, and the exit status is then 1. It is safe to run
    again, after an interruption or with the bad records mended.
    """
    sheet, names = SheetOptions.of(**options), files_named(files)
    if not names:
        raise click.UsageError("There is no record there.")
    progress = _Progress()
    with open_service() as service:
        with service.database.connection() as connection:
            found = (find_club if dry_run else ensure_club)(connection, club)
        operator = operator_of(found or Club(new_id(), club, os.urandom(32)))
        try:
            _import_files(Importer(service, operator, dry_run=dry_run), names, sheet, progress)
        except BaseException:
            say("Stopped part way. Run the same command again to finish.", err=True)
            raise
        finally:
            say(_summary(operator.club, progress, dry_run))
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
            for called, (result, _) in records_in(name, sheet, advance):
                try:
                    if not isinstance(result, Written):
                        raise result
                    progress.add(*until_unraced(partial(importer.take, [result])))
                except FAILURES as failure:
                    progress.refused += 1
                    with bar.external_write_mode():
                        say(f"{called}: refused\n{indent(cause_of(failure), '  ')}", err=True)
            done += size


def _summary(club: Club, progress: _Progress, dry_run: bool) -> str:
    took, made = ("Would import", "Would create") if dry_run else ("Imported", "Created")
    lines = [
        f"{took} {counted(progress.new, 'game')} ({counted(progress.hands, 'hand')}) "
        f"into {club.name}; {progress.known:,} already there, {progress.refused:,} refused."
    ]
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
