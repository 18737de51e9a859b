"""The Flask application, and all that is done for every request."""

import importlib
import logging
import os
import pkgutil
import random
import re
from collections.abc import Iterable, Iterator
from http import HTTPMethod
from time import perf_counter
from typing import Any, Final
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from flask import Flask, Request, Response
from werkzeug.routing import MapAdapter
from werkzeug.wsgi import ClosingIterator

from ..ids import ID
from ..usecases.service import Service
from . import logs, routes
from .cors import cors_headers
from .limits import Limits
from .metrics import Metrics
from .problems import problem_response
from .routing import Routes
from .unread import is_unread, then_dropping_the_rest

_METHODS: Final = frozenset(method.value for method in HTTPMethod)
# Too short to be a key or a token, which a client might send here by mistake.
_TAME_ID: Final = re.compile(r"[A-Za-z0-9._-]{1,40}")


def all_routes() -> dict[str, Routes]:
    names = sorted(module.name for module in pkgutil.iter_modules(routes.__path__))
    return {name: importlib.import_module(f"{routes.__name__}.{name}").routes for name in names}


def create_app(service: Service, metrics: Metrics | None = None) -> Flask:
    app = _Application(service, metrics or Metrics())
    limits = Limits(service.settings)
    for name, resource in all_routes().items():
        app.register_blueprint(resource.blueprint(service, limits, name))
    return app


class AnswerCut(Exception):
    """Makes the server drop the connection, so that half an answer does not look whole."""


class _Application(Flask):
    """It does in one pass what hooks would do at several times the cost, and so runs none."""

    def __init__(self, service: Service, metrics: Metrics) -> None:
        super().__init__("lanterloo", static_folder=None, root_path="/", instance_path="/")
        # A redirect would not be a problem document.
        self.url_map.merge_slashes = False
        self.extensions["metrics"] = self._metrics = metrics
        self._database = service.database
        self._origins = service.settings.cors_origins
        self._pid = os.getpid()

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """No route depends on the host, so the Host header need not be parsed."""
        if request is None:
            return None
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)

    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began, code = perf_counter(), None
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if request_id is None or not _TAME_ID.fullmatch(request_id):
            request_id = f"{random.getrandbits(64):016x}"
        logs.request_id.set(request_id)
        with self.request_context(environ) as context:
            request = context.request
            try:
                response: Response = self.dispatch_request()  # type: ignore[assignment]
            except Exception as error:
                self._database.note_failure(error)
                response = problem_response(error)
                code = orjson.loads(response.get_data())["code"]
        route = request.url_rule.rule if request.url_rule else "none"
        body, headers = self._unpack(response, request, route)
        # Answers hold cards and tokens, so no cache keeps one unless its route says so.
        if not any(name == "Cache-Control" for name, _ in headers):
            headers.append(("Cache-Control", "no-store"))
        headers += ("X-Content-Type-Options", "nosniff"), ("X-Request-Id", request_id)
        if self._origins:
            headers += cors_headers(self._origins, environ)
        if isinstance(body, list) and is_unread(environ):
            body = then_dropping_the_rest(body, headers, environ)
        start_response(response.status, headers)
        self._record(request, route, response.status_code, code, perf_counter() - began)
        return body

    def _unpack(
        self, response: Response, request: Request, route: str
    ) -> tuple[Iterable[bytes], list[tuple[str, str]]]:
        """granian sends a list in one piece, and anything else through a channel."""
        whole = isinstance(response.response, list)
        if whole and request.method != "HEAD" and response.status_code not in (204, 304):
            response.close()
            return response.response, response.headers.to_wsgi_list()  # type: ignore[return-value]
        chunks, _, headers = response.get_wsgi_response(request.environ)
        close = getattr(chunks, "close", response.close)
        return ClosingIterator(self._stream(chunks, route), close), headers

    def _stream(self, chunks: Iterable[bytes], route: str) -> Iterator[bytes]:
        try:
            with self._metrics.streams_open(route).track_inprogress():
                for chunk in chunks:  # noqa: UP028  # `yield from` would close them a second time.
                    yield chunk
        except Exception as error:
            self._metrics.streams_cut(route).inc()
            logs.logger.error("A streamed answer was cut.", exc_info=error)
        else:
            return
        # Raised out here, it has no context for the server to print.
        raise AnswerCut

    def _record(
        self, request: Request, route: str, status: int, code: str | None, seconds: float
    ) -> None:
        method = request.method if request.method in _METHODS else "other"
        self._metrics.requests(method, route, status).inc()
        self._metrics.seconds(method, route).observe(seconds)
        if logs.logger.isEnabledFor(logging.INFO):
            facts: dict[str, Any] = {
                "request_id": logs.request_id.get(),
                "pid": self._pid,
                "method": method,
                "route": route,
                "status": status,
                "ms": round(seconds * 1000, 2),
            }
            game = request.view_args and request.view_args.get("game")
            if game and ID.fullmatch(game):
                facts["game"] = game
            if code:
                facts["code"] = code
            logs.write("info", "request", facts)
