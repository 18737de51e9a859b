"""Generating and running clients with the commands and programs of the manual's page."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tools.openapi.layout import as_yaml
from tools.programs import NODE_PROJECT, path_with_node

PAGE = (Path(__file__).parents[2] / "docs/generated-clients.md").read_text()


def section(heading, language):
    """The three commands under a heading of the page, and its program."""
    text = PAGE.partition(f"\n## {heading}\n")[2]
    commands, program = (
        re.search(rf"```{each}\n(.*?)```", text, re.DOTALL)[1] for each in ("sh", language)
    )
    return commands.splitlines(), program


class Workshop:
    """A folder with a client that was generated from a contract."""

    def __init__(self, folder, contract, heading, language):
        self.folder = folder
        (generate, self._check, self._run), self.example = section(heading, language)
        self._program = folder / self._check.split()[-1]
        (folder / "openapi.yaml").write_text(as_yaml(contract), encoding="utf-8")
        (folder / "node_modules").symlink_to(NODE_PROJECT / "node_modules")
        self.said = self.shell(generate)

    def shell(self, command, status=0, **settings):
        """Runs a command, and gives all that it printed."""
        path = os.pathsep.join([str(Path(sys.executable).parent), path_with_node()])
        quiet = {"NO_COLOR": "1", "no_proxy": "127.0.0.1", "npm_config_offline": "true"}
        ended = subprocess.run(
            ["sh", "-c", command],
            cwd=self.folder,
            env=os.environ | {"PATH": path} | quiet | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
        assert ended.returncode == status, ended.stdout
        return ended.stdout

    def check(self, program, status=0):
        """Checks a program's types."""
        self._program.write_text(program, encoding="utf-8")
        return self.shell(self._check, status)

    def run(self, program, **settings):
        """Checks a program's types and runs it, and gives the lines that it printed."""
        self.check(program)
        return self.shell(self._run, **settings).splitlines()


def python_client(folder, contract):
    return Workshop(folder, contract, "Python", "python")


def typescript_client(folder, contract):
    return Workshop(folder, contract, "TypeScript", "ts")


def numbered(names):
    """Those of the names that a generator made up by counting the forms of a union."""
    return [name for name in names if re.search(r"Type\d", name)]
