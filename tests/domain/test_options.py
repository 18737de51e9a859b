"""Cards, rule sets and presets."""

import pickle

import pytest

from lanterloo.domain import PRESETS, Player, Refusal, Rules, read_card, rule_set, with_names
from lanterloo.domain.rules.options import OPTIONS
from tests.domain.scenes import refusal


@pytest.mark.parametrize("text", ["TH", "th", "10H", "10 h", "T♥", "10♡", "10❤\ufe0f"])
def test_a_card_is_read_as_people_write_it(text):
    assert read_card(text) == "TH"


@pytest.mark.parametrize("text", ["", "H", "1H", "HT", "11H", "AHH", "?"])
def test_what_is_no_card_is_not_guessed_at(text):
    with pytest.raises(ValueError, match="a rank then a suit"):
        read_card(text)


def test_the_short_pack_has_no_threes_to_sevens():
    pack = rule_set(pack="short").cards
    assert len(set(pack)) == 32
    assert {card[0] for card in pack} == set("AKQJT982")


def test_a_name_is_the_same_in_any_case_spacing_or_unicode_form():
    assert Player("  zoe\u0308  o\u2019neill").key == Player("Zoë O'Neill").key
    assert Player("Zoe").key != Player("Zoë").key


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_can_be_played_and_remembers_its_name(name):
    assert rule_set(name).preset == name


def test_an_option_overrides_its_preset_and_nothing_else():
    changed, classic = vars(rule_set("classic", loo="pool")), vars(rule_set("classic"))
    assert changed == classic | {"loo": "pool"}


def test_the_default_rules_are_three_card():
    assert rule_set() == Rules() == rule_set("three-card")


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("hand_size", 4),
        ("hand_size", 3.0),
        ("stake", 0),
        ("stake", 1_000_001),
        ("stake", True),
        ("loo", 0),
        ("loo", "3"),
        ("loo_cap", 1_000_000_001),
        ("revoke_stakes", -1),
        ("revoke_stakes", 101),
        ("hold_pool", 1),
        *((option, None) for option in OPTIONS),
        ("pam", ["top_trump"]),
    ],
)
def test_a_value_that_an_option_does_not_take_is_refused_by_name(option, value):
    refused = refusal(rule_set, **{option: value})
    assert refused.code == "invalid_rules"
    assert f"{option} must be" in refused.detail


@pytest.mark.parametrize(
    "options",
    [
        {"late_trump": True, "forced": "never"},
        {"late_trump": True, "forced": "after_no_loo", "pam": "top_card"},
        {"defence": "stand_or_defend", "exchange": "draw"},
        {"defence": "play_or_defend", "hold_pool": True},
        {"pam_civil": True, "pam": "top_card"},
        {"blaze": True, "flush": "trumps"},
        {"payout": "chalks", "defence": "stand_or_defend"},
        {"payout": "chalks", "hold_pool": True},
        {"payout": "chalks", "loo": "pool"},
    ],
    ids=" and ".join,
)
def test_options_at_odds_are_refused_and_named(options):
    refused = refusal(rule_set, **options)
    assert refused.code == "invalid_rules"
    assert all(option in refused.detail for option in options)


def test_a_near_miss_of_a_preset_or_an_option_gets_a_suggestion():
    assert refusal(rule_set, "clasic").detail.endswith("Did you mean classic?")
    assert refusal(rule_set, steak=5).detail.endswith("Did you mean stake?")


def test_an_unheard_of_preset_gets_the_list():
    assert "hoyle, beginner, lanterloo and chalks" in refusal(rule_set, "whist").detail


def test_names_replace_seats_once_and_only_where_a_name_is_known():
    assert with_names("Seat 0 beats Seat 1 and Seat 2.", ["Seat 1", "Ben"]) == (
        "Seat 1 beats Ben and Seat 2."
    )


def test_a_refusal_can_be_passed_between_processes():
    copy = pickle.loads(pickle.dumps(Refusal("out_of_turn", "Wait.", seat=1)))
    assert (copy.code, str(copy), copy.facts) == ("out_of_turn", "Wait.", {"seat": 1})
