"""The words of a line that is typed freely, and the phrases that they make.

Each word has a kind, so `Len took the miss` is `name won miss`. A phrase is a regular expression
over kinds, such as `name won? miss`.
"""

import re
from itertools import takewhile
from string import ascii_letters
from typing import Final, NamedTuple

from ..actions import SAYINGS
from ..cards import CARD, SUIT
from ..lines import DASH
from ..names import Roll

_APOSTROPHE: Final = "['\u2019]"
_VOCABULARY: Final = {
    "plays": "plays?|played",
    "stand": rf"stay(?:s|ed)?(?: in|(?! out))|{'|'.join(SAYINGS['stand'])}",
    "pass": rf"(?:(?:stay|drop)(?:s|ed|ped)?|sits|sat) out|drop(?:s|ped)|didn{_APOSTROPHE}?t play|"
    + "|".join(SAYINGS["pass"]),
    "miss": "|".join(SAYINGS["miss"]),
    "defend": "defend(?:s|ed|er)?",
    "dealer": "dealer",
    "deals": "deal(?:s|t|ing)?",
    "trumps": "trump(?:s|ed)?",
    "up": "(?:turn(?:s|ed)?[ -]?)?up(?:card)?|turn(?:s|ed)?",
    "suit": SUIT,
    "leads": "leads?|led|follow(?:s|ed)",
    "won": "wins?|won|takes?|took|gets|got|made|has|had",
    "count": "[0-5]|one|two|three|four|five|zero|nil|none|nothing|no tricks",
    "looed": f"loo(?:{_APOSTROPHE}?e?d)?",
    "leaves": "leaves?|left|(?:goes|went) home",
    "all": "all|every(?:one|body)|rest|others",
    "nobody": "nobody|no[ -]?one",
    "only": "only|just",
    "but": "but|except|apart from",
    "each": "each|both",
    "and": "and|&|then",
    "stop": "[,;/.!]",
    # A dash between a space and a figure is a minus, which no phrase has.
    "dash": rf"(?<! )[{DASH}]|[{DASH}](?![0-9])",
    "filler": rf"[:=()]|{_APOSTROPHE}s|is|are|was|were|the|to|by|for|with|it|else|first|1st|card"
    "|suit|tricks?|results?|report",
}
_KNOWN: Final = re.compile(
    "(?:{})(?!(?<=[a-z])[^\\W\\d]|(?<=\\d)\\d)".format(
        "|".join(f"(?P<{kind}>{spellings})" for kind, spellings in _VOCABULARY.items())
    ),
    re.IGNORECASE,
)
# A name may end wherever one of these does, so that `M2` and `Ann-2` each have a name in them.
_PIECE: Final = re.compile(rf'"\w*+"|[^\s\d,;/.!:=()&\'\u2019{DASH}]++|\d++|\S')
_MAY_BE_A_NAME: Final = re.compile("[^,;:=]++")  # With any of these, it would be in quotes.
_MOST_PIECES: Final = 80
_MOST_PIECES_IN_A_NAME: Final = 7
_FRAMED: Final = re.compile(rf"^[{DASH}=~]{{2,}}+ ?(.*?) ?[{DASH}=~]{{2,}}$")
_BOLD: Final = re.compile(r"^(\*\*?|_)(\w[^*_]*+)\1")
# A dash before figures alone is a pass, as in `- 2 1 0`.
_BULLET: Final = re.compile(
    rf"(?:(?:[•·‣\u2043▪▫◦●○■□►▶→➡✓✔*>+\ufe0f]|[{DASH}](?![\s\d,{DASH}]*+$)"
    r"|\(?[0-9]{1,4}(?:\)|[.:](?![0-9])))\s*+)*+"
)
_LETTERS: Final = dict(zip(("name", "card", *_VOCABULARY), ascii_letters, strict=False))


class Word(NamedTuple):
    kind: str
    text: str


class Phrases:
    """Some named phrases, of which a line may be made. The first that fits is taken."""

    def __init__(self, **phrases: str) -> None:
        choices = (f"(?P<{name}>{_in_letters(kinds)})" for name, kinds in phrases.items())
        self._pattern = re.compile(f"{'|'.join(choices)}|{_in_letters('stop|and')}|(?P<stray>.)")

    def split(self, words: list[Word]) -> list[tuple[str, list[Word]]]:
        """Give each phrase's name and words, or nothing unless every word is in a phrase."""
        found = self._pattern.finditer("".join(_LETTERS[word.kind] for word in words))
        phrases = [(it.lastgroup, words[it.start() : it.end()]) for it in found if it.lastgroup]
        return [] if any(name == "stray" for name, _ in phrases) else phrases


def unadorned(text: str) -> str:
    """Give a line's text with even spacing, and no bullet, number, frame or marks for bold."""
    text = _BOLD.sub(r"\2", _FRAMED.sub(r"\1", " ".join(text.split())))
    return _BOLD.sub(r"\2", _BULLET.sub("", text, count=1))


def words_in(text: str, roll: Roll, *, with_cards: bool = False) -> list[Word]:
    """Give the words of a text that say something, or none unless every word is known."""
    ends = [piece.end() for piece in _PIECE.finditer(text)]
    if len(ends) > _MOST_PIECES:
        return []
    words, place = [], 0
    while ends := [end for end in ends if end > place]:
        place += text[place] == " "
        word = _word_at(text, place, ends[:_MOST_PIECES_IN_A_NAME], roll, with_cards)
        if word is None:
            return []
        place += len(word.text)
        words += [word] * (word.kind != "filler")
    # A dash is a pass in `Ann -, Cy 2`. In `Ann - 2` and `AS - 7S` it only parts two words.
    kinds = ["stop", *(word.kind for word in words), "stop"]
    return [
        word
        for before, word, after in zip(kinds, words, kinds[2:], strict=False)
        if word.kind != "dash" or (before == "name" and after in ("name", "stop", "and"))
    ]


def texts_of(words: list[Word], *kinds: str) -> list[str]:
    return [word.text for word in words if word.kind in kinds]


def _word_at(text: str, place: int, ends: list[int], roll: Roll, with_cards: bool) -> Word | None:
    """Give the longest word here. A whole name wins a tie, and a short one is the last resort."""
    names = list(takewhile(_MAY_BE_A_NAME.fullmatch, (text[place:end] for end in ends)))
    words = [Word("name", name) for name in names if roll.has(name)]
    if with_cards and (card := CARD.match(text, place)):
        words.append(Word("card", card[0]))
    if known := _KNOWN.match(text, place):
        words.append(Word(str(known.lastgroup), known[0]))
    if all(word.kind == "name" for word in words):
        words += [Word("name", name) for name in names if roll.knows(name)]
    return max(words, key=lambda word: len(word.text), default=None)


def _in_letters(kinds: str) -> str:
    return re.sub("[a-z]+", lambda kind: _LETTERS[kind[0]], kinds).replace(" ", "")
