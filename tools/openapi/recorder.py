"""A client that calls a scratch service, and keeps the first example of each kind of answer."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, Final

from lanterloo.service.app import create_app, create_service
from lanterloo.service.context import Service
from lanterloo.service.db.local_postgres import private_cluster
from lanterloo.service.db.migrating import migrate
from lanterloo.service.errors import Problem
from lanterloo.service.http.problems import problem_response
from lanterloo.service.settings import read_settings

from .examples import Example, write_examples
from .responses import ANSWER_HEADERS

# How much of a long answer an example shows.
_MOST_ITEMS: Final = {"items": 2, "frames": 1, "events": 4, "decisions": 1}
_MOST_LINES: Final = {"/openapi.yaml": 1, "/docs": 5, "/metrics": 6}


class Recorder:
    def __init__(self, service: Service) -> None:
        self.service = service
        self._app = create_app(service)
        self._key: dict[str, str] = {}
        self.examples: dict[object, Example] = {}

    def sign_in(self, key: str) -> None:
        self._key = {"Authorization": f"Bearer {key}"}

    def get(self, path: str) -> Any:
        return self.call("GET", path)

    def etag(self, path: str) -> str:
        return self._app.test_client().get(path, headers=self._key).headers["ETag"]

    def post(
        self,
        path: str,
        body: object = None,
        name: str | None = "example",
        headers: dict[str, str] | None = None,
    ) -> Any:
        return self.call("POST", path, body, name, headers)

    def call(
        self,
        method: str,
        path: str,
        body: object = None,
        name: str | None = "example",
        headers: dict[str, str] | None = None,
    ) -> Any:
        """Send a request, keep it as an example, and give the answer. A success needs a `name`."""
        sent: dict[str, Any] = {"data" if isinstance(body, str) else "json": body} if body else {}
        headers = self._key | (headers or {})
        with self._app.test_client().open(path, method=method, headers=headers, **sent) as response:
            status, media = response.status_code, str(response.mimetype)
            if media == "text/event-stream":
                answer: Any = b"".join(islice(response.iter_encoded(), 2)).decode()
            elif response.is_json:
                answer = response.json
            else:
                lines = response.get_data(as_text=True).removeprefix("\ufeff").splitlines()
                answer = "\n".join(lines[: _MOST_LINES.get(path)]) + "\n"
        if status >= 400:
            self._keep_error(answer)
        elif name is not None:
            operation, _ = self._app.url_map.bind("").match(path.partition("?")[0], method)
            given = [header for header in ANSWER_HEADERS if header in response.headers]
            form = headers.get("Content-Type", "application/json") if body else None
            example = Example(operation, name, status, given, media, _short(answer), form, body)
            self.examples.setdefault((operation, name, status, media), example)
        return answer

    def imagine(self, problem: Problem) -> None:
        """Keep an example of an error that a healthy service cannot be made to give."""
        with self._app.test_request_context():
            self._keep_error(problem_response(problem).json)

    def _keep_error(self, problem: Any) -> None:
        code, status = problem["code"], problem["status"]
        example = Example(None, code, status, [], "application/problem+json", problem)
        self.examples.setdefault((code, status), example)


@contextmanager
def recording() -> Iterator[Recorder]:
    with tempfile.TemporaryDirectory() as folder, private_cluster(Path(folder)) as url:
        migrate(url)
        with closing(create_service(read_settings({"LANTERLOO_DATA_DIR": folder}), url)) as service:
            recorder = Recorder(service)
            yield recorder
    write_examples(recorder.examples.values())


def _short(answer: Any) -> Any:
    if not isinstance(answer, dict):
        return answer
    return {
        name: value[: _MOST_ITEMS.get(name)] if isinstance(value, list) else value
        for name, value in answer.items()
    }
