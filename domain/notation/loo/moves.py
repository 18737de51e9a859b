"""Reading the lines below the header, each of which gives a move or a part of one."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Final, get_args

from ... import moves
from ...cards import UNKNOWN, Cards
from ...limits import MAX_CHIPS, MAX_NOTE, MAX_SEATS
from ...moves import Choice, How, Move, RulingKind, Seats
from ...refusal import counted, suggestion
from ...rules.options import OPTIONS
from ...table import Table
from ..dates import read_date
from ..faults import Misread, check_seat_count, check_text, checked_label
from ..text import DASHES, plain
from .follower import Follower, playing_order
from .lines import ALSO_NAMES, HOLDS, MOVE_WORDS, TABLE_WORDS, Line, unseal
from .values import (
    NONE,
    by_seat,
    citing,
    read_cards,
    read_fields,
    read_number,
    read_numbers,
    read_one_card,
    read_player,
    read_tags,
    read_truth,
    read_word,
    split_players,
    suit_in,
    words_of,
)

# The seat of a card in a `trick:` when nobody is to play. No audit can follow such a move.
NOBODY: Final = -1

_SAYINGS: Final[dict[Choice, tuple[str, ...]]] = {
    "stand": ("stand", "stands", "stood", "play", "plays", "in"),
    "pass": ("pass", "passes", "passed", "fold", "folds", "out"),
    "miss": ("miss", "widow", "dummy"),
    "defend": ("defend", "defends"),
}
_CHOICES: Final = {word: choice for choice, words in _SAYINGS.items() for word in words}
_TAKES: Final = re.compile(r"^(?:takes?-|took-)?(?:the-)?(?=(?:miss|widow|dummy)$)")
_KEEPS: Final = ("keep", "keeps", "stands-pat", "stand-pat")
_DRAWS: Final = re.compile(r"(?:\band\s)?\bdraws?\b", re.IGNORECASE)
_VERBS: Final = (
    *("stands", "passes", "folds", "takes the miss", "miss", "widow", "defends"),
    *("holds", "plays", "shows", "discards", "draws", "keeps", "leaves"),
)
_HOW_TO_DECLARE: Final = 'Give each declaration its own line, name first, as in "Ann: stand".'


class MoveReader:
    """A reader of one game's move lines, which gathers the moves and the line of each."""

    def __init__(self, table: Table) -> None:
        self.game = Follower(table)
        self.lines: list[int] = []
        self._line = 0
        self._deal: int | None = None  # the place of the deal that lines may still add to

    def read(self, line: Line) -> None:
        self._line, rest = line.number, line.rest or ""
        is_a_name = line.keyword in ALSO_NAMES and self.game.has_player(line.head)
        match None if is_a_name and not re.search(r"=|[-+][0-9]|^none$", rest) else line.keyword:
            case None if line.rest is not None and self.game.has_player(line.head):
                self._player(self.game.seat_of(line.head), rest)
            case None:
                raise Misread(self._stranger(line))
            case "trick":
                self._trick(read_cards(rest))
            case "deal":
                self._new_deal(rest)
            case "turn-up" if self._deal is not None and (suit := suit_in(rest)):
                self._amend_deal("trump", suit)
            case "turn-up" if self._deal is not None:
                self._amend_deal("turn_up", None if plain(rest) == NONE else read_one_card(rest))
            case "turn-up" | "turn":
                self._add(moves.Turn(read_one_card(rest)))
            case "miss":
                self._miss(rest)
            case keyword if keyword in TABLE_MOVES:
                self._add(TABLE_MOVES[keyword](self.game, rest))
            case keyword:
                raise Misread(
                    f"{keyword}: belongs above the game's first move. If this is only a remark, "
                    "begin it with #."
                )

    def _add(self, move: Move) -> None:
        if type(move) is not moves.Declare:
            self._deal = None
        self.game.add(move)
        self.lines.append(self._line)
        if type(move) is moves.Join:
            check_seat_count(len(self.game.players))

    def _player(self, seat: int, text: str) -> None:
        verb, rest = [*text.split(None, 1), "", ""][:2]
        verb = verb.lower()
        if verb in HOLDS:
            self._holds(seat, read_cards(rest))
        elif verb in ("plays", "play", "played", "leads", "led") and rest:
            self._add(moves.Play(seat, read_one_card(rest)))
        elif verb in ("shows", "show"):
            self._add(moves.Show(seat, read_cards(rest)))
        elif verb in ("discards", "discard"):
            self._add(_exchange(seat, rest))
        elif verb in ("draws", "draw"):
            self._add(_exchange(seat, text))
        else:
            self._add(_said(seat, text))

    def _trick(self, cards: Cards) -> None:
        hand = self.game.hand_in_play()
        if hand and hand.trick:
            raise Misread(
                f"The trick before has only {len(hand.trick)} of its {len(hand.playing)} cards: "
                f"{self.game.name_of(hand.actor)} has yet to play to it."
            )
        seats = playing_order(hand) if hand else (NOBODY,) * len(cards)
        if not 0 < len(cards) <= len(seats):
            count = counted(len(cards), "card")
            raise Misread(f"This trick has {count}, but {len(seats)} are playing the hand.")
        for seat, card in zip(seats, cards, strict=False):
            self._add(moves.Play(seat, card))

    def _new_deal(self, text: str) -> None:
        # The deal is added first, so that a slip in this line does not fault those that amend it.
        self._add(moves.Deal())
        self._deal = len(self.lines) - 1
        dealer, fields = read_fields(text, ("seats",))
        if dealer:
            self._amend_deal("dealer", self.game.seat_of(dealer))
        if fields:
            self._amend_deal("hands", (None,) * read_number(fields["seats"], 0, MAX_SEATS))

    def _miss(self, text: str) -> None:
        try:
            cards = read_cards(text)
        except Misread as cause:
            raise Misread(_HOW_TO_DECLARE if self.game.has_player(text) else cause) from None
        self._amend_deal("miss", cards)

    def _holds(self, seat: int, cards: Cards) -> None:
        place, deal = self._open_deal()
        hands = list((None,) * len(self.game.players) if deal.hands is None else deal.hands)
        name = self.game.name_of(seat)
        if not 0 <= seat < len(hands):
            raise Misread(f"There is no {name} in this deal.")
        if hands[seat] is not None:
            raise Misread(f"This deal already says what {name} holds.")
        if {moves.Declare(seat, "miss"), moves.Declare(seat, "defend")} & set(
            self.game.moves[place + 1 :]
        ):
            raise Misread(
                f"{name} has taken the miss. Give its cards in a miss: line, or the cards first "
                "dealt above the declaration."
            )
        hands[seat] = cards
        self.game.moves[place] = replace(deal, hands=tuple(hands))

    def _amend_deal(self, field: str, value: Any) -> None:
        place, deal = self._open_deal()
        if getattr(deal, field) is not None:
            raise Misread(f"This deal already has its {plain(field)}.")
        self.game.moves[place] = replace(deal, **{field: value})

    def _open_deal(self) -> tuple[int, moves.Deal]:
        deal = None if self._deal is None else self.game.moves[self._deal]
        if self._deal is None or not isinstance(deal, moves.Deal):
            raise Misread(
                "Cards that were dealt go below a deal: line, before any is exchanged or played. "
                'For cards laid face up later, write "Ann: shows AH 9C".'
            )
        return self._deal, deal

    def _stranger(self, line: Line) -> str:
        if line.rest is not None and plain(line.head) in _CHOICES:
            return _HOW_TO_DECLARE
        if plain(line.head) == "flush":
            return 'To claim a flush, write "Ann: shows KH 8H 2H", then "settle".'
        names = map(self.game.name_of, range(len(self.game.players)))
        return unknown_line(line, (*names, *MOVE_WORDS, *TABLE_WORDS))


def unknown_line(line: Line, known: Iterable[str]) -> str:
    """Explain why a line begins with neither a keyword nor a name, hinting at one of `known`."""
    if line.fault:
        return line.fault
    if line.rest is None:
        hint = "" if len(line.head.split()) > 1 else suggestion(line.head, known)
        return (
            'A line has a keyword or a name, then a colon, as in "deal: Di" or "Ann: stand". '
            f"Begin a remark with #.{hint}"
        )
    if (option := plain(line.head).replace("-", "_")) in OPTIONS:
        return f'An option goes on the rules: line, as in "rules: classic, {option}=…".'
    hint = suggestion(plain(line.head), known)
    return f"{citing(line.head)} is neither a keyword nor a player at this table.{hint}"


def _said(seat: int, text: str) -> Move:
    """Read what follows a player's name: a declaration, a bare card, or another short move."""
    words = plain(text)
    if choice := _CHOICES.get(words) or _CHOICES.get(_TAKES.sub("", words)):
        return moves.Declare(seat, choice)
    if words in _KEEPS:
        return moves.Exchange(seat)
    if words in ("leave", "leaves"):
        return moves.Leave(seat)
    if words in ("deal", "deals"):
        raise Misread('A deal is written with its keyword first, as in "deal: Di".')
    try:
        cards = read_cards(text)
    except Misread:
        verb = words.split("-")[0]
        hint = "" if verb in _VERBS else suggestion(verb, _VERBS) or suggestion(words, _VERBS)
        hint = hint or " A player may stand, pass, take the miss, or play a card such as 10H."
        raise Misread(f"{citing(text)} is neither a card nor a move.{hint}") from None
    if len(cards) != 1:
        raise Misread('A player plays one card to a line. For a whole hand, write "holds" first.')
    return moves.Play(seat, cards[0])


def _exchange(seat: int, text: str) -> moves.Exchange:
    """Read an exchange, as `4D, draws KS`. Either half may be left out, or be only a count."""
    thrown, *drawn = (half.strip().strip(",") for half in _DRAWS.split(text, maxsplit=1))
    draw = _cards_or_count(drawn[0]) if drawn else None
    discard = _cards_or_count(thrown) if thrown or draw is None else (UNKNOWN,) * len(draw)
    return moves.Exchange(seat, discard, draw)


def _cards_or_count(text: str) -> Cards:
    if text.strip().isdigit():
        return (UNKNOWN,) * read_number(text, 0, 5)
    return read_cards(NONE if plain(text) == "nothing" else text)


_PASSES: Final = frozenset((*DASHES, "pass"))


def _settle(game: Follower, text: str) -> moves.Settle:
    return moves.Settle(**_only_fields(game, text, *vars(moves.Settle())))


def _close(game: Follower, text: str) -> moves.Close:
    return moves.Close(**_only_fields(game, text, *vars(moves.Close())))


def _report(game: Follower, text: str) -> moves.Report:
    """Read a report's tricks, given by name, as `Ann 2, Cy 1`, or by seat, as `2 - 1`."""
    scores, fields = _fields(game, text, "dealer", "miss", "defender")
    if not scores:
        raise Misread('A report gives the tricks of those who played, as in "Ann 2, Cy 1".')
    words = [] if plain(scores) == NONE else words_of(scores)
    if all(word.lower() in _PASSES or word.lstrip(DASHES).isdigit() for word in words):
        return moves.Report(tuple(map(_tricks, by_seat(words))), **fields)
    tricks: dict[int, int | None] = {}
    for score in filter(str.strip, scores.split(",")):
        *name, count = score.split()
        if not name:
            raise Misread(f'{citing(score)} should be a name and its tricks, as in "Ann 2".')
        seat = game.seat_of(" ".join(name).removesuffix(":"))
        if seat in tricks or not 0 <= seat < len(game.players):
            why = "is given twice" if seat in tricks else "is not at the table"
            raise Misread(f"{game.name_of(seat)} {why}.")
        tricks[seat] = _tricks(count)
    return moves.Report(tuple(map(tricks.get, range(len(game.players)))), **fields)


def _tricks(word: str) -> int | None:
    return None if word.lower() in _PASSES else read_number(word)


def _tally(game: Follower, text: str) -> moves.Tally:
    """Read each seat's chips, given by name, as `Ann -2, Cy +2`, or by seat, as `-2 0 +2`."""
    if plain(text) == NONE or not any(map(str.isalpha, text)):
        return moves.Tally(read_numbers(text))
    chips = {}
    for score in filter(str.strip, text.split(",")):
        *name, count = score.split()
        chips[game.seat_of(" ".join(name))] = read_number(count)
    return moves.Tally(tuple(chips.get(seat, 0) for seat in range(len(game.players))))


def _amend(game: Follower, text: str) -> moves.Amend:
    # The player comes last, since the brackets after a name hold fields of their own.
    text, *player = re.split(r"(?i)(?<![^\s,])player\s*+=", text, maxsplit=1)
    name, fields = _fields(game, text, "title", "date", "played_on", "tags", "public")
    if "date" in fields:
        fields["played_on"] = fields.pop("date")
    return moves.Amend(
        seat=game.seat_of(name) if name else None,
        player=read_player(player[0]) if player else None,
        **fields,
    )


def _join(game: Follower, text: str) -> moves.Join:
    # A player's own fields are in brackets, so those of the line begin after them.
    player, *rest = split_players(text) or [""]
    return moves.Join(read_player(player), **_only_fields(game, ",".join(rest), "after"))


def _leave(game: Follower, text: str) -> moves.Leave:
    return moves.Leave(game.seat_of(text))


def _dispute(game: Follower, text: str) -> moves.Dispute:
    name, fields = _fields(game, text, "hand", "note")
    return moves.Dispute(seat=_party(game, name), **fields)


def _ruling(game: Follower, text: str) -> moves.Ruling:
    subject, fields = _fields(game, text, "hand", "dispute", "delta", "note")
    kind, *name = words_of(subject) or [""]
    if any(abs(chips) > MAX_CHIPS for chips in fields.get("delta", ())):
        raise Misread(f"A ruling moves at most {MAX_CHIPS:,} chips to or from a seat.")
    return moves.Ruling(
        read_word(kind, get_args(RulingKind), "a kind of ruling"),
        seat=_party(game, " ".join(name)),
        **fields,
    )


def _party(game: Follower, name: str) -> int | None:
    try:
        return game.seat_of(name) if name else None
    except Misread as cause:
        raise Misread(f'{cause} Other words go in a field: hand=2, note="…".') from None


def _retract(game: Follower, text: str) -> moves.Retract:
    fields = _only_fields(game, text, "to", "correction")
    if "to" not in fields:
        raise Misread('A retraction names the version to go back to, as in "retract: to=14".')
    return moves.Retract(**fields)


def _only_fields(game: Follower, text: str, *names: str) -> dict[str, Any]:
    stray, fields = _fields(game, text, *names)
    if stray:
        raise Misread(
            f"{citing(stray)} is not a field. This line takes {'=…, '.join(names)}=… and no more."
        )
    return fields


def _fields(game: Follower, text: str, *names: str) -> tuple[str, dict[str, Any]]:
    subject, fields = read_fields(text, names)
    return subject, {name: _value(game, name, value) for name, value in fields.items()}


def _value(game: Follower, field: str, text: str) -> object:
    """Read the value of a `field=`, which means the same on every line that has it."""
    match field:
        case "dealer" | "miss" | "defender" | "after":
            return game.seat_of(text)
        case "looed" | "winners":
            return _seats(game, text)
        case "tricks" | "won" | "paid" | "chalks" | "delta":
            return read_numbers(text)
        case "how":
            return read_word(text, get_args(How), "a way for a hand to end")
        case "public" | "correction":
            return read_truth(text)
        case "date" | "played_on":
            return read_date(unseal(text))
        case "tags":
            return read_tags(text)
        case "title":
            return unseal(text) and checked_label(unseal(text), "A title")
        case "note":
            check_text(note := unseal(text), "A note", MAX_NOTE)
            return note
    return read_number(text)


def _seats(game: Follower, text: str) -> Seats:
    return () if plain(text) == NONE else tuple(map(game.seat_of, by_seat(text.split(","))))


TABLE_MOVES: Final[dict[str, Callable[[Follower, str], Move]]] = {
    "settle": _settle,
    "close": _close,
    "report": _report,
    "tally": _tally,
    "amend": _amend,
    "join": _join,
    "leave": _leave,
    "dispute": _dispute,
    "ruling": _ruling,
    "retract": _retract,
    "reseed": lambda _game, _text: moves.Reseed(),
}
