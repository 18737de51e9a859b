from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import Any, BinaryIO

import click
from tqdm import tqdm

from lanterloo.domain.refusal import counted

from ...shapes.files import FAILURES
from ...shapes.forms import Sheet
from ...shapes.records import Written
from ...usecases.loading import Loader
from ..context import club_name, open_service
from ..records import cause_of, files_named, reads_records, records_in, say


@click.command()
@click.option("--club", required=True, type=club_name, metavar="NAME", help="Made if it is new.")
@click.option("--dry-run", is_flag=True, help="Store nothing, and list the players to be made.")
@reads_records
def command(club: str, dry_run: bool, files: Sequence[str], **options: Any) -> None:
    """Judge records, and store each as a game unless the club has it.

    FILE is notation, JSON, JSON Lines, a score sheet, a folder of them, or - for standard input.
    A bad record is reported and passed over, and the exit status is then 1. It is safe to run
    again, after an interruption or with the bad records mended.
    """
    sheet, names = Sheet.of(**options), files_named(files)
    if not names:
        raise click.UsageError("There is no record there.")
    tally = Counter[str]()
    with open_service() as service:
        loader = Loader(service, club, dry_run)
        try:
            _load(loader, names, sheet, tally)
        except BaseException:
            say("Stopped part way. Run the same command again to finish.", err=True)
            raise
        finally:
            say(_summary(loader, tally, dry_run))
    raise SystemExit(1 if tally["refused"] else 0)


def _load(loader: Loader, names: list[str], sheet: Sheet, tally: Counter[str]) -> None:
    sizes = [Path(name).stat().st_size if Path(name).is_file() else 0 for name in names]
    done = 0

    def advance(stream: BinaryIO) -> None:
        bar.set_postfix_str(counted(tally["new"] + tally["known"], "game"), refresh=False)
        bar.update(done + stream.tell() - bar.n if stream.seekable() else 0)

    with tqdm(
        total=sum(sizes), unit="B", unit_scale=True, disable=None, leave=False, miniters=0
    ) as bar:
        for name, size in zip(names, sizes, strict=True):
            for called, (result, _) in records_in(name, sheet, advance):
                try:
                    if not isinstance(result, Written):
                        raise result
                    tally.update(loader.load(result))
                except FAILURES as failure:
                    tally["refused"] += 1
                    with bar.external_write_mode():
                        say(f"{called}: refused\n{indent(cause_of(failure), '  ')}", err=True)
            done += size


def _summary(loader: Loader, tally: Counter[str], dry_run: bool) -> str:
    took, made = ("Would import", "Would create") if dry_run else ("Imported", "Created")
    lines = [
        f"{took} {counted(tally['new'], 'game')} ({counted(tally['hands'], 'hand')}) "
        f"into {loader.club.name}; {tally['known']:,} already there, {tally['refused']:,} refused."
    ]
    if tally["findings"]:
        lines.append(
            f"They hold {counted(tally['findings'], 'illegal card')}, kept as played. "
            "`lanterloo validate` lists them."
        )
    if players := loader.created:
        lines.append(f"{made} {counted(len(players), 'player')}{':' if dry_run else '.'}")
    if dry_run:
        lines += sorted((f"  {each.name or '(erased)'}" for each in players), key=str.casefold)
        lines.append("This was a dry run, so nothing was stored.")
    return "\n".join(lines)
