"""Where things are kept on this machine unless a setting says otherwise."""

import os
import sys
from pathlib import Path


def default_data_dir() -> Path:
    """The folder for the cluster and the signing key when LANTERLOO_DATA_DIR is not set."""
    if os.geteuid() == 0:
        return Path("/var/lib/lanterloo")
    if (chosen := Path(os.environ.get("XDG_DATA_HOME", ""))).is_absolute():
        return chosen / "lanterloo"
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support/lanterloo"
    return Path.home() / ".local/share/lanterloo"


def conda_prefix() -> Path:
    """Where the set-up scripts put programs from conda-forge.

    Root's are outside its home, because the account that runs PostgreSQL has to reach them.
    """
    return Path("/opt/lanterloo") if os.geteuid() == 0 else Path.home() / ".local/opt/lanterloo"
