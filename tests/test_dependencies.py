"""The package declares just the libraries that it imports."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
READ_AS_FILES = {"flask-swagger-ui"}


def imported_in(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_every_library_imported_is_declared_and_no_other():
    files = [
        each for top in ("domain", "migrations", "service") for each in (ROOT / top).rglob("*.py")
    ]
    modules = {name.partition(".")[0] for path in files for name in imported_in(path)}
    providers = packages_distributions()
    used = {
        canonicalize_name(providers[module][0])
        for module in modules - sys.stdlib_module_names - {"lanterloo"}
    }
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert used | READ_AS_FILES == {Requirement(each).name for each in project["dependencies"]}
