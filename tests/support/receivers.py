"""Receivers of webhooks on loopback, well behaved and otherwise."""

import json
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

from standardwebhooks import Webhook


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes


def answering(status, **headers):
    def answer(handler):
        handler.send_response(status)
        for name, value in (headers | {"Content-Length": "0"}).items():
            handler.send_header(name, value)
        handler.end_headers()

    return answer


def hanging(handler):
    handler.rfile.read()


def sending_for_ever(start, piece, pause=0):
    def answer(handler):
        handler.wfile.write(start)
        while True:
            handler.wfile.write(piece)
            time.sleep(pause)

    return answer


class Receiver(ThreadingHTTPServer):
    """It keeps what it is sent, and then does what `answer` does."""

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.received = []
        self.url = f"http://127.0.0.1:{self.server_port}/loo"

    def subscribe(self, owner, **fields):
        self.webhook = owner.post("/v1/webhooks", {"url": self.url, **fields})
        self.path = f"/v1/webhooks/{self.webhook['id']}"
        return self

    def items(self):
        """The items of each delivery, which must verify, less any repeat of an earlier one."""
        deliveries = {}
        for _, headers, body in list(self.received):
            Webhook(self.webhook["secret"]).verify(body, headers)
            deliveries.setdefault(headers["webhook-id"], json.loads(body)["items"])
        return [item for items in deliveries.values() for item in items]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.received.append(Received(self.path, dict(self.headers), body))
        with suppress(OSError):
            self.server.answer(self)

    do_GET = do_POST

    def log_message(self, *_):
        pass


@contextmanager
def receiving(answer=answering(204), tls=None):  # noqa: B008
    with Receiver(answer) as receiver:
        if tls:
            receiver.socket = tls.wrap_socket(receiver.socket, server_side=True)
        Thread(target=receiver.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield receiver
        finally:
            receiver.shutdown()
