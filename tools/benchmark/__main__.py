import importlib
import os
import platform

import click
import psycopg

from .rig import rigs

_PARTS = (
    "moves",
    "long_games",
    "auditing",
    "importing",
    "correcting",
    "bulk",
    "statistics",
    "ratings",
    "streams",
    "feed",
    "clocks",
    "engine",
    "analysing",
    "memory",
    "worst_inputs",
)
_SLOW_PARTS = ("strength",)  # They are run only when named.


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(_PARTS + _SLOW_PARTS))
@click.option("--scale", default=1.0, type=click.FloatRange(0, min_open=True), help="Of each load.")
def main(parts: tuple[str, ...], scale: float) -> None:
    """Measure each part, or all, beside its peer, on a PostgreSQL that is then thrown away."""
    with rigs(scale) as fresh:
        with psycopg.connect(next(fresh).url) as database:
            query = "SELECT current_setting('server_version'), current_setting('fsync')"
            [(version, fsync)] = database.execute(query)
        click.echo(
            f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}, "
            f"Python {platform.python_version()}, PostgreSQL {version} with fsync {fsync}"
        )
        for part in parts or _PARTS:
            for figure in importlib.import_module(f"{__package__}.{part}").measure(next(fresh)):
                click.echo(f"\n{figure}")


main(prog_name="tools/bench")
