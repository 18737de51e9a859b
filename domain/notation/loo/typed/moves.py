"""The plain form of moves typed freely: `Len deals, trumps 8d`, `Trick 1: …`, `Tom and Len in`."""

import re
from typing import Final

from ...text import plain
from ..actions import is_action
from ..cards import CARD, suit_in
from ..lines import AS_WRITTEN, DASH, THEN, Line
from ..names import Roll
from ..values import NUMBERS, citing
from .scores import NAMES, SCORE, plain_tally, tricks_by_name, tricks_by_seat
from .words import Phrases, Word, texts_of, words_in

# Nobody types more on one line, and the search for what a line may mean is slow.
LONGEST_TYPED: Final = 300

_HEADING: Final = re.compile(
    r"(?:(?P<noun>hand|deal|round|trick|t(?=[1-5])|report(?= ?[0-9]++:)) ?(?:#|no\.? ?)?"
    rf"(?P<number>[0-9]{{1,5}}|{'|'.join(NUMBERS)})"
    r"|(?:(?P<nth>[0-9]{1,5})(?:st|nd|rd|th)|first|second|third|fourth|fifth|last|final|next|new)"
    r" (?P<counted>hand|deal|round|trick)|(?P<alone>report|trick|tricks$))"
    rf"(?:$|[.)] ?|{THEN})",
    re.IGNORECASE,
)
_TALLY: Final = re.compile(rf"tally{THEN}(.*[+{DASH}][0-9].*)", re.IGNORECASE)
_JOINS: Final = re.compile(
    r"(?!no ?(?:one|body))(\w[^\s:,]*+(?: (?-i:[A-Z])\w*+)??):? join(?:s|ed)(?:,? after (.+))?",
    re.IGNORECASE,
)
_BREAK: Final = re.compile(THEN)

# These are patterns over the kinds of word that words.py lists.
_AND: Final = "(stop|and)*"
_IN_OR_OUT: Final = "(stand|plays|pass)"
_CHOICE: Final = "(stand? won? miss|stand|plays|pass|defend)"
_PLAY: Final = "(name (plays|leads|trumps)?)? card"
_MOVES: Final = Phrases(
    result=f"(?=.* count) ((?>{SCORE}) {_AND})+ $",
    names_follow=f"(card name {_AND}){{2,}} (?= name won|won|$)",
    trick=f"{_PLAY} ({_AND} {_PLAY})+",
    play="name (plays|leads|trumps)? card",
    turn_up="(trumps|up)+ (card|suit) up? | (card|suit) (trumps|up)+",
    miss="miss card (stop? card)+",
    everyone=f"all but {NAMES} {_IN_OR_OUT} | all {_IN_OR_OUT} (stop? but {NAMES})?"
    f" | (nobody|only {NAMES}) {_IN_OR_OUT}",
    declare=f"{NAMES} (dealer|all|each)? {_CHOICE} | {_CHOICE} {NAMES}",
    deal=f"(name (dealer|deals) | (dealer|deals) name dealer?) ({_AND} card $)? | name up card",
    looed=f"{NAMES} (won|all|each)* looed | looed {NAMES}",
    won="name won (?! card) | won name | (?<=card) name $",
    leave="name leaves | leaves name",
)


def move_lines(line: Line, text: str, roll: Roll) -> list[Line]:
    """Give the moves that `text` stands for, or none unless every word of it is understood."""
    if len(text) > LONGEST_TYPED:
        return []
    text = " ".join(text.split()).rstrip(".!,;: ")
    if plain(text) == AS_WRITTEN:
        return [line.meaning(AS_WRITTEN)]
    heading = _HEADING.match(text)
    if heading and not roll.has(text.split()[0].rstrip(":")):
        return _headed(heading, line, text[heading.end() :], roll) or _moves(line, text, roll)
    return _moves(line, text, roll)


def dealer_in(text: str, roll: Roll) -> str | None:
    """Give the name in `Len deals`, `dealer Len` and the like, if it is a player's."""
    lines = move_lines(Line(0, text), text, roll) if "deal" in text.lower() else []
    return lines[0].rest if [line.keyword for line in lines] == ["deal"] else None


def _headed(heading: re.Match[str], line: Line, rest: str, roll: Roll) -> list[Line]:
    """Read a heading such as `Hand 2` or `Last trick`, with the moves that follow on its line."""
    noun = (heading["noun"] or heading["counted"] or heading["alone"]).lower()
    number = (heading["number"] or heading["nth"] or "").lower()
    number = NUMBERS.get(number, number)
    if noun == "deal" and roll.knows(rest):
        rest = f"deal {rest}"
    is_a_trick = noun.startswith("t")
    lines = _moves(line, rest, roll, is_a_trick) if is_a_trick else move_lines(line, rest, roll)
    first = lines[0].keyword if lines else None
    if noun == "report":
        return [lines[0]._replace(keyword=noun)] if first == "result" else []
    if is_a_trick or (noun, first) == ("round", "trick"):
        if first not in ("trick", "player") and rest:  # The grammar says what is wrong with it.
            return [line.meaning("trick", rest)] if ":" in heading[0] else []
        return [line.meaning("trick-number", number), *lines]
    return [line.meaning("hand", number), *lines] if lines or not rest else []


def _moves(line: Line, text: str, roll: Roll, is_a_trick: bool = False) -> list[Line]:
    # `R 2 H 1` has no card in it, though `2 H` may be one elsewhere.
    for with_cards in (True, False) if CARD.search(text) else (False,):
        if phrases := _MOVES.split(words_in(text, roll, with_cards=with_cards)):
            if not is_a_trick and _is_a_holding(phrases):
                return []
            return [line.meaning(*move) for phrase in phrases for move in _plain(*phrase)]
    if tricks := tricks_by_seat(text):
        return [line.meaning("result", tricks)]
    if suit_in(text) and not is_a_trick:
        return [line.meaning("turn-up", text)]
    if tally := _TALLY.fullmatch(text):
        return [line.meaning("tally", plain_tally(tally[1], roll))]
    if joins := _JOINS.fullmatch(text):
        join = line.meaning("join", f"{joins[1]}, after={joins[2]}" if joins[2] else joins[1])
        return [join._replace(assumed=f"{citing(joins[1])} is taken to be a player who joins.")]
    for parts in ([text], re.split("[,;.] ", text)):
        if all(actions := [_action(line, part, roll) for part in parts]):
            return list(filter(None, actions))
    return []


def _action(line: Line, text: str, roll: Roll) -> Line | None:
    """Read a name and then an action as the grammar has it, such as `Ann draws 2`."""
    for gap in reversed(list(_BREAK.finditer(text))[:4]):
        name, rest = text[: gap.start()], text[gap.end() :]
        if "," not in gap[0] and roll.knows(name) and is_action(rest):
            return line.meaning("player", rest, name)
    return None


def _is_a_holding(phrases: list[tuple[str, list[Word]]]) -> bool:
    """Say whether one name stands before several cards, which may be that player's hand."""
    phrase, words = phrases[0]
    is_one_players = words[0].kind == "name" and len(texts_of(words, "name", "leads")) == 1
    return phrase == "trick" and is_one_players


def _plain(phrase: str, words: list[Word]) -> list[tuple[str, ...]]:
    """Give each plain line that a phrase stands for, as its keyword, its value and any head."""
    names, cards = texts_of(words, "name"), texts_of(words, "card", "suit")
    match phrase:
        case "result":
            return [("result", tricks_by_name(words))]
        case "names_follow":
            return [("trick", ", ".join(map(": ".join, zip(names, cards, strict=True))))]
        case "trick":
            ends = {"name": ":", "card": ","}
            return [("trick", " ".join(text + ends[kind] for kind, text in words if kind in ends))]
        case "play":
            return [("player", cards[0], names[0])]
        case "turn_up" | "miss":
            return [(plain(phrase), ", ".join(cards))]
        case "deal":
            return [("deal", names[0]), *(("turn-up", card) for card in cards)]
        case "everyone" | "declare":
            return _declarations(words, names)
    return [(phrase, name) for name in names]


def _declarations(words: list[Word], names: list[str]) -> list[tuple[str, ...]]:
    kinds = [word.kind for word in words]
    choice = next((kind for kind in ("miss", "defend", "pass") if kind in kinds), "stand")
    if kinds[0] in ("all", "nobody", "only"):
        other = "pass" if choice == "stand" else "stand"
        theirs, the_rest = (other, choice) if kinds[0] == "all" else (choice, other)
        return [*(("listed", theirs, name) for name in names), ("the-rest", the_rest)]
    is_a_list = len(names) > 1 or kinds[0] in ("stand", "plays", "pass")
    return [("listed" if is_a_list else "player", choice, name) for name in names]
