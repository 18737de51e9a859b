"""The command `export`, which writes a club's games out as records."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, get_args

import click
from tqdm import tqdm

from lanterloo.domain.limits import MAX_TAG
from lanterloo.domain.rules.presets import PRESETS

from ..access.callers import operator_of
from ..access.clubs import club_named
from ..http.fields import Day, Id, Label
from ..records.exporting import ExportForm, export_games
from .context import checked_by, club_name, open_service


@click.command("export")
@click.option("--club", required=True, type=club_name, metavar="NAME")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True),
    default="-",
    help="By default, standard output.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(get_args(ExportForm)),
    default="json",
    help="JSON Lines, the default, or notation.",
)
@click.option("--since", type=checked_by(Day()), metavar="YYYY-MM-DD", help="Played on or after.")
@click.option("--until", type=checked_by(Day()), metavar="YYYY-MM-DD", help="Played on or before.")
@click.option("--preset", type=click.Choice(list(PRESETS)), metavar="NAME", help="Opened with it.")
@click.option("--player", type=checked_by(Id()), metavar="ID", help="With a seat for this player.")
@click.option("--status", type=click.Choice(["open", "closed"]))
@click.option("--external-id", type=checked_by(Label()), metavar="ID")
@click.option("--disputed/--undisputed", default=None, help="With, or without, an open dispute.")
@click.option("--voided/--not-voided", default=None, help="Only void games, or only the others.")
@click.option(
    "--tag",
    type=checked_by(Label(MAX_TAG)),
    multiple=True,
    metavar="TAG",
    help="With this tag. Repeat it to ask for several.",
)
def export_command(club: str, output: str, form: ExportForm, **filters: Any) -> None:
    """Write a club's games as records, the earliest first.

    They hold what a referee may see: every card that is known, except the unplayed ones of a
    hosted hand that is still in progress.
    """
    with open_service() as service:
        caller = operator_of(club_named(service, club))
        records = export_games(service, caller, filters, form)
        with _written_whole(output) as stream:
            quiet = stream.isatty() or None
            for record in tqdm(records, unit=" games", disable=quiet, leave=False):
                stream.writelines(record)


@contextmanager
def _written_whole(name: str) -> Iterator[BinaryIO]:
    """Open an output that gets its name only when complete, so a failure spoils no earlier file."""
    if name == "-":
        yield sys.stdout.buffer
        return
    path = Path(name).resolve()
    is_special = path.exists() and not path.is_file()
    partial = Path(name) if is_special else path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as stream:
            yield stream
        if not is_special:
            partial.replace(path)
    except OSError as error:
        raise click.ClickException(f"{name} cannot be written: {error.strerror}.") from None
    finally:
        if not is_special:
            partial.unlink(missing_ok=True)
