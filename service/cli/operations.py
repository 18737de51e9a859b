"""The operator's commands: serve, migrate, keys, signing-keys, check and rebuild."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import get_args

import click
from psycopg.errors import ReadOnlySqlTransaction
from tqdm import tqdm

from lanterloo.domain.refusal import counted

from ..access import clubs
from ..access.clubs import KeyRole, list_keys
from ..access.founding import founding_token
from ..context import Service
from ..proofs.check import check_game, lost_answers, rebuild_game, stored_games
from ..server import free_address, serve
from .context import club_name, open_service


@click.command("serve", context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="The address, or host name, to listen on.")
@click.option("--port", default=8000, type=click.IntRange(1, 65535))
@click.option(
    "--workers",
    default=min(os.cpu_count() or 1, 4),
    type=click.IntRange(1, 256),
    help="Processes; by default one for each core, up to four.",
)
def serve_command(host: str, port: int, workers: int) -> None:
    """Migrate, then serve the API and the pages."""
    # Before anything is started or migrated on behalf of a server that cannot run.
    address = free_address(host, port)
    with open_service() as service:
        founding = None
        with suppress(ReadOnlySqlTransaction):  # A new key is published once there are writes.
            service.signer.key()
            founding = None if list_keys(service) else founding_token(service)
        _warn_unless_durable(service)
        service.close()  # No connection may be open when the workers are forked.
        settings, url = service.settings, service.database.url
        origin = f"http://[{address}]:{port}" if ":" in host else f"http://{host}:{port}"
        welcome = f"Lanterloo is at {origin}, and its API reference at {origin}/docs"
        if founding:
            where = "with the same DATABASE_URL" if settings.database_url else "in another terminal"
            welcome += (
                "\nThere is no key yet. To make your club and sign in as its owner, open this link."
                "\nIt is good once, and for a day:"
                f"\n  {origin}/welcome#founding={founding}"
                f"\nOr, for a program's key, run this {where}:"
                f'\n  {_as_started()} keys create --club "My club" --role referee'
            )
        serve(settings, url, address, port, workers, lambda: click.echo(welcome))


def _warn_unless_durable(service: Service) -> None:
    """Warn of the one setting that a receipt relies on and a connection cannot make for itself."""
    with service.database.connection() as connection:
        if connection.execute("SELECT WHERE current_setting('fsync') = 'off'").rowcount:
            warning = "PostgreSQL has fsync off, so a power cut can lose moves that have receipts."
            click.echo(f"Warning: {warning}", err=True)


def _as_started() -> str:
    """Give the start of a command line that runs this program on the same data folder."""
    as_module = Path(sys.argv[0]).suffix == ".py"
    words = [sys.executable, "-m", "lanterloo.service.cli"] if as_module else sys.argv[:1]
    if folder := os.environ.get("LANTERLOO_DATA_DIR"):
        return f"LANTERLOO_DATA_DIR={shlex.join([str(Path(folder).absolute()), *words])}"
    return shlex.join(words)


@click.command("migrate")
def migrate_command() -> None:
    """Bring the database's schema up to date."""
    with open_service():
        click.echo("The schema is up to date.")


@click.group("keys")
def manage_keys() -> None:
    """Make, list and revoke the keys of clubs."""


@manage_keys.command()
@click.option("--club", required=True, type=club_name, metavar="NAME", help="Made if it is new.")
@click.option("--role", required=True, type=click.Choice(get_args(KeyRole)))
def create(club: str, role: KeyRole) -> None:
    """Print a new key. It is stored only as a hash, so it cannot be shown again."""
    with open_service() as service:
        click.echo(clubs.create_key(service, club, role))


@manage_keys.command("list")
@click.option("--club", type=club_name, metavar="NAME", help="Only this club's keys.")
def list_(club: str | None) -> None:
    """Show each key's id, role and club."""
    with open_service() as service:
        found = clubs.list_keys(service, club)
    click.echo(f"{'id':16}  {'role':7}  {'made':10}  {'status':7}  club")
    for key in found:
        made = key.created_at.date()
        click.echo(f"{key.id}  {key.role:7}  {made}  {key.status:7}  {key.club.name}")


@manage_keys.command()
@click.argument("key")
def revoke(key: str) -> None:
    """Revoke a key, given whole or by its id. Servers refuse it within five seconds."""
    with open_service() as service:
        revoked = clubs.revoke_key(service, key)
    click.echo(f"Revoked {revoked.id}, a {revoked.role} key of {revoked.club.name}.")


@click.group("signing-keys")
def manage_signing_keys() -> None:
    """List and rotate the keys that sign receipts and proofs."""


@manage_signing_keys.command("list")
def list_signing_keys() -> None:
    """Show every public key that has signed. The one in use is starred."""
    with open_service() as service:
        present = service.signer.key().id
        keys = service.signer.public_keys()
    for key in keys:
        star = " *" if key["id"] == present else ""
        click.echo(f"{key['id']}  {key['created_at'][:10]}  {key['public_key']}{star}")


@manage_signing_keys.command()
def rotate() -> None:
    """Replace the signing key, and print the new public key. Old receipts still hold."""
    with open_service() as service:
        click.echo(service.signer.rotate().public_key)


@click.command("check")
def check_command() -> None:
    """Walk every stored log: its chain, its fold, and the rows that derive from it.

    Exits with 1 on damage, naming each game and version. The service may be running.
    """
    damaged, rebuildable = 0, 0
    with open_service() as service:
        lost = lost_answers(service)
        games = sorted({*stored_games(service), *lost})
        for game in tqdm(games, unit="game", leave=False, disable=None):
            faults = check_game(service, game)
            if game in lost and all(fault.rebuildable for fault in faults):
                faults = [lost[game]]
            for fault in faults:
                tqdm.write(f"Game {game}, version {fault.version}: {fault.what}.")
            damaged += bool(faults)
            rebuildable += bool(faults) and all(fault.rebuildable for fault in faults)
    click.echo(f"Checked {counted(len(games), 'game')}: {damaged or 'none'} damaged.")
    if rebuildable:
        click.echo(f"`lanterloo rebuild` will mend {rebuildable}, whose logs are sound.")
    if damaged:
        sys.exit(1)


@click.command("rebuild")
def rebuild_command() -> None:
    """Make snapshots and statistics again from the log.

    The service may be running: each game is locked only while it is rebuilt. A game whose log is
    damaged is named and left as it is, and the command then exits with 1.
    """
    damaged = 0
    with open_service() as service:
        games = stored_games(service)
        for game in tqdm(games, unit="game", leave=False, disable=None):
            if damage := rebuild_game(service, game):
                damaged += 1
                tqdm.write(f"Game {game} was not rebuilt. Version {damage.version}: {damage.what}.")
    click.echo(f"Rebuilt {len(games) - damaged:,} of {counted(len(games), 'game')}.")
    if damaged:
        sys.exit(1)
