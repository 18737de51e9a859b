import json
import random

import pytest
from click.testing import CliRunner

from lanterloo.service.cli import main


@pytest.fixture
def run_verify(tmp_path):
    """Runs `lanterloo verify` on a proof, with any receipts, and gives what it printed."""

    def run(proof, *options, receipts=(), status=0):
        arguments = ["verify", _saved(tmp_path / "proof.json", proof), *options]
        for number, receipt in enumerate(receipts):
            arguments += ["--receipt", _saved(tmp_path / f"receipt-{number}.json", receipt)]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


def _saved(path, document):
    path.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
    return str(path)


@pytest.fixture
def hosted(club):
    """Two hands of a game with a draw, and a third that has just been dealt."""
    game, rng = club.open("hosted", "five-card"), random.Random(7)
    game.play_hand(rng)
    game.play_hand(rng)
    game.make({"type": "deal", "cut": "Ben's cut ♥"})
    return game
