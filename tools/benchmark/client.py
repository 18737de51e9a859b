"""A bare HTTP client. It shares the server's cores, so a slower one would flatter every ratio."""

import selectors
import socket
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from typing import Any

import orjson


def request(
    method: str,
    path: str,
    token: str,
    body: bytes = b"",
    media_type: str = "application/json",
    if_version: int | None = None,
) -> bytes:
    head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
    if method != "GET":
        head += f"Content-Type: {media_type}\r\nContent-Length: {len(body)}\r\n"
    if if_version is not None:
        head += f"If-Match: {etag_at(if_version)}\r\n"
    return f"{head}\r\n".encode() + body


def etag_at(version: int) -> str:
    """Give an ETag that will do for If-Match, which looks only at its version."""
    return f'"{version}-{"0" * 16}"'


class Client:
    """One connection to a server on this machine."""

    def __init__(self, port: int, token: str = "") -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._token = token

    def get(self, path: str) -> bytes:
        return self.exchange(request("GET", path, self._token))

    def post(self, path: str, body: object, media_type: str = "application/json") -> Any:
        data = body if isinstance(body, bytes) else orjson.dumps(body)
        return orjson.loads(self.exchange(request("POST", path, self._token, data, media_type)))

    def exchange(self, sent: bytes) -> bytes:
        self.socket.sendall(sent)
        return self.answer()

    def answer(self) -> bytes:
        """Read the body of the next answer, which must be a success."""
        data = self._more()
        while b"\r\n\r\n" not in data:
            data += self._more()
        head, _, body = data.partition(b"\r\n\r\n")
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
        while len(body) < length:
            body += self._more()
        if not head.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"The server answered {head[9:12].decode()}: {body.decode()}")
        return body

    def _more(self) -> bytes:
        if not (data := self.socket.recv(65536)):
            raise ConnectionError("The server hung up.")
        return data

    def close(self) -> None:
        self.socket.close()


def play_at_once(port: int, tables: Sequence[Iterable[bytes]]) -> int:
    """Send every table's requests, each as soon as its last is answered, and count them."""
    answered = 0
    with ExitStack() as stack:
        waiting = stack.enter_context(selectors.DefaultSelector())
        for table in map(iter, tables):
            client = stack.enter_context(closing(Client(port)))
            waiting.register(client.socket, selectors.EVENT_READ, (client, table))
            client.socket.sendall(next(table))
        while waiting.get_map():
            for ready, _ in waiting.select():
                client, table = ready.data
                client.answer()
                answered += 1
                if following := next(table, None):
                    client.socket.sendall(following)
                else:
                    waiting.unregister(client.socket)
    return answered
