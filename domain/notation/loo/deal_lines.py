"""Reading the lines that make up a deal: its heading, dealer, cards and lists of declarations."""

from dataclasses import replace

from ... import moves
from ...cards import Card, Cards
from ...limits import MAX_SEATS
from ..faults import Misread
from ..text import plain
from .cards import read_one_card, suit_in
from .deals import OpenDeal
from .draft import Draft
from .lines import Line
from .values import NONE, read_fields, read_number


def read_hand(draft: Draft, number: str) -> None:
    """Read a heading such as `Hand 2`, which says that a deal or a report comes next."""
    deal, last = draft.deal, draft.hand_number
    if deal is None or deal.has_begun:
        draft.new_deal()
    draft.hand_number = int(number) if number else last and last + 1
    if number and last and int(number) != last + 1:
        detail = f"Hand {number} follows hand {last}, and is taken to be the very next one."
        draft.notes.assume(draft.line, detail)


def read_dealer(draft: Draft, line: Line, text: str) -> None:
    """Read a line that deals or names the dealer. It may be one of several that open a hand."""
    deal = draft.deal
    if deal is None or deal.is_its_own or deal.declared or (deal.is_written and deal.has_begun):
        deal = draft.new_deal()
        deal.is_its_own = plain(line.head) == "deal" == line.keyword
    if line.keyword == "deal":
        deal.is_written, deal.line = True, line.number
    name, fields = read_fields(text, ("seats",))
    if name and (seat := draft.game.seat_of(name)) != deal.move.dealer:
        if deal.move.dealer is not None:
            dealer = draft.game.name_of(deal.move.dealer)
            raise Misread(f"{dealer} is named as this hand's dealer already. Keep one of them.")
        deal.give("dealer", seat)
    if fields:
        deal.give("hands", (None,) * read_number(fields["seats"], 0, MAX_SEATS))


def read_turn_up(draft: Draft, text: str) -> None:
    suit = suit_in(text)
    if draft.deal is None:
        state = draft.game.state()
        if state and state.hand and suit:
            raise Misread(
                "Once play has begun, trumps can only be the late trump, which needs its card. "
                'If this is the next hand, put a "deal:" line above it.'
            )
        if not suit and (state is None or state.hand):
            draft.add(moves.Turn(read_one_card(text)))
            return
    deal = draft.deal or draft.new_deal()
    if suit:
        deal.give("trump", suit)
    else:
        deal.give("turn_up", None if plain(text) == NONE else _turned_up(text))


def give_holding(draft: Draft, seat: int, cards: Cards) -> None:
    deal = draft.open_deal()
    given = deal.move.hands
    hands = list((None,) * len(draft.game.players) if given is None else given)
    name = draft.game.name_of(seat)
    if not 0 <= seat < len(hands):
        raise Misread(f"There is no {name} in this deal.")
    if hands[seat] is not None:
        raise Misread(f"This deal already says what {name} holds.")
    if seat in deal.chose("miss", "defend"):
        raise Misread(
            f"{name} has taken the miss. Give its cards in a miss: line, or the cards first "
            "dealt above the declaration."
        )
    hands[seat] = cards
    deal.move = replace(deal.move, hands=tuple(hands))


def declaring(draft: Draft) -> OpenDeal:
    """Give the deal to which a list of declarations belongs."""
    if draft.deal is None:
        raise Misread("Declarations go below a deal: line, before any card is played.")
    draft.deal.is_listed = True
    return draft.deal


def _turned_up(text: str) -> Card:
    try:
        return read_one_card(text)
    except Misread as cause:
        raise Misread(f'{cause} The suit alone will do, as in "trumps: hearts".') from None
