import click

from ..context import migrated_database


@click.command()
def command() -> None:
    """Bring the database's schema up to date."""
    with migrated_database():
        click.echo("The schema is up to date.")
