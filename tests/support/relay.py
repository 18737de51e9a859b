"""A loopback relay that can cut its connections, or swallow what is sent on them."""

import select
import socket
from contextlib import contextmanager, suppress
from threading import Thread

from psycopg.conninfo import conninfo_to_dict, make_conninfo


class Relay:
    def __init__(self, listener, family, target):
        self.port = listener.getsockname()[1]
        self.black_hole = False
        self.answers_to_lose = 0  # each is dropped with its connection, though the work is done
        self.carried = bytearray()
        self._family, self._target = family, target
        self._clients, self._lost = set(), set()
        Thread(target=self._accept, args=[listener], daemon=True).start()

    def lose_connections(self):
        """As a firewall does that has forgotten them. New ones work."""
        self._lost |= self._clients

    def cut(self):
        for client in list(self._clients):
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def _accept(self, listener):
        with suppress(OSError):
            while True:
                Thread(target=self._carry, args=[listener.accept()[0]], daemon=True).start()

    def _carry(self, client):
        self._clients.add(client)
        with suppress(OSError), client, socket.socket(self._family) as server:
            server.connect(self._target)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                source = select.select([client, server], [], [])[0][0]
                data = source.recv(65536)
                # A connection that has lost data is no use again.
                if self.black_hole:
                    self._lost.add(client)
                if not data:
                    break
                if source is server and self.answers_to_lose > 0:
                    self.answers_to_lose -= 1
                    break
                if client not in self._lost:
                    self.carried += data
                    (server if source is client else client).sendall(data)
        self._clients.discard(client)


@contextmanager
def relay_to(family, target):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        relay = Relay(listener, family, target)
        try:
            yield relay
        finally:
            with suppress(OSError):
                listener.shutdown(socket.SHUT_RDWR)
            relay.cut()


@contextmanager
def relayed_database(url):
    """The relay, and the database's URL through it."""
    parts = conninfo_to_dict(url)
    with relay_to(socket.AF_UNIX, f"{parts['host']}/.s.PGSQL.{parts['port']}") as relay:
        yield relay, make_conninfo(url, host="127.0.0.1", port=relay.port, sslmode="disable")
