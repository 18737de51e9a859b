"""Set-up against stand-in package managers, on a PATH that holds nothing else."""

import json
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


@pytest.fixture
def lock(manager, tmp_path, monkeypatch):
    """The lock file of a project that has Node.js but no packages yet."""
    manager("node")
    (tmp_path / "node_modules").mkdir()
    monkeypatch.setattr(programs, "NODE_PROJECT", tmp_path)
    (tmp_path / "package-lock.json").write_text("{}")
    return tmp_path / "package-lock.json"


def test_npm_packages_are_installed_once_for_each_lock_file(manager, lock, capfd):
    manager("npm")

    programs.main(["node"])
    said = capfd.readouterr().err
    assert said.index("npm ci") < said.index("ran npm")

    programs.main(["node"])
    assert capfd.readouterr().err == ""

    lock.write_text("{ }")
    programs.main(["node"])
    assert "ran npm" in capfd.readouterr().err


def test_a_failed_install_of_npm_packages_is_reported_and_tried_again(manager, lock, capfd):
    manager("npm", works=False)
    for _ in range(2):
        programs.main(["node"])
        assert "The npm packages were not installed" in capfd.readouterr().err


def test_npm_packages_are_pinned_exactly_and_name_no_registry():
    locked = json.loads((programs.NODE_PROJECT / "package-lock.json").read_text())["packages"]
    wanted = json.loads((programs.NODE_PROJECT / "package.json").read_text())["devDependencies"]
    assert wanted == {name: locked[f"node_modules/{name}"]["version"] for name in wanted}
    assert [name for name, package in locked.items() if "resolved" in package] == []
