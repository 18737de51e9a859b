"""The plain form of moves typed freely: `Len deals, trumps 8d`, `Trick 1: …`, `Tom and Len in`."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from ...faults import Misread
from ...text import plain
from ..actions import choice_in, is_action
from ..cards import has_a_forgotten_card, read_cards, read_trick, suit_in
from ..lines import AS_WRITTEN, DASH, Line
from ..names import DEALS, Roll
from ..values import NUMBERS, split_list, words_of
from .players import dealer_in
from .scores import LOOED, plain_report, plain_tally, tricks_in


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def _heading(noun: str) -> re.Pattern[str]:
    """Match the start of a line like `Hand 2`, `2nd hand: …` or `Next hand`."""
    return _pattern(
        rf"(?:(?:{noun}) ?(?:#|no\.? ?)?(?P<after>[0-9]{{1,5}}|{'|'.join(NUMBERS)})"
        rf"|(?:(?P<before>[0-9]{{1,5}})(?:st|nd|rd|th)|{_ORDINALS}) (?:{noun}))"
        rf"(?:$|[.:,;)] ?| ?[{DASH}] | )"
    )


_ORDINALS: Final = "first|second|third|fourth|fifth|last|final|next|new"
_HAND: Final = _heading("hand|deal|round")
_TRICK: Final = _heading("trick|t(?=[1-5]:)")
_THEN: Final = rf"(?: ?[:=;,] ?| ?[{DASH}] | )"
_TRUMPS: Final = r"(?:trumps?|turn(?:ed)?[ -]?up|up ?card)"
_TURN_UP: Final = _pattern(
    rf"{_TRUMPS}(?: (?:is|are|was|were))?{_THEN}(.+)"
    rf"|(.+?)(?: (?:is|are|was|were|for))? (?:{_TRUMPS}|up|turned)"
)
_KEYWORD: Final = _pattern(
    rf"(trick|report|tricks|results?|tally|turn|miss|widow|leave){_THEN}(.+)"
)
_EVERYONE: Final = _pattern(r"all|every(?:one|body)(?: else)?|(?:all )?(?:the )?(?:rest|others)")
_LOOED: Final = _pattern(
    rf"(.+?){_THEN}(?:(?:is|was|are|were|gets|got|both) )*+{LOOED.pattern}|looed{_THEN}(.+)"
)
_WINS: Final = _pattern(
    rf"(?:^|[,;.] | ?\(| [{DASH}] )(?:won by ([\w' ]++)|([\w' ]+) (?:wins|won)(?: it)?)\)?\.?$"
)
_BREAK: Final = _pattern(_THEN)
_BETWEEN_MOVES: Final = _pattern(rf"[,;()]|\. | [{DASH}/] | and |(?<= in) |(?<= out) ")
# Nobody types more on one line, and the search for what a line may mean grows with its square.
LONGEST_TYPED: Final = 300
_MOST_MOVES: Final = 17  # on a line


def player_lines(line: Line, roll: Roll) -> list[Line]:
    """Give the plain form of a line that begins with a player's name and a colon."""
    rest = line.rest or ""
    may_say_more = DEALS.search(rest) or LOOED.search(rest) or ":" in rest or "," in rest
    lines = move_lines(line, line.sealed, roll) if may_say_more and not is_action(rest) else []
    return lines or [line.meaning("player", rest, line.head)]


def tidy_move(line: Line, roll: Roll) -> list[Line]:
    """Give the plain form of a line that begins with a keyword."""
    rest = line.rest or ""
    match line.keyword:
        case "report":
            return [line._replace(rest=plain_report(rest, roll))]
        case "tally":
            return [line._replace(rest=plain_tally(rest, roll))]
        case "trick" if _WINS.search(rest):
            return move_lines(line, line.sealed, roll) or [line]
        case "miss" if not _is_cards(rest) and roll.knows(rest):
            return [line.meaning("player", "miss", rest)]
        case "deal" if rest and "=" not in rest and not roll.knows(rest):
            return move_lines(line, line.sealed, roll) or [line]
    return [line]


def move_lines(line: Line, text: str, roll: Roll) -> list[Line]:
    """Give the moves that `text` stands for, or none unless every word of it is understood."""
    if len(text) > LONGEST_TYPED:
        return []
    text = " ".join(text.split()).rstrip(".!,;: ")
    if plain(text) == AS_WRITTEN:
        return [line.meaning(AS_WRITTEN)]
    if (won := _WINS.search(text)) and roll.knows(winner := won[1] or won[2]):
        before = text[: won.start()]
        lines = [] if _WINS.search(before) else move_lines(line, before, roll)
        return [*lines, line.meaning("won", winner)] if lines or not before else []
    if lines := _move(line, text, roll):
        return lines
    if heading := _HAND.match(text):
        return _hand(line, heading, text[heading.end() :], roll)
    parts = [part.strip() for part in _BETWEEN_MOVES.split(text) if part.strip()]
    return _moves(line, parts, roll) if len(parts) <= _MOST_MOVES else []


def _hand(line: Line, heading: re.Match[str], rest: str, roll: Roll) -> list[Line]:
    number = (heading["after"] or heading["before"] or "").lower()
    number = NUMBERS.get(number, number)
    if not rest:
        return [line.meaning("hand", number, heading[0])]
    noun = heading[0].lower()
    if "deal" in noun and roll.knows(rest):
        return [line.meaning("hand", number), line.meaning("deal", rest)]
    lines = [] if _HAND.match(rest) else move_lines(line, rest, roll)
    if not lines and (tricks := tricks_in(rest, roll)):
        lines = [line.meaning("result", tricks)]
    if "round" in noun and [each.keyword for each in lines] == ["trick"]:
        return lines
    return [line.meaning("hand", number), *lines] if lines else []


def _moves(line: Line, parts: list[str], roll: Roll) -> list[Line]:
    """Read the parts of a line as several moves, where a list may run over more than one part."""
    lines: list[Line] = []
    while parts:
        for end in (len(parts), *range(1, len(parts))):
            if found := _move(line, ", ".join(parts[:end]), roll):
                break
        else:
            return []
        lines, parts = lines + found, parts[end:]
    return lines


def _move(line: Line, text: str, roll: Roll) -> list[Line]:
    """Give the one move that `text` stands for. A whole name comes first, and a short one last."""
    found = (
        _by_a_player(line, text, roll.has)
        or _dealt(line, text, roll)
        or _with_a_keyword(line, text, roll)
        or _by_several(line, text, roll)
        or _bare_trick(line, text, roll)
        or _by_a_player(line, text, roll.knows)
        or _bare_report(line, text, roll)
    )
    return [found] if found else []


def _by_a_player(line: Line, text: str, is_a_name: Callable[[str], bool]) -> Line | None:
    for gap in reversed(list(_BREAK.finditer(text))[:4]):
        name, rest = text[: gap.start()], text[gap.end() :]
        if "," not in gap[0] and is_a_name(name) and is_action(rest):
            return line.meaning("player", rest, name)
    return None


def _dealt(line: Line, text: str, roll: Roll) -> Line | None:
    if dealer := dealer_in(text, roll):
        return line.meaning("deal", dealer)
    if turned := _TURN_UP.fullmatch(text):
        card = turned[1] or turned[2]
        if suit_in(card) or _is_cards(card):
            return line.meaning("turn-up", card)
    return None


def _with_a_keyword(line: Line, text: str, roll: Roll) -> Line | None:
    """Read a keyword that lacks its colon or has a number, if what follows can be its value."""
    if numbered := _TRICK.match(text):
        rest = text[numbered.end() :]
        if not rest or ":" in numbered[0] or _is_a_trick(rest, roll):
            return line.meaning("trick", rest) if rest else line.meaning("remark")
    found = _KEYWORD.fullmatch(text)
    if found is None or roll.has(found[1]):
        return None
    word, rest = found[1].lower(), found[2]
    match word:
        case "trick":
            return line.meaning(word, rest) if _is_a_trick(rest, roll) else None
        case "turn" | "miss" | "widow":
            return line.meaning(word.replace("widow", "miss"), rest) if _is_cards(rest) else None
        case "leave":
            return line.meaning(word, rest) if roll.knows(rest) else None
        case "tally":
            is_signed = re.search(rf"[+{DASH}][0-9]", rest)
            return line.meaning(word, plain_tally(rest, roll)) if is_signed else None
    tricks = tricks_in(rest, roll)
    return line.meaning("report" if word == "report" else "result", tricks) if tricks else None


def _by_several(line: Line, text: str, roll: Roll) -> Line | None:
    """Read what is said of a list of players: `in: Ann, Cy`, `Ben and Di pass`, `Di looed`."""
    if (looed := _LOOED.fullmatch(text)) and _are_players(names := looed[1] or looed[2], roll):
        return line.meaning("looed", names)
    gaps = list(_BREAK.finditer(text))
    halves = [(text[gap.end() :], text[: gap.start()]) for gap in gaps[:3]]
    ends = [(text[: gap.start()], text[gap.end() :]) for gap in gaps[-3:] if "," not in gap[0]]
    for names, words in halves + ends:
        if choice := choice_in(words):
            if _EVERYONE.fullmatch(names) and choice in ("stand", "pass"):
                return line.meaning("declare", "", choice)
            is_a_list = len(split_list(names)) > 1 or text.startswith(words)
            if is_a_list and not roll.has(words) and _are_players(names, roll):
                return line.meaning("declare", names, choice)
    return None


def _bare_trick(line: Line, text: str, roll: Roll) -> Line | None:
    """Read cards with no keyword. One name before several cards may mean a hand, and is left."""
    with suppress(Misread):
        names = [name for name, _ in read_trick(text)]
        if len(names) > 1 and (not any(names) or all(map(roll.knows, names))):
            return line.meaning("trick", text)
    words = words_of(text) or [""]
    begins_with_a_card = _is_cards(words[0]) or has_a_forgotten_card(words[0])
    if (
        len(words) > 1
        and begins_with_a_card
        and _is_a_trick(text, roll)
        and has_a_forgotten_card(text)
    ):
        return line.meaning("trick", text)
    return None


def _bare_report(line: Line, text: str, roll: Roll) -> Line | None:
    """Read tricks with no keyword. One name and a figure may be part of a list, and is left."""
    tricks = tricks_in(text, roll) if re.search(r"\b\D?[1-5]\b", text) else None
    entries = [entry for entry in (tricks or "").split(", ") if "=" not in entry]
    is_by_seat = len(entries[0].split()) > 2 and all(len(word) == 1 for word in entries[0].split())
    if tricks and (len(entries) > 1 or is_by_seat):
        return line.meaning("result", tricks)
    return None


def _are_players(text: str, roll: Roll) -> bool:
    names = split_list(text)
    return bool(names) and all(map(roll.knows, names))


def _is_a_trick(text: str, roll: Roll) -> bool:
    with suppress(Misread):
        return all(not name or roll.knows(name) for name, _ in read_trick(text))
    return has_a_forgotten_card(text) and any(map(_is_cards, words_of(text)))


def _is_cards(text: str) -> bool:
    try:
        return bool(read_cards(text))
    except Misread:
        return False
