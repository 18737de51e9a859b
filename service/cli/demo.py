"""The command `demo`, which fills a club with a season of play by bots."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from random import Random
from typing import Final, NamedTuple, TypeVar

import click
from tqdm import tqdm

from lanterloo.domain.evolve import opening_state
from lanterloo.domain.game import Game
from lanterloo.domain.moves import Close
from lanterloo.domain.record import Record
from lanterloo.domain.rules.presets import rule_set
from lanterloo.domain.table import Player, Table

from ..access.callers import Caller, own_game
from ..access.clubs import create_key
from ..access.tokens import caller_with
from ..context import Service
from ..games import listing
from ..games.moves import Submission, make_moves
from ..games.opening import open_game
from ..games.schemas import Batch, Opening
from ..log.games import GameRow
from ..log.reading import entries
from ..records.importing import ImportOptions, import_records
from ..records.schemas import Written
from ..statistics.leaderboard import leaderboard
from ..statistics.luck import work_out_luck
from .bots import BOTS, LEVELS, evening, next_move, quarrel
from .context import club_name, open_service

_T = TypeVar("_T")

_WEEKS: Final = 36
_PRESETS: Final = ("three-card", "classic", "three-card", "irish", "hoyle", "pam-loo", "club-law")
_HOSTED_PRESETS: Final = ("classic", "beginner", "three-card")


class Season(NamedTuple):
    """What the demo stored: how many games and hands, and the ids that its links need."""

    games: int
    hands: int
    disputed_game: str
    disputed_hand: int
    open_game: str
    player: str


def fill_club(service: Service, caller: Caller) -> Season:
    today = datetime.now(UTC).date()
    rows = []
    for week in _progress(range(1, _WEEKS + 1), "Playing"):
        rng, day = Random(week), today - timedelta(weeks=_WEEKS + 1 - week)
        table = _table(rng, f"week-{week}", _PRESETS[week % len(_PRESETS)], day)
        table = replace(table, title=f"League night {week}", public=week % 4 == 0)
        if not _stored(service, caller, table):
            _record(service, caller, evening(rng, table, rng.randint(24, 36), week % 9 > 0))
        rows += _stored(service, caller, table)

    rng = Random(0)
    table = _table(rng, "quarrel", "classic", today - timedelta(days=1))
    table = replace(table, players=_people(rng), title="The quarrel", public=True)
    record, finding = quarrel(rng, table)
    if not _stored(service, caller, table):
        _record(service, caller, record)
    [disputed] = _stored(service, caller, table)

    for number, preset in enumerate(_HOSTED_PRESETS, 1):
        table = _table(rng, f"online-{number}", preset, today - timedelta(days=5 - number))
        # The demo moves for every seat here, and a running server would move for a computer.
        table = replace(
            table, players=_people(rng), title=f"Online table {number}", public=True, reveal="hand"
        )
        rows.append(_hosted(service, caller, table, finish=preset != _HOSTED_PRESETS[-1]))
    for row in _progress(rows, "Working out luck"):
        while work_out_luck(service, row.id):
            pass
    hands = sum(row.head.hands_ended for row in (*rows, disputed))
    offender = disputed.opening.players[finding.seat]
    return Season(len(rows) + 1, hands, disputed.id, finding.hand, rows[-1].id, offender)


def _progress(items: Sequence[_T], doing: str) -> Iterable[_T]:
    return tqdm(items, doing, unit="game", leave=False, disable=None)


def _ratings(service: Service, caller: Caller) -> Iterator[str]:
    for entry in leaderboard(service, caller, {"computers": True}, "rating", min_hands=1):
        name, (value, low, high) = entry["player"]["name"], entry["rating"].values()
        if name in LEVELS:
            yield f"  {name:21}{LEVELS[name]:8}{value:+6.1f}  ({low:+.1f} to {high:+.1f})"


def _table(rng: Random, name: str, preset: str, day: date) -> Table:
    bots = [*BOTS[:3], *rng.sample(BOTS[3:], rng.randint(1, 3))]
    players = tuple(bot.player for bot in rng.sample(bots, len(bots)))
    return Table(
        rule_set(preset), players, starting_chips=100, played_on=day, external_id=f"demo/{name}"
    )


def _people(rng: Random) -> tuple[Player, ...]:
    return tuple(rng.sample([bot.player for bot in BOTS if not bot.player.computer], 4))


def _stored(service: Service, caller: Caller, table: Table) -> list[GameRow]:
    wanted = {"external_id": table.external_id}
    with service.database.connection() as connection:
        listed = listing.list_games(connection, caller.club.id, wanted, 1)
        return [own_game(connection, caller, game.id) for game in listed]


def _record(service: Service, caller: Caller, record: Record) -> None:
    import_records(service, caller, [Written(record)], ImportOptions())


def _hosted(service: Service, caller: Caller, table: Table, finish: bool) -> GameRow:
    """Play a hosted game move by move, unless it is stored. Without `finish`, stop mid-trick."""
    if found := _stored(service, caller, table):
        return found[0]
    game_id = str(open_game(service, caller, Opening("hosted", table))["id"])
    game = Game(opening_state(_stored(service, caller, table)[0].opening))
    while (state := game.state).hands_ended < 5 or not (finish or _is_mid_trick(game)):
        move = next_move(table, state)
        version = make_moves(service, Submission(caller, game_id, Batch((move,))))["version"]
        for entry in entries(service.database.connection, game_id, state.version + 1, version):
            game.apply(entry.event)
    if finish:
        make_moves(service, Submission(caller, game_id, Batch((Close(),))))
    return _stored(service, caller, table)[0]


def _is_mid_trick(game: Game) -> bool:
    return game.state.hand is not None and bool(game.state.hand.trick)


@click.command("demo", context_settings={"show_default": True})
@click.option("--club", default="Demo club", type=club_name, metavar="NAME", help="Made if new.")
@click.option("--url", default="http://127.0.0.1:8000", help="Where the service is, for links.")
def demo_command(club: str, url: str) -> None:
    """Fill a club with a season of play by bots, and print a key and where to look.

    Running it again adds no games, and prints a new key.
    """
    with open_service() as service:
        key = create_key(service, club, "referee")
        with service.database.connection() as connection:
            referee = caller_with(connection, key)
        season = fill_club(service, referee)
        ratings = "\n".join(_ratings(service, referee))
    url = url.rstrip("/")
    click.echo(
        f"""\
{club} has a season by bots: {season.games} games, {season.hands:,} hands.

Their ratings, in stakes per 100 hands:
{ratings}

Its referee key, which is shown only now:
  {key}

With `lanterloo serve` running, these need no key:
  A dispute, in hand {season.disputed_hand}   {url}/games/{season.disputed_game}
  A game in progress     {url}/games/{season.open_game}

These ask for the key:
  All the games          {url}/games
  The leaderboard        {url}/leaderboard
  The ratings            {url}/leaderboard?computers=true&by=rating
  A player               {url}/players/{season.player}"""
    )
