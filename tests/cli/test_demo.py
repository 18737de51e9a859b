"""`lanterloo demo`."""

import re

import pytest

pytestmark = pytest.mark.slow


def test_the_demo_fills_a_season_once_and_says_where_to_look(installation):
    printed = installation.run("demo").stdout
    again = installation.run("demo").stdout
    disputed, in_progress = re.findall(r"8000(/games/\S+)", printed)
    with installation.club("Demo club") as club:
        referee = club.anonymous.using(re.search(r"key-\S+", printed)[0])
        games = referee.items("/v1/games")
        [finding] = club.anonymous.get(f"/v1{disputed}/audit")["findings"]
        assert club.anonymous.get(f"/v1{disputed}")["disputes"]
        assert club.anonymous.get(f"/v1{in_progress}")["hand"]["tricks"]
        board = referee.items("/v1/leaderboard", by="rating", computers=True)
        people = referee.items("/v1/leaderboard")
        verdicts = [referee.get(f"/v1/games/{game['id']}/audit")["verdict"] for game in games]

    assert re.sub(r"key-\S+", "", again) == re.sub(r"key-\S+", "", printed)
    assert f"{len(games)} games, {sum(game['hands'] for game in games):,} hands" in printed
    assert f"in hand {finding['hand']}" in printed
    assert finding["proved_by"]["version"] > finding["event"]["version"]
    ratings = {e["player"]["computer"]: e["rating"] for e in board if "computer" in e["player"]}
    assert list(ratings) == ["expert", "steady", "novice"]
    assert ratings["expert"]["low"] > ratings["novice"]["high"]
    assert f"{ratings['expert']['value']:+.1f}" in printed
    assert len(people) == 5
    assert verdicts.count("illegal") == 1
    assert len({game["played_on"][:7] for game in games}) > 6
    assert len({game["preset"] for game in games}) > 5
    assert {game["mode"] for game in games} == {"hosted", "recorded"}
    assert {game["public"] for game in games} == {True, False}
