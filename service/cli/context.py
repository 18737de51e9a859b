"""What commands share: a migrated database, and the club that they act on."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from typing import Any

import click
from marshmallow import ValidationError
from marshmallow.fields import Field
from tqdm import tqdm

from ..app import create_service
from ..context import Service
from ..db.local_postgres import private_cluster
from ..db.migrating import migrate
from ..http.fields import Name
from ..proofs.check import rebuild_game
from ..proofs.sql import mark_fresh, stale_games
from ..settings import Settings, read_settings


@contextmanager
def open_service() -> Iterator[Service]:
    """Give the service, on an up-to-date database. A private cluster runs while this lasts."""
    settings = read_settings(os.environ)
    with database_of(settings) as url:
        migrate(url)
        with closing(create_service(settings, url)) as service:
            _rebuild_stale_games(service)
            yield service


def database_of(settings: Settings) -> AbstractContextManager[str]:
    """Give the database's URL, running the private cluster meanwhile if no other is named."""
    given = settings.database_url
    return nullcontext(given) if given else private_cluster(settings.data_dir)


def _rebuild_stale_games(service: Service) -> None:
    """Rebuild the games that a migration marked stale. If cut short, the next command goes on."""
    with service.database.connection() as connection:
        stale = stale_games(connection)
    for game in tqdm(stale, "Upgrading", unit="game", leave=False, disable=None if stale else True):
        if damage := rebuild_game(service, game):
            told = f"Game {game} was not upgraded. Version {damage.version}: {damage.what}."
            tqdm.write(told, file=sys.stderr)
        with service.database.connection() as connection:
            mark_fresh(connection, game)


def checked_by(field: Field[Any]) -> Callable[[str], Any]:
    """Make a click parameter type that accepts the same values as a field of the API."""

    def value(text: str) -> Any:
        try:
            return field.deserialize(text)
        except ValidationError as error:
            raise click.BadParameter(" ".join(map(str, error.messages))) from None

    return value


club_name = checked_by(Name())
