import json
from contextlib import ExitStack

import httpx
import pytest


class Listener:
    """An open stream."""

    def __init__(self, response):
        self.response = response
        self._lines = response.iter_lines()

    def message(self):
        """The lines of the next message, or None if the stream has ended."""
        lines = []
        for line in self._lines:
            if not line:
                return lines
            lines.append(line)
        return None

    def events(self, count):
        found = []
        while len(found) < count:
            message = self.message()
            assert message is not None, f"The stream ended after {len(found)} events."
            fields = dict(line.split(": ", 1) for line in message)
            if "data" in fields:
                found.append(json.loads(fields["data"]))
                assert int(fields["id"]) == found[-1]["version"]
        return found

    def rest(self):
        """Waits for the end, and gives the versions that came before it."""
        lines = [line for message in iter(self.message, None) for line in message]
        return [int(line[4:]) for line in lines if line.startswith("id: ")]


@pytest.fixture
def listen():
    """Opens a game's stream. Its reads time out, so that a missing event fails the test."""
    with ExitStack() as stack:
        http = stack.enter_context(httpx.Client(timeout=10, trust_env=False))

        def open_stream(game, client, headers=None, **params):
            url = client.http.base_url.join(f"{game.path}/stream")
            sent = client.headers | (headers or {})
            return Listener(
                stack.enter_context(http.stream("GET", url, headers=sent, params=params))
            )

        yield open_stream
