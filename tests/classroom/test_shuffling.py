"""Each student has the options in an order of their own."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from mlrlearn.classroom.instructor.assigning.shuffling import marked
from mlrlearn.exercises import Choice, Study
from mlrlearn.exercises.authoring.options import Options
from mlrlearn.exercises.labs import cheddar

RIGHT = "All four variables rise together"
WRONG = "the predictors are unrelated to each other"


def letter_of(words, listed):
    return re.search(rf"\*\*\((\w)\)\*\* [^\n]*{words}", listed)[1]


def test_each_is_graded_by_their_own_letters_in_either_notebook(set_lab, sit, grade):
    students = [f"s{at}" for at in range(24)]
    set_lab("cheddar", dict.fromkeys(students, ""), "new", "2", seed=4)
    letters = Counter()
    for at, student in enumerate(students):
        printed = sit(student, "new").cell("**(a)**").source
        sitting = sit(student, "new", shared=True)
        shown = eval(sitting.cell("lab.options").source.splitlines()[-1], sitting.names).data
        assert printed.partition("\n\n")[2] == shown.partition("\n\n")[0]
        assert b"**(a)**" not in sitting.content()
        letters[letter_of(RIGHT, shown)] += 1
        chosen = WRONG if at % 2 else RIGHT
        sitting.check(2, pattern=f"({letter_of(chosen, shown).upper()})")
        assert chosen in sitting.notebook.cells[-1].outputs[0].data["text/html"]
        sitting.save()
    assert len(letters) == 4 and max(letters.values()) <= 12
    report = grade(folder="new")
    assert [report.of(student)[0] for student in students] == ["0.5", "0"] * 12
    page = report.page("feedback/s23")
    assert re.search(rf">{letter_of(WRONG, shown)} “[^”]*{WRONG}", page) and RIGHT not in page
    assert re.search(r'"Students">12<', report.page("class"))


@pytest.mark.parametrize(
    ("text", "is_fixed"), [("Both (a) and (b).", True), ("It is f(x).", False)]
)
def test_options_that_cite_a_letter_keep_their_order(text, is_fixed):
    options = Options("part", "", ["Yes.", "No.", text], right=0, rebuttals=[])
    assert marked(1, options).startswith("- **(a)** Yes.") == is_fixed


@pytest.mark.parametrize(
    ("order", "added", "is_graded"),
    [("bcda", "", True), ("abcd", " So it seems.", True), ("bcda", " So it seems.", False)],
)
def test_options_that_are_edited_after_assigning(
    set_lab, sit, grade, mlrlearn, monkeypatch, order, added, is_graded
):
    set_lab("cheddar", {"1": ""}, "new", "2", seed=4)
    sitting = sit("1", "new")
    sitting.check(2, pattern=letter_of(RIGHT, sitting.cell("**(a)**").source))
    sitting.save()

    old = cheddar.LAB.exercise(2)
    texts = [old.parts["pattern"].texts["abcd".index(letter)] + added for letter in order]
    [letter] = [letter for letter, text in zip("abcd", texts, strict=True) if RIGHT in text]
    right = {**old.expected(Study(sitting.data)), "pattern": letter}
    new = replace(
        old, parts={**old.parts, "pattern": Choice("abcd", texts)}, right=right, mistakes=[]
    )
    monkeypatch.setattr(cheddar, "LAB", replace(cheddar.LAB, exercises=[new]))
    if is_graded:
        assert grade(folder="new").of("1") == ("0.5", "graded")
    else:
        assert "cannot be matched" in mlrlearn("grade", "new", "inbox", "--out", "r").output
