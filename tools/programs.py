"""Finding the programs that pip cannot install, and installing the missing ones.

Run as `python -m tools.programs NAME...`. `node` comes with the npm packages that the tests
use. Tests call the `find_` functions.
"""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lanterloo.service.db.local_postgres.machine import Account, conda_prefix, find_binaries
from lanterloo.service.errors import SetupError

OFF_PATH = (
    "/usr/sbin",
    "/snap/bin",
    "/Applications/Chromium.app/Contents/MacOS",
    "/Applications/Google Chrome.app/Contents/MacOS",
)
NODE_PROJECT = Path(__file__).parents[1] / "tests/node"


def find_chromium() -> Path:
    return _find("chromium", "chromium-browser", "Chromium", "google-chrome", "Google Chrome")


def find_nginx() -> Path:
    return _find("nginx")


def find_pgbouncer() -> Path:
    return _find("pgbouncer")


def find_npm() -> Path:
    """Find npm, and make sure that there is a Node.js to run it."""
    _find("node")
    return _find("npm")


def path_with_node() -> str:
    """Give a PATH on which npm and its packages' commands find Node.js."""
    return os.pathsep.join([*os.get_exec_path(), str(_find("node").parent)])


def _find_postgresql() -> Path:
    return find_binaries(Account.for_new_cluster())


def _find(*names: str) -> Path:
    folders = os.pathsep.join([*os.get_exec_path(), *OFF_PATH, str(conda_prefix() / "bin")])
    for name in names:
        if found := shutil.which(name, path=folders):
            return Path(found)
    raise FileNotFoundError(f"{names[0]} was not found. Install it and put it on PATH.")


@dataclass(frozen=True)
class Program:
    find: Callable[[], Path]
    apt: str
    brew: str
    conda: str | None


PROGRAMS = {
    "postgresql": Program(_find_postgresql, "postgresql", "postgresql@17", "postgresql>=15"),
    "chromium": Program(find_chromium, "chromium", "chromium", None),
    "nginx": Program(find_nginx, "nginx", "nginx", "nginx"),
    "pgbouncer": Program(find_pgbouncer, "pgbouncer", "pgbouncer", None),
    "node": Program(find_npm, "npm", "node", "nodejs>=20"),
}


def ways_to_install(program: Program) -> Iterator[list[list[str]]]:
    """Give the commands for each package manager at hand, leaving those that need sudo last."""
    apt_get = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    apt = [
        [*apt_get, "update"],
        [*apt_get, "install", "--no-install-recommends", "-y", program.apt],
    ]
    is_root = os.geteuid() == 0
    if is_root and shutil.which("apt-get"):
        yield apt
    if not is_root and shutil.which("brew"):
        yield [["brew", "install", program.brew]]
    conda = next(filter(shutil.which, ["micromamba", "mamba", "conda"]), None)
    if conda and program.conda:
        verb = "install" if (conda_prefix() / "conda-meta").is_dir() else "create"
        channel = ["--override-channels", "-c", "conda-forge"]
        yield [[conda, verb, "-q", "-y", "-p", str(conda_prefix()), *channel, program.conda]]
    if not is_root and shutil.which("apt-get") and shutil.which("sudo"):
        yield [["sudo", *command] for command in apt]


def provide(name: str) -> str | None:
    """Install the program unless it is there. If that fails, give advice for the user."""
    program = PROGRAMS[name]
    ways = ways_to_install(program)
    while (advice := _advice_if_missing(program)) and (commands := next(ways, None)):
        print(f"Installing {name}, which is missing, with:", file=sys.stderr)
        for command in commands:
            print(f"  {shlex.join(command)}", file=sys.stderr)
        for command in commands:
            # Whether it worked shows in the next look for the program.
            subprocess.run(command, stdout=sys.stderr, umask=0o022)
    return advice


def _advice_if_missing(program: Program) -> str | None:
    try:
        program.find()
    except (SetupError, FileNotFoundError) as error:
        return str(error)
    return None


def provide_npm_packages() -> str | None:
    """Install the locked npm packages unless they are there. If that fails, give advice."""
    wanted = (NODE_PROJECT / "package-lock.json").read_bytes()
    installed = NODE_PROJECT / "node_modules/installed-lock.json"
    if installed.exists() and installed.read_bytes() == wanted:
        return None
    command = [str(find_npm()), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
    print(f"Installing the npm packages that {NODE_PROJECT} pins, with:", file=sys.stderr)
    print(f"  {shlex.join(command)}", file=sys.stderr)
    environment = os.environ | {"PATH": path_with_node()}
    if subprocess.run(command, cwd=NODE_PROJECT, env=environment, stdout=sys.stderr).returncode:
        return f"The npm packages were not installed. Run `npm ci` in {NODE_PROJECT} to see why."
    installed.write_bytes(wanted)
    return None


def main(names: list[str]) -> None:
    for name in names:
        if advice := provide(name) or (name == "node" and provide_npm_packages()):
            print(advice, file=sys.stderr)
            if name == "postgresql":
                sys.exit(1)
            print("Until then, the tests that use it will fail.", file=sys.stderr)


if __name__ == "__main__":
    main(sys.argv[1:])
