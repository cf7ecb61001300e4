"""The one notebook that a whole class gets."""

import shutil
from pathlib import Path

import nbformat
import pytest

from mlrlearn.classroom.instructor.assigning import handout
from mlrlearn.classroom.instructor.key import read_key
from mlrlearn.classroom.student.saved_notebook import read_work

NAMES = {"1115202700412": "Ελένη Παππά", "ann.lee@example.org": "Ann Lee"}


def posted(folder):
    [path] = Path(folder).glob("*.ipynb")
    return path


def said(cell):
    [output] = cell.outputs
    return output.get("evalue") or output.data["text/plain"]


def test_it_lists_nobody_and_gives_each_their_own_data(set_lab, sit, grade):
    key = set_lab("cheddar", NAMES, "new", "7,8,13", seed=2).key
    nbformat.validate(nbformat.read(posted("new"), as_version=4))
    text = posted("new").read_text(encoding="utf-8")
    for student in key.students:
        assert not any(word in text for word in (student.id, student.name, student.ticket))
        typed = sit(f" {student.id.upper()}", "new", shared=True)
        assert typed.data.equals(sit(student.id, "new").data)
        typed.answer().save(f"{student.ticket}.ipynb")
    assert "initials A. L." in said(typed.cell("**SHEET"))
    report = grade(folder="new")
    assert [report.of(student) for student in NAMES] == [("3", "graded")] * 2


@pytest.mark.parametrize(("typed", "words"), [("", "Type your id"), ("07", "no student with")])
def test_a_mistyped_id_is_caught_at_once(sit, typed, words):
    sitting = sit(typed, shared=True)
    assert words in said(sitting.cell("**SHEET")) and "lab" not in sitting.names


def test_answers_given_under_a_neighbours_id_stay_apart(sit, grade):
    sitting = sit("008", shared=True)
    sitting.check(7, sigma2=1)
    sitting.open("007").answer().open("0077").save("mine.ipynb")
    report = grade()
    assert report.of("007") == ("3", "graded") and report.of("008") == ("", "missing")


def test_a_cleared_or_untouched_one_is_still_noted_on_its_students_row(sit, edit, grade):
    sitting = sit("007", shared=True).answer()
    for cell in sitting.notebook.cells:
        cell.outputs = []
    sitting.save("mine.ipynb")
    edit(posted("set")).save("008/untouched.ipynb")
    report = grade()
    assert report.of("007") == report.of("008") == ("", "cleared")


def test_two_assignments_of_one_lab_share_a_folder(set_lab, edit, course):
    editors = []
    for folder in ("a/week 5", "b/week 5"):
        set_lab("cheddar", {"007": ""}, folder, "7")
        editors.append(edit(shutil.copy(posted(folder), course)))
    titles = [editor.notebook.cells[0].source.splitlines()[0] for editor in editors]
    assert len(set(titles)) == len([*course.glob("week-5-*.ipynb")]) == 2
    editors[0].open("007").check(7, sigma2=1)
    Path("saved.ipynb").write_bytes(editors[0].content())
    assert read_work(editors[1].open("007").content()).values(7) == {}


def test_a_rerun_adds_and_renames_and_keeps_the_instructors_edits(sit, mlrlearn):
    data = sit("007").data
    notebook = nbformat.read(posted("set"), as_version=4)
    notebook.cells[0].source += "\n\nDue on Friday."
    nbformat.write(notebook, posted("set"))
    Path("roster.csv").write_text("id,name\n007,Ελένη Παππά\n008,\n011,Late", encoding="utf-8")
    output = mlrlearn("assign", "cheddar", "roster.csv", "--out", "set").output
    assert "Name corrected: Ελένη Παππά (007)." in output and "Added: Late (011)." in output
    assert [one.name for one in read_key(Path("set")).students[:2]] == ["Ελένη Παππά", "Second"]
    assert sit("007").cell("is for** `Ελένη Παππά") and sit("007").data.equals(data)
    assert sit("011", shared=True).data.equals(sit("011").data)
    assert sit("007", shared=True).cell("Due on Friday.")


def test_data_too_large_for_one_notebook(course, mlrlearn, monkeypatch):
    monkeypatch.setattr(handout, "MOST_SHEET", 1000)
    Path("roster.csv").write_text("id\n1\n2", encoding="utf-8")
    output = mlrlearn("assign", "cheddar", "roster.csv", "--out", "new").output
    assert "too large for one notebook" in output and not [*Path("new").glob("*.ipynb")]
