"""The plain form of a list of players: commas between, and nothing in a name that is not of it."""

import re
from typing import Final

from ....table import name_key
from ...faults import Misread
from ..lines import DASH, Line
from ..names import Roll
from ..values import citing, split_list, split_players, words_of
from .moves import dealer_in

_LONGEST: Final = 2000
_DEALER: Final = r"(?:the |first |1st |to )?(?:deal(?:s|t|er|ing)?|dlr)(?: first)?"
_MARK: Final = re.compile(rf"[(\[]{_DEALER}\.?[)\]]\.?|(?:\s[{DASH}]|=) ?{_DEALER}\.?$", re.I)
# This might be part of a name, though not of one that is spelt with capitals.
_PERHAPS_A_MARK: Final = re.compile(r"(?:(?<=.)\([Dd]\)|(?<!The) deal(?:er|s))\.?$")
_PERHAPS_MORE: Final = re.compile(r"^[^\[]*?(?:[*+]|\bdeal|clockwise)|^\w{3,}+\. ")  # than a name
_LAST_CLAUSE: Final = re.compile(rf"(.*)(?:[,;.] | [{DASH}] | \()([^()]++)(?<! Deal)\)?")
_TRAILING: Final = re.compile(
    r'(?: \((?i:clockwise|in order)\)\.?|(?<=[")\]])\.|(?<=\w)(?:[!;…]|\.\.\.))$'
)
_OTHER_COMMAS: Final = re.compile(rf" ?[;/|+] ?|(?<=\w\w)\. | [{DASH}] ")
_NUMBERED: Final = re.compile(r"[0-9]{1,2}[.)] ?(?=\D)")
_ABBREVIATED: Final = re.compile(r"(?:\b\w|\b(?:[js]n?r|esq|st|dr|mrs?|ms)|\.)\.$", re.IGNORECASE)
_INSIDE_A_LINE: Final = re.compile(r"(?<![^\s,:=])[^\s,:=]++(?=[:,]| [-+]?[0-9])")


def plain_players(line: Line) -> list[Line]:
    """Give a `players:` line in its plain form, and a `dealer` line if it names the dealer."""
    text = " ".join((line.rest or "").split())
    if not text or len(text) > _LONGEST:
        return [line]
    text = _TRAILING.sub("", text)
    dealers = []
    if (clause := _LAST_CLAUSE.fullmatch(text.rstrip("."))) and (
        dealer := dealer_in(clause[2], Roll(names_in(clause[1])))
    ):
        text, dealers = clause[1], [line.meaning("dealer", dealer)]
    names = names_in(text)
    for place, name in enumerate(names):
        bare, assumed = _MARK.sub("", name).strip(), None
        if bare == name and _PERHAPS_A_MARK.search(name) and _is_alone(place, names):
            bare = _PERHAPS_A_MARK.sub("", name).strip()
            assumed = f"{citing(name)} is taken to mark the dealer. If it is a name, quote it."
        if bare != name:
            if not bare:
                raise Misread('Put "(dealer)" straight after a name, with no comma between.')
            names[place] = bare
            dealers.append(line.meaning("dealer", bare.partition("[")[0])._replace(assumed=assumed))
    odd = next(filter(_PERHAPS_MORE.search, names), None)
    doubt = line.assumed or (odd and f"{citing(odd)} is taken to be one player's whole name.")
    return [line._replace(rest=", ".join(names), assumed=doubt), *dealers]


def drop_full_stops(lines: list[Line]) -> None:
    """Take a phone's full stop off a name that ends a line which seats its player.

    The stop is kept if the game writes the name with it elsewhere, or else if it ends a short form.
    """
    words: set[str] | None = None
    for place, line in enumerate(lines):
        if line.keyword not in ("players", "join", "amend") or not str(line.rest).endswith("."):
            continue
        if words is None:
            words = {
                name_key(word) for each in lines for word in _INSIDE_A_LINE.findall(each.sealed)
            }
        rest = str(line.rest)
        last = name_key(words_of(rest)[-1])
        if last in words or (last[:-1] not in words and _ABBREVIATED.search(last)):
            continue
        assumed = "The full stop that ends this line is taken to be no part of a name."
        names = rest.replace(".,", ",") if rest.count(".,") == rest.count(",") else rest
        assumed = f"{line.assumed or ''} {assumed}".lstrip()
        lines[place] = line._replace(rest=names[:-1], assumed=assumed)


def names_in(text: str) -> list[str]:
    """Split a list of players at its commas, or at whatever stands in for them."""
    if "," not in text and "[" not in text:
        text = _OTHER_COMMAS.sub(", ", text)
    *names, last = [piece.strip() for piece in split_players(text)] or [""]
    # Before the last comma, `and` may join two who share a seat, so the grammar asks for quotes.
    names += [last] if "[" in last else split_list(last)
    if all(map(_NUMBERED.match, names)):
        return [_NUMBERED.sub("", name, count=1) for name in names]
    return names


def _is_alone(place: int, names: list[str]) -> bool:
    """Say whether a mark after a name cannot be there to tell two players apart."""
    first_names = [re.split(r"[ (]", name_key(name))[0] for name in names]
    others = names[:place] + names[place + 1 :]
    return first_names.count(first_names[place]) == 1 and "(" not in "".join(others)
