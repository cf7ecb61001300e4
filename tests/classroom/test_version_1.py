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
