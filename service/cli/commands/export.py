import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, get_args

import click
from tqdm import tqdm

from lanterloo.domain.rules.presets import PRESETS

from ...shapes.fields import Day, Id, Line
from ...storage.games import GameFilter
from ...usecases.access import operator_of
from ...usecases.exporting import Form, export_games
from ...usecases.keys import club_named
from ..context import checked_by, club_name, open_service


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
    type=click.Choice(get_args(Form)),
    default="json",
    help="JSON Lines, the default, or notation.",
)
@click.option("--since", type=checked_by(Day()), metavar="YYYY-MM-DD", help="Played on or after.")
@click.option("--until", type=checked_by(Day()), metavar="YYYY-MM-DD", help="Played on or before.")
@click.option("--preset", type=click.Choice(list(PRESETS)), metavar="NAME", help="Opened with it.")
@click.option("--player", type=checked_by(Id()), metavar="ID", help="With a seat for this player.")
@click.option("--status", type=click.Choice(["open", "closed"]))
@click.option("--external-id", type=checked_by(Line()), metavar="ID")
@click.option("--disputed/--undisputed", default=None, help="With, or without, an open dispute.")
def export_command(club: str, output: str, form: Form, **filters: Any) -> None:
    """Write a club's games as records, the earliest first.

    They hold what a referee may see: every card that is known, except the unplayed ones of a
    hosted hand that is still in progress.
    """
    with open_service() as service:
        caller = operator_of(club_named(service, club))
        records = export_games(service, caller, GameFilter(**filters), form)
        with _written_whole(output) as stream:
            quiet = stream.isatty() or None
            for record in tqdm(records, unit=" games", disable=quiet, leave=False):
                stream.writelines(record)


@contextmanager
def _written_whole(name: str) -> Iterator[BinaryIO]:
    """A file takes its name only when it is complete, so that a failure spoils no earlier one."""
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
