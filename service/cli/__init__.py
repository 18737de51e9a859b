"""The `lanterloo` command."""

from typing import Any

import click
import psycopg

from lanterloo.domain.codec import NewerFormat
from lanterloo.domain.refusal import Refusal

from ..db.database import outage
from ..errors import Problem, SetupError
from .analyse import analyse_command
from .backups import backup_command, reseed_command, restore_command
from .bulk_import import import_command
from .demo import demo_command
from .export import export_command
from .operations import (
    check_command,
    manage_keys,
    manage_signing_keys,
    migrate_command,
    rebuild_command,
    serve_command,
)
from .records import validate_command
from .verify import verify_command


class _Commands(click.Group):
    """A command group that turns an error the operator can mend into a message and a status."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (SetupError, Problem, Refusal) as error:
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


for command in (
    *(
        serve_command,
        migrate_command,
        manage_keys,
        manage_signing_keys,
        check_command,
        rebuild_command,
    ),
    *(backup_command, restore_command, reseed_command),
    *(validate_command, analyse_command),
    *(import_command, export_command, verify_command, demo_command),
):
    main.add_command(command)
