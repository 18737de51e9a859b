"""Reading the lines below the header, each of which gives a move or a part of one."""

from collections.abc import Iterable
from dataclasses import replace

from ... import moves
from ...cards import Cards
from ...limits import MAX_SEATS
from ...refusal import suggestion
from ...rules.options import OPTIONS
from ..faults import Misread
from ..text import plain
from .actions import Holding, choice_in, read_action
from .cards import Forgotten, has_a_forgotten_card, read_cards, read_one_card, suit_in
from .draft import GameSoFar, OpenDeal
from .lines import AS_WRITTEN, MOVE_WORDS, TABLE_WORDS, Line
from .table_moves import TABLE_MOVES, read_report
from .tricks import check_looed, check_trick_number, check_winner, play_trick, read_result
from .values import NONE, citing, read_fields, read_number


def read_line(draft: GameSoFar, line: Line) -> None:
    draft.line = line.number
    try:
        _read(draft, line, line.rest or "")
    except Misread as cause:
        if not isinstance(cause, Forgotten) and not _has_a_forgotten_card(draft, line):
            raise
        if not draft.has_forgotten:  # The one remedy serves for all the hand's cards.
            draft.has_forgotten = True
            raise Forgotten from None
    if line.assumed:
        draft.notes.assume(line.number, line.assumed)
    while draft.game.shortened:
        short, name = draft.game.shortened.pop(0)
        draft.notes.assume(line.number, f"{citing(short)} is taken to be {name}.")


def _read(draft: GameSoFar, line: Line, rest: str) -> None:
    if line.fault:
        raise Misread(line.fault)
    match line.keyword:
        case "player":
            _player(draft, draft.game.seat_of(line.head), rest)
        case "trick":
            play_trick(draft, rest)
        case "deal" | "dealer":
            _dealer(draft, line, rest)
        case "turn-up":
            _turn_up(draft, rest)
        case "turn":
            draft.add(moves.Turn(read_one_card(rest)))
        case "miss":
            draft.open_deal().give("miss", read_cards(rest))
        case "hand":
            _hand(draft, rest)
        case "trick-number":
            check_trick_number(draft, rest)
        case "listed":
            _listing(draft)
            _player(draft, draft.game.seat_of(line.head), rest)
        case "the-rest":
            _listing(draft).rest = choice_in(rest)
        case "looed":
            check_looed(draft, draft.game.seat_of(rest))
        case "result":
            read_result(draft, read_report(draft.game, rest))
        case "won":
            check_winner(draft, draft.game.seat_of(rest))
        case keyword if keyword in TABLE_MOVES:
            draft.add(TABLE_MOVES[keyword](draft.game, rest))
        case None:
            raise Misread(_stranger(draft, line))
        case keyword if keyword == AS_WRITTEN:
            draft.close_deal(is_over=False)
            draft.game.lose_track()
        case keyword:
            raise Misread(
                f"{keyword}: belongs above the game's first move. If this is only a remark, "
                "begin it with #."
            )


def _player(draft: GameSoFar, seat: int, text: str) -> None:
    action = read_action(seat, text)
    if isinstance(action, Holding):
        _holding(draft, seat, action.cards)
    else:
        draft.add(action)


def _has_a_forgotten_card(draft: GameSoFar, line: Line) -> bool:
    if line.keyword:
        return line.keyword in ("player", "trick") and has_a_forgotten_card(line.rest or "")
    is_in_a_hand = draft.deal.has_begun if draft.deal else draft.game.hand_in_play()
    return bool(is_in_a_hand or draft.has_forgotten) and has_a_forgotten_card(line.sealed)


def _stranger(draft: GameSoFar, line: Line) -> str:
    if line.rest and choice_in(line.head):
        return f'{citing(line.rest)} should be players at this table, as in "in: Ann, Cy".'
    if plain(line.head) == "flush":
        return 'To claim a flush, write "Ann: shows KH 8H 2H", then "settle".'
    names = map(draft.game.name_of, range(len(draft.game.players)))
    return unknown_line(line, (*names, *MOVE_WORDS, *TABLE_WORDS))


def unknown_line(line: Line, known: Iterable[str]) -> str:
    """Explain why a line begins with neither a keyword nor a name, hinting at one of `known`."""
    if line.fault:
        return line.fault
    if line.rest is None:
        first, known = line.head.split()[0].casefold(), list(known)
        hint = "" if first in map(str.casefold, known) else suggestion(first, known)
        return (
            'A line has a keyword or a name, then a colon, as in "deal: Di", "Ann: stand" or '
            f'"report: Ann 2, Cy 1". Begin a remark with #.{hint}'
        )
    if (option := plain(line.head).replace("-", "_")) in OPTIONS:
        return f'An option goes on the rules: line, as in "rules: classic, {option}=…".'
    hint = suggestion(plain(line.head), known)
    return f"{citing(line.head)} is neither a keyword nor a player at this table.{hint}"


def _hand(draft: GameSoFar, number: str) -> None:
    """Read a heading such as `Hand 2`, which says that a deal or a report comes next."""
    deal, last = draft.deal, draft.hand_number
    if deal is None or deal.has_begun:
        draft.new_deal()
    draft.hand_number = int(number) if number else last and last + 1
    if number and last and int(number) != last + 1:
        detail = f"Hand {number} follows hand {last}, and is taken to be the very next one."
        draft.notes.assume(draft.line, detail)


def _dealer(draft: GameSoFar, line: Line, text: str) -> None:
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


def _turn_up(draft: GameSoFar, text: str) -> None:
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
        return
    try:
        card = None if plain(text) == NONE else read_one_card(text)
    except Misread as cause:
        raise Misread(f'{cause} The suit alone will do, as in "trumps: hearts".') from None
    deal.give("turn_up", card)


def _holding(draft: GameSoFar, seat: int, cards: Cards) -> None:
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


def _listing(draft: GameSoFar) -> OpenDeal:
    """Give the deal to which a list of declarations belongs."""
    if draft.deal is None:
        raise Misread("Declarations go below a deal: line, before any card is played.")
    draft.deal.is_listed = True
    return draft.deal
