"""The HTML that surrounds every page, its policy, and the edition of the files that it loads."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Final

from flask import Response

_FOLDER: Final = Path(str(files("lanterloo.service.pages")))
STATIC: Final = _FOLDER / "static"

_STRICT: Final = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


def framed(page: str, main: str | None = None, policy: str = _STRICT) -> Response:
    """Answer with the page that a module draws. `main` names a file of HTML for it to start on."""
    headers = {
        "Content-Security-Policy": policy,
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
    }
    return Response(_html(page, main), headers=headers, mimetype="text/html")


@cache
def _html(page: str, main: str | None) -> str:
    content = Template(read(main) if main else '<div id="content"></div>')
    return Template(read("frame.html")).substitute(
        page=page,
        main=content.substitute(static=static_path()),
        deck=read("deck.svg"),
        static=static_path(),
    )


@cache
def static_files() -> list[Path]:
    return sorted(path for path in STATIC.rglob("*") if path.is_file())


@cache
def edition() -> str:
    """Hash the pages' files for their URLs, so a browser caches them but never mixes editions."""
    paths = [*static_files(), _FOLDER / "frame.html", _FOLDER / "deck.svg"]
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


def static_path() -> str:
    return f"/static/{edition()}"


@cache
def read(name: str) -> str:
    return (_FOLDER / name).read_text("utf-8")
