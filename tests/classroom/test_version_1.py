"""Keys, notebooks and records that the first release wrote. Never make these files again.

Each zip holds a key, what five students handed in, and the grades.csv that the release gave them.
One has every answer right. The others make known mistakes, and always choose their own letter.
"""

import csv
import shutil
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell

RELEASED = Path(__file__).with_name("version_1")


@pytest.mark.parametrize("lab", ["cheddar", "cement", "airquality"])
def test_recorded_answers_get_the_released_scores(lab, grade):
    shutil.unpack_archive(RELEASED / f"{lab}.zip", "old")
    rows = grade("old/handed_in", folder="old").rows
    with Path("old/grades.csv").open(encoding="utf-8-sig") as file:
        released = {row["id"]: row for row in csv.DictReader(file)}
    assert {id: {name: rows[id][name] for name in row} for id, row in released.items()} == released


def test_a_notebook_that_is_run_only_after_the_upgrade(grade, sit, run, right):
    shutil.unpack_archive(RELEASED / "cheddar.zip", "old")
    sitting = sit("right", "old")
    answers = right(sitting.data) | {1: {"finding": "c"}, 2: {"pattern": "a"}}
    for number, parts in answers.items():
        given = ", ".join(f'{name}="{value}"' for name, value in parts.items())
        sitting.notebook.cells.insert(-1, new_code_cell(f"lab.check({number}, {given})"))
    run(sitting.notebook)
    sitting.save()
    row = grade(folder="old").rows["right"]
    assert [float(row[f"exercise_{number}"]) for number in answers] == [1, 1, 1, 1 / 4, 1 / 2]
    assert row["status"] == "graded"


def test_a_whole_notebook_as_jupyter_saved_it(grade):
    report = grade(shutil.copy(RELEASED / "submission.json", "007.ipynb"), folder=RELEASED)
    assert report.of("007") == ("15", "graded")
    assert "Written in version 1." in report.page("conclusions")


def test_a_released_key_takes_a_late_student_and_gains_a_notebook_for_the_class(
    grade, sit, set_lab
):
    shutil.unpack_archive(RELEASED / "cheddar.zip", "old")
    before = grade("old/handed_in", folder="old").rows
    set_lab("cheddar", {"late": ""}, "old")
    assert sit("right", "old", shared=True).data.equals(sit("right", "old").data)
    sit("late", "old", shared=True).answer().save("../old/handed_in/late.ipynb")
    after = grade("old/handed_in", folder="old").rows
    assert after.pop("late")["score"] == "3" and after == before


def test_a_half_done_notebook_keeps_its_answers_through_the_upgrade(grade, edit):
    editor = edit(shutil.copy(RELEASED / "submission.json", "007.ipynb"))
    for cell in editor.notebook.cells:  # as Run All does, before it stops at an error
        cell.outputs = []
    editor.open().save("007.ipynb")
    assert grade(folder=RELEASED).of("007") == ("15", "graded")
