"""A class sits the cheddar lab in real kernels, and is graded from a zip of renamed files."""

import csv
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from mlrlearn.exercises import Choice, Study
from mlrlearn.exercises.authoring.outline import outline
from mlrlearn.exercises.catalogue import find_lab

WORK = """\
full = mlr.lm("taste ~ .", data)
row = mlr.lm("taste ~ H2S + Lactic", data).{interval}({{"H2S": 3, "Lactic": 2}}).iloc[0]
lab.check(7, sigma2=full.{variance}); receipt = lab.check(8, r2=full.r2)
for part, column in [("point", "fit"), ("lower", "lower"), ("upper", "upper")]:
    lab.check(13, **{{part: row[column]}})
print("done");"""


def opened(student):
    return nbformat.read(f"set/students/{student}.ipynb", as_version=4)


def with_cells(student, *sources):
    """Put the work above the questions, whose blank checks then run after it."""
    notebook = opened(student)
    at = [cell.cell_type for cell in notebook.cells].index("code") + 1
    notebook.cells[at:at] = map(new_code_cell, sources)
    return notebook


def worked(student, lab):
    solution = nbformat.read(lab.solution, as_version=4)
    cells = [cell for one in outline(solution) if one.number for cell in one.worked]
    notebook = opened(student)
    notebook.cells[-1:-1] = [new_code_cell(one.source) for one in cells if one.cell_type == "code"]
    questions = "\n".join(cell.source for cell in notebook.cells)
    for exercise in lab.exercises:  # choose each right option by its words, wherever it stands
        for name, form in exercise.parts.items():
            if isinstance(form, Choice):
                right = form.options.index(exercise.expected(Study(lab.data()))[name])
                letter = re.search(rf"\((\w)\)\*\* {re.escape(form.texts[right])}", questions)[1]
                notebook.cells.insert(
                    -1, new_code_cell(f"lab.check({exercise.number}, {name}='{letter}')")
                )
    return notebook


def test_perfect_mistaken_blank_and_copied(course, grade, sit, run, set_lab):
    shutil.rmtree("set")
    students = ["01", "02", "03", "04", "05"]
    set_lab("cheddar", dict.fromkeys(students, ""), Path("set"), seed=2)
    mistaken = WORK.format(interval="mean_interval", variance="sigma2_mle")
    copied = WORK.format(interval="prediction_interval", variance="sigma2")
    notebooks = [
        worked("01", find_lab("cheddar")),
        with_cells("02", "data = lab.data", mistaken),
        opened("03"),
        with_cells("04", f"data = lab.data.assign(taste={sit('01').data.taste.tolist()})", copied),
    ]
    for at, notebook in enumerate(notebooks):
        Path(f"inbox/upload {at}").mkdir()
        nbformat.write(run(notebook), f"inbox/upload {at}/final.ipynb")

    report = grade(shutil.make_archive("export", "zip", "inbox"))
    assert [report.of(student)[1] for student in students] == [
        *("graded", "graded", "blank", "graded", "missing")
    ]
    assert [report.of(student)[0] for student in ("01", "03", "04", "05")] == ["15", "0", "0", ""]
    exercises = [report.rows["02"][f"exercise_{number}"] for number in (7, 8, 13)]
    assert exercises == ["0", "1", "0.3333"]
    for page in ("feedback/02", "class"):
        assert "SSE/n for SSE/(n − p)" in report.page(page)
        assert "interval for the prediction interval" in report.page(page)
    assert "Likely mistake" not in report.page("feedback/01")
    flags = {student: row["possible_copying"] for student, row in report.rows.items()}
    assert flags.pop("04").startswith("5 of 5 unexplained answers are right for the data of 01")
    assert not any(flags.values())


@pytest.mark.parametrize("name", ["cement", "airquality", "salaries", "penguins"])
def test_the_worked_solution_earns_every_point(name, tmp_path, mlrlearn, run, set_lab):
    lab = find_lab(name)
    set_lab(name, {"01": ""}, tmp_path / "set", seed=3)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        nbformat.write(run(worked("01", lab)), "done.ipynb")
        assert mlrlearn("grade", "set", "done.ipynb", "--out", "report").exit_code == 0
    with (tmp_path / "report/grades.csv").open(encoding="utf-8-sig") as file:
        [row] = csv.DictReader(file)
    assert row["score"] == row["out_of"] == str(len(lab.exercises))
