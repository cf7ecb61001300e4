from pathlib import Path

import numpy as np
import pytest

import mlrlearn as mlr
from mlrlearn.classroom.instructor.grading.copying import Classmates
from mlrlearn.classroom.instructor.grading.marking import Stray
from mlrlearn.classroom.instructor.key import read_key
from mlrlearn.classroom.student.table_json import table_from_json
from mlrlearn.exercises import End, Exercise, Interval, Number, Section, Study


@pytest.mark.parametrize("digits", [3, 17])
@pytest.mark.parametrize("copied", [2, 3])
def test_three_answers_of_a_classmates_are_flagged_and_two_are_not(
    sit, grade, right, copied, digits
):
    sitting = sit("008").answer()
    for part, value in list(right(sit("007").data)[13].items())[:copied]:
        sitting.check(13, **{part: float(f"{value:.{digits}g}")})
    sitting.save()
    report = grade()
    flag = (
        "3 of 3 unexplained answers are right for the data of Ελένη (007): point in exercise 13, "
        "lower in exercise 13, upper in exercise 13."
    )
    assert report.rows["008"]["possible_copying"] == (flag if copied == 3 else "")
    assert float(report.rows["008"]["score"]) == pytest.approx(3 - copied / 3, abs=1e-4)
    assert ("Possible copying" in report.page("class")) == (copied == 3)
    assert not any(word in report.page("feedback/008") for word in ("(007)", "Ελένη", "copying"))


def test_answers_that_fit_different_classmates_are_not_flagged(sit, grade, right):
    sitting = sit("007")
    for other, part in (("008", "point"), ("009", "lower"), ("010", "upper")):
        sitting.check(13, **{part: right(sit(other).data)[13][part]})
    sitting.save()
    assert grade().rows["007"]["possible_copying"] == ""


def test_the_original_data_are_a_diagnosis_and_not_copying(sit, grade):
    sit("007").answer(mlr.load("cheddar")).save()
    report = grade()
    assert report.of("007") == ("0", "graded") and not report.rows["007"]["possible_copying"]
    assert report.page("feedback/007").count("Likely mistake: the original data") == 3
    assert "the original data" in report.page("class")


def flag(parts, right, given, course):
    exercise = Exercise(1, "", Section(1, "The model"), parts, right, hints=[])
    student = read_key(Path(course, "set")).students[0]
    study = Study(table_from_json(student.data))
    strays = [Stray(exercise, name, value) for name, value in given.items()]
    return Classmates([student], {"007": study}).flag(strays)


def test_one_number_asked_for_three_times_counts_once(course):
    values = dict.fromkeys("abc", 0.652)
    assert flag(dict.fromkeys("abc", Number()), values, values, course) == ""


def test_ends_near_zero_are_matched_by_the_intervals_width(course):
    parts = {"lower": End("upper"), "upper": End("lower"), "both": Interval()}
    exact = {"lower": 0.04, "upper": 50.06, "both": [-0.54, 10.04]}
    rounded = {name: np.round(value, 1).tolist() for name, value in exact.items()}
    assert flag(parts, exact, rounded, course).startswith("3 of 3")
