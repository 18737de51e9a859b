"""Looking at a service from outside."""

import re
import socket
from contextlib import contextmanager
from pathlib import Path

import psycopg
from prometheus_client.parser import text_string_to_metric_families

from lanterloo.service.log.games import lock_game
from tests.support.clients import refusal
from tests.support.servers import wait_until

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "operations.md").read_text()


def example(language, page="operations.md"):
    """The only block in that language on a page of the manual."""
    text = (DOCS / page).read_text(encoding="utf-8")
    [block] = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    return block


def unavailable(response):
    """The detail of what must be a 503 that says when to try again."""
    detail = refusal(response, 503, "unavailable")["detail"]
    assert int(response.headers["Retry-After"]) >= 1
    return detail


def metric(client, name, **labels):
    """The sum of the samples that have these labels."""
    families = text_string_to_metric_families(client.request("GET", "/metrics").text)
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


@contextmanager
def locked(url, game):
    """Moves in the game wait until the block ends. Gives a function that waits until one does."""
    with psycopg.connect(url) as connection:
        lock_game(connection, game.id)
        query = """
            SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))
        """
        yield lambda: wait_until(lambda: connection.execute(query).rowcount)


@contextmanager
def raw_request(server, *lines, body=b""):
    """A socket on which these lines have been sent. An empty line ends the headers."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall("".join(f"{line}\r\n" for line in lines).encode() + body)
        yield connection


@contextmanager
def stream_of(client, game):
    """The lines of a game's stream."""
    with client.http.stream("GET", f"{game.path}/stream", headers=game.club.reader.headers) as sent:
        assert sent.status_code == 200
        yield sent.iter_lines()
