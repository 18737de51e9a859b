"""Databases as an earlier release left them."""

from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import NullPool, create_engine

from tests.support.servers import Installation

DATA = Path(__file__).parents[1] / "data"


@contextmanager
def frozen_installation(cluster, folder, data_dir):
    """The rows in `folder`, in the schema of their day, and not yet migrated."""
    with cluster.database() as url:
        config = Config()
        config.set_main_option("script_location", str(files("lanterloo.migrations")))
        engine = create_engine(url.replace(":", "+psycopg:", 1), poolclass=NullPool)
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "0002")
            connection.connection.execute((folder / "database.sql").read_text())
        yield Installation(url, data_dir)


def kept(now, then):
    """`now`, less any field that has been added since `then`."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: kept(now[name], then[name]) for name in then}
    if isinstance(now, list) and isinstance(then, list):
        return [kept(*pair) for pair in zip(now, then, strict=True)]
    return now
