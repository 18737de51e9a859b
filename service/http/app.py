"""The Flask application."""

import importlib
import pkgutil

from flask import Flask, Response

from ..usecases.service import Service
from . import routes
from .problems import problem_response
from .routing import Routes


def all_routes() -> dict[str, Routes]:
    names = sorted(module.name for module in pkgutil.iter_modules(routes.__path__))
    return {name: importlib.import_module(f"{routes.__name__}.{name}").routes for name in names}


def create_app(service: Service) -> Flask:
    app = Flask("lanterloo", static_folder=None, root_path="/", instance_path="/")
    # A redirect would not be a problem document.
    app.url_map.merge_slashes = False
    for name, resource in all_routes().items():
        app.register_blueprint(resource.blueprint(service, name))
    app.register_error_handler(Exception, problem_response)
    app.after_request(_guard)
    return app


def _guard(response: Response) -> Response:
    """Answers hold cards and tokens, so no cache keeps one unless its route says so."""
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
