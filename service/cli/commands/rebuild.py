import sys

import click
from tqdm import tqdm

from lanterloo.domain.refusal import counted

from ...usecases.checking import stored_games
from ...usecases.rebuilding import rebuild_game
from ..context import open_service


@click.command("rebuild")
def rebuild_command() -> None:
    """Make snapshots and statistics again from the log.

    The service may be running: each game is locked only while it is rebuilt. A game whose log is
    damaged is named and left as it is, and the command then exits with 1.
    """
    damaged = 0
    with open_service() as service:
        games = stored_games(service)
        for game in tqdm(games, unit="game", leave=False, disable=None):
            if damage := rebuild_game(service, game):
                damaged += 1
                tqdm.write(f"Game {game} was not rebuilt. Version {damage.version}: {damage.what}.")
    click.echo(f"Rebuilt {len(games) - damaged:,} of {counted(len(games), 'game')}.")
    if damaged:
        sys.exit(1)
