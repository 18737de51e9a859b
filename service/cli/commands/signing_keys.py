import click

from ..context import open_service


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
