"""Describing bodies and answers that are not JSON in a way that generators of clients can use.

With no settings, openapi-python-client sends only JSON and `application/octet-stream`, and reads
only those and `text/*`. It leaves out any other media type, with a warning.
"""

from typing import Final

from .schemas import Json

_JSON: Final = "application/json"
_BYTES: Final = "application/octet-stream"
_FILE: Final = {"type": "string", "format": "binary"}


def body_of(content: Json) -> Json:
    """Describe a request's body, also as a file if it has forms that a client could not send."""
    # A Python client that may send either a list or a file fails at both.
    if list(content) == [_JSON] or content[_JSON]["schema"].get("type") == "array":
        return {"content": content}
    return {
        "description": f"A file may be sent under its own type, or as `{_BYTES}`.",
        "content": content | {_BYTES: {"schema": _FILE, "examples": {}}},
    }


def answer_of(description: str, content: Json) -> Json:
    """Describe an answer, also as a file if a client could read none of its media types."""
    if any(media == _JSON or media.startswith("text/") for media in content):
        return {"description": description, "content": content}
    return {
        "description": f"{description} It is a file, always sent as {_listed(content)}.",
        "content": content | {_BYTES: {"schema": _FILE, "examples": {}}},
    }


def _listed(content: Json) -> str:
    return ", ".join(f"`{media}`" for media in content)
