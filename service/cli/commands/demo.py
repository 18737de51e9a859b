import click

from ...demo.season import fill_club
from ...usecases.credentials import Credentials
from ...usecases.keys import create_key
from ..context import club_name, open_service


@click.command("demo", context_settings={"show_default": True})
@click.option("--club", default="Demo club", type=club_name, metavar="NAME", help="Made if new.")
@click.option("--url", default="http://127.0.0.1:8000", help="Where the service is, for links.")
def demo_command(club: str, url: str) -> None:
    """Fill a club with a season of play by bots, and print a key and where to look.

    Running it again adds no games, and prints a new key.
    """
    with open_service() as service:
        key = create_key(service, club, "referee")
        season = fill_club(service, Credentials(service.database).identify(key))
    url = url.rstrip("/")
    click.echo(
        f"""\
{club} has a season by bots: {season.games} games, {season.hands:,} hands.

Its referee key, which is shown only now:
  {key}

With `lanterloo serve` running, these need no key:
  A dispute, in hand {season.disputed_hand}   {url}/games/{season.disputed_game}
  A game in progress     {url}/games/{season.open_game}

These ask for the key:
  All the games          {url}/games
  The leaderboard        {url}/leaderboard
  A player               {url}/players/{season.player}"""
    )
