"""The pages' routes. Each page is the same for everybody, and calls the API itself."""

from collections.abc import Callable
from functools import partial
from string import Template
from typing import Final

import orjson
from flask import Response, request, send_from_directory
from werkzeug.exceptions import NotFound

from ..access.calls import Call
from ..http.routing import AnyQuery, Routes
from .frame import STATIC, edition, framed, read, static_files, static_path

page_routes = Routes("Pages", "For people rather than programs.")

# The module of static/pages/ that draws each address.
PAGES: Final = {
    "/": "home",
    "/welcome": "welcome",
    "/club": "club",
    "/keys": "keys",
    "/games": "games",
    "/games/<_id>": "game",
    "/leaderboard": "leaderboard",
    "/players": "players",
    "/players/<_id>": "player",
    "/score": "new-evening",
    "/score/<_id>": "scorer",
    "/play": "new-table",
    "/play/<_id>": "play",
    "/desk": "desk",
    "/import": "import",
}
_YEAR: Final = 365 * 24 * 60 * 60

# One visit fetches dozens of small files, which must not use up the visitor's calls to the API.
_page = partial(page_routes.route, "GET", query=AnyQuery, listed=False, open_to_probes=True)


def _showing(page: str) -> Callable[..., Response]:
    def show(call: Call, _id: str = "") -> Response:
        return framed(page, "home.html" if page == "home" else None)

    show.__name__ = f"show_{page}"
    return show


for _path, _module in PAGES.items():
    _page(_path)(_showing(_module))


@_page("/static/<asked>/<path:name>")
def read_page_file(call: Call, asked: str, name: str) -> Response:
    # During an upgrade a page may ask for another edition's files, which must not be cached.
    seconds = _YEAR if asked == edition() else None
    response = send_from_directory(STATIC, name, max_age=seconds)
    if name.endswith(".js"):
        # The machine's own table of types may be wrong, and a browser then refuses the module.
        response.mimetype = "text/javascript"
    return response


@_page("/offline.js")
def read_offline_worker(call: Call) -> Response:
    """Give the scorer's service worker. It lists this edition's files, so it changes with them."""
    files = [f"{static_path()}/{path.relative_to(STATIC).as_posix()}" for path in static_files()]
    script = Template(read("offline.js")).substitute(
        edition=edition(), files=orjson.dumps(files).decode()
    )
    return Response(script, headers={"Cache-Control": "no-cache"}, mimetype="text/javascript")


def is_a_missing_page(error: Exception) -> bool:
    """Say whether a person's browser, and not a program, has asked for something not there."""
    is_a_browser = request.accept_mimetypes.best == "text/html"
    return isinstance(error, NotFound) and is_a_browser and not request.path.startswith("/v1/")


def missing_page() -> Response:
    response = framed("missing")
    response.status_code = 404
    return response
