"""A small class with the cheddar lab set, and a quick way to answer it without a kernel."""

import csv
import json
import re
import shutil
from pathlib import Path
from types import SimpleNamespace
from uuid import uuid4

import nbformat
import pytest
import statsmodels.formula.api as smf
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_output

from mlrlearn.classroom.instructor.assigning.assign import assign
from mlrlearn.classroom.platforms.export import Person
from mlrlearn.course.kernel import OwnKernel
from mlrlearn.errors import MlrError

ROSTER = {"007": "Ελένη", "008": "Second", "009": "Third", "010": ""}


@pytest.fixture(scope="session")
def _set_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    set_lab("cheddar", ROSTER, folder, "7,8,13", seed=1)
    return folder


@pytest.fixture
def course(_set_once, tmp_path, monkeypatch):
    """The folder `set` holds exercises 7, 8 and 13 for four students; `inbox` is empty."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(_set_once, "set")
    (tmp_path / "inbox").mkdir()
    return tmp_path


class Editor:
    """A notebook in an editor. Its kernel is a namespace in this process."""

    def __init__(self, path, monkeypatch):
        self.notebook = nbformat.from_dict(json.loads(Path(path).read_bytes()))
        for cell in self.notebook.cells:
            cell.source = "".join(cell.source)
        self._monkeypatch = monkeypatch
        self.restart()

    def restart(self):
        self.names, self.displays = {}, {}

    def run(self, cell):
        """Run a cell as Jupyter does, erasing its outputs first. Tell if it raised no error."""

        def display(bundle, raw=True, display_id=None, update=False, metadata=None):
            data = json.loads(json.dumps(bundle, allow_nan=False))
            output = nbformat.from_dict({"output_type": "display_data", "metadata": {}})
            if update:
                self.displays.get(display_id, output)["data"] = data
            else:
                output["data"] = data
                self.displays[display_id] = output
                cell.outputs.append(output)

        cell.outputs = []
        self._monkeypatch.setattr("mlrlearn.classroom.student.assignment.display", display)
        try:
            exec(cell.source, self.names)
        except (NameError, MlrError) as error:
            about = {"ename": type(error).__name__, "evalue": str(error), "traceback": []}
            cell.outputs.append(new_output("error", **about))
            return False
        return True

    def cell(self, words):
        return next(cell for cell in self.notebook.cells if words in cell.source)

    def open(self, student=None):
        """Run the opening cell and, in the class's notebook, type an id and run that cell too."""
        self.run(self.cell("# Run this cell first"))
        if student is not None:
            cell = self.cell("**SHEET")
            cell.source = re.sub('student=".*"', f'student="{student}"', cell.source)
            self.run(cell)
        return self

    @property
    def data(self):
        return self.names["lab"].data

    def check(self, number, **parts):
        """Add a cell at the end that checks these values."""
        self.names["given"] = parts
        values = ["..." if value is ... else f"given['{name}']" for name, value in parts.items()]
        arguments = ", ".join(map("{}={}".format, parts, values))
        self.notebook.cells.append(new_code_cell(f"lab.check({number}, {arguments})"))
        assert self.run(self.notebook.cells[-1])

    def answer(self, data=None):
        for number, parts in answers_by_statsmodels(self.data if data is None else data).items():
            self.check(number, **parts)
        return self

    def conclude(self, number, text):
        self.cell(f"conclusion for exercise {number}:").source += f"\n{text}"
        return self

    def content(self):
        return json.dumps(self.notebook, indent=1).encode()

    def save(self, name=None):
        path = Path("inbox", name or f"{self.student}.ipynb").absolute()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.content())
        return path


@pytest.fixture
def edit(course, monkeypatch):
    return lambda path: Editor(path, monkeypatch)


@pytest.fixture
def sit(edit, monkeypatch):
    """Open a student's own notebook or the class's, each time on a computer of its own."""

    def sit(student, folder="set", shared=False):
        monkeypatch.setenv("MLRLEARN_STORAGE", str(Path("computers", uuid4().hex).absolute()))
        if shared:
            [path] = Path(folder).glob("*.ipynb")
            editor = edit(path).open(student)
        else:
            editor = edit(f"{folder}/students/{student}.ipynb").open()
        editor.student = student
        return editor

    return sit


def set_lab(lab, names, folder, exercises=None, seed=None):
    roster = {student: Person(name=name, number=student) for student, name in names.items()}
    return assign(lab, roster, Path(folder), exercises, seed)


@pytest.fixture(name="set_lab")
def _set_lab():
    """Assign a lab to students who have an id and a name."""
    return set_lab


def answers_by_statsmodels(data):
    full = smf.ols("taste ~ Acetic + H2S + Lactic", data).fit()
    reduced = smf.ols("taste ~ H2S + Lactic", data).fit()
    row = reduced.get_prediction(data.assign(H2S=3, Lactic=2)).summary_frame().iloc[0]
    return {
        7: {"sigma2": full.scale},
        8: {"r2": full.rsquared},
        13: {"point": row["mean"], "lower": row["obs_ci_lower"], "upper": row["obs_ci_upper"]},
    }


@pytest.fixture
def right():
    return answers_by_statsmodels


@pytest.fixture
def grade(course, mlrlearn):
    """Run `mlrlearn grade`, and read what it wrote as any other program would."""

    def rows(path, by):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return {row[by]: row for row in csv.DictReader(file)}

    def grade(submissions="inbox", *options, folder="set"):
        out = course / f"report{len(list(course.glob('report*')))}"
        result = mlrlearn("grade", folder, submissions, "--out", out, *options)
        assert result.exit_code == 0, result.output
        grades = rows(out / "grades.csv", "id")
        return SimpleNamespace(
            out=out,
            output=result.output,
            rows=grades,
            files=rows(out / "submissions.csv", "file"),
            of=lambda student: (grades[student]["score"], grades[student]["status"]),
            page=lambda name: (out / f"{name}.html").read_text(encoding="utf-8"),
        )

    return grade


@pytest.fixture
def run():
    """Run every cell of a notebook in a real kernel."""

    def run(notebook):
        client = NotebookClient(notebook, timeout=300)
        client.km = client.create_kernel_manager()
        client.km.kernel_spec_manager = OwnKernel()
        return client.execute(cleanup_kc=True)

    return run
