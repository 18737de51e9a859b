"""Finding the illegal cards of a hand, on what each seat is by now known to have held."""

from dataclasses import dataclass, replace
from operator import attrgetter

from ..cards import UNKNOWN, Card, Cards, PlayedCard, in_pack_order
from ..rules.options import Rules
from ..state import Hand
from .duties import Duty, forbidden_cards, legal_cards


@dataclass(frozen=True)
class Revoke:
    """An illegal play: the card at `place` in the hand's plays, chosen from the cards `held`."""

    hand: Hand
    place: int
    held: Cards
    duty: Duty
    legal: Cards
    proved_by: int  # the version that showed it to be illegal
    proof: Card  # the card that this version brought to light
    ruling: int | None  # the version of the ruling that answered it

    @property
    def play(self) -> PlayedCard:
        return self.hand.plays[self.place]


def revokes(rules: Rules, hand: Hand) -> list[Revoke]:
    """Find a hand's revokes, in the order played. Cards taken back are judged as they stood."""
    found = _revokes(rules, hand)
    for replay in hand.replays:
        found += [
            replace(revoke, ruling=revoke.ruling or replay.ruling)
            for revoke in _revokes(rules, replay.hand, replay.resume)
        ]
    return sorted(found, key=attrgetter("play.version")) if found else found


def unanswered(rules: Rules, hand: Hand) -> list[Revoke]:
    """Find the revokes that no ruling has answered or taken back, in the order played."""
    return [revoke for revoke in reversed(_revokes(rules, hand)) if revoke.ruling is None]


def _revokes(rules: Rules, hand: Hand, since: int = 0) -> list[Revoke]:
    # Going backwards, each card played is put back into the hand that it came from.
    found, holdings, place = [], list(hand.held), len(hand.plays)
    for seat, card, version, _ in reversed(hand.plays):
        if version < since:
            break
        place -= 1
        later = holdings[seat]
        held = holdings[seat] = (card, *later)
        if later and card in (forbidden := forbidden_cards(rules, hand, place, held)):
            legal = in_pack_order(legal_cards(held, forbidden))
            proved_by, proof = _first_proof(rules, hand, place, held)
            ruling = next((at for at, each in hand.rulings if version in each.answers), None)
            duty = forbidden[card]
            found.append(Revoke(hand, place, held, duty, legal, proved_by, proof, ruling))
    return found


def _first_proof(rules: Rules, hand: Hand, place: int, held: Cards) -> tuple[int, Card]:
    """Find the first version that showed the play to be illegal, and the card that showed it."""
    play = hand.plays[place]
    # Another seat's trump can prove it too, by showing that it was not the unknown turn-up.
    trumps = [card for card in hand.known if hand.turn_up_is_unknown and card[1] == hand.trump]
    since = {c: max(hand.known[c], play.version) for c in (*held, *trumps) if c != UNKNOWN}
    for version in sorted(set(since.values())):
        seen = {card: at for card, at in since.items() if at <= version}
        known = tuple(card if card in seen else UNKNOWN for card in held)
        forbidden = forbidden_cards(rules, hand._replace(known=seen), place, known)
        if play.card in forbidden:
            break
    news = [card for card in since if since[card] == version and card != play.card]
    return version, min(in_pack_order(news) or [play.card], key=forbidden.__contains__)
