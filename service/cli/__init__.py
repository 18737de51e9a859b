"""The `lanterloo` command."""

import importlib
import pkgutil
from typing import Any

import click
import psycopg

from lanterloo.domain.codec import NewerFormat
from lanterloo.domain.refusal import Refusal

from ..cluster.errors import ClusterError
from ..errors import Problem, SetupError
from ..storage.database import outage
from . import commands


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(m.name.replace("_", "-") for m in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SetupError, ClusterError, Problem, Refusal) as error:
            raise click.ClickException(str(error)) from None
        except NewerFormat as error:
            detail = f"A game uses {error}, which this release does not know. Upgrade Lanterloo."
            raise click.ClickException(detail) from None
        except psycopg.Error as error:
            if outage(error) is None:
                raise
            raise click.ClickException(f"The database failed: {error}") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lanterloo")
def main() -> None:
    """The system of record for the card game Loo.

    Commands that need a database use DATABASE_URL, or else a private PostgreSQL cluster under
    LANTERLOO_DATA_DIR.
    """
