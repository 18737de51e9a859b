"""Filtering by tag, and the list of tags."""

import json

import pytest

from tests.statistics.looking import hands, id_of, nets, sheet, totals
from tests.support.clients import refusal
from tests.support.moves import amend, report, ruling


@pytest.fixture
def season(club):
    """Three games, in each of which Ben wins 3 chips in one hand."""
    tags = {"A": ["Spring", "Café Royal"], "B": ["spring"], "C": []}
    games = [club.open(title=title, tags=tags[title]) for title in tags]
    for game in games:
        game.make(report(None, 3, None, None))
    return games


def titles(club, **filters):
    return "".join(sorted(game["title"] for game in club.reader.items("/v1/games", **filters)))


def counts(club, **filters):
    return [(each["tag"], each["games"]) for each in club.reader.items("/v1/tags", **filters)]


@pytest.mark.parametrize(
    ("tags", "kept"),
    [
        (["SPRING"], "AB"),
        (["spring", " cafe\u0301  royal"], "A"),
        (["spring", "Spring"], "AB"),
        (["spring", "autumn"], ""),
        (["spr"], ""),
        (['{"spring",%}'], ""),
    ],
)
def test_every_list_keeps_the_games_that_have_all_the_tags(club, season, tags, kept):
    history = club.reader.items(f"/v1/players/{id_of(club, 'Ben')}/history", tag=tags)
    exported = club.reader.request("GET", "/v1/exports", params={"tag": tags}).text.splitlines()
    assert titles(club, tag=tags, limit=1) == kept
    assert "".join(json.loads(line)["title"] for line in exported) == kept
    assert totals(club, "Ben", tag=tags)["hands"] == len(kept)
    assert len(hands(club, "Ben", tag=tags, how="unopposed")) == len(kept)
    assert len(sheet(club, "/v1/hands", tag=tags)) == 4 * len(kept)
    assert nets(club, tag=tags).get("Ben", 0) == 3 * len(kept)
    assert sum(period["games"] for period in history) == len(kept)


@pytest.mark.parametrize("path", ["/v1/games", "/v1/leaderboard"])
@pytest.mark.parametrize("tags", [[" "], ["a\x00"], ["x" * 51], [*map(str, range(21))]])
def test_a_tag_that_no_game_could_have_is_refused(club, path, tags):
    response = club.reader.request("GET", path, params={"tag": tags})
    assert refusal(response, 422, "invalid_request")["detail"].startswith("/tag")


def test_tags_are_listed_in_order_with_their_commonest_spelling(club, new_club, season):
    club.open(tags=["spring", "autumn"])
    new_club().open(tags=["spring", "winter"])
    assert counts(club) == counts(club, limit=1)
    assert counts(club) == [("autumn", 1), ("Café Royal", 1), ("spring", 3)]
    assert counts(club, tag="autumn") == [("autumn", 1), ("spring", 1)]


def test_amended_tags_are_followed_at_once(club, season):
    season[0].make(amend(tags=[]))
    season[2].make(amend(tags=["Away"]))
    assert counts(club) == [("Away", 1), ("spring", 1)]
    assert (titles(club, tag="spring"), titles(club, tag="away")) == ("B", "C")
    assert [row["game"] for row in hands(club, "Ben", tag="away")] == [season[2].id]


def test_void_games_are_listed_and_counted_unless_they_are_filtered_out(club, season):
    season[0].make(ruling("void"))
    assert (titles(club), titles(club, voided=True), titles(club, voided=False)) == (
        "ABC",
        "A",
        "BC",
    )
    assert counts(club) == [("Café Royal", 1), ("Spring", 2)]
    assert counts(club, voided=False) == [("spring", 1)]


def test_the_export_command_takes_the_same_filters(installation):
    with installation.club() as club:
        club.open(title="A", tags=["Spring", "Away"])
        club.open(title="B", tags=["Spring"]).make(ruling("void"))
        club.open(title="C")

    def exported(*options):
        lines = installation.run("export", "--club", club.name, *options).stdout.splitlines()
        return "".join(json.loads(line)["title"] for line in lines)

    assert exported("--tag", "spring", "--tag", "AWAY") == "A"
    assert (exported("--voided"), exported("--not-voided")) == ("B", "AC")
