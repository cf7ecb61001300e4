"""The bank as a whole, the tolerances that it publishes, and the planning of a paper."""

import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

from mlrlearn.errors import MlrError
from mlrlearn.exercises import Choice, Count, End, FStatistic, Number, Proportion, known
from mlrlearn.exercises.answers.precision import Match
from mlrlearn.exercises.problems import Part, Question, by_hand, kind
from mlrlearn.exercises.problems.bank import bundled
from mlrlearn.exercises.problems.paper import plan_paper
from mlrlearn.exercises.problems.problem import draw_problem
from mlrlearn.exercises.sections import LECTURES

HERE = Path(__file__).parent


def test_every_lecture_has_two_kinds_that_a_quiz_can_set():
    counts = Counter(one.section.lecture for one in bundled().values() if not one.proof)
    assert min(counts[lecture] for lecture in LECTURES) >= 2 and counts.total() >= 40
    assert len({one.title for one in bundled().values()}) == len(bundled())


def test_every_kind_has_a_solver_and_cites_a_heading():
    tests = [
        import_module(".".join(one.relative_to(HERE.parents[2]).with_suffix("").parts))
        for one in HERE.rglob("test_*.py")
    ]
    for id, one in bundled().items():
        assert one.proof or any(hasattr(module, id) for module in tests), id
        lecture = HERE.parents[2] / "lectures" / f"{LECTURES[one.section.lecture]}.ipynb"
        assert re.search(
            rf'"## {re.escape(one.section.heading)}(\\n)?"', lecture.read_text("utf-8")
        )


@pytest.mark.parametrize("form", [Number(), FStatistic(), Proportion(), End("other"), Count()])
def test_a_tolerance_is_just_where_the_judge_stops_accepting(form):
    rng = np.random.default_rng(0)
    for value in 10 ** rng.uniform(-3, 0 if form == Proportion() else 4, 300):
        others = {"other": value * (1 + rng.uniform(-3, 3))}
        reach = form.tolerance(value, others)
        for side in (-1, 1):
            assert form.compare(value + side * 0.999 * reach, value, others) >= Match.ACCURATE
            beyond = 1.001 * reach or 0.01
            assert form.compare(value + side * beyond, value, others) < Match.ACCURATE


def simple(right, wrong):
    @kind("Simple", "t_test", minutes=3)
    def simple(draw):
        recipe = by_hand({"x": right(draw)}, known("one_tail", {"x": wrong}), hint="Think.")
        return Question("Given.", [Part("x", 1, "Find it.", "So.")], recipe)

    return simple


def test_a_draw_on_which_a_mistake_is_right_or_nearly_is_made_again():
    tricky = simple(lambda draw: draw.pick([2, 2.001, 2.3, 3]), 2)
    assert {draw_problem(tricky, seed).solved[0].right.value for seed in range(30)} == {3}


@pytest.mark.parametrize(
    ("right", "message"),
    [
        (lambda draw: 2, "one tail for two.* gives the right answer"),
        (lambda draw: 1 / 0, "simple has a fault. ZeroDivisionError"),
        (lambda draw: float("nan"), "has the value nan"),
    ],
)
def test_a_faulty_kind_is_named_with_the_cause(right, message):
    with pytest.raises(MlrError, match=message):
        draw_problem(simple(right, 2), 0)


@pytest.mark.parametrize(
    ("text", "formulas", "form", "message"),
    [
        ("Find $\beta$.", [], Number(), "Put an r before"),
        ("Given.", ["2 \times 3"], Number(), "Put an r before"),
        ("Given.", [], Choice("ab", ["$\frac12$", "1"]), "Put an r before"),
        ("Given.", "s = 1", Number(), "as a list"),
        ("Given.", [], Choice(), "draw.options"),
    ],
)
def test_a_kind_that_would_print_garbled_is_refused(text, formulas, form, message):
    recipe = by_hand({"x": "a" if isinstance(form, Choice) else 1}, hint="Think.", x=form)
    question = Question(text, [Part("x", 1, "Find it.", "So.")], recipe)
    with pytest.raises(MlrError, match=message):
        draw_problem(kind("Odd", "t_test", minutes=3, formulas=formulas)(lambda _: question), 0)


@pytest.mark.parametrize("first", LECTURES)
def test_any_range_of_lectures_fills_the_default_duration_with_one_proof(first):
    for last in range(first, max(LECTURES) + 1):
        lectures = range(first, last + 1)
        plan = plan_paper(bundled().values(), lectures, None, last)
        *others, proof = plan.kinds
        assert 0.9 * plan.minutes <= sum(one.minutes for one in plan.kinds) <= plan.minutes <= 90
        assert proof.proof and proof.section.lecture <= last
        assert len(set(others)) == len(others) and not any(one.proof for one in others)
        covered = {one.section.lecture for one in others}
        assert covered <= set(lectures) and len(covered) >= min(len(lectures), 8)


def test_every_duration_that_a_course_can_fill_is_filled():
    for minutes in range(20, 241):
        plan = plan_paper(bundled().values(), LECTURES, minutes, minutes)
        assert 0.9 * minutes <= sum(one.minutes for one in plan.kinds) <= minutes
