"""Finding, reading and writing notebooks."""

import re
from difflib import get_close_matches
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from mlrlearn.errors import MlrError
from mlrlearn.paths import COURSE
from mlrlearn.storage import write_whole

FRONT_PAGE = Path("lectures/00_start_here.ipynb")
# The notebooks that are read before lecture 1, in their order.
_OPENING = (FRONT_PAGE.stem, "primer_python", "primer_mathematics", "primer_simple_regression")
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# What may stand before a notebook's number, in each folder: 4, lecture4, lab2.
_PREFIXES = {"lectures": ("", "lecture"), "labs": ("lab",), "labs/solutions": ("solution",)}


def bundled(folder: str) -> list[Path]:
    """List the notebooks directly inside one of the course's folders, in reading order.

    >>> bundled("lectures")[0].name
    '00_start_here.ipynb'
    """
    return sorted((COURSE / folder).glob("*.ipynb"), key=reading_order)


def reading_order(file: str | Path) -> tuple[int, str]:
    """Sort the front page and the primers first, and the rest by name.

    >>> sorted(["glossary", "01_linear_model", "primer_simple_regression"], key=reading_order)
    ['primer_simple_regression', '01_linear_model', 'glossary']
    """
    path = Path(file)
    return _OPENING.index(path.stem) if path.stem in _OPENING else len(_OPENING), path.name


def find(name: str) -> Path:
    """Find a notebook by its number or its name; return its path in the course.

    >>> find("0").as_posix(), find("lab1").as_posix(), find("cheddar").as_posix()
    ('lectures/00_start_here.ipynb', 'labs/01_cheddar.ipynb', 'labs/01_cheddar.ipynb')
    """
    files = [path.relative_to(COURSE) for folder in _PREFIXES for path in bundled(folder)]
    names = {file: _names(file) for file in files}
    for file in files:
        if _plain(name) in map(_plain, names[file]):
            return file
    near = get_close_matches(name.casefold(), [one for file in files for one in names[file]], n=1)
    lines = [
        f'There is no notebook "{name}".',
        *(f'Did you mean "{one}"?' for one in near),
        "The choices are:",
        *(f"  {names[file][0]:<19} {file.as_posix()}" for file in files),
    ]
    raise MlrError("\n".join(lines))


def _names(file: Path) -> list[str]:
    """List the names of a notebook, starting with the one that is quickest to type."""
    names = [file.stem, f"{file.parent.name}/{file.stem}", file.with_suffix("").as_posix()]
    number, _, title = file.stem.partition("_")
    if not number.isdigit():
        return [title, *names] if title else names
    prefixes = _PREFIXES[file.parent.as_posix()]
    return [f"{prefix}{n}" for prefix in prefixes for n in (int(number), number)] + [title, *names]


def _plain(name: str) -> str:
    """Overlook capitals, the suffix, and what separates words: "Lab 2" is "lab2"."""
    return re.sub(r"(?<=[a-z])[ _-]", "", Path(name).as_posix().casefold().removesuffix(".ipynb"))


def read(path: Path) -> NotebookNode:
    """Read a notebook, or say why the file is not one.

    >>> read(bundled("lectures")[0]).cells[0].cell_type
    'markdown'
    """
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise MlrError(f"{path} is not a Jupyter notebook. Give an .ipynb file.") from error


def write(notebook: NotebookNode, path: Path) -> None:
    """Write a notebook in one step, so that an interruption never leaves half a file."""
    write_whole(path, nbformat.writes(notebook) + "\n")
