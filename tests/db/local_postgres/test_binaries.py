import pytest

from lanterloo.service.db.local_postgres import machine, private_cluster
from lanterloo.service.db.local_postgres.machine import Account
from lanterloo.service.errors import SetupError


@pytest.fixture
def install(home, monkeypatch):
    """Hide the machine's PostgreSQL, and put on PATH stand-ins that only tell their version."""
    home.chmod(0o711)
    monkeypatch.setenv("PATH", str(home / "empty"))
    monkeypatch.setattr(machine, "PACKAGE_FOLDERS", ())
    monkeypatch.setattr(machine, "conda_prefix", lambda: home / "conda")

    def install(version, programs=("postgres", "initdb")):
        folder = home / version
        folder.mkdir()
        folder.chmod(0o755)
        for program in programs:
            (folder / program).write_text(f"#!/bin/sh\necho '{program} (PostgreSQL) {version}'")
            (folder / program).chmod(0o755)
        monkeypatch.setenv("PATH", str(folder), prepend=":")
        return folder

    return install


def test_with_no_postgresql_the_error_says_what_to_install(install, data_dir):
    with pytest.raises(SetupError, match=r"(?s)15 or later.*apt-get.*brew.*conda.*DATABASE_URL"):
        private_cluster(data_dir).__enter__()


def test_a_new_cluster_passes_over_old_and_partial_installations(install):
    wanted = install("15.4")
    install("14.9")
    install("17.1", programs=["postgres"])

    assert machine.find_binaries(Account.for_new_cluster()) == wanted


def test_a_cluster_keeps_to_the_version_that_made_it(made, install):
    (made.data / "PG_VERSION").write_text("16\n")
    newer = install("17.1")
    with pytest.raises(SetupError, match=f"(?s)postgresql-16.*version 17 in {newer}"):
        made.binaries()

    wanted = install("16.2")
    install("18beta1")
    assert made.binaries() == wanted


def test_programs_from_conda_forge_are_found_off_path(install, home):
    (home / "conda").mkdir()
    (home / "conda").chmod(0o755)
    moved = install("18.0").rename(home / "conda/bin")

    assert machine.find_binaries(Account.for_new_cluster()) == moved
