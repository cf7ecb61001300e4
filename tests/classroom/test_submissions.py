"""Whose a file is, what status it gets, and which of several is graded."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from mlrlearn.classroom.instructor.assigning.assign import assign
from mlrlearn.classroom.student.records import MEDIA_TYPE
from mlrlearn.classroom.student.saved_notebook import MOST_BYTES


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_every_student_has_a_row_and_only_readable_work_a_score(sit, grade):
    sit("007").answer().save("named after 008.ipynb")
    cut = sit("008").answer().save("cut short.ipynb")
    cut.write_bytes(cut.read_bytes()[:-100])
    blank = sit("009")
    blank.check(7, sigma2=...)
    blank.save()
    report = grade()
    assert [report.of(student) for student in report.rows] == [
        *(("3", "graded"), ("", "unreadable"), ("0", "blank"), ("", "missing"))
    ]
    assert {row["out_of"] for row in report.rows.values()} == {"3"}


def test_files_that_say_nothing_are_known_by_their_names(course, grade):
    Path("inbox/lab_007_final.ipynb").write_bytes(b"\xff\x00")
    Path("inbox/008.pdf").write_bytes(b"%PDF")
    Path("inbox/10090.ipynb").touch()
    Path("inbox/010.ipynb").write_text('{"cells": []}', encoding="utf-8")
    report = grade()
    assert [row["status"] for row in report.rows.values()] == ["unreadable", *["missing"] * 3]
    assert "008.pdf" in report.rows["008"]["note"]
    assert "10090.ipynb (unreadable)" in report.output and "010.ipynb (unknown)" in report.output


def test_an_oversized_notebook(sit, grade):
    sitting = sit("007").answer()
    sitting.notebook.cells.append(new_markdown_cell("x" * MOST_BYTES))
    sitting.save("big.ipynb")
    assert grade().of("007") == ("", "oversized")


def test_cleared_outputs_are_not_a_zero(sit, grade):
    cleared, partly, blank_then_cleared = sit("007").answer(), sit("008").answer(), sit("009")
    blank_then_cleared.check(7, sigma2=...)
    blank_then_cleared.notebook.cells.append(new_code_cell("lab.check(8, r2=fit.r2)"))
    for cell in [*cleared.notebook.cells[-3:], partly.notebook.cells[-1]]:
        cell.outputs.clear()
    for sitting in (cleared, partly, blank_then_cleared, sit("010")):
        sitting.save()
    report = grade()
    assert [report.of(student) for student in report.rows] == [
        *(("", "cleared"), ("2", "partly cleared"), ("", "cleared"), ("", "cleared"))
    ]
    assert "13" in report.rows["008"]["note"]


def test_of_duplicates_the_one_with_the_latest_answer_is_graded(sit, grade):
    sitting = sit("007").answer()
    sitting.save("a.ipynb")
    sitting.check(7, sigma2=1)
    os.utime(sitting.save("b.ipynb"), (10**9, 10**9))  # a download sets the dates anew
    sit("007").save("c, untouched.ipynb")
    report = grade()
    assert report.of("007") == ("2", "duplicate") and report.rows["007"]["file"] == "b.ipynb"


def test_the_same_answers_twice_are_told_apart_by_the_files_dates(sit, grade):
    sitting = sit("007").answer()
    for name, time in (("a", 1), ("b", 3), ("c", 2)):
        os.utime(sitting.save(f"{name}.ipynb"), (10**9, 10**9 + time))
    assert grade().rows["007"]["file"] == "b.ipynb"


def test_a_notebook_of_another_assignment(sit, grade):
    assign("cheddar", {"007": "", "999": ""}, Path("other"), "7,8,13", seed=5)
    sit("007", "other").answer().save()
    sit("999", "other").answer().save()
    report = grade()
    assert report.of("007") == ("", "wrong assignment")
    assert report.files["999.ipynb"]["status"] == "unknown" and "999" not in report.rows


@pytest.mark.parametrize("old", ['student=\\"007', '"007'])
def test_an_edited_id_never_displaces_anyones_own_work(sit, grade, old):
    sit("007").answer().save()
    sit("008").answer().save()
    for claimed in ("008", "009", "nobody"):
        edited = sit("007").answer().save(f"as {claimed}.ipynb")
        replace_in(edited, old, old.replace("007", claimed))
    report = grade()
    assert report.of("007") == ("3", "graded")
    assert report.of("008") == ("3", "duplicate") and "as 008.ipynb" in report.rows["008"]["note"]
    assert report.of("009") == ("0", "edited id")
    assert "sigma2" not in report.page("feedback/009")
    assert "data of 007" in report.rows["009"]["possible_copying"]
    assert report.files["as nobody.ipynb"]["status"] == "unknown"


def test_cells_moved_to_a_new_notebook_still_say_whose_they_are(sit, grade):
    for student, cells in (("007", slice(None)), ("008", slice(-3, None))):
        sitting = sit(student).answer()
        sitting.notebook.metadata.clear()
        sitting.notebook.cells = sitting.notebook.cells[cells][::-1]
        sitting.save(f"Untitled{student}.ipynb")
    report = grade()
    assert report.of("007") == report.of("008") == ("3", "graded")


def test_cells_pasted_from_a_classmate_do_not_change_whose_a_notebook_is(sit, grade):
    own = sit("008")
    own.check(8, r2=0.999)
    own.notebook.cells[:-1] = sit("007").answer().notebook.cells
    own.save("mine.ipynb")
    report = grade()
    assert report.of("007") == ("", "missing") and report.of("008") == ("0", "graded")
    assert report.rows["008"]["possible_copying"].startswith("4 of 5")


def test_no_code_is_run(sit, grade):
    sitting = sit("007").answer()
    sitting.notebook.cells.insert(0, new_code_cell("open('ran', 'w')"))
    sitting.save()
    assert grade().of("007") == ("3", "graded") and not list(Path().rglob("ran"))


def test_the_assignments_folder_may_move(sit, grade):
    sit("007").answer().save()
    shutil.rmtree("set/students")
    assert grade(folder=shutil.move("set", "elsewhere")).of("007") == ("3", "graded")


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    )
    for key in keys:
        yield value, key
        yield from places(value[key])


def test_no_json_of_any_shape_stops_the_run(sit, grade):
    junk = [None, True, -1, 10**400, 1.7e308, 5e-324, float("nan"), "", "\ud800", "1e999", [], {}]
    junk += [[None], [[[[[1]]]]], {"": {}}, {"lower": [], "upper": 1}, [1, 2], "conclusion-7"]
    rng = random.Random(0)
    students = [f"s{at}" for at in range(12)]
    assign("cheddar", dict.fromkeys(students, ""), Path("set"), seed=6)
    for student in students:
        sitting = sit(student).answer()
        sitting.notebook.cells[:-3] = [new_markdown_cell("**Your conclusion for exercise 7:** x")]
        for copy in range(40):
            notebook = json.loads(json.dumps(sitting.notebook))
            record = notebook["cells"][-1]["outputs"][0]["data"][MEDIA_TYPE]
            for within in (notebook, record["parts"]):
                parent, key = rng.choice(list(places(within)) or [({}, "")])
                parent[key] = json.loads(json.dumps(rng.choice(junk)))
            Path(f"inbox/{student}-{copy}.ipynb").write_text(json.dumps(notebook), "utf-8")
    many = json.dumps({"cells": [{}] * 10**5})
    for at, text in enumerate(["[" * 10**5, "9" * 5000, '{"cells": 1}', "null", many]):
        Path(f"inbox/{at}.ipynb").write_text(text, encoding="utf-8")
    sit("007").answer().save()
    report = grade()
    assert report.of("007") == ("3", "graded") and len(report.files) == 12 * 40 + 6
    assert {report.files[f"{at}.ipynb"]["status"] for at in range(5)} == {"unreadable"}
