"""Finding a lab: a bundled one by its name, or an instructor's own by its Python file."""

import pkgutil
import runpy
from importlib import import_module
from pathlib import Path

from mlrlearn.errors import MlrError, unknown
from mlrlearn.exercises import labs
from mlrlearn.exercises.definition import Lab


def bundled_names() -> list[str]:
    """List the labs that come with the course.

    >>> "cheddar" in bundled_names()
    True
    """
    return [module.name for module in pkgutil.iter_modules(labs.__path__)]


def find_lab(name: str | Path) -> Lab:
    """Load the bundled lab of this name or, if the name ends in `.py`, run that file for its `LAB`.

    >>> len(find_lab("cheddar").exercises)
    15
    """
    if str(name).endswith(".py"):
        return _from_file(Path(name).expanduser())
    if str(name).casefold() not in bundled_names():
        error = unknown('There is no lab "{name}".', name, bundled_names())
        raise MlrError(f'{error} For a lab of your own, name its file, as in "my_lab.py".')
    return import_module(f"{labs.__name__}.{str(name).casefold()}").LAB


def _from_file(path: Path) -> Lab:
    # A solution notebook and its student's copy, one folder up, name the file in the same way.
    if Path.cwd().name == "solutions" and not path.is_file():
        path = Path.cwd().parent / path
    path = path.resolve()
    if not path.is_file():
        raise MlrError(f"There is no file {path}. Put the lab's file beside the student's copy.")
    lab = runpy.run_path(str(path)).get("LAB")
    if not isinstance(lab, Lab):
        raise MlrError(f"{path} does not define a lab. End it with: LAB = Lab(...)")
    return lab
