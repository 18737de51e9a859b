"""Schemathesis makes requests from openapi.yaml, right and wrong, and checks each answer."""

import random

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, settings

from lanterloo.service.access.clubs import KEY_ID
from lanterloo.service.access.founding import founding_token
from lanterloo.service.ids import ID
from tests.support.contract import FILE
from tests.support.moves import CLOSE, FRIDAY, FRIDAY_TABLE, report, ruling

pytestmark = pytest.mark.slow

NOBODY = "http://127.0.0.1:1/"

CONFIG = schemathesis.Config.from_dict(
    {
        "seed": 1,
        "generation": {"mode": "all", "max-examples": 15, "with-security-parameters": False},
        "phases": {"coverage": {"unexpected-methods": []}},
        # A record's table and moves get every boundary case where they are sent alone.
        "operations": [
            {
                "include-operation-id": ["validate_record", "import_record", "put_record"],
                "phases": {"coverage": {"enabled": False}},
                "generation": {"max-examples": 40},
            },
            {
                "include-operation-id": "import_batch",
                "phases": {"coverage": {"enabled": False}},
                # A batch with a bad record is answered 200, with that record's problem inside.
                "checks": {"negative_data_rejection": {"enabled": False}},
            },
        ],
        "checks": {
            # No schema can say which cards a seat holds, or which text is a cursor.
            "positive_data_acceptance": {"enabled": False},
            "negative_data_rejection": {"expected-statuses": [400, 404, 422]},
        },
    }
)
schemathesis.serializer.alias("application/x-ndjson", "text/plain")
# A stream never ends.
CONTRACT = schemathesis.openapi.from_path(FILE, config=CONFIG).exclude(path_regex="/stream$")


class League:
    """Real games and players, so that requests get past 404."""

    def __init__(self, club):
        self.club, self._rng = club, random.Random(1)
        ruled, hosted = club.open(**FRIDAY_TABLE), club.open("hosted", "pam-loo")
        ruled.make(*FRIDAY, report(2, 1, 0, 0), ruling("revoke", hand=1, seat=3))
        hosted.play_hand(self._rng)
        hosted.play_turn(self._rng)
        self._games = [ruled.id, hosted.id]
        self._finished = club.open("hosted")
        self._finished.make(CLOSE)
        self._players = [{"id": player["id"]} for player in ruled.opened["created_players"]]
        self.renew()

    def renew(self):
        """Make afresh what a request may close, merge or erase."""
        game = self.club.open(players=self._players, **FRIDAY_TABLE)
        if moves := FRIDAY[: self._rng.choice([0, 1, 5, 13, 14])]:
            game.make(*moves)
        one, other = (self.club.writer.post("/v1/players", {"name": "Zed"}) for _ in range(2))
        self._spare = {"game": game.id, "player": one["id"], "into": other["id"]}
        for webhook in self.club.owner.items("/v1/webhooks"):
            self.club.owner.delete(f"/v1/webhooks/{webhook['id']}")
        self._owned = {
            "key": self.club.with_key("reader").token[:16],
            "webhook": self.club.owner.post("/v1/webhooks", {"url": NOBODY})["id"],
        }

    def ids_for(self, case):
        if case.path.endswith("/rematch"):
            return {"game": self._finished.id}
        if changes_something(case):
            return self._spare | self._owned
        ann, ben = (player["id"] for player in self._players[:2])
        return {"game": self._rng.choice(self._games), "player": ann, "opponent": ben} | self._owned


def changes_something(case):
    endings = ("/events", "{player}", "/merge", "/record", "/webhooks", "{webhook}", "{key}")
    return case.method != "GET" and case.path.endswith(endings)


def is_an_id(text):
    return ID.fullmatch(text.lower()) or KEY_ID.match(text)


def narrow(case):
    """Leave out a made-up cursor, ETag or the like, which would hide what the case is about."""
    about = getattr(case.meta.phase.data, "parameter", None)
    if case.meta.phase.name != "fuzzing" or case.body:
        case.query = {name: value for name, value in case.query.items() if name == about}
        case.headers = {name: value for name, value in case.headers.items() if name == about}
    if isinstance(case.body, dict) and case.meta.generation.mode.is_positive:
        for name in ("expected_version", "external_id", "expires_at", "ends_at"):
            case.body.pop(name, None)
    # The server would really post to a URL that it accepted.
    if isinstance(case.body, dict) and isinstance(url := case.body.get("url"), str):
        case.body["url"] = NOBODY if case.meta.generation.mode.is_positive else url.replace(":", "")


@pytest.fixture
def league(served_club):
    return League(served_club)


@pytest.fixture
def unowned(installation):
    """A server whose first club is still to be founded, and the token for that."""
    with installation.club() as club, installation.serving("--workers", "1") as server:
        yield server, founding_token(club.service)


@pytest.fixture
def statuses():
    """Of one operation's answers. Refusals alone would show little."""
    seen = []
    yield seen
    assert min(seen) < 300


@CONTRACT.parametrize()
@settings(
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
def test_every_answer_keeps_to_the_contract(case, league, server, statuses, request):
    narrow(case)
    owner = league.club.owner
    if case.path == "/v1/clubs":
        server, token = request.getfixturevalue("unowned")
        owner = server.client
        if case.meta.generation.mode.is_positive:
            case.body["token"] = token
    for name, real in league.ids_for(case).items():
        for part in (case.path_parameters, case.query, case.body):
            if isinstance(part, dict) and is_an_id(str(part.get(name))):
                part[name] = real
    if case.method == "PUT":
        state = owner.request("GET", f"/v1/games/{league.ids_for(case)['game']}")
        case.headers.setdefault("If-Match", state.headers["ETag"])
    answer = case.call_and_validate(base_url=server.url, headers=owner.headers)
    statuses.append(answer.status_code)
    if changes_something(case) and answer.status_code < 300:
        league.renew()
