import os
import sys
from contextlib import closing

import click

from ...http.server import serve
from ...usecases.keys import list_keys
from ...usecases.service import Service
from ..context import migrated_database


@click.command(context_settings={"show_default": True})
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", default=8000, type=click.IntRange(1, 65535))
@click.option(
    "--workers",
    default=min(os.cpu_count() or 1, 4),
    type=click.IntRange(1),
    help="Processes; by default one for each core, up to four.",
)
def command(host: str, port: int, workers: int) -> None:
    """Migrate, then serve the API and the pages."""
    with migrated_database() as (settings, url):
        with closing(Service(settings, url)) as service:
            service.signer.key()
            has_keys = bool(list_keys(service))
        address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        click.echo(f"Lanterloo is at {address}, and its API reference at {address}/docs")
        if not has_keys:
            click.echo("There is no key yet. To get one, run this in another terminal:")
            click.echo(f'  {sys.argv[0]} keys create --club "My club" --role referee')
        serve(settings, url, host, port, workers)
