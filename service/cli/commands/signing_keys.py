import click

from ..context import open_service


@click.group()
def command() -> None:
    """List and rotate the keys that sign receipts and proofs."""


@command.command("list")
def list_() -> None:
    """Show every public key that has signed. The one in use is starred."""
    with open_service() as service:
        present = service.signer.key().id
        keys = service.signer.public_keys()
    for key in keys:
        star = " *" if key["id"] == present else ""
        click.echo(f"{key['id']}  {key['created_at'][:10]}  {key['public_key']}{star}")


@command.command()
def rotate() -> None:
    """Replace the signing key, and print the new public key. Old receipts still hold."""
    with open_service() as service:
        click.echo(service.signer.rotate().public_key)
