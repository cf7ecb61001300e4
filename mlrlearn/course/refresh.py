"""Running notebooks and storing outputs that are the same on every run and every machine."""

from collections import Counter
from hashlib import sha256
from pathlib import Path

from nbformat import NotebookNode, from_dict

from mlrlearn import notebooks
from mlrlearn.course.running import run, solve
from mlrlearn.errors import MlrError
from mlrlearn.exercises.authoring.audit import lab_of
from mlrlearn.exercises.authoring.student_copy import student_copy
from mlrlearn.paths import COURSE

_KERNEL_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
_PASSING_METADATA = ("widgets", "jupytext", "vscode")
_PASSING_CELL_METADATA = ("execution", "ExecuteTime", "scrolled", "trusted", "lines_to_next_cell")

# A student's copy records what it held when it was derived. If that changes, someone worked in it.
_DERIVED = "mlrlearn_derived"


def course_notebooks() -> list[Path]:
    """List the notebooks of a clone, without the students' copies, which their solutions make.

    >>> course_notebooks()[0].name
    '00_start_here.ipynb'
    """
    if not (COURSE / "pyproject.toml").exists():
        raise MlrError("Name the notebooks to refresh, as in: mlrlearn refresh my_lab.ipynb")
    solutions = notebooks.bundled("labs/solutions")
    solved = {path.name for path in solutions}
    unsolved = [path for path in notebooks.bundled("labs") if path.name not in solved]
    return notebooks.bundled("lectures") + solutions + unsolved


def refresh(path: Path) -> list[Path]:
    """Run a notebook and store its outputs; return the files written.

    A notebook in a `solutions` folder also gets its student's copy, one folder up.
    If any cell fails, or the lab has a fault, no file is changed.
    """
    folder = path.resolve().parent
    pending = {path: notebooks.read(path)}
    if folder.name == "solutions":
        pending[path] = solve(lab_of(pending[path], path), path)
        copy_path = folder.parent / path.name
        pending[copy_path] = _derive(pending[path], copy_path)
        run(pending[copy_path], copy_path)
    else:
        run(pending[path], path)
    for target, notebook in pending.items():
        _clean(notebook)
        notebooks.write(notebook, target)
    return list(pending)


def _derive(solution: NotebookNode, copy_path: Path) -> NotebookNode:
    copy = student_copy(solution)
    copy.metadata[_DERIVED] = _fingerprint(copy)
    if copy_path.exists():
        old = notebooks.read(copy_path)
        if _fingerprint(old) not in (old.metadata.get(_DERIVED), copy.metadata[_DERIVED]):
            raise MlrError(
                f"{copy_path} has been edited, and the student's copy would replace it. "
                "Rename it to keep that work, or delete it, and refresh again."
            )
    return copy


def _fingerprint(notebook: NotebookNode) -> dict[str, object]:
    sources = "\0".join(cell.source for cell in notebook.cells)
    return {"version": 1, "sources": _digest(sources)}


def _digest(text: str) -> str:
    return sha256(text.encode("utf-8")).hexdigest()[:12]


def _clean(notebook: NotebookNode) -> None:
    notebook.nbformat_minor = 5  # the first with cell ids
    notebook.metadata.update(from_dict(_KERNEL_METADATA))
    for key in _PASSING_METADATA:
        notebook.metadata.pop(key, None)
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = _digest(f"{seen[cell.source]} {cell.source}")
        for key in _PASSING_CELL_METADATA:
            cell.metadata.pop(key, None)
        if cell.cell_type == "code":
            cell.outputs = _joined(cell.outputs)
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(notebooks.WIDGET_VIEW, None)
            if output.output_type == "error":  # expected, but its traceback names this machine
                output.traceback = [f"{output.ename}: {output.evalue}"]


def _joined(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join printed text that arrived in pieces, but keep its place among tables and figures."""
    joined: list[NotebookNode] = []
    for output in outputs:
        if joined and output.output_type == "stream" and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined
