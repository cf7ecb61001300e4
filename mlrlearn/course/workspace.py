"""The work folder: a student's own copy of the course. Nothing in it is ever overwritten."""

import shutil
from contextlib import closing
from itertools import count
from pathlib import Path

from jupyter_core.paths import jupyter_data_dir
from nbformat.sign import NotebookNotary

from mlrlearn import notebooks
from mlrlearn.errors import MlrError
from mlrlearn.paths import COURSE

FRONT_PAGE = Path("lectures/00_start_here.ipynb")


def course_files() -> list[Path]:
    """List the files of the course, relative to its folder, without hidden files and caches.

    >>> Path("data/cheddar.csv") in course_files()
    True
    """
    files = [
        path.relative_to(COURSE)
        for folder in ("lectures", "labs", "data")
        for path in sorted((COURSE / folder).rglob("*"))
        if path.is_file()
    ]
    return [file for file in files if not any(part.startswith((".", "__")) for part in file.parts)]


def fill(folder: Path) -> list[Path]:
    """Copy the course's files that a work folder lacks, and return those."""
    missing = [file for file in course_files() if not (folder / file).exists()]
    for file in missing:
        _copy(file, folder)
    return missing


def renew(file: Path, folder: Path) -> Path | None:
    """Put a fresh copy of one notebook in a work folder; return the old one's new name, if any."""
    target = folder / file
    if not target.parent.is_dir() or folder.resolve() == COURSE:
        raise MlrError(f"{folder} is not a work folder of the course. Name yours with --folder.")
    kept = None
    if target.exists():
        names = (target.with_stem(f"{target.stem}_old{number}") for number in count(1))
        kept = target.rename(next(name for name in names if not name.exists()))
    _copy(file, folder)
    return kept


def _copy(file: Path, folder: Path) -> None:
    (folder / file).parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(COURSE / file, folder / file)
    if file.suffix == ".ipynb":
        _trust(COURSE / file)


def _trust(path: Path) -> None:
    """Do as `jupyter trust` does, or JupyterLab would strip the stored outputs' HTML."""
    Path(jupyter_data_dir()).mkdir(parents=True, exist_ok=True)
    notary = NotebookNotary(data_dir=jupyter_data_dir())
    with closing(notary.store):
        notary.sign(notebooks.read(path))
