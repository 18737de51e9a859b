"""Prints the manual's table of three-card holdings that are worth standing on."""

from collections.abc import Iterator
from typing import Final

from lanterloo.domain import Game, Player, Table, rule_set
from lanterloo.domain.analysis import advise
from lanterloo.domain.moves import Deal, Declare

_HOLDINGS: Final = (
    *("AS AD 4C", "3H 5S 4C", "9H 5S 4C", "3H AS 4C", "JH 5S 4C", "QH 5S 4C", "JH AS 4C"),
    *("KH 5S 4C", "3H 2H 4C", "9H 2H 4C", "QH 2H 4C", "AH 5S 4C"),
)
# Each place at a table of five, with the numbers who may already be in.
_PLACES: Final = {
    "1st": [0],
    "2nd": [0, 1],
    "3rd": [0, 1, 2],
    "4th": [0, 1, 2],
    "dealer": [1, 2, 3],
}


def table() -> Iterator[str]:
    columns = [(place, n) for place, counts in enumerate(_PLACES.values()) for n in counts]
    names = [f"{name}, {n} in" for name, counts in _PLACES.items() for n in counts]
    yield f"| holding | {' | '.join(names)} |"
    yield "| --- " * (len(names) + 1) + "|"
    for holding in _HOLDINGS:
        gains = (round(_gain(holding, *column), 1) + 0.0 for column in columns)
        cells = (f"**{gain:+}**" if gain > 0 else str(gain) for gain in gains)
        yield f"| `{holding}` | {' | '.join(cells)} |"


def _gain(holding: str, place: int, already_in: int) -> float:
    """Give the value of standing, less that of the best other option."""
    game = Game.open(Table(rule_set("three-card"), tuple(map(Player, "ABCDE")), pool=3))
    hands = tuple(tuple(holding.split()) if seat == place else None for seat in range(5))
    game.make(Deal(dealer=4, hands=hands, turn_up="7H"))
    for seat in range(place):
        game.make(Declare(seat, "stand" if seat < already_in else "pass"))
    values = {each.option: each.value for each in advise(game.state).options}
    return values.pop("stand") - max(values.values())


if __name__ == "__main__":
    print("\n".join(table()))
