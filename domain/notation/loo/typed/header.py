"""The plain form of a header: its rules, lines with no colon, and a date, pot or stake on top."""

import re
from typing import Final

from ....rules.options import OPTIONS
from ....rules.presets import PRESETS
from ...dates import dates_in, is_date, lacks_a_year
from ...faults import Misread, cited
from ...text import plain
from ..lines import DASH, KEYWORDS, THEN, Line, seal, unseal
from ..names import Roll
from ..values import NUMBERS
from .players import names_in

_WITH_NO_COLON: Final = re.compile(
    rf"(?P<rules>rules){THEN}|(?:[0-9]++ )?(?P<players>players)(?: ?\(.*?\))?{THEN}"
    rf"|(?P<other>public|reveal|follows.loo|starting.chips|max.hands){THEN}"
    r"(?=(?:[0-9]++|yes|no|true|false|never|close|hand)\.?$)",
    re.IGNORECASE,
)
_SUM: Final = r"[£$€]?[0-9]++(?:[.,][0-9]++)*+(?: ?(?:p|c|pence|cents?|quid|pounds?|[£$€])(?!\w))?"
_CARRIED: Final = r"(?:carr(?:y|ied)|brought|left) ?(?:over|forward)"
_WORD: Final = rf"(?:(?:starting|opening) )?(?:pot|pool|kitty)|{_CARRIED}|stakes?|ante"
_TERM: Final = re.compile(
    rf"(?<!\w)(?:(?:the )?(?P<word>{_WORD}|loo)(?:{THEN}| (?:is|was|of|has|starts at) |)"
    rf"(?P<sum>{_SUM}|{'|'.join(NUMBERS)})"
    rf"|(?P<first>{_SUM})(?: chips?)? (?:in (?:the )?)?(?P<last>{_WORD}))"
    rf"(?:,? \(?(?:chips?|tonight|to start(?: with)?|{_CARRIED}|from last \w++"
    r"|(?:a|per|each) (?:hand|deal)|each)\)?)*+"
    rf"(?=$|[^\w\s](?![0-9])| [^\w\s]| (?:and|loo|{_WORD})\b)",
    re.IGNORECASE,
)
# After other words, as in `Division 1 Pool 2` and `High Stakes 2`, these may be part of a title.
_AMBIGUOUS: Final = ("pool", "stakes", "loo")
_ENDS_A_PHRASE: Final = re.compile(r"(?:^|[^\w\s]|\band|[0-9]{4}) ?$")
_KEYWORDS: Final = {"stake": "stake", "stakes": "stake", "ante": "stake", "loo": "loo"}
_MARKS: Final = re.compile(rf"^(?:[ ,:;|)./{DASH}]|and\b)++|(?:\(\)|[ ,:;|(.!/{DASH}]|\band)++$")
_AND_A_TERM: Final = re.compile(rf"(.{{1,99}}?)[,;.] ((?:{_WORD})\b.{{1,99}})", re.IGNORECASE)
_AROUND_A_DATE: Final = re.compile(r"^\W*+(?:(?:date|played on|played)\b\W*+)?|\W++$", re.I)

_LONGEST_RULES: Final = 200
_ALSO_CALLED: Final = {
    "unlimited-three-card": "unlimited",
    "three-card-unlimited": "unlimited",
    "three-card-miss": "three-card",
}
_WITH_A_MISS: Final = re.compile(r"(?:-loo)?-with-(?:a-|the-)?miss$")
_CARDS_EACH: Final = re.compile(r"\b(?:(3|three)|5|five)-?cards?\b")
_OPTION_WITH_NO_SIGN: Final = re.compile(
    rf"[,;.] ({'|'.join(name.replace('_', '[ _-]') for name in OPTIONS)}) (?=\w++(?:[,;.]|$))",
    re.IGNORECASE,
)
_END_OF_PRESET: Final = re.compile(r"[,;]|(?<=\s)\S+?\s*+[=:]|$")


def header_lines(line: Line, text: str, roll: Roll) -> list[Line]:
    """Give the header lines that `text` stands for, and any words left over for the title."""
    if found := _WITH_NO_COLON.match(text):
        keyword, rest = KEYWORDS[plain(found[found.lastgroup or 0])], text[found.end() :]
        # `Players cup` and `Rules of engagement` are titles.
        is_a_value = preset_in(rest) if keyword == "rules" else len(names_in(rest)) > 2
        if is_a_value or found["other"]:
            return [line.meaning(keyword, rest)]
    terms, words = _terms_and_words(line, text, roll)
    # The line is also tried whole, since `6. March 2026` looks like an item in a list.
    if day := _date_in(seal(line.text)) or _date_in(words):
        return [taken_for(line, "date", day), *terms]
    return [Line(line.number, unseal(words), head=words), *terms] if words and terms else terms


def split_terms(line: Line, roll: Roll) -> list[Line]:
    """Split a line such as `date: 6 March 2026, pot 6` into a line for each thing that it says."""
    found = _AND_A_TERM.fullmatch(line.rest or "")
    if not found or (line.keyword == "rules" and "stake" in found[2].lower()):
        return [line]
    terms, words = _terms_and_words(line, found[2], roll)
    return [line] if words else [line._replace(rest=found[1]), *terms]


def taken_for(line: Line, keyword: str, value: str) -> Line:
    assumed = f"{cited(value)} is taken to be the {keyword}."
    return line.meaning(keyword, value)._replace(assumed=assumed)


def _terms_and_words(line: Line, text: str, roll: Roll) -> tuple[list[Line], str]:
    """Take the pot, the stake and the loo out of a text, and give the words that are left."""
    terms, words, end = [], "", 0
    for term in _TERM.finditer(text):
        word, chips = (term["word"] or term["last"]).lower(), term["sum"] or term["first"]
        before = text[end : term.start()]
        may_be_a_title = word in _AMBIGUOUS or term["first"] or len(chips) > 3
        if roll.has(word) or (may_be_a_title and not _ENDS_A_PHRASE.search(before)):
            continue
        keyword, chips = _KEYWORDS.get(word, "pool"), NUMBERS.get(chips.lower(), chips)
        if keyword != "loo" and not chips.replace(",", "").isdigit():
            raise Misread(
                f"A game is scored in chips, and {cited(chips)} is money. Give the {keyword} "
                f'in chips, as in "{keyword}: 6", or begin the line with #.'
            )
        if keyword == "pool" and "each" in term[0].lower():
            raise Misread('Give the chips that are in the pool altogether, as in "pool: 12".')
        terms.append(taken_for(line, keyword, chips))
        words, end = words + before.rstrip(" ,;"), term.end()
    if all(term.keyword == "loo" for term in terms):  # Alone, `Loo 5` may number an evening.
        return [], text
    return terms, _MARKS.sub("", words + text[end:])


def _date_in(text: str) -> str | None:
    """Give what is written like a date, if the text says nothing else."""
    text = _AROUND_A_DATE.sub("", text)
    is_like_one = any(found[0] == text for found in dates_in(text))
    return text if is_like_one or is_date(text) or ("/" in text and lacks_a_year(text)) else None


def plain_rules(text: str) -> str:
    """Give rules such as `3 card loo, stake 5.` as `three-card, stake=5`."""
    text = text.removesuffix(".")
    if len(text) > _LONGEST_RULES:
        return text
    text = _OPTION_WITH_NO_SIGN.sub(r", \1=", text.replace(" (", ", ").removesuffix(")"))
    preset = preset_in(text)
    return f"{preset} {text[len(_name_in(text)) :]}" if preset else text


def preset_in(text: str) -> str | None:
    """Give the preset with which a text begins, if only options follow it."""
    words = _CARDS_EACH.sub(
        lambda found: "three-card" if found[1] else "five-card", plain(_name_in(text))
    )
    name = words.removeprefix("the-").removesuffix("-rules").removesuffix("-loo")
    name = _WITH_A_MISS.sub("-miss", name)
    name = _ALSO_CALLED.get(name, name)
    return next((each for each in (words, name, f"{name}-loo") if each in PRESETS), None)


def _name_in(text: str) -> str:
    return _END_OF_PRESET.split(text[:_LONGEST_RULES], maxsplit=1)[0]
