"""What commands share: a migrated database, and the club that they act on."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import Any

import click
from marshmallow import ValidationError
from marshmallow.fields import Field

from ..cluster import private_cluster
from ..settings import Settings, read_settings
from ..shapes.fields import Name
from ..storage.migrating import migrate
from ..usecases.service import Service


@contextmanager
def migrated_database() -> Iterator[tuple[Settings, str]]:
    """The settings and the database's URL. A private cluster runs for as long as this lasts."""
    settings = read_settings(os.environ)
    given = settings.database_url
    with nullcontext(given) if given else private_cluster(settings.data_dir) as url:
        migrate(url)
        yield settings, url


@contextmanager
def open_service() -> Iterator[Service]:
    with migrated_database() as database, closing(Service(*database)) as service:
        yield service


def checked_by(field: Field[Any]) -> Callable[[str], Any]:
    """A parameter type that takes what the API's field does."""

    def value(text: str) -> Any:
        try:
            return field.deserialize(text)
        except ValidationError as error:
            raise click.BadParameter(" ".join(map(str, error.messages))) from None

    return value


club_name = checked_by(Name())
