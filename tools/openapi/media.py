"""Describing bodies and answers that are not JSON in a way that generators of clients can use.

With no settings, openapi-python-client sends only JSON and `application/octet-stream`, and reads
only those and `text/*`. It leaves out any other media type, with a warning.
"""

import json
from typing import Final

from .schemas import Json

_JSON: Final = "application/json"
_BYTES: Final = "application/octet-stream"
_FILE: Final = {"type": "string", "format": "binary"}


def body_of(content: Json) -> Json:
    """Describe a request's body, with all its forms but JSON as one file."""
    if list(content) == [_JSON]:
        return {"content": content}
    # A Python client that may send either a list or a file fails at both, so the list is a file.
    typed = {
        media: form
        for media, form in content.items()
        if media == _JSON and form["schema"].get("type") != "array"
    }
    files = {media: form for media, form in content.items() if media not in typed}
    examples = {
        name: {"value": json.dumps(example["value"])} if media == _JSON else example
        for media, form in files.items()
        for name, example in form["examples"].items()
    }
    return {
        "description": f"Send a file as `{_BYTES}`, or under its own type: {_listed(files)}.",
        "content": typed | {_BYTES: {"schema": _FILE, "examples": examples}},
    }


def answer_of(description: str, content: Json) -> Json:
    """Describe an answer, also as a file if a client could read none of its media types."""
    if any(media == _JSON or media.startswith("text/") for media in content):
        return {"description": description, "content": content}
    return {
        "description": f"{description} It is a file, always sent as {_listed(content)}.",
        "content": content | {_BYTES: {"schema": _FILE}},
    }


def _listed(content: Json) -> str:
    return ", ".join(f"`{media}`" for media in content)
