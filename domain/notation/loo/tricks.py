"""Reading a trick, and checking what a line says of how it or its hand came out."""

from dataclasses import replace
from typing import Final

from ... import moves
from ...refusal import counted
from ..faults import Misread
from .cards import USE_A_REPORT, read_cards, read_one_card
from .draft import GameSoFar
from .follower import playing_order

# The seat of a card in a `trick:` when nobody is to play. No audit can follow such a move.
NOBODY: Final = -1


def play_trick(draft: GameSoFar, text: str) -> None:
    """Read a trick's cards, in the order played. Any of them may have a name, as `Ann: AS`."""
    pieces = [piece.rpartition(":") for piece in text.split(",")] if ":" in text else []
    try:
        plays = [
            (draft.game.seat_of(name) if name else None, read_one_card(card))
            for name, _, card in pieces
            if name or card
        ] or [(None, card) for card in read_cards(text)]
    except Misread as cause:
        raise Misread(f"{cause} {USE_A_REPORT}") from None
    named = [seat for seat, _ in plays if seat is not None]
    draft.close_deal(is_over=True, lead=[seat for seat, _ in plays])
    seats = named if named and len(named) == len(plays) else _in_turn(draft, len(plays))
    for (seat, card), in_turn in zip(plays, seats, strict=False):
        draft.add(moves.Play(in_turn if seat is None else seat, card))


def check_trick_number(draft: GameSoFar, number: str) -> None:
    """Check a heading such as `Trick 2`. The numbers may run on from one hand to the next."""
    hand, state = None if draft.deal else draft.game.hand_in_play(), draft.game.state()
    if number and state and (draft.deal or (hand and not hand.trick)):
        played = len(hand.winners) if hand else 0
        if (int(number) - 1) % state.rules.hand_size != played:
            raise Misread(f"By the lines above, this is trick {played + 1}. {USE_A_REPORT}")


def check_winner(draft: GameSoFar, seat: int) -> None:
    """Check `Tom wins` against the trick above it, or a hand that nobody opposed."""
    draft.close_deal(is_over=True)
    hand, settlement = draft.game.latest_hand()
    if not draft.game.state() or (hand and hand.phase == "turn"):  # The late trump will decide.
        return
    is_unopposed = settlement is not None and settlement.how == "unopposed"
    if draft.deal or hand is None or hand.trick or not (hand.winners or is_unopposed):
        raise Misread(f"No trick ends on the line above. {USE_A_REPORT}")
    winner = hand.playing[0] if is_unopposed else hand.winners[-1]
    if winner != seat:
        name = draft.game.name_of(winner)
        raise Misread(f"By the lines above, {name} wins. Check them, or take out who won.")


def check_looed(draft: GameSoFar, seat: int) -> None:
    """Read `Len looed`, which adds Len to the report above it, or else is checked."""
    last = draft.game.moves[-1] if draft.game.moves and not draft.deal else None
    if type(last) is moves.Report and 0 <= seat < len(last.tricks):
        if last.tricks[seat] is None and any(last.tricks):
            tricks = (*last.tricks[:seat], 0, *last.tricks[seat + 1 :])
            draft.game.moves[-1] = replace(last, tricks=tricks)
            return
        if last.tricks[seat] == 0 and any(last.tricks):
            return
    elif draft.deal is None:
        _, settlement = draft.game.latest_hand()
        if (settlement and seat in settlement.looed) or not draft.game.state():
            return
    raise Misread(
        f"The lines above do not leave {draft.game.name_of(seat)} looed. Check them, or give "
        'the hand as its tricks, as in "report: Ann 2, Cy 1, Di 0".'
    )


def read_result(draft: GameSoFar, report: moves.Report) -> None:
    """Read tricks with no `report:`. Straight after a hand's cards they only sum it up."""
    last = draft.game.moves[-1] if draft.game.moves and not draft.deal else None
    if type(last) is not moves.Play:
        if not draft.deal and len(report.tricks) - report.tricks.count(None) == 1:
            raise Misread('Put a hand\'s tricks on one line, as in "report: Ann 2, Cy 1".')
        draft.add(report)
        draft.notes.assume(draft.line, "Tricks with no keyword are taken to be a hand's report.")
        return
    hand, settlement = draft.game.latest_hand()
    if hand and (settlement is None or settlement.tricks != tuple(n or 0 for n in report.tricks)):
        raise Misread(
            "These are not the tricks that the cards above give. If they are of another hand, "
            'put "report:" before them.'
        )
    draft.notes.pass_over(draft.line, "Tricks that sum up the cards above are not another hand.")


def _in_turn(draft: GameSoFar, cards: int) -> moves.Seats:
    """Give the seats that play the cards of a trick which is about to begin."""
    hand = draft.game.hand_in_play()
    if hand and hand.trick:
        raise Misread(
            f"The trick before has only {len(hand.trick)} of its {len(hand.playing)} cards: "
            f"{draft.game.name_of(hand.actor)} has yet to play to it. {USE_A_REPORT}"
        )
    seats = playing_order(hand) if hand else (NOBODY,) * cards
    if not 0 < cards <= len(seats):
        count = counted(cards, "card")
        raise Misread(f"This trick has {count}, but {len(seats)} are playing the hand.")
    return seats
