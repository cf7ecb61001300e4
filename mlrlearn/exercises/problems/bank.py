"""Finding kinds of problem: the bundled ones, an instructor's own, and those of some lectures."""

import pkgutil
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path

from mlrlearn.errors import MlrError
from mlrlearn.exercises.catalogue import run_file
from mlrlearn.exercises.problems import kinds
from mlrlearn.exercises.problems.definition import Kind
from mlrlearn.exercises.sections import LECTURES
from mlrlearn.text import ranges

Lectures = int | str | Iterable[int]


@cache
def bundled() -> dict[str, Kind]:
    """Give the course's own kinds by id, in the order of the lectures."""
    modules = pkgutil.walk_packages(kinds.__path__, f"{kinds.__name__}.")
    return _in_order(kind for one in modules for kind in _kinds_in(vars(import_module(one.name))))


def bank(file: str | Path | None = None) -> dict[str, Kind]:
    """Give the bundled kinds, and those that an instructor's Python file defines."""
    if file is None:
        return bundled()
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise MlrError(
            f"There is no file {path}. Name a Python file that defines kinds of problem."
        )
    own = _kinds_in(run_file(path))
    if not own:
        raise MlrError(f"{path} defines no kind of problem. Put @kind(...) above each function.")
    return _in_order([*bundled().values(), *own])


def choose_lectures(lectures: Lectures) -> list[int]:
    """Read a lecture's number, several of them, or text with numbers and ranges.

    >>> choose_lectures("8, 1-3"), choose_lectures(6), choose_lectures(range(2, 4))
    ([1, 2, 3, 8], [6], [2, 3])
    """
    if isinstance(lectures, Iterable) and not isinstance(lectures, str):
        lectures = ", ".join(map(str, lectures))
    text = str(lectures)
    spans = ranges(text)
    if not spans:
        raise MlrError(f'Give lectures as numbers and rising ranges, like 1-6,9, not "{text}".')
    for end in (end for span in spans for end in span if end not in LECTURES):
        raise MlrError(f"There is no lecture {end}. The lectures are 1 to {max(LECTURES)}.")
    return [one for one in LECTURES if any(first <= one <= last for first, last in spans)]


def _kinds_in(variables: Mapping[str, object]) -> list[Kind]:
    return [value for value in variables.values() if isinstance(value, Kind)]


def _in_order(found: Iterable[Kind]) -> dict[str, Kind]:
    by_id: dict[str, Kind] = {}
    for kind in sorted(found, key=lambda one: one.section.lecture):
        if by_id.setdefault(kind.id, kind) is not kind:
            raise MlrError(f"Two kinds of problem are called {kind.id}. Rename your function.")
    return by_id
