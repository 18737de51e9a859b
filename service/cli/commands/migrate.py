import click

from ..context import open_service


@click.command("migrate")
def migrate_command() -> None:
    """Bring the database's schema up to date."""
    with open_service():
        click.echo("The schema is up to date.")
