"""Whose a file is, what status it gets, and which of several is graded."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from mlrlearn.classroom.student.records import MEDIA_TYPE
from mlrlearn.classroom.student.saved_notebook import MOST_BYTES
from mlrlearn.paths import COURSE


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
    assert [row["status"] for row in report.rows.values()] == [
        *("unreadable", "missing", "missing", "wrong assignment")
    ]
    assert "008.pdf" in report.rows["008"]["note"]
    assert "10090.ipynb (unreadable)" in report.output


def test_an_oversized_notebook(sit, grade):
    sitting = sit("007").answer()
    sitting.notebook.cells.append(new_markdown_cell("x" * MOST_BYTES))
    sitting.save("big.ipynb")
    assert grade().of("007") == ("", "oversized")


def test_cleared_outputs_are_not_a_zero(sit, grade):
    cleared, partly, blank_then_cleared = sit("007").answer(), sit("008").answer(), sit("009")
    blank_then_cleared.check(7, sigma2=...)
    blank_then_cleared.notebook.cells.append(new_code_cell("lab.check(8, r2=fit.r2)"))
    for cell in [*cleared.notebook.cells, partly.cell("lab = "), partly.notebook.cells[-1]]:
        cell.outputs = []
    for sitting in (cleared, partly, blank_then_cleared, sit("010")):
        sitting.save()
    report = grade()
    assert [report.of(student) for student in report.rows] == [
        *(("", "cleared"), ("2", "partly cleared"), ("", "cleared"), ("", "cleared"))
    ]
    assert "13" in report.rows["008"]["note"]


def test_of_a_students_own_uploads_the_latest_answers_are_graded(sit, grade):
    sitting = sit("007").answer()
    sitting.save("007/a.ipynb")
    sitting.check(7, sigma2=1)
    os.utime(sitting.save("007/b.ipynb"), (10**9, 10**9))  # a download sets the dates anew
    sit("007").save("007/c, untouched.ipynb")
    report = grade()
    assert report.of("007") == ("2", "duplicate") and report.rows["007"]["file"] == "007/b.ipynb"


def test_answers_from_two_computers_are_put_together(sit, grade, right):
    for number in (7, 8):
        sitting = sit("007")
        sitting.check(number, **right(sitting.data)[number])
        sitting.save(f"part {number}.ipynb")
    assert grade().of("007") == ("2", "duplicate")


def test_the_same_answers_twice_are_told_apart_by_the_files_dates(sit, grade):
    sitting = sit("007").answer()
    for name, time in (("a", 1), ("b", 3), ("c", 2)):
        os.utime(sitting.save(f"{name}.ipynb"), (10**9, 10**9 + time))
    assert grade().rows["007"]["file"] == "b.ipynb"


def test_a_notebook_of_another_assignment(sit, grade, set_lab):
    set_lab("cheddar", {"007": "", "999": ""}, Path("other"), "7,8,13", seed=5)
    sit("007", "other").answer().save()
    sit("999", "other").answer().save()
    report = grade()
    assert report.of("007") == ("", "wrong assignment")
    assert report.files["999.ipynb"]["status"] == "unknown" and "999" not in report.rows


def test_an_edited_id_never_displaces_anyones_own_work(sit, grade):
    sit("007").answer().save()
    sit("008").answer().save()
    for claimed in ("008", "009", "nobody"):
        edited = sit("007").answer().save(f"as {claimed}.ipynb")
        replace_in(edited, '"007', f'"{claimed}')
    report = grade()
    assert report.of("007") == ("3", "graded")
    assert report.of("008") == ("3", "duplicate") and "as 008.ipynb" in report.rows["008"]["note"]
    assert report.of("009") == ("0", "edited id")
    assert "sigma2" not in report.page("feedback/009")
    assert "data of Ελένη (007)" in report.rows["009"]["possible_copying"]
    assert report.files["as nobody.ipynb"]["status"] == "unknown"


def test_cells_moved_to_a_new_notebook_still_say_whose_they_are(sit, grade):
    for student, cells in (("007", slice(None)), ("008", slice(-3, None))):
        sitting = sit(student).answer()
        sitting.notebook.metadata.clear()
        sitting.notebook.cells = sitting.notebook.cells[cells][::-1]
        sitting.save(f"Untitled{student}.ipynb")
    report = grade()
    assert report.of("007") == report.of("008") == ("3", "graded")


@pytest.mark.parametrize("shared", [False, True])
def test_cells_pasted_from_a_classmate_do_not_change_whose_a_notebook_is(sit, grade, shared):
    own = sit("008", shared=shared)
    own.check(8, r2=0.999)
    own.notebook.cells += sit("007", shared=shared).answer().notebook.cells
    own.save("mine.ipynb")
    report = grade()
    assert report.of("007") == ("", "missing") and report.of("008") == ("0", "partly cleared")
    assert report.rows["008"]["possible_copying"].endswith("recorded for: Ελένη (007).")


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


def test_no_json_of_any_shape_stops_the_run(sit, grade, set_lab):
    junk = [None, True, -1, 10**400, 1.7e308, 5e-324, float("nan"), "", "\ud800", "1e999", [], {}]
    junk += [[None], [[[[[1]]]]], {"": {}}, {"lower": [], "upper": 1}, [1, 2], "conclusion-7"]
    rng = random.Random(0)
    students = [f"s{at}" for at in range(12)]
    set_lab("cheddar", dict.fromkeys(students, ""), Path("set"), seed=6)
    for student in students:
        sitting = sit(student).answer()
        sitting.notebook.cells[:-3] = [new_markdown_cell("**Your conclusion for exercise 7:** x")]
        for copy in range(20):
            notebook = json.loads(json.dumps(sitting.notebook))
            record = notebook["cells"][-1]["outputs"][0]["data"][MEDIA_TYPE]
            for within in (notebook, record["answers"]):
                parent, key = rng.choice(list(places(within)) or [({}, "")])
                parent[key] = json.loads(json.dumps(rng.choice(junk)))
            Path(f"inbox/{student}-{copy}.ipynb").write_text(json.dumps(notebook), "utf-8")
    many = json.dumps({"cells": [{}] * 10**5})
    for at, text in enumerate(["[" * 10**5, "9" * 5000, '{"cells": 1}', "null", many]):
        Path(f"inbox/{at}.ipynb").write_text(text, encoding="utf-8")
    sit("007").answer().save()
    report = grade()
    assert report.of("007") == ("3", "graded") and len(report.files) == 12 * 20 + 6
    assert {report.files[f"{at}.ipynb"]["status"] for at in range(5)} == {"unreadable"}


@pytest.mark.parametrize(
    ("own", "copy"),
    [
        ("007/a.ipynb", "008/a.ipynb"),
        ("Ελένη/a.ipynb", "Second/007.ipynb"),
        ("007.ipynb", "008.ipynb"),
    ],
)
def test_a_changed_copy_never_displaces_a_students_own_upload(sit, grade, own, copy):
    sitting = sit("007").answer().conclude(7, "Mine.")
    sitting.save(own)
    sitting.conclude(7, "Added by the copier.").check(7, sigma2=1)
    sitting.save(copy)
    report = grade()
    assert report.of("007") == ("3", "graded") and report.of("008") == ("", "someone else's")
    assert "copier" not in report.page("conclusions") + report.page("feedback/007")
    Path("marks.csv").write_text(f"id,use_file\n008,{copy}", encoding="utf-8")
    assert grade("inbox", "--marks", "marks.csv").of("008") == ("2", "graded")


def test_files_that_disagree_and_could_be_anyones_are_held_back(sit, grade):
    sitting = sit("007").answer()
    sitting.save("a.ipynb")
    sitting.check(7, sigma2=1)
    sitting.save("b.ipynb")
    Path("book.csv").write_text("Student,ID,Section,Lab (1)\nΕλένη,5,A,\n", encoding="utf-8")
    report = grade("inbox", "--gradebook", "book.csv", "--max", "3")
    assert report.of("007") == ("2", "conflict") and "Marks to upload: 0" in report.output
    assert "a.ipynb, b.ipynb. They disagree in exercises: 7." in report.output
    assert "no score yet" in report.page("feedback/007")
    assert "sigma2" not in report.page("feedback/007")


@pytest.mark.parametrize(("draft", "status"), [("It is", "duplicate"), ("No idea.", "conflict")])
def test_with_the_same_answers_the_finished_prose_is_kept(sit, grade, draft, status):
    sitting = sit("007").answer()
    cell = sitting.cell("conclusion for exercise 7")
    for name, text, time in (("draft", draft, 2), ("final", "It is about 100.", 1)):
        cell.source = text
        os.utime(sitting.save(f"007/{name}.ipynb"), (10**9, 10**9 + time))
    report = grade()
    assert report.of("007") == ("3", status) and report.rows["007"]["file"] == "007/final.ipynb"
    assert "about 100" in report.page("feedback/007") and draft in report.page("conclusions")


def test_a_practice_notebook_and_a_closed_archive_are_noted(course, grade):
    for folder in ("007", "008", "009"):
        Path("inbox", folder).mkdir()
    shutil.copy(COURSE / "labs/01_cheddar.ipynb", "inbox/007")
    Path("inbox/008/lab.rar").write_bytes(b"Rar!")
    Path("inbox/009/lab.zip").write_bytes(b"PK")
    report = grade()
    assert report.of("007") == ("", "wrong assignment") and "practice" in report.rows["007"]["note"]
    assert report.of("008") == report.of("009") == ("", "unreadable")
    for name in ("008/lab.rar", "009/lab.zip"):
        assert f"Could not be opened: {name}" in report.output
