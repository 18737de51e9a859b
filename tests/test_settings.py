"""Settings, and their table in the manual."""

import os
import re

import pytest

from lanterloo.service.db.local_postgres.machine import conda_prefix
from lanterloo.service.errors import SetupError
from lanterloo.service.settings import read_settings
from tests.support.probes import MANUAL


class Untouched(dict):
    """An empty environment that notes what is asked of it."""

    def get(self, name, default=None):
        self[name] = default
        return default


def test_the_manual_lists_every_setting_once_with_its_default():
    read_settings(asked := Untouched())
    rows = re.findall(r"^\| `([A-Z_]+)` \| (?:`(\w+)`)?.*? \|", MANUAL, re.MULTILINE)
    assert sorted(rows) == sorted(asked.items())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("LANTERLOO_POOL_SIZE", "0"),
        ("LANTERLOO_POOL_SIZE", "\N{SUPERSCRIPT TWO}"),
        ("LANTERLOO_MAX_STREAMS", "9" * 50),
        ("LANTERLOO_LOCK_TIMEOUT_SECONDS", "5s"),
        ("LANTERLOO_REQUESTS_PER_MINUTE", "-1"),
        ("LANTERLOO_TRUSTED_PROXIES", "nginx"),
        ("LANTERLOO_CORS_ORIGINS", "example.org"),
        ("LANTERLOO_CORS_ORIGINS", "https://example.org/app"),
        ("LANTERLOO_LOG_LEVEL", "loud"),
    ],
)
def test_a_bad_value_is_refused_by_name(name, text):
    with pytest.raises(SetupError, match=f"^{name} must be .*{re.escape(text)}"):
        read_settings({name: text})


@pytest.mark.parametrize("name", ["DATABASE_URL", "LANTERLOO_REPLICA_URL"])
def test_a_bad_url_is_refused_without_showing_its_password(name):
    with pytest.raises(SetupError, match=name) as refused:
        read_settings({name: "mysql://ann:hunter2@localhost/loo"})
    assert "hunter2" not in str(refused.value)


def test_origins_are_read_as_a_browser_writes_them():
    settings = read_settings({"LANTERLOO_CORS_ORIGINS": "https://A.example:443/ ,http://b:443"})
    assert settings.cors_origins == {"https://a.example", "http://b:443"}


def test_a_user_with_no_home_folder_needs_only_the_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    for name in ("getuid", "geteuid"):
        monkeypatch.setattr(os, name, lambda: 54_321)
    assert read_settings({"LANTERLOO_DATA_DIR": str(tmp_path)}).data_dir == tmp_path
    assert conda_prefix().is_absolute()
    with pytest.raises(SetupError, match="set LANTERLOO_DATA_DIR"):
        read_settings({})
