"""One request, as a route sees it: who is calling, and what they sent."""

import codecs
import re
from typing import Any, Final

from flask import Request

from ..errors import Problem, invalid
from ..proof.chain import canonical
from ..shapes.fields import Shape, parse_json, read
from ..storage.idempotency import Idempotency
from ..usecases.access import Asked, Caller
from ..usecases.service import Service

MOVE_BYTES: Final = 64 * 1024

_IDEMPOTENCY_KEY: Final = re.compile(r"[ -~]{1,255}")


class Call:
    def __init__(self, service: Service, request: Request, caller: Caller) -> None:
        self.service = service
        self.request = request
        self.caller = caller
        self.query: dict[str, Any] = {}
        self.body: Any = None
        self._sent: Any = b""

    @property
    def asked(self) -> Asked:
        return Asked(self.query.get("seat"), self.query.get("view") == "public")

    def read_query(self, shape: Shape) -> None:
        arguments = self.request.args
        for name, values in arguments.lists():
            if len(values) > 1 and name in shape.fields:
                raise invalid({f"/{name}": "Must be given only once."})
        self.query = read(shape.load, arguments.to_dict())

    def read_bytes(self, most: int, hint: str = "") -> bytes:
        """Read the body. One that says that it is too long is refused without being read."""
        length = self.request.content_length or 0
        # A chunked body is cut off at this length, so one byte more shows that it was too long.
        self.request.max_content_length = most + 1
        body = self.request.get_data() if length <= most else b""
        if max(length, len(body)) > most:
            raise Problem("too_large", f"The body is over the limit of {most:,} bytes.{hint}")
        # The server reports a broken connection as the body's end.
        if len(body) < length:
            raise Problem("malformed", "The body ended before its Content-Length.")
        self._sent = body
        return body

    def read_json(self, *, optional: bool) -> Any:
        """Whatever the Content-Type says, since `curl -d` calls everything a form."""
        data = self.read_bytes(MOVE_BYTES)
        self._sent = {} if optional and not data else parse_json(data.removeprefix(codecs.BOM_UTF8))
        return self._sent

    def idempotency(self) -> Idempotency | None:
        """Call it once the body has been read and found valid."""
        key = self.request.headers.get("Idempotency-Key")
        if key is None:
            return None
        key = key.strip()
        if len(key) > 1 and key[0] == key[-1] == '"':
            key = re.sub(r'\\(["\\])', r"\1", key[1:-1])
        if not _IDEMPOTENCY_KEY.fullmatch(key):
            raise invalid({"": "An Idempotency-Key is 1 to 255 printable ASCII characters."})
        body = self._sent if isinstance(self._sent, bytes) else canonical(self._sent)
        return self.caller.idempotency(self.request.path.lower(), key, body)
