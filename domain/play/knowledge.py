"""Cards that nobody wrote down: whether a seat can hold a card that it was not known to."""

from collections.abc import Collection, Iterable

from ..cards import IN_PACK, SUIT_NAMES, UNKNOWN, Card, Cards, Suit
from ..events import Exchanged
from ..refusal import Code, Refusal
from ..rules.options import Rules
from ..state import Hand


def check_cards(rules: Rules, cards: Iterable[Card], code: Code) -> None:
    """Refuse a card that is named twice, or that the pack does not have."""
    seen, pack = set(), IN_PACK[rules.pack]
    for card in cards:
        if card in seen:
            raise Refusal(code, f"{card} is named twice.")
        if card in pack:
            seen.add(card)
        elif card != UNKNOWN:
            raise Refusal(code, f"{card} is not in the {rules.pack} pack.")


def check_held(rules: Rules, hand: Hand, seat: int, cards: Cards) -> None:
    """Refuse `cards` unless the seat holds them, or they could be among its unknown cards."""
    held = hand.held[seat]
    check_cards(rules, cards, "card_not_held")
    news = [card for card in cards if card == UNKNOWN or card not in held]
    if not news:
        return
    spare = held.count(UNKNOWN)
    # This comes first so that a seat whose hand is known never learns where a card is.
    if len(news) > spare:
        card = news[spare]
        what = "so many unknown cards" if card == UNKNOWN else card
        raise Refusal("card_not_held", f"Seat {seat} does not hold {what}.", seat=seat)
    check_not_elsewhere(rules, hand, seat, news)


def check_not_elsewhere(
    rules: Rules, hand: Hand, seat: int, cards: Collection[Card], verb: str = "hold"
) -> None:
    """Refuse to give the seat a card that is known to be in another place."""
    if hand.turn_up_is_unknown and not possible_turn_ups(rules, hand, cards):
        card = next(card for card in cards if card[1] == hand.trump and card not in hand.known)
        why = f"every other {SUIT_NAMES[card[1]]} has been seen, so it was turned up"
        raise Refusal("card_not_held", f"Seat {seat} cannot {verb} {card}: {why}.", seat=seat)
    if hand.known.keys().isdisjoint(cards):
        return
    holder = {play.card: play.seat for play in hand.plays}
    holder |= {card: each for each, held in enumerate(hand.held) for card in held}
    discards = {card for exchange in hand.exchanges for card in exchange.discard} - {UNKNOWN}
    back = {card for card in discards if holder.get(card) == seat}
    for card in filter(hand.known.__contains__, cards):
        back.add(card)
        if card in holder or not _may_have_drawn(rules, hand, seat, back):
            detail = f"Seat {seat} cannot {verb} {card}: {whereabouts(hand, card)}."
            raise Refusal("card_not_held", detail, seat=seat)


def possible_turn_ups(rules: Rules, hand: Hand, also_seen: Iterable[Card]) -> list[Card]:
    """Give the cards that may have been turned up, in a hand of which only the trump is known."""
    return unseen_of_suit(rules, hand.trump, {*hand.known, *also_seen})


def unseen_of_suit(rules: Rules, suit: Suit | None, seen: Collection[Card]) -> list[Card]:
    return [card for card in rules.cards if card[1] == suit and card not in seen]


def whereabouts(hand: Hand, card: Card) -> str:
    """Say where a known card is, in words that can end a refusal."""
    for play in hand.plays:
        if play.card == card:
            return f"Seat {play.seat} has played it"
    for seat, held in enumerate(hand.held):
        if card in held:
            return f"Seat {seat} holds it"
    if card == hand.turn_up or card in hand.late_trumps:
        return "it was turned up"
    if card in (hand.miss or ()):
        return "it is in the miss"
    if any(card in exchange.discard for exchange in hand.exchanges):
        return "it was discarded"
    return "it is in a hand that was laid aside"


def stock_size(rules: Rules, hand: Hand, exchanges: Iterable[Exchanged]) -> int:
    """Count the cards left in the stock after `exchanges`."""
    turned = bool(hand.trump or hand.turned)  # A late trump is in the stock until it is turned.
    stock = len(rules.cards) - rules.hand_size * len(hand.order) - turned
    discards = 0
    for exchange in exchanges:
        discards += len(exchange.discard)
        if exchange.reshuffled:
            stock, discards = stock + discards, 0
        stock -= len(exchange.draw)
    return stock


def _may_have_drawn(rules: Rules, hand: Hand, seat: int, discards: set[Card]) -> bool:
    """Say whether the seat's draw can have brought back all these known discards."""
    stock: set[Card] = set()  # the discards that the latest reshuffle took in
    pile: set[Card] = set()  # those thrown since
    for turn, exchange in enumerate(hand.exchanges):
        pile.update(exchange.discard)
        if exchange.seat == seat:
            draw = exchange.draw
            from_stock = min(len(draw), stock_size(rules, hand, hand.exchanges[:turn]))
            return (
                discards <= stock | pile
                and len(discards & stock) <= from_stock
                and len(discards & pile) <= len(draw) - from_stock
                and len(discards.difference(draw)) <= draw.count(UNKNOWN)
            )
        if exchange.reshuffled:
            stock, pile = pile, set()
    return False
