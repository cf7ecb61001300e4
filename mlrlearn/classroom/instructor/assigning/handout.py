"""The notebooks that students get: the lab's questions, with a sheet that holds their data."""

import json
import re
from collections.abc import Mapping, Sequence

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell

from mlrlearn import notebooks
from mlrlearn.classroom.instructor.assigning.shuffling import Choices, marked, with_options
from mlrlearn.classroom.instructor.key import Key, Student
from mlrlearn.classroom.student.records import Stamp
from mlrlearn.classroom.student.saved_notebook import MOST_BYTES, STAMP_KEY
from mlrlearn.classroom.student.sheet import Envelope, Options, write_sheet
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.authoring.outline import outline
from mlrlearn.exercises.authoring.student_copy import assignment_copy
from mlrlearn.exercises.authoring.worked import with_worked_code
from mlrlearn.exercises.definition import Lab

MOST_SHEET = MOST_BYTES // 4  # which leaves room for a student's outputs

_ROLE = "mlrlearn_role"  # in the metadata of the cells that say who the students are
_OWN_DATA = """\
Your data are your own, so your numbers will differ from everyone else's and from the lectures'. \
Use `lab.data`, not `mlr.load`.

"""
_RULES = """\
Here `lab.check` records your answer and confirms its form. It does not say whether you are right. \
Check as often as you like: your latest answer to each part is graded. Your answers are kept when \
you restart the kernel or rename the notebook."""
_WELCOME_ONE = """\
**This assignment is for** `{student}`

{rules}

Run the folded cell below first, and again whenever you restart the kernel."""
_WELCOME_ALL = """\
{rules}

**To begin,** run the folded cell below. Then type your id in the cell under it, and run that. \
{which} Run both cells again whenever you restart the kernel."""
_SHEET_ONE = '''\
# Run this cell first. It sets up your assignment.
import mlrlearn as mlr

lab = mlr.assignment(
    lab={lab},
    student="{student}",
    ticket="{ticket}",
    sheet=r"""{sheet}""",
)'''
_SHEET_ALL = '''\
# Run this cell first. It sets up the assignment.
import mlrlearn as mlr

SHEET = dict(
    lab={lab},
    ticket="{ticket}",
    sheet=r"""{sheet}""",
)'''
_ASK_FOR_ID = """\
# Type your id between the quotation marks.
lab = mlr.assignment(student="", **SHEET)"""
_FAREWELL = """\
## Hand in

Run the next cell. It lists what will be graded and what is missing, and it sends nothing. Then \
**save the notebook**, and upload the `.ipynb` file itself, with its outputs. eClass refuses \
`.ipynb` files: for eClass, put the file in a zip and upload that."""
_FOLDED = {
    "jupyter": {"source_hidden": True},
    "cellView": "form",  # the same, for Colab
    "editable": False,
    "deletable": False,
}


class Handout:
    """An assignment's questions, derived once, from which each notebook is made."""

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
        opening = [
            new_markdown_cell(metadata={_ROLE: "welcome"}),
            new_code_cell(metadata={_ROLE: "sheet", **_FOLDED}),
            new_code_cell(metadata={_ROLE: "id", "deletable": False}),
        ]
        closing = [new_markdown_cell(_FAREWELL), new_code_cell("lab.hand_in()")]
        self._questions = assignment_copy(solution, key.forms, opening, closing, marked)
        self.choices = Choices(self._questions.cells)
        _entitle(self._questions, key.title)
        self._key = key
        self._rules = _OWN_DATA + _RULES if lab.has_data else _RULES

    def copy_for(self, student: Student) -> NotebookNode:
        """Make one student's notebook."""
        # Between backticks a name is neither Markdown, HTML nor mathematics.
        welcome = _WELCOME_ONE.format(student=str(student).replace("`", "'"), rules=self._rules)
        sheet = _SHEET_ONE.format(student=student.id, **self._arguments([student]))
        stamp = Stamp(self._key.lab, student.id, student.ticket)
        return self._notebook(
            stamp, {"welcome": welcome, "sheet": sheet}, self.choices.seen_by(student)
        )

    def copy_for_all(self, students: Sequence[Student]) -> NotebookNode | None:
        """Make the notebook in which any student types their id, unless it would be too large."""
        welcome = _WELCOME_ALL.format(rules=self._rules, which=_which_id(students))
        sheet = _SHEET_ALL.format(**self._arguments(students))
        if len(sheet) > MOST_SHEET:
            return None
        stamp = Stamp(self._key.lab, "", self._key.ticket)
        return self._notebook(stamp, {"welcome": welcome, "sheet": sheet, "id": _ASK_FOR_ID}, None)

    def _arguments(self, students: Sequence[Student]) -> dict[str, str]:
        key = self._key
        envelopes = [
            Envelope(one.id, _initials(one.name), one.ticket, one.data, self.choices.seen_by(one))
            for one in students
        ]
        sheet = write_sheet(key.title, key.ticket, key.forms, envelopes)
        return {
            "lab": json.dumps(key.lab, ensure_ascii=False),
            "ticket": key.ticket,
            "sheet": sheet,
        }

    def _notebook(
        self, stamp: Stamp, sources: Mapping[str, str], seen: Options | None
    ) -> NotebookNode:
        notebook = from_dict(self._questions)
        notebook.metadata[STAMP_KEY] = vars(stamp)
        kept = [cell for cell in notebook.cells if _role(cell) in (None, *sources)]
        notebook.cells = [cell for one in kept for cell in with_options(one, seen)]
        for cell in notebook.cells:
            cell.source = sources.get(_role(cell), cell.source)
        return notebook


def renew(notebook: NotebookNode, fresh: NotebookNode) -> bool:
    """Copy into a notebook the cells that say who the students are. Tell if any has changed."""
    sources = {_role(cell): cell.source for cell in fresh.cells if _role(cell)}
    stale = [one for one in notebook.cells if one.source != sources.get(_role(one), one.source)]
    for cell in stale:
        cell.source = sources[_role(cell)]
    return bool(stale)


def _role(cell: NotebookNode) -> str:
    return cell.metadata.get(_ROLE)


def _entitle(notebook: NotebookNode, title: str) -> None:
    first = notebook.cells[0]
    if first.cell_type == "markdown" and first.source.startswith("# "):
        first.source = f"# {title} · {first.source.removeprefix('# ')}"
    else:
        notebook.cells.insert(0, new_markdown_cell(f"# {title}", id="title"))


def _initials(name: str) -> str:
    return " ".join(f"{word[0].upper()}." for word in re.findall(r"[^\W\d_][^\s,]*", name))


def _which_id(students: Sequence[Student]) -> str:
    by_email = [one for one in students if one.id == one.email]
    by_username = [one for one in students if one.id == one.username]
    if len(by_email) == len(students):
        return "Your id is your e-mail address on the course's platform."
    if len(by_username) == len(students):
        return "Your id is your user name on the course's platform."
    if by_email:
        return "Your id is your student number or, if the platform has none, your e-mail address."
    if by_username:
        return "Your id is your student number or, if the platform has none, your user name."
    return "Your id is your student number, unless your instructor has told you otherwise."
