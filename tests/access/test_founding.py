"""The link that a first start prints, and the club that it makes."""

from datetime import timedelta

import pytest

from lanterloo.service.access import founding
from lanterloo.service.access.clubs import list_keys
from lanterloo.service.access.founding import founding_token
from tests.support.clients import refusal, succeeded
from tests.support.races import at_once


@pytest.fixture
def fresh(installation):
    with installation.club("Set up by hand") as club:
        yield club


def found(club, token, name="The Crown", **headers):
    return club.anonymous.request("POST", "/v1/clubs", headers, json={"name": name, "token": token})


def test_the_link_makes_one_club_and_is_then_spent_along_with_any_other(fresh):
    token, other = founding_token(fresh.service), founding_token(fresh.service)
    owner = fresh.anonymous.using(succeeded(found(fresh, token))["key"])
    assert owner.get("/v1/me") == {"role": "owner", "club": "The Crown", "game": None, "seat": None}
    for each in (token, other):
        assert "has been used" in refusal(found(fresh, each, "Rival"), 403, "forbidden")["detail"]


def test_of_several_at_once_only_one_becomes_an_owner(fresh):
    token = founding_token(fresh.service)
    answers = at_once(6, lambda n: found(fresh, token, f"Club {n}").status_code)
    assert sorted(answers) == [201, *[403] * 5]
    assert len(list_keys(fresh.service)) == 1


def test_a_lost_answer_is_given_again_only_under_its_idempotency_key(fresh):
    token, once = founding_token(fresh.service), {"Idempotency-Key": "a"}
    first = succeeded(found(fresh, token, **once))
    assert succeeded(found(fresh, token, **once)) == first
    refusal(found(fresh, token, "Another", **once), 422, "idempotency_key_reused")
    refusal(found(fresh, token, **{"Idempotency-Key": "b"}), 403, "forbidden")


def test_a_link_that_is_altered_or_old_is_refused(fresh, monkeypatch):
    token = founding_token(fresh.service)
    for wrong in ("x", "é_é", token[:-1], f"9{token}"):
        assert "not valid" in refusal(found(fresh, wrong), 403, "forbidden")["detail"]
    monkeypatch.setattr(founding, "_LIFE", timedelta(seconds=-2))
    late = found(fresh, founding_token(fresh.service))
    assert "expired" in refusal(late, 403, "forbidden")["detail"]
    assert list_keys(fresh.service) == []


def test_it_takes_over_no_club_that_has_a_key(fresh):
    token = founding_token(fresh.service)
    fresh.with_key("referee")
    refusal(found(fresh, token, "set up BY hand"), 422, "invalid_request")
    assert succeeded(found(fresh, token))["club"] == "The Crown"
