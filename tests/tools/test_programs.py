"""Set-up against stand-in package managers, on a PATH that holds nothing else."""

import shutil

import pytest

from tools import programs


@pytest.fixture
def manager(tmp_path, monkeypatch):
    (tmp_path / "env").symlink_to(shutil.which("env"))
    install_nginx = f"{shutil.which('cp')} $0 {tmp_path}/nginx"
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(programs, "OFF_PATH", ())
    monkeypatch.setattr(programs, "conda_prefix", lambda: tmp_path / "conda")

    def manager(name, works=True):
        script = f"#!/bin/sh\necho ran {name}\n{install_nginx if works else 'exit 1'}\n"
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)

    return manager


def test_an_install_is_announced_first_and_done_only_once(manager, capfd):
    manager("micromamba")

    programs.main(["nginx"])
    said = capfd.readouterr().err
    assert said.index("-c conda-forge nginx") < said.index("ran micromamba")

    programs.main(["nginx"])
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("uid", "order"), [(0, ["apt-get", "conda"]), (1000, ["brew", "conda", "sudo"])]
)
def test_every_manager_is_tried_in_turn_before_the_user_is_asked(
    manager, capfd, monkeypatch, uid, order
):
    monkeypatch.setattr("os.geteuid", lambda: uid)
    for name in "apt-get", "brew", "conda", "sudo":
        manager(name, works=False)

    assert "nginx was not found" in programs.provide("nginx")
    ran = [line[4:] for line in capfd.readouterr().err.splitlines() if line.startswith("ran ")]
    assert list(dict.fromkeys(ran)) == order
