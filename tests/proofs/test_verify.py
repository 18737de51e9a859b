"""`lanterloo verify` on honest proofs, and on forged ones that are properly signed."""

import json
import random
from hashlib import sha256

import pytest

from lanterloo.domain import PRESETS
from lanterloo.service.log.receipts import generate_key
from lanterloo.service.proofs.verify import verify
from tests.proofs.forging import forged
from tests.support.clients import refusal
from tests.support.moves import FRIDAY, FRIDAY_TABLE, amend, as_json, deal, declare, play, ruling
from tests.support.random_games import EVERY_SWITCH, random_record, random_rules
from tests.support.servers import wait_until


def public_key(anonymous):
    return anonymous.get("/v1/signing-keys")["items"][0]["public_key"]


def first(proof, kind):
    return next(event for event in proof["events"] if event["type"] == kind)


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
def test_every_view_of_a_hosted_game_verifies_after_every_move(club, preset):
    game, rng = club.open("hosted", preset, public=True), random.Random(preset)
    for _ in range(25):
        game.play_turn(rng)
        viewer = rng.choice([club.referee, club.reader, club.anonymous, *game.seats])
        assert len(verify(game.get("/proof", by=viewer)).hashes) == game.get()["version"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_full_table_that_empties_the_stock_verifies(club, seed):
    rng = random.Random(seed)
    rules = random_rules(rng, exchange="draw", forced="never", clubs_force=False, pack="short")
    game = club.open("hosted", vars(rules), [f"P{n}" for n in range(rules.most_seats)])
    game.play_hand(rng)
    assert verify(game.get("/proof")).replay.redealt == [1]
    for seat in game.seats:
        assert verify(game.get("/proof", by=seat)).replay.veiled == {1}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_every_view_of_a_quarrelsome_recorded_game_verifies(club, seed):
    rng = random.Random(seed)
    cards = rng.choice(["known", "unknown", "partly"])
    record = random_record(rng, cards=cards, **EVERY_SWITCH)
    table = record.table
    names = [player.name for player in table.players]
    game = club.open(rules=vars(table.rules), players=names, pool=table.pool, public=True)
    game.make(*map(as_json, record.moves), amend(public=True))

    whole = verify(game.get("/proof"))
    assert (whole.withheld, whole.replay.on_trust) == (0, [])
    assert len(whole.verdict.findings) == len(game.get("/audit")["findings"])
    for proof in (game.get("/proof", by=club.anonymous), game.get("/proof", seat=1)):
        assert verify(proof).verdict.state.net == whole.verdict.state.net


def test_a_seats_proof_holds_mid_hand_and_discloses_no_rivals_card(hosted, run_verify):
    proof = hosted.get("/proof", by=hosted.seats[0])
    assert "withheld in hands 1 to 3" in run_verify(proof)
    dealt = proof["events"][-1]
    assert dealt["hands"][0] == hosted.get(seat=0)["hand"]["cards"][0]
    assert dealt["hands"][1:] == [["??"] * 5] * 3
    assert [len(seal) for seal in dealt["seals"]] == [32] * 5 + [64] * 15
    assert {event.get("seed") for event in proof["events"]} == {None}


def test_a_referee_gets_the_seeds_of_settled_hands_and_they_are_dealt_again(hosted, run_verify):
    told = run_verify(hosted.get("/proof"))
    assert "the shuffle of hands 1 to 2, dealt again" in told
    assert "20 cards withheld in hand 3" in told


def test_a_seed_is_committed_to_before_the_deal_is_asked_for(club):
    game = club.open("hosted", reveal="close")
    promised = game.opened["next_commitment"]
    game.make({"type": "deal", "cut": "after the promise"})
    assert game.events(by=club.reader)[1]["seed"] is None
    game.make({"type": "close"})
    dealt = game.events(by=club.reader)[1]
    assert sha256(bytes.fromhex(dealt["seed"])).hexdigest() == promised
    assert dealt["cut"] == "after the promise"


def test_without_a_key_it_says_that_the_key_came_from_the_file(hosted, anonymous, run_verify):
    proof = hosted.get("/proof")
    assert "came from the file itself" in run_verify(proof)
    assert "came from the file itself" not in run_verify(proof, "--key", public_key(anonymous))


def test_a_proof_signed_by_another_key_fails_under_the_real_one(hosted, anonymous, run_verify):
    proof, other = hosted.get("/proof"), generate_key()
    proof["keys"] = [{"id": other.id, "public_key": other.public_key}]
    proof = forged(proof, other)
    run_verify(proof)
    assert "not by yours" in run_verify(proof, "--key", public_key(anonymous), status=1)


def test_a_proof_reports_findings_by_name(club, run_verify):
    game = club.open(**FRIDAY_TABLE)
    game.make(*FRIDAY)
    assert "version 9: Di played 5S to a heart lead" in run_verify(game.get("/proof"))


def test_a_ruling_that_only_withheld_cards_justify_is_named_as_unchecked(club, run_verify):
    game = club.open(players=["Ann", "Ben", "Cy"], public=True)
    game.make(
        deal("AH 9C 4D", "2H 5S 6S", "KC QC JC", dealer=2, turn_up="7D"),
        *(declare(0, "stand"), declare(1, "stand"), declare(2, "pass")),
        *(play(0, "AH"), play(1, "5S", as_played=True), ruling("revoke", seat=1)),
    )
    assert "revoke at version 8" in run_verify(game.get("/proof", by=club.anonymous))
    assert "revoke at version" not in run_verify(game.get("/proof"))


def test_a_proof_holds_after_its_players_are_merged_and_erased(club, run_verify):
    game = club.open(**FRIDAY_TABLE)
    receipt = game.make(*FRIDAY)["receipt"]
    before = game.get("/proof")
    ann, _, _, di = (f"/v1/players/{each}" for each in before["events"][0]["players"])
    annie = club.writer.post("/v1/players", {"name": "Annie"})["id"]
    assert club.referee.request("POST", f"{ann}/merge", json={"into": annie}).is_success
    assert club.referee.request("DELETE", di).is_success

    after = game.get("/proof")
    assert after["events"] == before["events"]
    assert set(after["players"].values()) == {"Annie", "Ben", "Cy", None}
    assert "Seat 3 played 5S" in run_verify(after, receipts=[receipt, before])
    assert "Di played 5S" in run_verify(before)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_every_view_of_a_quarrelsome_hosted_game_verifies(club, seed):
    rng = random.Random(seed)
    reveal = rng.choice(["never", "hand", "close"])
    game = club.open("hosted", vars(random_rules(rng)), public=True, reveal=reveal)
    for _ in range(3):
        for _ in range(rng.randint(1, 12)):
            game.play_turn(rng)
        in_play = game.get()["turn"]["action"] != "deal"
        game.make(ruling(rng.choice(["irregularity", "misdeal"][: 1 + in_play]), seat=1))
        for viewer in (club.referee, club.anonymous, rng.choice(game.seats)):
            assert len(verify(game.get("/proof", by=viewer)).hashes) == game.get()["version"]
    game.make({"type": "close"})
    assert (verify(game.get("/proof", by=club.anonymous)).withheld > 0) == (reveal == "never")


def test_a_receipt_holds_for_every_later_proof(club, run_verify):
    game = club.open(**FRIDAY_TABLE)
    answers = [game.make(move) for move in FRIDAY[:3]]
    earlier = game.get("/proof")
    game.make(*FRIDAY[3:])
    kept = [game.opened, answers[0]["receipt"], answers[1], earlier]
    told = run_verify(game.get("/proof"), receipts=kept)
    assert [f"up to version {version} has" in told for version in (1, 2, 3, 4)] == [True] * 4


def test_a_receipt_shows_that_a_history_was_cut(club, service, run_verify):
    game = club.open(**FRIDAY_TABLE)
    receipt = game.make(*FRIDAY[:8])["receipt"]
    proof = game.get("/proof")
    del proof["events"][7:]
    proof = forged(proof, service.signer.key())
    run_verify(proof)
    told = run_verify(proof, receipts=[receipt], status=1)
    assert "Version 8 and on are missing" in told
    assert "cut" in told


def test_a_receipt_shows_that_a_history_was_rewritten(club, service, run_verify):
    game = club.open(**FRIDAY_TABLE)
    receipt = game.make(*FRIDAY[:8])["receipt"]
    proof = game.get("/proof")
    proof["events"][8]["card"] = "8H"
    proof = forged(proof, service.signer.key())
    run_verify(proof)
    assert "rewritten: version 9" in run_verify(proof, receipts=[receipt], status=1)


def test_a_receipt_that_is_forged_or_for_another_game_is_refused(club, run_verify):
    game = club.open()
    proof, receipt = game.get("/proof"), game.opened["receipt"]
    assert "another game" in run_verify(proof, receipts=[club.open().opened], status=1)
    assert "signature" in run_verify(proof, receipts=[receipt | {"version": 2}], status=1)
    assert "not a receipt" in run_verify(proof, receipts=[[1]], status=1)


def _pay_the_wrong_seat(proof):
    settle = first(proof, "settle")
    settle["won"] = settle["delta"] = [*settle["won"][1:], settle["won"][0] + 1]
    return settle


def _change_the_turn_up(proof):
    dealt = first(proof, "deal")
    dealt["turn_up"] = next(c for c in ("2C", "3C") if c != dealt["turn_up"])
    return dealt


def _swap_two_hands(proof):
    dealt = first(proof, "deal")
    dealt["hands"][:2] = dealt["hands"][1::-1]
    return dealt


def _choose_another_seed(proof):
    return _changed(first(proof, "deal"), seed="00" * 32)


def _withhold_the_seed(proof):
    return _changed(first(proof, "deal"), seed=None)


def _drop_the_cut(proof):
    return _changed(first(proof, "deal"), cut="not what was sent")


def _leave_out_a_settlement(proof):
    settle = first(proof, "settle")
    proof["events"].remove(settle)
    return settle


def _changed(event, **fields):
    event.update(fields)
    return event


@pytest.mark.slow
@pytest.mark.parametrize(
    "cheat",
    [
        _pay_the_wrong_seat,
        _change_the_turn_up,
        _swap_two_hands,
        _choose_another_seed,
        _withhold_the_seed,
        _drop_the_cut,
        _leave_out_a_settlement,
    ],
)
def test_an_operator_who_signs_a_false_log_is_caught_by_the_replay(
    hosted, service, run_verify, cheat
):
    proof = hosted.get("/proof")
    version = cheat(proof)["version"]
    told = run_verify(forged(proof, service.signer.key()), status=1)
    assert f"Version {version} breaks the rules" in told


def test_an_operator_who_stacks_the_draw_is_caught(club, service, run_verify):
    game = club.open("hosted", "irish", reveal="close")
    game.make({"type": "deal"}, *(declare(seat, "stand") for seat in (1, 2, 3, 0)))
    held = game.get(seat=1)["hand"]["cards"][1]
    game.make({"type": "exchange", "seat": 1, "discard": held[:2]})
    game.make({"type": "close"})
    proof = game.get("/proof")
    first(proof, "exchange")["draw"].reverse()
    assert "Version 7 breaks the rules: draw" in run_verify(
        forged(proof, service.signer.key()), status=1
    )


@pytest.mark.slow
def test_old_receipts_and_proofs_hold_after_the_key_is_rotated(installation, run_verify):
    with installation.club() as club:
        game = club.open(**FRIDAY_TABLE)
        receipt, old_proof = game.make(*FRIDAY[:3])["receipt"], game.get("/proof")
        old_key = public_key(club.anonymous)

        new_key = installation.run("signing-keys", "rotate").stdout.strip()
        wait_until(lambda: public_key(club.anonymous) == new_key)
        assert game.make(FRIDAY[3])["receipt"]["key_id"] != receipt["key_id"]
        listed = [key["public_key"] for key in club.anonymous.get("/v1/signing-keys")["items"]]
        assert listed == [new_key, old_key]
        run_verify(game.get("/proof"), "--key", new_key, receipts=[receipt])
        run_verify(old_proof, "--key", old_key)
    assert f"{new_key} *\n" in installation.run("signing-keys", "list").stdout


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe{", b"[]", b"{}", b'{"format": 2}', b"[" * 9999]
)
def test_a_file_that_is_no_proof_fails_with_a_reason(run_verify, content):
    assert "does NOT hold. The " in run_verify(content, status=1)


def test_a_field_given_twice_is_refused_since_readers_differ_on_which_counts(hosted, run_verify):
    text = json.dumps(hosted.get("/proof")).replace('"seat": 1', '"seat": 2, "seat": 1', 1)
    assert "given twice" in run_verify(text.encode(), status=1)


def test_a_proof_is_only_for_those_who_may_see_the_game(hosted, anonymous, new_club):
    path = f"{hosted.path}/proof"
    refusal(anonymous.request("GET", path), 401, "unauthenticated")
    refusal(new_club().referee.request("GET", path), 404, "not_found")
    refusal(hosted.seats[0].request("GET", f"{path}?seat=1"), 403, "forbidden")


def test_a_file_that_is_not_there_does_not_hold(club, run_verify, tmp_path):
    told = run_verify(club.open().get("/proof"), "--receipt", str(tmp_path / "lost"), status=1)
    assert "No such file" in told
