import sys

import click
from tqdm import tqdm

from lanterloo.domain.refusal import counted

from ...usecases.checking import check_game, lost_answers, stored_games
from ..context import open_service


@click.command("check")
def check_command() -> None:
    """Walk every stored log: its chain, its fold, and the rows that derive from it.

    Exits with 1 on damage, naming each game and version. The service may be running.
    """
    damaged, rebuildable = 0, 0
    with open_service() as service:
        lost = lost_answers(service)
        games = sorted({*stored_games(service), *lost})
        for game in tqdm(games, unit="game", leave=False, disable=None):
            faults = check_game(service, game)
            if game in lost and all(fault.rebuildable for fault in faults):
                faults = [lost[game]]
            for fault in faults:
                tqdm.write(f"Game {game}, version {fault.version}: {fault.what}.")
            damaged += bool(faults)
            rebuildable += bool(faults) and all(fault.rebuildable for fault in faults)
    click.echo(f"Checked {counted(len(games), 'game')}: {damaged or 'none'} damaged.")
    if rebuildable:
        click.echo(f"`lanterloo rebuild` will mend {rebuildable}, whose logs are sound.")
    if damaged:
        sys.exit(1)
