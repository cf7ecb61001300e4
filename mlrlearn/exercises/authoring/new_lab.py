"""Drafting a lab on an instructor's own file, from the template beside this one."""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path
from string import Template

import pandas as pd

from mlrlearn import notebooks
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.recipes.recipe import literal, slopes
from mlrlearn.model.fit import Fit
from mlrlearn.model.lm import lm
from mlrlearn.tables.reader import read_table

_TEMPLATE = Path(__file__).with_name("template")


@contextmanager
def drafted(name: str, data: Path, formula: str, reading: Mapping[str, str]) -> Iterator[Path]:
    """Write a lab in the current folder and give its solution. If the block fails, remove it."""
    file, solution = Path(f"{name}.py"), Path("solutions", f"{name}.ipynb")
    beside = Path(data.name)
    copied = not (beside.exists() and beside.samefile(data))
    _check_free(name, [file, solution, Path(solution.name), *([beside] if copied else [])])
    fit = lm(formula, read_table(data, **reading))  # type: ignore[arg-type]
    if not slopes(fit):
        raise MlrError('Give a formula with at least one predictor, such as "y ~ x".')
    with ExitStack() as undo:
        if not solution.parent.exists():
            solution.parent.mkdir()
            undo.callback(solution.parent.rmdir)
        for path in (file, solution, *([beside] if copied else [])):
            undo.callback(path.unlink, missing_ok=True)
        if copied:
            shutil.copyfile(data, beside)
        file.write_text(_numbers(name, fit, data.name, reading), encoding="utf-8")
        _write_words(name, fit, solution)
        yield solution
        undo.pop_all()


def _check_free(name: str, paths: list[Path]) -> None:
    if not re.fullmatch(r"\w[\w-]{0,39}", name):
        raise MlrError(f'Name the lab with up to 40 letters, digits, "_" or "-", not "{name}".')
    if taken := [path for path in paths if path.exists()]:
        raise MlrError(f"This folder already has {listing(taken)}. Choose another name or folder.")
    if (module := find_spec(name)) and module.origin:
        raise MlrError(f"A file {name}.py would hide Python's own {name}. Choose another name.")


def _numbers(name: str, fit: Fit, data: str, reading: Mapping[str, str]) -> str:
    options = [f"{option}={literal(value)}" for option, value in reading.items()]
    return Template((_TEMPLATE / "lab.txt").read_text("utf-8")).substitute(
        name=literal(name),
        notebook=literal(f"{name}.ipynb"),
        columns=literal(list(fit.data)),
        reading=", ".join([literal(data), *options]),
        formula=literal(fit.formula),
        new=literal(_typical(fit)),
    )


def _write_words(name: str, fit: Fit, path: Path) -> None:
    solution = notebooks.read(_TEMPLATE / "solution.ipynb")
    for cell in solution.cells:
        cell.source = Template(cell.source).substitute(
            title=name.replace("_", " "),
            formula=_as_code(fit.formula),
            response=_as_code(fit.response),
            new=_as_code(literal(_typical(fit))),
        )
        cell.source = cell.source.replace("my_lab.py", f"{name}.py")
    notebooks.write(solution, path)


def _typical(fit: Fit) -> dict[str, object]:
    """Give each predictor a value that it takes: its median, or a factor's commonest level."""

    def middle(values: pd.Series) -> object:
        chosen = values.mode() if values.name in fit.factors else values.sort_values()
        return chosen.tolist()[len(chosen) // 2]

    return {name: middle(fit.data[name]) for name in fit.predictors}


def _as_code(text: str) -> str:
    """Show any text as it is in Markdown, between more backticks than it holds in a row."""
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * ("`" in text)
    return f"{ticks}{padding}{' '.join(text.split())}{padding}{ticks}"
