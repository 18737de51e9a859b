"""The 121 reference records, judged whole and sent move by move."""

import json
from pathlib import Path

import pytest

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data/records.jsonl").read_text().splitlines()
]
SETTLEMENT = ("hand", "how", "tricks", "won", "paid", "looed", "pool")

each_case = pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])


def comparable(findings, position=lambda place: place["position"]):
    return sorted(
        (
            position(finding["event"]),
            position(finding["proved_by"]),
            *(finding[name] for name in ("hand", "seat", "card", "rule")),
            sorted(finding["legal"]),
        )
        for finding in findings
    )


def settlements(verdict):
    settled = [hand["settlement"] for hand in verdict["hands"] if hand["settlement"]]
    return [{name: settlement[name] for name in SETTLEMENT} for settlement in settled]


@each_case
def test_a_record_gets_its_verdict_and_its_chips(anonymous, case):
    verdict, expect = anonymous.post("/v1/validations", case["record"]), case["expect"]
    assert comparable(verdict["findings"]) == comparable(expect["findings"])
    assert settlements(verdict) == expect["settlements"]
    for name in ("verdict", "net", "pool", "winners"):
        assert verdict[name] == expect[name]


@pytest.mark.slow
@each_case
def test_a_record_sent_move_by_move_ends_the_same(club, case):
    table, expect = dict(case["record"]), case["expect"]
    moves = table.pop("events")
    game, positions, announced = club.open(**table), {}, []
    for position, move in enumerate(moves, 1):
        answer = game.make(move | {"as_played": True} if move["type"] == "play" else move)
        positions |= {event["version"]: position for event in answer["events"]}
        announced += [(positions[f["event"]["version"]], position) for f in answer["findings"]]

    verdict, state = game.get("/audit"), game.get()
    found = comparable(verdict["findings"], lambda place: positions[place["version"]])
    assert found == comparable(expect["findings"])
    assert sorted(announced) == [finding[:2] for finding in found]
    assert verdict["verdict"] == expect["verdict"]
    assert settlements(verdict) == expect["settlements"]
    assert [seat["net"] for seat in state["seats"]] == expect["net"]
    assert (state["pool"], state["winners"]) == (expect["pool"], expect["winners"])
