import os
import shlex
import sys
from pathlib import Path

import click

from ...http.server import free_address, serve
from ...usecases.keys import list_keys
from ..context import open_service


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
        service.signer.key()
        has_keys = bool(list_keys(service))
        service.close()  # No connection may be open when the workers are forked.
        settings, url = service.settings, service.database.url
        origin = f"http://[{address}]:{port}" if ":" in host else f"http://{host}:{port}"
        welcome = f"Lanterloo is at {origin}, and its API reference at {origin}/docs"
        if not has_keys:
            where = "with the same DATABASE_URL" if settings.database_url else "in another terminal"
            welcome += (
                f"\nThere is no key yet. To get one, run this {where}:"
                f'\n  {_as_started()} keys create --club "My club" --role referee'
            )
        serve(settings, url, address, port, workers, lambda: click.echo(welcome))


def _as_started() -> str:
    """The command line's start that reaches this same data folder."""
    as_module = Path(sys.argv[0]).suffix == ".py"
    words = [sys.executable, "-m", "lanterloo.service.cli"] if as_module else sys.argv[:1]
    if folder := os.environ.get("LANTERLOO_DATA_DIR"):
        return f"LANTERLOO_DATA_DIR={shlex.join([str(Path(folder).absolute()), *words])}"
    return shlex.join(words)
