"""The plain form of a header: lines with no colon, and a date, pot or stake on the top line."""

import re
from typing import Final

from ...dates import dates_in, is_date, lacks_a_year
from ...faults import Misread, cited
from ...text import DASHES, plain
from ..lines import DASH, KEYWORDS, Line, seal, unseal
from ..names import Roll
from ..values import NUMBERS
from .players import names_in
from .rules import preset_in

_AFTER_A_KEYWORD: Final = rf"(?: ?[:=;,] ?| ?[{DASH}] | )"
_WITH_NO_COLON: Final = re.compile(
    rf"(?P<rules>rules){_AFTER_A_KEYWORD}|(?P<players>players)(?: ?\(.*?\))?{_AFTER_A_KEYWORD}"
    rf"|(?P<date>date|played on){_AFTER_A_KEYWORD}"
    rf"|(?P<other>public|reveal|follows.loo|starting.chips|max.hands){_AFTER_A_KEYWORD}"
    r"(?=(?:[0-9]++|yes|no|true|false|never|close|hand)\.?$)",
    re.IGNORECASE,
)
_SUM: Final = r"[£$€]?[0-9]++(?:[.,][0-9]++)*+(?: ?(?:p|c|pence|cents?|quid|pounds?|[£$€])(?!\w))?"
_POOL: Final = r"(?:(?:starting|opening) )?(?:pot|pool|kitty)"
_TERM: Final = re.compile(
    rf"(?:the )?(?P<word>{_POOL}|stakes?|ante|loo)"
    rf"(?: ?[:={DASH}] ?| (?:is|was|of|has|starts at) | ?)"
    rf"(?P<sum>{_SUM}|{'|'.join(NUMBERS)})(?: chips?)?"
    r"(?: (?:each|to start|(?:carried|left) (?:over|forward)))?"
    r"(?: (?:from last \w++|(?:a|per|each) (?:hand|deal)))?"
    rf"|(?P<first>{_SUM})(?: chips?)? (?:in (?:the )?)?(?P<last>{_POOL}|stakes?|ante)\b",
    re.IGNORECASE,
)
_KEYWORDS: Final = {"stake": "stake", "stakes": "stake", "ante": "stake", "loo": "loo"}
_PARTS: Final = re.compile(
    rf"([;|()]|,(?![0-9])|\.(?: |$)| [{DASH}/] | and |: (?![0-9£$€])"
    r"|(?<!(?i:the|ing)) (?=(?i:pot|kitty) [0-9]{1,3}\b))"
)
_MARKS: Final = f" ,:;|().!/{DASHES}"


def header_lines(line: Line, text: str, roll: Roll) -> list[Line]:
    """Give the header lines that `text` stands for, and any words left over for the title."""
    if found := _WITH_NO_COLON.match(text):
        keyword, rest = KEYWORDS[plain(found[found.lastgroup or 0])], text[found.end() :]
        if _is_a_value(keyword, rest):
            return [line.meaning(keyword, rest)]
    # The line is tried whole, since `6. March 2026` looks like an item in a list.
    if _is_only_a_date(whole := seal(line.text)):
        return [taken_for(line, "date", whole)]
    terms, words = _terms_and_words(line, text, roll)
    if _is_only_a_date(words):
        return [taken_for(line, "date", words), *terms]
    return [Line(line.number, unseal(words), head=words), *terms] if words and terms else terms


def _terms_and_words(line: Line, text: str, roll: Roll) -> tuple[list[Line], str]:
    """Take the pot and the stake out of a text, where they stand apart from its other words."""
    for found in reversed(dates_in(text)):
        if _TERM.match(text[found.end() :].lstrip()):
            text = f"{text[: found.end()]},{text[found.end() :]}"
    terms, words = [], ""
    parts = ["", *_PARTS.split(text)]
    for mark, part in zip(parts[::2], parts[1::2], strict=True):
        if not part.strip() or _TERM.sub("", part).strip(_MARKS):
            words += mark + part
            continue
        for term in _TERM.finditer(part):
            word, chips = term["word"] or term["last"], term["sum"] or term["first"]
            if roll.has(word):
                return [], text
            keyword = _KEYWORDS.get(word.lower(), "pool")
            chips = NUMBERS.get(chips.lower(), chips)
            if keyword != "loo" and not chips.replace(",", "").isdigit():
                raise Misread(
                    f"A game is scored in chips, and {cited(chips)} is money. Give the {keyword} "
                    f'in chips, as in "{keyword}: 6", or begin the line with #.'
                )
            terms.append(taken_for(line, keyword, chips))
    if all(term.keyword == "loo" for term in terms):  # Alone, `Loo 5` may number an evening.
        return [], text.strip(_MARKS)
    return terms, words.strip(_MARKS)


def taken_for(line: Line, keyword: str, value: str) -> Line:
    assumed = f"{cited(value)} is taken to be the {keyword}."
    return line.meaning(keyword, value)._replace(assumed=assumed)


def _is_a_value(keyword: str, text: str) -> bool:
    """Say whether `text` is a keyword's value, and not the rest of a title like `Players cup`."""
    match keyword:
        case "rules":
            return preset_in(text) is not None
        case "players":
            return len(names_in(text)) > 2
        case "date":
            return _is_only_a_date(text)
    return True


def _is_only_a_date(text: str) -> bool:
    text = text.strip(_MARKS)
    is_like_one = any(found[0] == text for found in dates_in(text))
    return is_like_one or is_date(text) or ("/" in text and lacks_a_year(text))
