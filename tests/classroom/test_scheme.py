"""Weights, a maximum mark, and what the instructor enters."""

from pathlib import Path

import openpyxl
import pytest

OPTIONS = ["--max", "10", "--weights", "7-8=0.5,13=3", "--conclusions", "1"]


@pytest.fixture
def handed_in(sit, right):
    """007 has all right, and wrote. 008 has exercise 7 and a third of 13, and wrote nothing."""
    sit("007").answer().conclude(7, "It is about 100.").save()
    sitting = sit("008")
    sitting.check(7, **right(sitting.data)[7])
    sitting.check(13, point=right(sitting.data)[13]["point"])
    sitting.save()


def test_the_workbook_has_ids_as_text_and_scores_as_numbers(handed_in, grade):
    sheet = openpyxl.load_workbook(grade("inbox", "--max", "10").out / "grades.xlsx").active
    assert [row[:4] for row in sheet.values] == [
        ("id", "name", "score", "out_of"),
        ("007", "Ελένη", 10, 10),
        ("008", "Second", 4.4444, 10),
        ("009", "Third", None, 10),
        ("010", None, None, 10),
    ]


def test_marks_are_entered_in_the_workbook_and_carried_on(handed_in, grade):
    first = grade("inbox", *OPTIONS)
    assert [first.of(student)[0] for student in ("007", "008")] == ["", "3"]
    assert "wait for the marks of conclusions: 1" in first.output
    book = openpyxl.load_workbook(first.out / "marks.xlsx")
    assert [cell.value for cell in book.active[1]][3:5] == ["conclusions", "override"]
    book.active["D2"], book.active["E4"] = 0.25, "7,5"
    book.save("entered.xlsx")
    second = grade("inbox", *OPTIONS, "--marks", "entered.xlsx")
    third = grade("inbox", *OPTIONS, "--marks", second.out / "marks.xlsx")
    for report in (second, third):
        assert [row["score"] for row in report.rows.values()] == ["8.5", "3", "7.5", ""]
    for words in ("8.5 out of 10", "earned 0.25 of 1 points", "(3 of 3)", "(0.5 of 0.5)"):
        assert words in third.page("feedback/007")
    assert "7.5 out of 10" in third.page("feedback/009")


def test_conclusions_may_be_marked_by_exercise(handed_in, grade):
    Path("marks.csv").write_text("ID;conclusion 7;conclusion 8\n007;0,5;1\n", encoding="utf-8")
    assert grade("inbox", "--conclusions", "3", "--marks", "marks.csv").of("007")[0] == "4.5"


@pytest.mark.parametrize(
    ("marks", "options", "message"),
    [
        ("id,override\n7,1", [], 'the id "7", which is not on the roster'),
        ("id,override\n007,1\n007,2", [], "twice"),
        ("id,overide\n007,1", [], 'Did you mean "override"'),
        ("id,override\n007,4", [], "from 0 to 3"),
        ("id,override\n007,nan", [], "from 0 to 3"),
        ("id,override,out_of\n007,2,10", [], "now out of 3"),
        ("id,conclusions\n007,1", [], "--conclusions 5"),
        ("id,conclusions\n007,2", ["--conclusions", "1"], "from 0 to 1"),
        ("id,use_file\n007,lost.ipynb", [], "not among the submissions"),
        ("id,note\n007,x", ["--weights", "1=2"], "the exercises set are 7, 8, 13"),
        ("id,note\n007,x", ["--weights", "7=0,5"], "like 1-6=0.5"),
        ("id,note\n007,x", ["--weights", "7-13=0"], "nothing is worth a point"),
        ("id,note\n007,x", ["--max", "nan"], "above 0"),
    ],
)
def test_refusals(course, mlrlearn, marks, options, message):
    Path("marks.csv").write_text(marks, encoding="utf-8")
    result = mlrlearn("grade", "set", "inbox", "--out", "r", "--marks", "marks.csv", *options)
    assert message in result.output and not Path("r").exists()
