"""Gathering what Sphinx builds the site from: pages, their contents list, and files to download."""

import json
import shutil
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from mlrlearn import notebooks
from mlrlearn.course.site.definitions import definitions
from mlrlearn.course.site.frames import add_sliders
from mlrlearn.course.site.notebook_pages import Page, leave_out_jupyter, relink
from mlrlearn.course.site.problem_pages import problem_pages
from mlrlearn.exercises.authoring.outline import HINTS, OPTIONS, tags
from mlrlearn.exercises.authoring.student_copy import reader_copy
from mlrlearn.notebooks import FRONT_PAGE

TITLE = "Multiple linear regression"
FILES = "_files"  # copied to the site as they are
_HOME = "index.ipynb"
_HERE = Path(__file__).parent
_PUBLISHED = (".ipynb", ".md", ".rst", ".csv")
_FOLDERS = {"Lectures": "lectures", "Labs": "labs", "Solutions": "labs/solutions", "Data": "data"}


def gather(course: Path, source: Path, *, solutions: bool, frames: int) -> None:
    """Fill the folder `source`. Without `solutions`, nothing in labs/solutions is even read."""
    shutil.copytree(_HERE / "pages", source)
    (source / FILES).mkdir()
    sections = {
        caption: _files(course, folder)
        for caption, folder in _FOLDERS.items()
        if solutions or caption != "Solutions"
    }
    addresses = {
        file: _HOME if Path(file) == FRONT_PAGE else file
        for section in sections.values()
        for file in section
    }
    pages = []
    for file, address in addresses.items():
        if file.endswith(".ipynb"):
            pages.append(Page(_for_readers(course / file), file, address))
        else:
            shutil.copyfile(course / file, _with_folder(source / file))
    drawn = [Page(notebook, file, file) for file, notebook in problem_pages().items()]
    addresses |= {page.origin: page.address for page in drawn}
    for page in [*pages, *drawn]:
        notebooks.write(page.notebook, _with_folder(source / FILES / page.origin))
    add_sliders(pages, course, source / FILES, frames)
    for page in [*pages, *drawn]:
        leave_out_jupyter(page.notebook)
        relink(page, addresses)
        notebooks.write(page.notebook, _with_folder(source / page.address))
    terms = f"const DEFINITIONS = {json.dumps(definitions(pages))};"
    (source / "_static/definitions.js").write_text(terms, encoding="utf-8")
    start, reference = ["Home <self>", "install"], _files(source, "api")
    sections["Lectures"].sort(key=notebooks.reading_order)
    ending = {"Problems": [page.address for page in drawn], "Reference": reference}
    _finish_home(source / _HOME, {"Start": start, **sections, **ending})


def _files(root: Path, folder: str) -> list[str]:
    paths = sorted((root / folder).glob("[!.]*"))
    return [f"{folder}/{path.name}" for path in paths if path.suffix in _PUBLISHED]


def _for_readers(path: Path) -> NotebookNode:
    """Read a notebook, without what a lab's author wrote for the checker alone."""
    notebook = notebooks.read(path)
    authored = any({OPTIONS, HINTS} & set(tags(cell)) for cell in notebook.cells)
    return reader_copy(notebook) if authored else notebook


def _with_folder(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def _finish_home(path: Path, sections: dict[str, list[str]]) -> None:
    """Add the site's own welcome and its contents to the course's front page."""
    bare = new_notebook(cells=[new_markdown_cell(f"# {TITLE}")])
    home = notebooks.read(path) if path.exists() else bare
    contents = "\n".join(_contents(caption, files) for caption, files in sections.items())
    welcome = (_HERE / "welcome.md").read_text(encoding="utf-8")
    home.cells.insert(1, new_markdown_cell(f"{contents}\n\n{welcome}"))
    notebooks.write(home, path)


def _contents(caption: str, files: list[str]) -> str:
    pages = [file for file in files if not file.endswith(".csv") and Path(file) != FRONT_PAGE]
    lines = ["```{toctree}", f":caption: {caption}", ":hidden:", "", *pages, "```"]
    return "\n".join(lines) if pages else ""
