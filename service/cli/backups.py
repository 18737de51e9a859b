"""The commands `backup`, `restore` and `reseed`."""

import os
import sys
from contextlib import closing
from pathlib import Path

import click

from lanterloo.domain.refusal import counted

from ..app import PROJECTIONS
from ..backups.archive import Archive
from ..backups.copying import back_up, restore
from ..backups.reseeding import Reseeding, reseed_games
from ..db.sessions import open_session
from ..log.receipts import read_key
from ..log.store import Log
from ..settings import read_settings
from .context import database_of, open_service


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup_command(file: Path) -> None:
    """Write the database and the signing key to FILE.

    The service may be running. The database is not migrated, so do this before an upgrade.
    """
    settings = read_settings(os.environ)
    key_file = settings.signing_key_file
    key = read_key(key_file) if key_file.exists() else None
    with database_of(settings) as url, closing(open_session(url)) as connection:
        games = back_up(connection, key, file)
    click.echo(f"Backed up {counted(games, 'game')} to {file}. Guard it: it has every hidden card.")
    if key is None:
        click.echo(f"There is no signing key at {key_file}, so the backup has none.", err=True)


@click.command("restore")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def restore_command(file: Path) -> None:
    """Put a backup into an empty database or a new data folder.

    Each open hosted game is reseeded, since players may have seen the hands that it dealt after
    the backup was taken.
    """
    settings = read_settings(os.environ)
    key_file = settings.signing_key_file
    with Archive.reading(file) as archive:
        taken_at, pem = archive.manifest().taken_at, archive.signing_key()
        with database_of(settings) as url, closing(open_session(url)) as connection:
            restored = restore(connection, Log(PROJECTIONS), archive, key_file)
    click.echo(f"Restored {counted(restored.games, 'game')}, as they were at {taken_at}.")
    if pem is None:
        click.echo("The backup has no signing key. Old receipts still hold.")
    elif read_key(key_file).pem() != pem:
        click.echo(f"The signing key in {key_file} was kept, and is not the backup's.")
    click.echo(
        "Every credential that worked at that time works again, even if it was revoked later: "
        f"{counted(restored.working_keys, 'key')}, each seat's and player's token, and their share "
        "links. Check `lanterloo keys list`, and repeat any revoking, replacing of tokens, erasing "
        "of players or deleting of webhooks."
    )
    _report(restored.reseeding)


@click.command("reseed")
@click.confirmation_option(prompt="Throw in the hand in progress at every hosted table?")
def reseed_command() -> None:
    """Reseed every open hosted game, as a restore does.

    Run it after the database has lost moves in any other way, such as a failover or pg_restore.
    """
    with open_service() as service, service.database.connection() as connection:
        _report(reseed_games(connection, service.log))


def _report(reseeding: Reseeding) -> None:
    games, hands = counted(reseeding.games, "open hosted game"), reseeding.hands_thrown_in
    click.echo(f"Reseeded {games}, throwing in {counted(hands, 'hand')}.")
    for game in reseeding.damaged:
        click.echo(f"Game {game} is damaged, and was not reseeded. Run `lanterloo check`.")
    if reseeding.damaged:
        sys.exit(1)
