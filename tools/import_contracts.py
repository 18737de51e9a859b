"""A contract for import-linter that keeps a package to the standard library."""

import sys
from typing import cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    """Checks that a package imports only itself, the standard library and what is `allowed`."""

    package = fields.StringField()
    allowed = fields.SetField(fields.StringField(), default=set())

    def check(self, graph: ImportGraph, verbose: bool, **_options: object) -> ContractCheck:
        package = str(self.package)
        inside = {package} | graph.find_descendants(package)
        strays = [
            stray
            for module in sorted(inside)
            for imported in sorted(graph.find_modules_directly_imported_by(module) - inside)
            if imported not in sys.stdlib_module_names
            and (stray := f"{module} imports {imported}") not in cast("set[str]", self.allowed)
        ]
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for stray in check.metadata["strays"]:
            output.print_error(stray)
