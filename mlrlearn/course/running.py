"""Running a notebook in a kernel of its own."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from click import unstyle
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from mlrlearn import notebooks, storage
from mlrlearn.course.kernel import OwnKernel
from mlrlearn.errors import MlrError
from mlrlearn.exercises.authoring.audit import audit
from mlrlearn.exercises.authoring.worked import with_worked_code
from mlrlearn.exercises.catalogue import find_lab
from mlrlearn.exercises.definition import FaultyLab, Lab

_CONFIRM = "from mlrlearn.exercises.authoring.audit import confirm_worked; confirm_worked(lab)"


def run(notebook: NotebookNode, path: Path) -> None:
    """Run a notebook in the folder of its path, and give its cells their outputs."""
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=OwnKernel()),
        resources={"metadata": {"path": path.parent}},
        extra_arguments=["--HistoryManager.enabled=False", "--log-level=ERROR"],
        record_timing=False,
        store_widget_state=False,
    )
    try:
        with TemporaryDirectory() as folder:  # so that nobody's progress is shown or changed
            client.execute(cleanup_kc=True, env={**os.environ, storage.VARIABLE: folder})
    except (CellExecutionError, DeadKernelError) as error:
        reason = unstyle(str(error)).strip()
        raise MlrError(
            f"Code cell {client.code_cells_executed} of {path} failed, so nothing was stored. "
            f"Mend the cell and try again.\n\n{reason}"
        ) from error


def solve(lab: Lab, path: Path) -> NotebookNode:
    """Run a lab's solution and return it, or refuse the lab if it has a fault."""
    solution = with_worked_code(lab, notebooks.read(path))
    audit(lab, solution)
    solution.cells.append(new_code_cell(_CONFIRM, metadata={"tags": ["raises-exception"]}))
    run(solution, path)
    for output in solution.cells.pop().outputs:
        if output.output_type == "error":
            raise FaultyLab(output.evalue)
    return solution


def vet(name: str) -> None:
    """Refuse a lab that has a fault, and change no file."""
    lab = find_lab(name)
    if not lab.solution.is_file():
        raise MlrError(f"There is no {lab.solution}, which holds the lab's questions.")
    solve(lab, lab.solution)
