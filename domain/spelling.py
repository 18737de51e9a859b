"""Help with near misses."""

from collections.abc import Iterable
from difflib import get_close_matches


def suggestion(word: str, known: Iterable[str]) -> str:
    """` Did you mean …?`, to end a message with, or nothing if no known word is close."""
    spellings = {each.casefold(): each for each in known}
    close = get_close_matches(word.casefold()[:200], spellings, n=1)
    return f" Did you mean {spellings[close[0]]}?" if close else ""
