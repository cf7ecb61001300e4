"""A small class with the cheddar lab set, and a quick way to answer it without a kernel."""

import csv
import shutil
from types import SimpleNamespace

import nbformat
import pytest
import statsmodels.formula.api as smf
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_output

from mlrlearn.classroom.instructor.assigning.assign import assign
from mlrlearn.course.kernel import OwnKernel

ROSTER = {"007": "Ελένη", "008": "Second", "009": "Third", "010": ""}


@pytest.fixture(scope="session")
def _set_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    assign("cheddar", ROSTER, folder, "7,8,13", seed=1)
    return folder


@pytest.fixture
def course(_set_once, tmp_path, monkeypatch):
    """The folder `set` holds exercises 7, 8 and 13 for four students; `inbox` is empty."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(_set_once, "set")
    (tmp_path / "inbox").mkdir()
    return tmp_path


@pytest.fixture
def sit(course, monkeypatch):
    """Open a student's notebook. Each `check` adds a cell with its output, as a kernel would."""

    def sit(student, folder="set"):
        notebook = nbformat.read(f"{folder}/students/{student}.ipynb", as_version=4)
        names = {}
        exec(next(cell.source for cell in notebook.cells if cell.cell_type == "code"), names)

        def check(number, **parts):
            cell = new_code_cell(f"lab.check({number}, **parts)")
            monkeypatch.setattr(
                "mlrlearn.classroom.student.assignment.display",
                lambda bundle, raw: cell.outputs.append(new_output("display_data", bundle)),
            )
            names["lab"].check(number, **parts)
            notebook.cells.append(cell)

        def answer(data=names["lab"].data):
            for number, parts in answers_by_statsmodels(data).items():
                check(number, **parts)
            return sitting

        def save(name=f"{student}.ipynb"):
            path = course / "inbox" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook, path)
            return path

        sitting = SimpleNamespace(
            notebook=notebook, data=names["lab"].data, check=check, answer=answer, save=save
        )
        return sitting

    return sit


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
