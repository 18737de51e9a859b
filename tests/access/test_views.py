"""A card that the viewer may not see is `??`: in every route and error, at every version."""

import random
import re
from hashlib import sha256

import pytest

from lanterloo.domain import PRESETS
from lanterloo.domain.cards import FULL_PACK
from lanterloo.service.log import reading
from lanterloo.service.log.chain import sealed
from tests.support.clients import refusal
from tests.support.moves import FRIDAY, FRIDAY_TABLE, deal, declare, play, report, ruling

CARD = re.compile(r"\b[AKQJT2-9][CDHS]\b")
ALL_PASS = [declare(seat, "pass") for seat in range(3)]
ALL_STAND = [declare(seat, "stand") for seat in range(4)]


def cards_in(answer):
    return set(CARD.findall(str(answer)))


def hands_seen(game, by, **params):
    """The seats whose first deal is seen, on which every route must agree."""
    state = game.get(by=by, at=2, **params)
    frame = game.get("/hands/1", by, **params)["frames"][0]
    dealt = game.events(by, **params)[1]
    assert (frame["state"], frame["event"]) == (state, dealt)
    assert state["hand"]["cards"] == dealt["hands"]
    return [seat for seat, held in enumerate(dealt["hands"]) if "??" not in held]


def test_a_hosted_hand_is_seen_by_its_seat_and_by_a_writer_who_asks(club, hosted):
    assert hands_seen(hosted, hosted.seats[2]) == [2]
    assert hands_seen(hosted, hosted.seats[2], view="public") == []
    for key in (club.reader, club.writer, club.referee):
        assert hands_seen(hosted, key) == []
    for key in (club.writer, club.referee):
        assert hands_seen(hosted, key, seat=1) == [1]


def test_a_referee_alone_sees_a_hosted_hand_once_it_is_settled(club, hosted):
    hosted.make(*ALL_PASS, deal())
    assert hands_seen(hosted, club.referee) == [0, 1, 2, 3]
    assert hands_seen(hosted, club.writer) == []
    assert hands_seen(hosted, hosted.seats[0]) == [0]
    first, second = (event for event in hosted.events() if event["type"] == "deal")
    assert (bool(first["seed"]), second["seed"]) == (True, None)
    assert cards_in(hosted.get()) == {second["turn_up"]}


def test_a_recorded_hand_is_seen_by_the_clubs_keys(club):
    game = club.open(public=True)
    game.make(deal("AH 9C 4D", "2S 3S 4S", None, None, turn_up="7H"))
    assert hands_seen(game, club.reader) == [0, 1]
    assert hands_seen(game, club.reader, seat=1) == [1]
    assert hands_seen(game, club.anonymous) == []


@pytest.mark.parametrize(
    ("reveal", "seen"), [("never", [0, 0, 0]), ("close", [0, 0, 4]), ("hand", [0, 4, 4])]
)
def test_reveal_opens_unplayed_cards_to_all_who_can_see_the_game(club, reveal, seen):
    game, counts = club.open("hosted", public=True, reveal=reveal), []
    for moves in ([deal(dealer=3)], ALL_PASS, [{"type": "close"}]):
        game.make(*moves)
        counts.append(len(hands_seen(game, club.anonymous)))
    assert counts == seen


def test_the_miss_is_seen_by_its_taker_alone(hosted):
    ann, ben = hosted.seats[:2]
    assert hosted.get(by=ann)["hand"]["miss"] == ["??"] * 3
    [taken] = hosted.make(declare(0, "miss"), by=ann)["events"]
    assert "??" not in taken["cards"]
    assert hosted.get(by=ann)["hand"]["cards"][0] == taken["cards"]
    assert hosted.get(by=ann, at=2)["hand"]["miss"] == ["??"] * 3
    assert hosted.events(ben)[-1]["cards"] == ["??"] * 3


def test_the_legal_cards_are_listed_only_to_one_who_sees_the_whole_hand(club, hosted):
    assert hosted.get(by=club.reader)["turn"]["options"] == ["stand", "pass", "miss"]
    assert hosted.make(*ALL_STAND)["turn"]["options"] is None
    state = hosted.get(by=hosted.seats[0])
    assert sorted(state["turn"]["options"]) == sorted(state["hand"]["cards"][0])
    assert hosted.get(by=hosted.seats[1])["turn"]["options"] is None


def test_a_refusal_hides_the_legal_cards_from_a_viewer_who_may_not_see_them(club):
    game = club.open()
    game.make(deal("AH 9C 4D", "2H 3S 4S", None, None, dealer=3, turn_up="7D"), *ALL_STAND)
    game.make(play(0, "AH"))
    assert refusal(game.send(play(1, "3S"), seat=1), 422, "illegal_play")["legal"] == ["2H"]
    assert cards_in(refusal(game.send(play(1, "3S"), seat=0), 422, "illegal_play")) == {"3S"}


def test_a_finding_is_judged_on_what_its_viewer_may_see(club):
    game = club.open(public=True)
    game.make(deal("AH 9C 4D", "2H 3S 4S", None, None, dealer=3, turn_up="7D"), *ALL_STAND)
    game.make(play(0, "AH"))
    answer = game.make(play(1, "3S", as_played=True), view="public")
    assert cards_in(answer) == {"3S"}
    assert game.get("/audit")["verdict"] == "illegal"
    assert game.get("/audit", club.anonymous)["verdict"] == "undecided"
    assert [line["findings"] for line in game.get("/hands", club.anonymous)["items"]] == [0]


def test_a_refusal_does_not_say_where_a_card_is(hosted):
    hosted.make(*ALL_STAND)
    own = hosted.get(by=hosted.seats[0])["hand"]["cards"][0]
    told = {
        hosted.send(play(0, card), by=hosted.seats[0]).text.replace(card, "")
        for card in FULL_PACK
        if card not in own
    }
    assert len(told) == 1


def test_neither_a_hash_nor_an_etag_lets_a_guess_at_a_card_be_tested(club, service):
    game = club.open(public=True, **FRIDAY_TABLE)
    game.make(FRIDAY[0])
    seen = club.anonymous.request("GET", game.path)
    assert seen.headers["ETag"] == f'"2-{sha256(seen.content).hexdigest()[:16]}"'
    game.make({"type": "retract", "to": 1}, FRIDAY[0])
    with service.database.connection() as connection:
        first, _, again = reading.links(connection, game.id, 2, 4)
    assert first.body == again.body
    assert not set(sealed(first)["hands"][0]) & set(sealed(again)["hands"][0])


def test_a_dry_run_does_not_turn_over_the_deal_or_the_miss(club, hosted):
    ann = hosted.seats[0]
    answer = hosted.make(declare(0, "miss"), by=ann, dry_run=True)
    assert (cards_in(answer), answer["turn"]) == (set(), None)
    hosted.make(*ALL_PASS)
    for by, view in ((ann, {}), (club.referee, {"seat": 0})):
        assert cards_in(hosted.make(deal(), by=by, dry_run=True, **view)) == set()
    thrown_in = hosted.make(deal(), ruling("misdeal"), dry_run=True)
    assert cards_in(thrown_in) == set()
    assert thrown_in["events"][0]["seed"] is None


def test_a_refused_batch_does_not_say_what_the_deal_would_have_been(club):
    game = club.open("hosted", {"preset": "three-card", "forced": "after_no_loo"})
    for by in (game.seats[1], club.writer):
        told = {game.send(deal(), play(1, card), by=by).text for card in FULL_PACK[::3]}
        assert len(told) == 1
    assert game.get()["version"] == 1


@pytest.mark.parametrize(
    ("option", "then"),
    [({"flush": "any_suit"}, [*ALL_STAND, deal()]), ({"clubs_force": True}, ALL_STAND[:1])],
    ids=["flush", "club"],
)
def test_a_key_cannot_try_cuts_until_the_deal_suits_it(club, option, then):
    game = club.open("hosted", option)
    told = {game.send(deal(dealer=3, cut=str(cut)), *then, dry_run=True).text for cut in range(40)}
    assert len(told) == 1
    assert "cannot share a batch" in told.pop()


def test_a_key_may_send_a_deal_and_its_declarations_together(club):
    game = club.open("hosted", "pam-loo")
    assert game.make(deal(dealer=3), *ALL_PASS)["events"][-1]["how"] == "unopposed"


def test_a_seat_that_is_not_in_the_game_has_no_view(club):
    game = club.open()
    refusal(club.reader.request("GET", f"{game.path}?seat=4"), 422, "invalid_request")
    refusal(game.send(report(3, 0, 0, 0), seat=4), 422, "invalid_request")


def known_to(seat, events):
    """The cards that a seat, or a spectator, has been shown. `events` hide nothing."""
    known = set()
    for event in events:
        if event["type"] == "deal":
            known |= cards_in([event["turn_up"], seat is not None and event["hands"][seat]])
        elif event["type"] not in ("declare", "exchange") or event["seat"] == seat:
            known |= cards_in(event)
    return known


def probes(rng, seat, state):
    """Batches that a seat might try out, in the hope of learning something."""
    held = state["hand"]["cards"][seat] if state["hand"] else []
    exchange = {"type": "exchange", "seat": seat, "discard": held}
    firsts = [deal(), declare(seat, "miss"), declare(seat, "defend"), declare(seat, "stand")]
    firsts += [exchange, *(play(seat, card) for card in held)]
    guess = play(seat, rng.choice(FULL_PACK))
    return [[guess], *([first] for first in firsts), *([first, guess] for first in firsts)]


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_no_answer_or_error_holds_a_card_that_its_viewer_has_not_been_shown(club, preset):
    rng, game = random.Random(preset), club.open("hosted", preset, public=True, max_hands=1)
    told, state = [], game.opened
    while state["turn"]:
        seat, version = state["turn"]["seat"], state["version"]
        for batch in rng.sample(probes(rng, seat, game.get(by=game.seats[seat])), 5):
            answer = game.send(*batch, by=game.seats[seat], dry_run=True)
            told.append((seat, version, cards_in(answer.text) - cards_in(batch)))
        answer = game.play_turn(rng)
        told.append((seat, answer["version"], cards_in(answer)))
        state = game.get()
        viewer = rng.choice([None, 0, 1, 2, 3])
        by = club.anonymous if viewer is None else game.seats[viewer]
        for route in ("", "/events", "/hands", "/hands/1", "/audit", "/record", "/proof"):
            told.append((viewer, state["version"], cards_in(game.get(route, by))))
    for version in range(1, state["version"] + 1):
        told.append((None, version, cards_in(game.get(by=club.anonymous, at=version))))
        told.append((1, version, cards_in(game.get(by=game.seats[1], at=version))))

    events = game.events()
    assert "??" not in str(events)
    for viewer, version, cards in told:
        assert cards <= known_to(viewer, events[:version]), (viewer, version, events)
