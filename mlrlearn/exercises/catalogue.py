"""Finding a lab: a bundled one by its name, or an instructor's own by its Python file."""

import pkgutil
import runpy
from importlib import import_module
from pathlib import Path
from traceback import extract_tb
from typing import Any

from mlrlearn.errors import MlrError, unknown
from mlrlearn.exercises import labs
from mlrlearn.exercises.definition import FaultyLab, Lab


def bundled_names() -> list[str]:
    """List the labs that come with the course.

    >>> "cheddar" in bundled_names()
    True
    """
    return [module.name for module in pkgutil.iter_modules(labs.__path__)]


def find_lab(name: str | Path, folder: Path | None = None) -> Lab:
    """Load the bundled lab of this name or, if the name ends in `.py`, run that file for its `LAB`.

    A file is sought from the folder of the notebook that opens it, by default the current one.

    >>> len(find_lab("cheddar").exercises)
    15
    """
    if str(name).endswith(".py"):
        return _from_file(Path(name).expanduser(), folder or Path.cwd())
    if str(name).casefold() not in bundled_names():
        advice = 'For a lab of your own, name its file, as in "my_lab.py".'
        raise unknown('There is no lab "{name}".', name, bundled_names(), advice)
    return import_module(f"{labs.__name__}.{str(name).casefold()}").LAB


def _from_file(name: Path, folder: Path) -> Lab:
    # A solution notebook and its student's copy, one folder up, name the file in the same way.
    if folder.name == "solutions" and not (folder / name).is_file():
        folder = folder.parent
    path = (folder / name).resolve()
    if not path.is_file():
        raise MlrError(f"There is no file {path}. Put the lab's file beside the student's copy.")
    lab = run_file(path).get("LAB")
    if not isinstance(lab, Lab):
        raise MlrError(f"{path} does not define a lab. End it with: LAB = Lab(...)")
    return lab


def run_file(path: Path) -> dict[str, Any]:
    """Run an instructor's Python file and give its variables, or else the line that fails."""
    try:
        return runpy.run_path(str(path))
    except MlrError:
        raise
    except Exception as error:  # the author's own code may raise anything
        frames = [one for one in extract_tb(error.__traceback__) if one.filename == str(path)]
        line = frames[-1].lineno if frames else getattr(error, "lineno", 1)
        raise FaultyLab(f"Line {line} of {path} fails with {error!r}.") from error
