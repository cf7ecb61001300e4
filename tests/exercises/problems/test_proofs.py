"""Each identity that a problem may ask for, put to the proof checker."""

import re

import pytest

from mlrlearn.exercises.problems import wording
from mlrlearn.exercises.problems.bank import bundled
from mlrlearn.exercises.problems.kinds import proofs
from mlrlearn.exercises.problems.problem import draw_problem
from mlrlearn.proofs.typed.parsing import parse_line
from mlrlearn.proofs.typed.reading import read
from tests.exercises.problems.reading import _check_text

KINDS = [kind.id for kind in bundled().values() if kind.proof]


def pool(id):
    problems = [draw_problem(bundled()[id], seed) for seed in range(40)]
    return list({one.solved[0].right.value: one for one in problems}.values())


def sides(equation, form):
    return [read(side, form.task.given.scope) for side in parse_line(equation).children[:2]]


@pytest.mark.parametrize("id", KINDS)
def test_the_checker_accepts_each_model_proof_and_no_shortcut(id):
    assert len(pool(id)) >= 4
    for problem in pool(id):
        form, typed = problem.solved[0].form, problem.solved[0].right.value
        judgement = form.judgement(typed)
        assert judgement.verdict == "accepted", (typed, judgement.message)
        assert not any("not needed" in step.mark for step in judgement.derivation.steps), typed
        assert not problem.verdict({"proof": f"{form.goal} by algebra"}).correct


@pytest.mark.parametrize("id", KINDS)
def test_what_is_printed_is_what_is_checked(id):
    for problem in pool(id):
        (solved,) = problem.solved
        form, (start, *steps) = solved.form, solved.right.value.splitlines()
        printed = re.findall(r"(?m)^\d\. \$(= [^$]+)\$", solved.part.working)
        for step, line in zip(steps, printed, strict=True):
            assert sides(f"0 {line}", form) == sides(f"0 {step}", form)
        assert sides(solved.part.ask.split("$")[1], form) == sides(form.goal, form)
        for fact in form.facts:
            assert f"${proofs.latex(fact)}$" in problem.question.text
            assert sides(proofs.latex(fact), form) == sides(fact, form)
        assert form.goal.startswith(f"{start} = ")


@pytest.mark.parametrize("id", KINDS)
def test_each_is_worth_six_marks_and_can_be_printed(id):
    for problem in pool(id):
        assert problem.marks == sum(map(int, re.findall(r"\((\d) mark", wording.solution(problem))))
        assert problem.marks == 6
        _check_text(problem)
