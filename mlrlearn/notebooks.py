"""Finding, reading and writing notebooks."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from mlrlearn.errors import MlrError, unknown
from mlrlearn.paths import COURSE
from mlrlearn.storage import write_whole


def bundled(folder: str) -> list[Path]:
    """List the notebooks directly inside one of the course's folders, in order of name.

    >>> bundled("lectures")[0].name
    '00_start_here.ipynb'
    """
    return sorted((COURSE / folder).glob("*.ipynb"))


def find(name: str) -> Path:
    """Find a lecture by its number, or any notebook by its name; return its path in the course.

    >>> find("0").as_posix(), find("cheddar").as_posix()
    ('lectures/00_start_here.ipynb', 'labs/01_cheddar.ipynb')
    """
    wanted = Path(name).as_posix().casefold().removesuffix(".ipynb")
    paths = bundled("lectures") + bundled("labs") + bundled("labs/solutions")
    for file in (path.relative_to(COURSE) for path in paths):
        number, _, title = file.stem.partition("_")
        names = [
            file.stem,
            title,
            f"{file.parent.name}/{file.stem}",
            file.with_suffix("").as_posix(),
        ]
        if file.parent.name == "lectures" and number.isdigit():
            names += [number, str(int(number))]
        if wanted and wanted in names:
            return file
    raise unknown(
        'There is no notebook "{name}".', name, dict.fromkeys(path.stem for path in paths)
    )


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
