"""The Flask application: its routes, its error handler, and the headers on every answer."""

import importlib
import pkgutil
import re

from flask import Flask, Response
from flask_cors import CORS

from ..usecases.service import Service
from . import routes
from .limits import Limits
from .metrics import Metrics, monitor
from .problems import problem_response
from .routing import Routes


def all_routes() -> dict[str, Routes]:
    names = sorted(module.name for module in pkgutil.iter_modules(routes.__path__))
    return {name: importlib.import_module(f"{routes.__name__}.{name}").routes for name in names}


def create_app(service: Service, metrics: Metrics | None = None) -> Flask:
    app = Flask("lanterloo", static_folder=None, root_path="/", instance_path="/")
    app.url_map.merge_slashes = False  # A redirect would not be a problem document.
    monitor(app, metrics or Metrics())
    if service.settings.cors_origins:
        _allow_origins(app, service.settings.cors_origins)

    limits = Limits(service.settings)
    for name, resource in all_routes().items():
        app.register_blueprint(resource.blueprint(service, limits, name))

    @app.errorhandler(Exception)
    def answer_with_a_problem(error: Exception) -> Response:
        service.database.note_failure(error)
        return problem_response(error)

    @app.after_request
    def protect(response: Response) -> Response:
        # Answers hold cards and tokens, so no cache keeps one unless its route says so.
        response.headers.setdefault("Cache-Control", "no-store")
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    return app


def _allow_origins(app: Flask, origins: frozenset[str]) -> None:
    """Let pages on these origins call the API. No cookie is used, so none is allowed."""
    # flask-cors would take the brackets of an IPv6 address for a pattern.
    exact = [re.compile(re.escape(origin) + "$") for origin in origins]
    CORS(
        app,
        origins="*" if "*" in origins else exact,
        send_wildcard=True,
        methods=["GET", "POST", "PATCH", "DELETE"],
        allow_headers=[
            *("Authorization", "Cache-Control", "Content-Type", "Idempotency-Key"),
            *("If-Match", "If-None-Match", "Last-Event-ID", "X-Request-Id"),
        ],
        expose_headers=[
            *("Content-Disposition", "ETag", "Link", "Location", "Retry-After", "X-Request-Id"),
        ],
        max_age=7200,
        vary_header=False,
    )

    @app.after_request
    def vary_by_origin(response: Response) -> Response:
        # flask-cors leaves this off the answers that grant nothing, which a cache must keep apart.
        response.vary.add("Origin")
        return response
