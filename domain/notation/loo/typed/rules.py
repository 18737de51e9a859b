"""The plain form of the rules: `3 card loo, stake 5.` is `three-card, stake=5`."""

import re
from typing import Final

from ....rules.options import OPTIONS
from ....rules.presets import PRESETS
from ...text import plain

_LONGEST: Final = 200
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


def plain_rules(text: str) -> str:
    text = text.removesuffix(".")
    if len(text) > _LONGEST:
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
    return _END_OF_PRESET.split(text[:_LONGEST], maxsplit=1)[0]
