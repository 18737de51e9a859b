"""Each route with each kind of credential. The routes come from the app, so none is left out."""

import re

import pytest

from lanterloo.service.app import ROUTES
from tests.records.samples import record
from tests.support.moves import deal, declare

OPERATIONS = {op.handler.__name__: op for routes in ROUTES for op in routes.operations if op.listed}

# The link, the seat and the player are those of the game and the player that each request names.
# A `bystander` is another player of the club, and a `stranger` the owner of another club.
CALLERS = "nobody link seat player bystander reader writer referee owner stranger".split()  # noqa: SIM905

#                nobody link seat player bystander reader writer referee owner stranger
ANYBODY = "        ok    ok   ok    ok      ok       ok     ok     ok     ok     ok"
CREDENTIALS = "    401   ok   ok    ok      ok       ok     ok     ok     ok     ok"
THE_GAME = "       401   ok   ok    ok      404      ok     ok     ok     ok     404"
THE_TABLE = "      401   403  ok    ok      404      403    ok     ok     ok     404"
THE_PLAYER = "     401   403  403   ok      404      ok     ok     ok     ok     404"
MEMBERS = "        401   403  403   ok      ok       ok     ok     ok     ok     ok"
READERS = "        401   403  403   403     403      ok     ok     ok     ok     ok"
WRITERS = "        401   403  403   403     403      403    ok     ok     ok     ok"
ITS_WRITERS = "    401   403  403   403     403      403    ok     ok     ok     404"
ITS_REFEREES = "   401   403  403   403     403      403    403    ok     ok     404"
OWNERS = "         401   403  403   403     403      403    403    403    ok     ok"
ITS_OWNERS = "     401   403  403   403     403      403    403    403    ok     404"
THE_HOST = "       401   403  403   403     404      403    ok     ok     ok     404"
NOBODY = "         403   403  403   403     403      403    403    403    403    403"

OPEN_TO = {
    ANYBODY: """
        validate_record list_rulesets read_ruleset list_signing_keys check_health check_readiness
        read_metrics read_contract show_contract advise_on_record analyse_record
    """,
    CREDENTIALS: "identify",
    THE_GAME: """
        read_state list_events list_game_hands replay_hand audit_game read_record read_proof
        list_views stream_events read_hand_analysis read_game_analysis
    """,
    THE_TABLE: "make_moves share_game read_rematch",
    NOBODY: "found_club",  # It takes a token of its own.
    THE_HOST: "open_rematch",
    THE_PLAYER: "read_player read_stats read_history",
    MEMBERS: "list_games read_leaderboard list_seats_in_hands",
    READERS: "list_players export_records read_settle_up list_tags list_disputes read_feed",
    WRITERS: "open_game import_record import_batch create_player",
    ITS_WRITERS: """
        put_record rename_player replace_seat_token replace_player_token end_player_token
    """,
    ITS_REFEREES: "merge_players erase_player",
    OWNERS: "create_key list_keys create_webhook list_webhooks",
    ITS_OWNERS: "read_key revoke_key read_webhook delete_webhook",
}
EXPECTED = {name: row.split() for row, names in OPEN_TO.items() for name in names.split()}
THE_TOP_TRUMPS = deal(None, "AH KH QH", None, turn_up="7H")
WEBHOOK = {"url": "http://127.0.0.1:1/", "types": ["reseed"]}


def request_for(name, club, hosted):
    """A path and a body that will succeed, for those who may send them."""
    values = {"game": hosted.id, "player": hosted.players[0], "seat": 0, "hand": 1, "name": "irish"}
    values["key"] = club.with_key("reader").token[:16]
    values["webhook"] = club.owner.post("/v1/webhooks", WEBHOOK)["id"]
    if name == "put_record":
        values["game"] = club.writer.post("/v1/imports", record())["id"]
    if name == "read_hand_analysis" and not hosted.get()["hands_played"]:
        hosted.make(*(declare(seat, "pass") for seat in (1, 2, 3)))
    if name == "open_rematch" and hosted.get()["status"] == "open":
        hosted.make({"type": "close"})
    bodies = {
        "found_club": {"name": "The Crown", "token": "0_0_0"},
        "analyse_record": record(),
        "advise_on_record": {"players": ["A", "B", "C"], "events": [THE_TOP_TRUMPS]},
        "open_game": {"mode": "hosted", "players": ["A", "B", "C"]},
        "make_moves": {"type": "dispute"},
        "import_batch": [record()],
        "merge_players": {"into": club.writer.post("/v1/players", {"name": "Twin"})["id"]},
        "create_key": {"role": "reader"},
        "create_webhook": WEBHOOK,
        **dict.fromkeys(["validate_record", "import_record", "put_record"], record()),
        **dict.fromkeys(["create_player", "rename_player"], {"name": "Eve"}),  # noqa: RUF024
    }
    path = re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values[found[1]]), OPERATIONS[name].path)
    return path, bodies.get(name)


@pytest.fixture(scope="module")
def second_server(shared_installation):
    """Another server on the database of `server`, which made none of the credentials."""
    with shared_installation.serving("--workers", "1") as running:
        yield running


def test_the_table_has_no_route_that_is_gone():
    assert EXPECTED.keys() <= OPERATIONS.keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", OPERATIONS)
@pytest.mark.parametrize("asked", ["server", "second_server"])
def test_each_credential_gets_what_the_table_says(served_club, new_club, request, asked, name):
    assert name in EXPECTED, "Add the route to OPEN_TO."
    club, hosted = served_club, served_club.open("hosted")
    hosted.make({"type": "deal"})
    bystander = club.writer.post("/v1/players", {"name": "Zed"})["id"]
    clients = [
        club.anonymous,
        club.anonymous.using(club.writer.post(f"{hosted.path}/shares")["token"]),
        *(hosted.seats[0], club.as_player(hosted.players[0]), club.as_player(bystander)),
        *(club.reader, club.writer, club.referee, club.owner, new_club().owner),
    ]
    got, server = [], request.getfixturevalue(asked)
    for client in clients:
        path, body = request_for(name, club, hosted)
        method = OPERATIONS[name].method
        with server.client.http.stream(method, path, headers=client.headers, json=body) as answer:
            got.append("ok" if answer.is_success else str(answer.status_code))
    assert dict(zip(CALLERS, got, strict=True)) == dict(zip(CALLERS, EXPECTED[name], strict=True))
