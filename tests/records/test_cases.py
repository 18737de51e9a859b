"""The 121 reference records, through import and export."""

import json
from pathlib import Path

import pytest

CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "data/records.jsonl").read_text().splitlines()
]


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_a_reference_record_keeps_its_verdict_and_chips_in_every_form(club, case):
    expect = case["expect"]
    state = club.referee.post("/v1/imports", case["record"])
    assert [seat["net"] for seat in state["seats"]] == expect["net"]
    assert (state["pool"], state["winners"]) == (expect["pool"], expect["winners"])

    path = f"/v1/games/{state['id']}"
    verdicts = [club.referee.get(f"{path}/audit")]
    for source in (f"{path}/record", f"{path}/record?format=loo", "/v1/exports"):
        written = club.referee.request("GET", source).content
        verdicts.append(club.referee.request("POST", "/v1/validations", content=written).json())
        again = club.referee.request("POST", "/v1/imports", content=written)
        assert (again.status_code, again.json().get("id")) == (200, state["id"]), again.text
    for verdict in verdicts:
        assert (verdict["verdict"], verdict["net"]) == (expect["verdict"], expect["net"])
        assert cards_found(verdict) == cards_found(expect)


def cards_found(verdict):
    return sorted((f["hand"], f["seat"], f["card"], f["rule"]) for f in verdict["findings"])
