"""The pages. Each is the same for everybody, and fetches what it shows from the API."""

from functools import cache, partial
from importlib.resources import files
from string import Template
from typing import Final

from flask import Response, send_from_directory
from marshmallow import EXCLUDE

from ...shapes.fields import Shape
from ..calls import Call
from ..routing import Routes

routes = Routes("Pages", "For people rather than programs.")

_WEB: Final = files("lanterloo.service") / "web"
_HEADERS: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class AnyQuery(Shape):
    """A page reads its own parameters, and chat programs add theirs to any link."""

    class Meta:
        unknown = EXCLUDE


# One visit fetches dozens of small files, which must not use up the visitor's calls to the API.
_page = partial(routes.route, "GET", query=AnyQuery, listed=False, open_to_probes=True)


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


@_page("/static/<path:name>")
def read_page_file(call: Call, name: str) -> Response:
    response = send_from_directory(str(_WEB / "static"), name)
    if name.endswith(".js"):
        # The machine's own table of types may be wrong, and a browser then refuses the module.
        response.mimetype = "text/javascript"
    return response


def _show(page: str) -> Response:
    return Response(_html(page), headers=_HEADERS, mimetype="text/html")


@cache
def _html(page: str) -> str:
    main = _read("home.html") if page == "home" else '<div id="content"></div>'
    return Template(_read("frame.html")).substitute(page=page, main=main, deck=_read("deck.svg"))


def _read(name: str) -> str:
    return (_WEB / name).read_text("utf-8")
