"""Which cards are legal. Hearts are trumps, and the seven is turned up, unless a test says."""

import pytest

from lanterloo.domain.moves import Play, Turn
from tests.domain.scenes import ANN, BEN, CY, all_standing, at_table, told


def leading(held, **options):
    return all_standing(held, None, None, **options)


def following(trick, held, **options):
    """The third or fourth seat holds `held`, and `trick` has been played to it."""
    before = [None] * len(trick.split())
    return all_standing(*before, held, None, **options).play(trick)


def leading_against_one(held, turn_up="7H", **options):
    scene = at_table("no-miss", lead="two_trumps", **options)
    return scene.deal(held, None, None, turn_up=turn_up).say("stand stand pass")


def breaks(scene, card):
    refused = scene.refuses_card(card)
    assert refused.code == "illegal_play"
    assert " ".join(refused.facts["legal"]) == scene.legal
    return refused.facts["rule"]


def test_a_free_lead_may_be_any_card():
    assert leading("AH 2H 3C").legal == "AH 2H 3C"


@pytest.mark.parametrize("lead", ["any_trump", "two_trumps"])
def test_the_ace_of_trumps_must_be_led(lead):
    scene = leading("AH 2C 3C", lead=lead)
    assert (scene.legal, breaks(scene, "2C")) == ("AH", "lead_ace")


def test_the_king_must_be_led_when_the_ace_is_turned_up():
    scene = leading("KH 2H 3C", lead="any_trump", turn_up="AH")
    assert (scene.legal, breaks(scene, "2H")) == ("KH", "lead_ace")
    assert leading("KH 2H 3C", lead="any_trump").legal == "KH 2H"


def test_any_trump_obliges_a_trump_lead():
    assert breaks(leading("2H AC KC", lead="any_trump"), "AC") == "lead_trump"


def test_two_trumps_oblige_a_trump_lead_but_one_does_not():
    assert leading("2H KH AC", lead="two_trumps").legal == "2H KH"
    assert leading("2H KC AC", lead="two_trumps").legal == "2H KC AC"


def test_a_tricks_winner_must_lead_a_trump_under_trump_after_trick():
    scene = leading("AC 2H KC", trump_after_trick=True)
    assert scene.legal == "AC 2H KC"
    assert breaks(scene.play("AC 2C 3C"), "KC") == "lead_trump"


def test_against_one_player_the_highest_of_two_trumps_must_be_led():
    scene = leading_against_one("KH 2H AC")
    assert scene.legal == "KH"
    assert (breaks(scene, "2H"), breaks(scene, "AC")) == ("lead_highest", "lead_trump")


@pytest.mark.parametrize(
    ("held", "details", "legal"),
    [
        ("QH JH TH", {}, "QH JH TH"),
        ("8H 6H 4H", {}, "8H 6H"),
        ("8H 2H AC", {"pack": "short", "turn_up": "QH"}, "8H 2H"),
        ("JC KH 2H", {"pam": "top_trump", "turn_up": "AH"}, "KH"),
        ("JC QH 2H", {"pam": "top_trump"}, "JC"),
    ],
    ids=["in sequence", "the turn-up between", "not in the pack", "the king first", "pam"],
)
def test_an_equal_is_as_good_as_the_highest_trump(held, details, legal):
    assert leading_against_one(held, **details).legal == legal


def test_a_trump_already_played_leaves_its_neighbours_equal():
    assert leading_against_one("AH QH TH").play("AH JH").legal == "QH TH"
    assert leading_against_one("AH QH TH").play("AH 2H").legal == "QH"


def test_suit_must_be_followed():
    scene = following("KS", "2S AH AC")
    assert (scene.legal, breaks(scene, "AH")) == ("2S", "follow_suit")


@pytest.mark.parametrize(
    ("head", "plain", "trumps"),
    [("never", "AS 2S", "AH 2H"), ("trumps", "AS 2S", "AH"), ("always", "AS", "AH")],
)
def test_the_trick_must_be_headed_as_the_rules_say(head, plain, trumps):
    assert following("KS", "AS 2S 3C", head=head).legal == plain
    assert following("KH", "AH 2H 3C", head=head).legal == trumps


def test_to_head_is_to_beat_the_highest_card_and_not_only_the_lead():
    scene = following("3S QS", "KS 9S 2S", head="always")
    assert (scene.legal, breaks(scene, "9S")) == ("KS", "head_trick")


def test_a_seat_that_cannot_head_plays_any_of_the_suit():
    assert following("AS", "KS 2S AH", head="always").legal == "KS 2S"


def test_nobody_need_head_a_suit_that_has_been_trumped():
    assert following("KS 2H", "AS 2S 3C", head="always").legal == "AS 2S"


@pytest.mark.parametrize(
    ("when_void", "untrumped", "can_overtrump", "cannot"),
    [
        ("any_trump", "KH 2H", "KH 2H", "3H 2H"),
        ("overtrump_else_trump", "KH 2H", "KH", "3H 2H"),
        ("overtrump_else_free", "KH 2H", "KH", "3H 2H 3C"),
        ("free", "KH 2H 3C", "KH 2H 3C", "3H 2H 3C"),
    ],
)
def test_a_void_seat_trumps_as_the_rules_say(when_void, untrumped, can_overtrump, cannot):
    assert following("KS", "KH 2H 3C", when_void=when_void).legal == untrumped
    assert following("KS 9H", "KH 2H 3C", when_void=when_void).legal == can_overtrump
    assert following("KS 9H", "3H 2H 3C", when_void=when_void).legal == cannot


def test_a_card_breaks_the_first_duty_that_drops_it():
    scene = following("KS 9H", "KH 2H 3C", when_void="overtrump_else_free")
    assert (breaks(scene, "3C"), breaks(scene, "2H")) == ("must_trump", "overtrump")


def test_a_seat_with_neither_the_suit_nor_a_trump_plays_anything():
    assert following("KS", "2C 3D AC").legal == "2C 3D AC"


@pytest.mark.parametrize(
    ("pam", "to_a_club", "to_a_trump"),
    [("top_trump", "2C", "JC 2H"), ("top_card", "JC 2C", "2H"), ("trump_jack", "JC 2C", "2H")],
)
def test_the_jack_of_clubs_follows_the_suit_that_it_counts_as(pam, to_a_club, to_a_trump):
    assert following("KC", "JC 2C 2H", pam=pam).legal == to_a_club
    assert following("KH", "JC 2C 2H", pam=pam).legal == to_a_trump


def test_pam_led_as_top_trump_calls_for_trumps():
    assert following("JC", "2C 2H 2S", pam="top_trump").legal == "2H"


def test_pam_as_top_card_is_no_trump_for_a_void_seat():
    assert following("KS", "JC 2H 2D", pam="top_card").legal == "2H"


@pytest.mark.parametrize(("pam", "card"), [("top_trump", "JC"), ("trump_jack", "JH")])
def test_a_civil_pam_lets_the_ace_of_trumps_pass(pam, card):
    scene = following("AH", f"{card} 2H 2S", pam=pam, pam_civil=True, head="always")
    assert (scene.legal, breaks(scene, card)) == ("2H", "pam_civil")


def test_an_uncivil_pam_must_head_the_ace():
    assert following("AH", "JC 2H 2S", pam="top_trump", head="always").legal == "JC"


def test_a_civil_pam_with_no_other_trump_is_played():
    assert following("AH", "JC 2D 2S", pam="top_trump", pam_civil=True).legal == "JC"


@pytest.mark.parametrize(
    ("pam", "trick", "winner"),
    [
        ("none", "2S KS AC", BEN),
        ("none", "AS 2H KS", BEN),
        ("none", "AS 2H 3H", CY),
        ("none", "2S JC AD", ANN),
        ("top_trump", "AH JC KH", BEN),
        ("top_card", "AS JC AH", BEN),
        ("top_card", "AC AH JC", CY),
        ("trump_jack", "AH JC JH", CY),
    ],
)
def test_pam_wins_else_the_highest_trump_else_the_highest_of_the_suit_led(pam, trick, winner):
    scene = all_standing(None, None, None, pam=pam).play(trick)
    assert scene.last.winner == winner
    assert scene.turn.seat == winner


def test_a_refusal_says_who_which_duty_and_what_was_legal():
    assert told(following("KS", "2S 9S AH").refuses_card("AH").detail) == (
        "Ben must follow suit to a spade lead, so cannot play AH. The legal cards are 2S and 9S."
    )


def test_a_refusal_explains_a_pam_that_has_changed_suit():
    assert told(following("KC", "JC 2C 2S", pam="top_trump").refuses_card("JC").detail) == (
        "Ben must follow suit to a club lead, so cannot play JC. The only legal card is 2C."
        " JC is Pam, and counts as a heart."
    )


def with_no_trump(*hands):
    return at_table("classic").deal(*hands, turn_up=None)


def test_a_late_trump_is_turned_after_the_first_trick_that_is_not_followed():
    scene = with_no_trump().play("AS 2S 3S")
    assert scene.turn[:2] == (ANN, "play")
    scene.play("KS 2H 4S")
    assert (scene.last.winner, scene.turn[:2]) == (None, (CY, "turn"))
    assert scene.refuses(Play(ANN, "QS")).code == "wrong_phase"


@pytest.mark.parametrize(("card", "winner"), [("9H", BEN), ("9D", ANN)])
def test_a_late_trump_decides_the_trick_that_called_for_it(card, winner):
    assert with_no_trump().play("KS 2H 4S").make(Turn(card)).last.winner == winner


def test_a_late_trump_decides_even_the_last_trick():
    scene = with_no_trump().play("AS 2S 3S, KS 4S 5S, QS 2H 6S").make(Turn("9H"))
    assert scene.last.tricks == (2, 1, 0)


def test_if_everyone_always_follows_there_is_never_a_trump():
    scene = with_no_trump().play("AS 2S 3S, KS 4S 5S, 2H 3H 4H")
    assert scene.last.tricks == (2, 0, 1)


def test_the_lead_is_free_in_a_late_trump_hand_but_for_a_trump_after_a_trick():
    scene = with_no_trump("AS AH 2H", None, None).play("AS 2D 3S").make(Turn("9H"))
    assert scene.legal == "AH 2H"
    scene = with_no_trump("AS AH 2C", None, None).play("AS 2D 3S").make(Turn("9H"))
    assert breaks(scene, "2C") == "lead_trump"


@pytest.mark.parametrize(
    ("card", "code"), [("KS", "card_not_held"), ("??", "invalid_request"), ("1H", "invalid_deal")]
)
def test_a_late_trump_comes_from_the_stock(card, code):
    assert with_no_trump().play("KS 2H 4S").refuses(Turn(card)).code == code


def test_no_card_is_turned_unless_one_is_due():
    assert with_no_trump().refuses(Turn("9H")).code == "wrong_phase"
