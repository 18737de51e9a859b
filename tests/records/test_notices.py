"""The notices on a record's date and on its encoding."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.records.samples import record, send
from tests.support.clients import refusal

POLES = ["Paweł", "Żaneta", "Cy"]
FORMS = {
    "json": (lambda names: json.dumps(record(players=names), ensure_ascii=False), {}),
    "notation": (lambda names: f"rules: irish\nplayers: {', '.join(names)}\ndate: 2026-03-06", {}),
    "sheet": (lambda names: f"Date,{','.join(names)}\n2026-03-06,2,1,0", {"rules": "three-card"}),
}


def verdict(client, body, headers=None, **params):
    answer = send(client, body, "/v1/validations", headers, **params).json()
    return answer.get("games", [answer])[0]


def codes(verdict):
    return [notice["code"] for notice in verdict["notices"]]


def days_on(days):
    return str(datetime.now(UTC).date() + timedelta(days))


@pytest.mark.parametrize("day", [days_on(3), "1599-12-31"], ids=["future", "past"])
@pytest.mark.parametrize("params", [{}, {"replay": 1}])
def test_an_unlikely_date_is_taken_with_a_notice(anonymous, day, params):
    [notice] = verdict(anonymous, record(played_on=day), **params)["notices"]
    assert notice["code"] == "odd_date"
    assert day in notice["detail"]


def test_today_is_no_odd_date_anywhere_on_earth(anonymous):
    in_kiritimati = (datetime.now(UTC) + timedelta(hours=14)).date()
    for day in (str(in_kiritimati), "1600-01-01"):
        assert codes(verdict(anonymous, record(played_on=day))) == []


def test_the_date_that_counts_is_the_one_as_amended(anonymous):
    dated = {"type": "amend", "played_on": "2026-03-06"}
    assert codes(verdict(anonymous, record(played_on=None))) == ["no_date"]
    assert codes(verdict(anonymous, record(dated, played_on=None))) == []
    assert codes(verdict(anonymous, record(dated, played_on="2206-03-06"))) == []


@pytest.mark.parametrize(("write", "params"), FORMS.values(), ids=FORMS)
def test_an_assumed_encoding_is_told_with_its_names_until_it_is_named(anonymous, write, params):
    data = write(POLES).encode("cp1250")
    [notice] = verdict(anonymous, data, **params)["notices"]
    assert notice["code"] == "encoding"
    assert '"Pawe³" and "¯aneta"' in notice["detail"]
    assert "option encoding" in notice["detail"]

    named = verdict(anonymous, data, encoding="windows-1250", **params)
    assert (named["players"], codes(named)) == (POLES, [])
    assert codes(verdict(anonymous, write(POLES).encode("utf-8-sig"), **params)) == []


@pytest.mark.parametrize("encoding", ["cp850", "mac-roman", "ISO-8859-15", "utf-16-le"])
def test_the_option_beats_the_charset_that_a_client_adds_by_itself(anonymous, encoding):
    names, label = ["Jürgen", "Zoë", "Cy"], {"Content-Type": "text/plain; charset=utf-8"}
    data = FORMS["notation"][0](names).encode(encoding)
    assert verdict(anonymous, data, label, encoding=encoding)["players"] == names


def test_a_file_of_two_encodings_shows_the_name_that_it_spoils(anonymous):
    data = "rules: irish\nplayers: Zoë, ".encode() + "René, Cy".encode("cp1252")
    assert '"ZoÃ«" and "René"' in verdict(anonymous, data)["notices"][0]["detail"]


def test_unicode_is_read_as_such_whatever_the_option_and_says_so(anonymous):
    read = verdict(anonymous, FORMS["json"][0](POLES).encode(), encoding="cp850")
    assert (read["players"], codes(read)) == (POLES, ["encoding"])


def test_bytes_that_fit_no_likely_encoding_are_told_the_way_out(anonymous):
    data = FORMS["notation"][0](["Jürgen", "Ben", "Cy"]).encode("cp850")
    problem = refusal(send(anonymous, data, "/v1/validations"), 400, "malformed")
    assert problem["line"] == 2
    assert "name its encoding" in problem["detail"]
