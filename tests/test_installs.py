"""Installed as a user would install it, the service plays every preset and survives a restart."""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from lanterloo.domain import PRESETS
from tests.support.clients import Club
from tests.support.contract import FILE
from tests.support.servers import Installation

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PACKAGED = ["pyproject.toml", "README.md", "openapi.yaml", "domain", "migrations", "service"]
CONSTRAINTS = ROOT / "tools/constraints.txt"


def run(*command):
    ended = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def copy_of_the_working_tree(folder):
    folder.mkdir()
    for name in PACKAGED:
        if (ROOT / name).is_dir():
            litter = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, folder / name, symlinks=True, ignore=litter)
        else:
            shutil.copy(ROOT / name, folder)
    return folder


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", "dist", source)
    [built] = Path("dist").iterdir()
    return built


def git_url(source):
    git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "Everything")
    return f"git+{source.as_uri()}"


@pytest.fixture(params=[wheel, git_url])
def installed(request, monkeypatch):
    """In a clean virtual environment, with the source gone, and no database but its own."""
    for name in list(os.environ):
        if name.startswith(("PYTHON", "GIT_", "LANTERLOO_")):
            monkeypatch.delenv(name)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        monkeypatch.chdir(folder)
        source = copy_of_the_working_tree(folder / "source")
        run(sys.executable, "-m", "venv", "--without-pip", "venv")
        pip = [sys.executable, "-m", "pip", "--python", "venv/bin/python"]
        run(*pip, "install", "--no-compile", "--constraint", CONSTRAINTS, request.param(source))
        shutil.rmtree(source)
        yield Installation(None, folder / "data", [folder / "venv/bin/lanterloo"])


def everything_about(client, game):
    routes = ["", "?at=2", "/hands", "/hands/1", "/hands/2", "/audit", "/record"]
    log = client.items(f"{game}/events")
    return [log, *(client.get(game + route) for route in routes)]


def test_an_install_serves_every_preset_and_replays_it_after_a_restart(installed):
    rng, played = random.Random(1), {}
    with installed.serving("--workers", "1") as server:
        assert "keys create" in server.output()
        key = installed.run("keys", "create", "--club", "Bots", "--role", "referee").stdout.strip()
        club = Club(None, server.client, "Bots")
        club.writer = club.referee = server.client.using(key)
        for preset in PRESETS:
            game = club.open("hosted", preset, max_hands=2)
            while game.play_turn(rng)["turn"]:
                pass
            assert (game.get()["hands_played"], game.get("/audit")["verdict"]) == (2, "legal")
            for token in (key, game.seats[0].token):
                played[token, game.path] = everything_about(server.client.using(token), game.path)
        signing_keys = server.client.get("/v1/signing-keys")

        assert server.client.request("GET", "/openapi.yaml").content == FILE.read_bytes()
        for path in ("/", "/docs"):
            page = server.client.request("GET", path)
            files = re.findall(r'<(?:script|link)\b[^>]*(?:src|href)="(/[^"]+)"', page.text)
            assert page.status_code == 200
            assert {server.client.request("GET", file).status_code for file in files} == {200}

    with installed.serving("--workers", "1") as server:
        for (token, path), before in played.items():
            assert everything_about(server.client.using(token), path) == before
        assert server.client.get("/v1/signing-keys") == signing_keys
