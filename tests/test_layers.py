"""Imports run one way, and a fit waits for nothing that it does not use."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "mlrlearn"
ORDER = [
    "numerics",
    "theory",
    "formula",
    "model",
    "tables",
    "proofs",
    "figures",
    "exercises",
    "classroom",
    "course",
]
FOR_ALL = {"errors", "fonts", "lines", "notebooks", "paths", "storage", "text"}
MAY_IMPORT = {layer: set(ORDER[:i]) for i, layer in enumerate(ORDER)}
MAY_IMPORT |= {"tables": set(), "proofs": set()}


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def imported_by(path):
    """Every import, also those inside functions and those made only for type checking."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def imports(layer):
    return (name for path in (PACKAGE / layer).rglob("*.py") for name in imported_by(path))


def test_no_module_imports_itself_through_others():
    modules = {module_name(path): path for path in PACKAGE.rglob("*.py")}
    graph = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imported_by(path)}
        for module, path in modules.items()
    }
    assert "mlrlearn.model.fit" in graph["mlrlearn.model.lm"]
    TopologicalSorter(graph).prepare()  # its CycleError names the circle


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    used = {f"{name}.".split(".")[1] for name in imports(layer) if name.startswith("mlrlearn")}
    assert used <= MAY_IMPORT[layer] | {layer} | FOR_ALL


def test_the_theory_knows_nothing_of_tables_or_formulas():
    assert "pandas" not in {name.split(".")[0] for name in imports("theory")}


def test_a_first_summary_imports_nothing_slow():
    code = (
        "import sys, mlrlearn as mlr;"
        "str(mlr.lm('taste ~ .', mlr.load('cheddar')).summary()); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"sympy", "matplotlib", "ipywidgets", "scipy.stats", "nbformat"} & set(loaded)


def test_a_lab_and_its_solutions_wait_for_no_slow_import():
    code = (
        "import sys, mlrlearn as mlr; mlr.progress(); "
        "mlr.lab('proofs').solution(1)._repr_markdown_(); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert {"nbformat", "sympy", "matplotlib", "scipy.stats"}.isdisjoint(loaded)
