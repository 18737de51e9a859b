"""The servers that moves are measured beside. Each takes the same requests as Lanterloo."""

import os
from uuid import UUID

import orjson
import psycopg
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from flask import Flask, Response, request
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool


class Table(Aggregate):  # type: ignore[misc]
    @event("Moved")  # type: ignore[untyped-decorator]
    def move(self, body: str) -> None:
        self.last = body


def make_tables(url: str) -> None:
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE bare (id bigserial PRIMARY KEY, game uuid, body json)")
    _library(url, create_tables=True).close()


def bare_insert() -> Flask:
    """Make a server that does the least that any could with a move: one insert."""
    app = _app()
    url = os.environ["DATABASE_URL"]
    pool = ConnectionPool(url, min_size=8, kwargs={"autocommit": True}, open=True)

    @app.post("/v1/games/<game>/events")
    def store(game: str) -> Response:
        with pool.connection() as connection:
            query = "INSERT INTO bare (game, body) VALUES (%s, %s)"
            connection.execute(query, [game, request.get_data().decode()], prepare=True)
        return _created()

    @app.post("/v1/games")
    def open_game() -> Response:
        return _created(id=UUID(bytes=os.urandom(16)))

    return app


def event_sourcing() -> Flask:
    """Make a server on the `eventsourcing` library, with its cache and a trivial event a move."""
    app, library = _app(), _library(os.environ["DATABASE_URL"])

    @app.post("/v1/games/<game>/events")
    def store(game: str) -> Response:
        table = library.repository.get(UUID(game))
        table.move(request.get_data().decode())
        library.save(table)
        return _created(version=table.version)

    @app.post("/v1/games")
    def open_game() -> Response:
        library.save(table := Table())
        return _created(id=table.id)

    return app


def _library(url: str, *, create_tables: bool = False) -> Application:
    given = conninfo_to_dict(url)
    settings = {f"POSTGRES_{name.upper()}": str(value) for name, value in given.items()}
    return Application(
        env=settings
        | {
            "CREATE_TABLE": "y" if create_tables else "n",  # Two workers would race to do it.
            "PERSISTENCE_MODULE": "eventsourcing.postgres",
            "POSTGRES_PASSWORD": "none",
            "POSTGRES_POOL_SIZE": "8",
            "AGGREGATE_CACHE_MAXSIZE": "1000",
        }
    )


def _app() -> Flask:
    app = Flask(__name__)
    app.add_url_rule("/healthz", "healthz", lambda: "")
    return app


def _created(**answer: object) -> Response:
    return Response(orjson.dumps(answer), 201, content_type="application/json")
