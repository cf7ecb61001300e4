"""What must hold of every bundled lab. A new lab is covered by being added."""

import json
import re
from collections import Counter
from functools import cache

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
import sympy

import mlrlearn as mlr
from mlrlearn.classroom.student.form_json import form_from_json, form_to_json
from mlrlearn.exercises import Choice, Proof, Study
from mlrlearn.exercises.answers.precision import Match
from mlrlearn.exercises.authoring.conclusions import written_answers
from mlrlearn.exercises.authoring.outline import outline
from mlrlearn.exercises.authoring.student_copy import assignment_copy, student_copy
from mlrlearn.exercises.catalogue import bundled_names, find_lab
from mlrlearn.exercises.feedback.verdicts import Feedback
from mlrlearn.exercises.judge import Status, judge
from mlrlearn.exercises.recipes.known import catalogue
from mlrlearn.exercises.sections import LECTURES
from mlrlearn.paths import COURSE

LABS = [find_lab(name) for name in bundled_names()]
EXERCISES = [(lab, exercise) for lab in LABS for exercise in lab.exercises]

each_lab = pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.name)
each_varied_lab = pytest.mark.parametrize(
    "lab", [lab for lab in LABS if lab.vary], ids=lambda lab: lab.name
)
each_assignable_lab = pytest.mark.parametrize(
    "lab", [lab for lab in LABS if lab.vary or not lab.has_data], ids=lambda lab: lab.name
)
each_exercise = pytest.mark.parametrize(
    ("lab", "exercise"), EXERCISES, ids=[f"{lab.name}-{one.number}" for lab, one in EXERCISES]
)


class Hostile:
    def __float__(self):
        raise RuntimeError("no")

    def __repr__(self):
        raise RuntimeError("no")


ENDLESS = []
ENDLESS.append(ENDLESS)
JUNK = [
    *("banana", "<b>$x$</b>", "\ud800", "9" * 5000, b"bytes", True, 2 + 3j, np.complex64(1j)),
    *(float("nan"), float("inf"), -1e308, 10**400, 5e-324, pd.NA, pd.NaT, sympy.Symbol("banana")),
    *({"a": "z"}, {1: {2: {3: {4: 5}}}}, [[1, 2], [3]], [1, ...], ENDLESS, range(10**30)),
    *(np.full((200, 200), 7.0), np.array(["x", "y"]), pd.Series([-7, -7], index=["a", "a"])),
    *(pd.DataFrame({"a": ["x"], "b": [None]}), print, Hostile(), object(), mlr),
]


@cache
def study_of(lab):
    return Study(lab.data())


@cache
def solution_of(lab):
    return nbformat.read(lab.solution, as_version=4)


def stretch_of(lab, exercise):
    return next(one for one in outline(solution_of(lab)) if one.number == exercise.number)


def values(source, study):
    return dict(source(study) if callable(source) else source)


def rounded(value):
    """Round every number in plain data to three significant digits."""
    if isinstance(value, dict):
        return {label: rounded(item) for label, item in value.items()}
    if isinstance(value, list):
        return [rounded(item) for item in value]
    return float(f"{value:.3g}") if isinstance(value, float) else value


def numbers_in(value):
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [number for item in items for number in numbers_in(item)]
    return [value] if isinstance(value, float) else []


def telling_digits(exercise, study):
    """The right answer's numbers as they would be printed, leaving out round ones such as 3."""
    numbers = numbers_in(dict(exercise.expected(study)))
    texts = {f"{abs(number):.{digits}g}" for number in numbers for digits in (3, 4)}
    return {text for text in texts if len(text.replace(".", "").strip("0")) >= 3}


def quoted(digits, text):
    return digits & set(re.findall(r"\d+(?:\.\d+)?(?:e-\d+)?", text))


def lettered(exercise):
    forms = exercise.parts.items()
    return [name for name, form in forms if isinstance(form, Choice) and len(form.options[0]) == 1]


@each_exercise
def test_the_worked_code_passes_with_no_other_exercise_run(lab, exercise):
    stretches = outline(solution_of(lab))
    stretch = stretch_of(lab, exercise)
    before = stretches[: stretches.index(stretch)]
    set_up = [cell for one in before if one.number is None for cell in one.shown]
    namespace = {}
    with np.printoptions():  # a notebook may change them
        for cell in [*set_up, *stretch.cells]:
            if cell.cell_type == "code" and "raises-exception" not in cell.metadata.get("tags", []):
                exec(cell.source, namespace)
    plt.close("all")
    assert f"{exercise.number}. {exercise.title} (right)" in str(namespace["lab"].progress())


def telling_mistakes(lab, exercise):
    """Leave out a recipe's mistakes that change nothing here, such as counting incomplete rows."""
    study = study_of(lab)
    right = exercise.expected(study)

    def changes(mistake):
        wrong = exercise.expected(study, mistake)
        matches = (exercise.parts[name].compare(wrong[name], right[name], right) for name in wrong)
        return any(match is not Match.EQUAL for match in matches)

    return [one for one in exercise.mistakes if one.id not in catalogue() or changes(one)]


@each_exercise
def test_every_mistake_fails_with_its_own_message(lab, exercise):
    study = study_of(lab)
    is_proof = any(isinstance(form, Proof) for form in exercise.parts.values())
    assert telling_mistakes(lab, exercise) or is_proof  # whose mistakes the checker names
    for mistake in telling_mistakes(lab, exercise):
        answer = values(exercise.right, study) | values(mistake.gives, study)
        verdict = judge(exercise, study, answer)
        assert not verdict.correct, mistake.name
        assert {one.id for one in verdict.mistakes} == {mistake.id}
        text = str(Feedback(verdict))
        assert mistake.explanation in text
        assert str(mistake.section or exercise.section) in text
        assert not quoted(telling_digits(exercise, study), text)


@each_exercise
def test_rounding_neither_hides_a_mistake_nor_makes_one(lab, exercise):
    study = study_of(lab)
    right = exercise.capture(values(exercise.right, study))
    verdict = judge(exercise, study, rounded(right))
    assert {part.status for part in verdict.parts.values()} <= {Status.RIGHT, Status.NEAR}
    for mistake in telling_mistakes(lab, exercise):
        answer = rounded(exercise.capture(right | values(mistake.gives, study)))
        verdict = judge(exercise, study, answer)
        assert not verdict.correct, mistake.name
        told_apart = any(part.status is Status.WRONG for part in verdict.parts.values())
        assert mistake.id in {one.id for one in verdict.mistakes} or not told_apart, mistake.name


@each_exercise
def test_blanks_are_not_attempted(lab, exercise):
    session = mlr.lab(lab.name)
    for answer in ({}, dict.fromkeys(exercise.parts, ...), dict.fromkeys(exercise.parts)):
        feedback = session.check(exercise.number, **answer)
        assert not feedback.correct
        assert feedback.headline == f"Exercise {exercise.number}: not attempted"
        assert all(name in str(feedback) for name in exercise.parts)


@each_exercise
def test_junk_fails_politely(lab, exercise):
    for junk in JUNK:
        feedback = Feedback(judge(exercise, study_of(lab), dict.fromkeys(exercise.parts, junk)))
        assert feedback.verdict.score == 0
        assert len(str(feedback).encode("utf-8")) < 3000
        assert "<b>" not in feedback.html()


@each_exercise
def test_the_question_and_the_file_agree(lab, exercise):
    stretch = stretch_of(lab, exercise)
    question = "\n".join(cell.source for cell in stretch.shown)
    assert question.startswith(f"## Exercise {exercise.number}: {exercise.title}\n")
    assert exercise.section.address("../../lectures") in question
    assert stretch.parts == list(exercise.parts)
    assert [name for name in exercise.parts if f"`{name}" not in question] == []
    assert stretch.worked[-1].source.startswith("**Conclusion.**")
    assert len(exercise.hints) >= 2
    assert not quoted(telling_digits(exercise, study_of(lab)), " ".join(exercise.hints))


@each_exercise
def test_every_wrong_option_is_explained(lab, exercise):
    study = study_of(lab)
    for name, form in exercise.parts.items():
        if isinstance(form, Choice):
            given = [exercise.expected(study, one).get(name) for one in exercise.mistakes]
            assert {*given, exercise.expected(study)[name]} >= set(form.options)


@each_lab
def test_the_right_option_cannot_be_guessed(lab):
    tells = Counter()
    choices = [(exercise, name) for exercise in lab.exercises for name in lettered(exercise)]
    for exercise, name in choices:
        form, right = exercise.parts[name], exercise.expected(study_of(lab))[name]
        options = dict(zip(form.options, form.texts, strict=True))
        by_length = sorted(options, key=lambda letter: len(options[letter]))
        tells.update([f"letter {right}", f"length rank {by_length.index(right)}"])
    allowed = max(2, 0.4 * len(choices))
    assert {tell: count for tell, count in tells.items() if count > allowed} == {}


@each_lab
def test_the_notebook_has_the_same_exercises_as_the_file(lab):
    numbers = [one.number for one in outline(solution_of(lab)) if one.number is not None]
    assert numbers == [exercise.number for exercise in lab.exercises]


@each_lab
def test_every_section_is_a_heading_of_its_lecture(lab):
    pointers = [one for exercise in lab.exercises for one in (exercise, *exercise.mistakes)]
    for section in {one.section for one in pointers if one.section}:
        lecture = nbformat.read(COURSE / "lectures" / f"{LECTURES[section.lecture]}.ipynb", 4)
        lines = [line for cell in lecture.cells for line in cell.source.splitlines()]
        assert f"## {section.heading}" in lines


@each_lab
def test_the_committed_student_copy_has_not_drifted(lab):
    def essence(notebook):
        return [(cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    committed = nbformat.read(COURSE / "labs" / lab.solution.name, as_version=4)
    assert essence(committed) == essence(student_copy(solution_of(lab))), "run: mlrlearn refresh"


@each_lab
def test_the_student_copy_holds_no_answers(lab):
    copy = nbformat.read(COURSE / "labs" / lab.solution.name, as_version=4)
    # The view of the data is left out: an observation can equal an answer by chance.
    cells = [cell for cell in copy.cells if "lab.data" not in cell.source]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    texts = [output.get("text") or output.data["text/plain"] for output in outputs]
    text = "\n".join([*(cell.source for cell in copy.cells), *texts])
    for exercise in lab.exercises:
        digits = telling_digits(exercise, study_of(lab))
        if len(digits) < 30:  # so can one entry of a long vector
            assert not quoted(digits, text)
        assert f"Exercise {exercise.number}: not attempted" in text
    assert not re.search(r"\*\*Conclusion\.|\[[ x]\]|\*\*Hints", text)
    assert not any(
        one.explanation in text for exercise in lab.exercises for one in exercise.mistakes
    )
    assert written_answers(copy.cells) == {}


@each_lab
def test_the_story_holds_on_the_real_data(lab):
    assert lab.broken_claims(study_of(lab)) == []


@each_varied_lab
def test_a_variant_is_judged_on_its_own_data_from_json(lab):
    assert lab.story
    study = Study(lab.variant(np.random.default_rng(1)))
    assert lab.broken_claims(study) == []
    assert study.data.equals(lab.variant(np.random.default_rng(1)))
    borrowed = []
    for exercise in lab.exercises:
        right = values(exercise.right, study)
        record = json.dumps(exercise.capture(right), sort_keys=True, allow_nan=False)
        assert judge(exercise, study, json.loads(record)).correct
        for mistake in exercise.mistakes:
            verdict = judge(exercise, study, right | values(mistake.gives, study))
            assert verdict.mistakes or verdict.correct, mistake.name
        borrowed.append(judge(exercise, study, values(exercise.right, study_of(lab))).correct)
    assert sum(borrowed) <= len(borrowed) / 4


@each_assignable_lab
def test_an_assignment_can_carry_the_forms_and_stand_alone(lab):
    for exercise in lab.exercises:
        for name, form in exercise.parts.items():
            carried = form_from_json(json.loads(json.dumps(form_to_json(form))))
            right = form.capture(values(exercise.right, study_of(lab))[name])
            carried.confirm(carried.read(right))
            assert carried.request == form.request
    numbers = [exercise.number for exercise in lab.exercises]
    text = json.dumps(assignment_copy(solution_of(lab), numbers, opening=[], closing=[]))
    assert re.findall(r"mlr\.lab\(|lab\.(?:hint|solution|progress)|\.ipynb", text) == []


def test_the_labs_know_at_least_forty_mistakes_of_calculation():
    assert sum(callable(one.gives) for _, exercise in EXERCISES for one in exercise.mistakes) >= 40
