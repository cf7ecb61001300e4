"""The notebook that a student is sent: the lab's questions, with their own data."""

import json
from dataclasses import asdict

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell

from mlrlearn import notebooks
from mlrlearn.classroom.instructor.key import Key, Student
from mlrlearn.classroom.student.assignment import write_sheet
from mlrlearn.classroom.student.records import Stamp
from mlrlearn.classroom.student.saved_notebook import STAMP_KEY
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.authoring.outline import outline
from mlrlearn.exercises.authoring.student_copy import assignment_copy
from mlrlearn.exercises.authoring.worked import with_worked_code
from mlrlearn.exercises.definition import Lab

_WELCOME = """\
**This assignment is for** `{student}`

Your data are your own, so your numbers will differ from everyone else's and from the lectures'. \
Use `lab.data`, not `mlr.load`.

Here `lab.check` records your answer in the cell's output and confirms its form. It does not say \
whether you are right. Check as often as you like: your latest answer to each part is graded. \
**Keep the outputs**, since they are what you hand in.

Run the folded cell below first, and again whenever you restart the kernel."""
_OPENING = '''\
# Run this cell first. It holds your data.
import mlrlearn as mlr

lab = mlr.assignment(
    lab={lab},
    student="{student.id}",
    ticket="{student.ticket}",
    sheet=r"""{sheet}""",
)'''
_FAREWELL = """\
## Hand in

Save the notebook, then run the next cell. It reads the saved file as the grader will, and lists \
what will be graded and what is missing. It sends nothing: when you are content, hand in the \
`.ipynb` file itself, with its outputs."""
_FOLDED = {"jupyter": {"source_hidden": True}, "editable": False, "deletable": False}


class Handout:
    """An assignment's questions, derived once, from which each student's copy is made."""

    def __init__(self, lab: Lab, key: Key) -> None:
        if not lab.solution.is_file():
            raise MlrError(f"There is no {lab.solution}, which holds the lab's questions.")
        solution = with_worked_code(lab, notebooks.read(lab.solution))
        for stretch in outline(solution):
            if stretch.number in key.forms and set(stretch.parts) != set(key.forms[stretch.number]):
                raise MlrError(
                    f"The last check of exercise {stretch.number} in {lab.solution} must name "
                    f"exactly these parts: {listing(key.forms[stretch.number])}."
                )
        opening = [new_markdown_cell(_WELCOME), new_code_cell(_OPENING, metadata=_FOLDED)]
        closing = [new_markdown_cell(_FAREWELL), new_code_cell("lab.hand_in()")]
        self._questions = assignment_copy(solution, key.forms, opening, closing)
        self._key = key

    def copy_for(self, student: Student) -> NotebookNode:
        """Make one student's notebook."""
        notebook = from_dict(self._questions)
        notebook.metadata[STAMP_KEY] = asdict(Stamp(self._key.lab, student.id, student.ticket))
        personal = {
            # Between backticks a name is neither Markdown, HTML nor mathematics.
            _WELCOME: _WELCOME.format(student=str(student).replace("`", "'")),
            _OPENING: _OPENING.format(
                lab=json.dumps(self._key.lab, ensure_ascii=False),
                student=student,
                sheet=write_sheet(self._key.forms, student.data),
            ),
        }
        for cell in notebook.cells:
            cell.source = personal.get(cell.source, cell.source)
        return notebook
