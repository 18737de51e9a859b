"""The pages and the API's reference. Each is the same for everybody, and calls the API itself."""

from functools import cache, partial
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any, Final

from flask import Response, send_from_directory

from ..access.calls import Call
from ..http.routing import AnyQuery, Routes

page_routes = Routes("Pages", "For people rather than programs.")

_WEB: Final = Path(str(files("lanterloo.service.pages")))
_YEAR: Final = 365 * 24 * 60 * 60
_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


# One visit fetches dozens of small files, which must not use up the visitor's calls to the API.
_page = partial(page_routes.route, "GET", query=AnyQuery, listed=False, open_to_probes=True)


@_page("/")
def show_home(call: Call) -> Response:
    return _show("home")


@_page("/games")
def show_games(call: Call) -> Response:
    return _show("games")


@_page("/games/<_id>")
def show_game(call: Call, _id: str) -> Response:
    return _show("game")


@_page("/leaderboard")
def show_leaderboard(call: Call) -> Response:
    return _show("leaderboard")


@_page("/players/<_id>")
def show_player(call: Call, _id: str) -> Response:
    return _show("player")


@_page("/static/<edition>/<path:name>")
def read_page_file(call: Call, edition: str, name: str) -> Response:
    # During an upgrade a page may ask for another edition's files, which must not be cached.
    seconds = _YEAR if edition == _edition() else None
    response = send_from_directory(_WEB / "static", name, max_age=seconds)
    if name.endswith(".js"):
        # The machine's own table of types may be wrong, and a browser then refuses the module.
        response.mimetype = "text/javascript"
    return response


def _show(page: str) -> Response:
    return Response(_html(page), headers=_HEADERS, mimetype="text/html")


@cache
def _html(page: str) -> str:
    main = _read("home.html") if page == "home" else '<div id="content"></div>'
    frame, static = Template(_read("frame.html")), f"/static/{_edition()}"
    return frame.substitute(page=page, main=main, deck=_read("deck.svg"), static=static)


@cache
def _edition() -> str:
    """Hash the static files for their URLs, so a browser caches them but never mixes editions."""
    paths = sorted(path for path in (_WEB / "static").rglob("*") if path.is_file())
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


def _read(name: str) -> str:
    return (_WEB / name).read_text("utf-8")


reference_routes = Routes("Reference", "This document.")

_PAGE: Final = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Lanterloo API</title>
<link rel="icon" href="/docs/favicon-32x32.png">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<div id="reference"></div>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
"""
_START: Final = 'SwaggerUIBundle({url: "/openapi.yaml", dom_id: "#reference", validatorUrl: null});'
# Swagger UI sets styles inline, and draws its icons from data URLs.
_POLICY: Final = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'"
)


@reference_routes.route("GET", "/openapi.yaml", query=AnyQuery, gives={"application/yaml": Any})
def read_contract(call: Call) -> Response:
    """Download this contract"""
    contract = files("lanterloo.service").joinpath("openapi.yaml").read_bytes()
    return Response(contract, content_type="application/yaml")


@reference_routes.route("GET", "/docs", query=AnyQuery, gives={"text/html": str})
def show_contract(call: Call) -> Response:
    """Read this contract as a page"""
    return Response(_PAGE, headers={"Content-Security-Policy": _POLICY}, mimetype="text/html")


@reference_routes.route("GET", "/docs/<asset>", query=AnyQuery, listed=False)
def read_contract_asset(call: Call, asset: str) -> Response:
    if asset == "start.js":
        return Response(_START, mimetype="text/javascript")
    return send_from_directory(str(files("flask_swagger_ui") / "dist"), asset, max_age=3600)
