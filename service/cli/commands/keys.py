from typing import get_args

import click

from ...storage.clubs import KeyRole
from ...usecases import keys
from ..context import club_name, open_service


@click.group("keys")
def manage_keys() -> None:
    """Make, list and revoke the keys of clubs."""


@manage_keys.command()
@click.option("--club", required=True, type=club_name, metavar="NAME", help="Made if it is new.")
@click.option("--role", required=True, type=click.Choice(get_args(KeyRole)))
def create(club: str, role: KeyRole) -> None:
    """Print a new key. It is stored only as a hash, so it cannot be shown again."""
    with open_service() as service:
        click.echo(keys.create_key(service, club, role))


@manage_keys.command("list")
@click.option("--club", type=club_name, metavar="NAME", help="Only this club's keys.")
def list_(club: str | None) -> None:
    """Show each key's id, role and club."""
    with open_service() as service:
        found = keys.list_keys(service, club)
    click.echo(f"{'id':16}  {'role':7}  {'made':10}  {'status':7}  club")
    for key in found:
        status = "revoked" if key.revoked_at else "active"
        made = key.created_at.date()
        click.echo(f"{key.id}  {key.role:7}  {made}  {status:7}  {key.club.name}")


@manage_keys.command()
@click.argument("key")
def revoke(key: str) -> None:
    """Revoke a key, given whole or by its id. Servers refuse it within five seconds."""
    with open_service() as service:
        revoked = keys.revoke_key(service, key)
    click.echo(f"Revoked {revoked.id}, a {revoked.role} key of {revoked.club.name}.")
