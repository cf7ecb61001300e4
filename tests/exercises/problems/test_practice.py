"""Practice and the mock exam, as a student uses them."""

import re
import subprocess
import sys
import time

import numpy as np
import pytest

import mlrlearn as mlr
from mlrlearn.exercises.problems.bank import bundled
from mlrlearn.exercises.problems.sitting import history
from mlrlearn.exercises.sections import LECTURES


def answers(problem, wrong=False):
    return {
        one.part.name: (one.wrong[0] if wrong and one.wrong else one.right).value
        for one in problem.solved
    }


@pytest.mark.parametrize("lecture", LECTURES)
def test_each_lecture_gives_its_kinds_in_turn_and_they_check_hint_and_solve(lecture):
    ids = [id for id, kind in bundled().items() if kind.section.lecture == lecture]
    problems = [mlr.practice(lecture) for _ in ids]
    assert [one.kind for one in problems] == ids
    for problem in problems:
        assert not problem.check().verdict.attempted
        assert problem.check(**answers(problem._problem)).correct
        assert "hint" in repr(problem.hint()) and "problem.solution()" in repr(problem.hint())
        assert f"See [lecture {lecture}, " in problem.solution()._repr_markdown_()
        assert "base64" not in repr(problem)


def test_the_code_that_is_shown_brings_the_problem_back_and_runs_unchanged():
    for id in bundled():
        shown = mlr.practice(kind=id)._repr_markdown_()
        (code,) = re.findall(r"```python\n(.*?)```", shown, re.DOTALL)
        first, call = code.split("\n", 1)
        names = {"mlr": mlr}
        exec(first, names)
        assert names["problem"]._repr_markdown_() == shown
        assert not eval(call, names).verdict.attempted


def test_a_seed_fixes_the_problem_whatever_was_practised_and_none_gives_a_fresh_one():
    first = repr(mlr.practice(6, seed=5))
    assert len({repr(mlr.practice(kind="slope_test")) for _ in range(5)}) == 5
    assert repr(mlr.practice(6, seed=5)) == first != repr(mlr.practice(6, seed=6))


def test_feedback_names_the_mistake_and_speaks_of_no_lab():
    problem = mlr.practice(kind="slope_test", seed=1)
    n, k = int(re.search(r"n = (\d+)", repr(problem))[1]), repr(problem).count("| $x_")
    said = repr(problem.check(df=n - k)) + repr(problem.check(t=1234))
    assert "n − k for n − p" in said and "problem.hint()" in said and "lab." not in said
    assert "problem.check(df=..., t=..., decision=...)" in repr(problem.check(3))


@pytest.mark.parametrize("gives_up", [False, True])
def test_a_kind_that_went_wrong_returns_until_it_is_got_right(gives_up):
    problem = mlr.practice(kind="contrast_test")
    problem.solution() if gives_up else problem.check(**answers(problem._problem, wrong=True))
    later = [mlr.practice() for _ in range(3)]
    assert [one.kind for one in later] == [*list(bundled())[:2], "contrast_test"]
    later[-1].check(**answers(later[-1]._problem))
    assert "contrast_test" not in [mlr.practice().kind for _ in range(5)]


def test_a_wrong_answer_in_a_lab_chooses_the_lecture(monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "labs/01_cheddar.ipynb")
    mlr.lab("cheddar").check(7, sigma2=88.95)
    assert bundled()[mlr.practice().kind].section.lecture == 4


def test_practice_goes_on_with_a_damaged_record_or_none(tmp_path, monkeypatch):
    history.Store("practice", 1).update(lambda _: {"gone": 3, "slope_test": ["x"]})
    assert mlr.practice(6).parts
    (tmp_path / "file").touch()
    monkeypatch.setenv("MLRLEARN_STORAGE", str(tmp_path / "file" / "folder"))
    assert mlr.practice(6).parts
    exam = mlr.mock_exam(6, minutes=30)
    exam.start()
    exam.answer(1, **answers(exam._problems[1]))
    assert exam.hand_in().headline.startswith(f"Mock exam: {exam._problems[1].marks} of")


@pytest.mark.parametrize(
    ("lecture", "message"),
    [
        (0, "no lecture 0"),
        (19, "1 to 18"),
        ("8-1", "rising"),
        ("six", "six"),
        (6.5, "6.5"),
        ([], ""),
    ],
)
def test_a_bad_lecture_is_refused(lecture, message):
    with pytest.raises(mlr.MlrError, match=message or "Give lectures"):
        mlr.practice(lecture)


def test_a_seed_or_duration_must_be_a_whole_number():
    assert repr(mlr.practice(6, seed=np.int64(3))) == repr(mlr.practice(6, seed=3))
    for call in (lambda: mlr.practice(6, seed="a"), lambda: mlr.mock_exam(minutes="60")):
        with pytest.raises(mlr.MlrError, match="whole number"):
            call()


def test_a_problem_waits_for_nothing_slow():
    code = (
        "import sys, mlrlearn as mlr; from mlrlearn.exercises.problems.bank import bundled\n"
        "[mlr.practice(kind=id).solution() for id in bundled()]\n"
        "print({'sympy', 'matplotlib', 'scipy.stats', 'nbformat'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout == "set()\n"


@pytest.fixture
def wait(monkeypatch):
    now = [1e9]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda minutes: now.__setitem__(0, now[0] + 60 * minutes)


def test_a_mock_exam_says_nothing_until_it_is_handed_in_and_outlives_a_restart(wait):
    exam = mlr.mock_exam("1-8", minutes=60)
    assert "Question 1" not in repr(exam)
    with pytest.raises(mlr.MlrError, match=r"exam\.start"):
        exam.answer(1)
    paper, problems = repr(exam.start()), exam._problems
    assert "not handed in" in repr(exam.hand_in())
    receipts = [repr(exam.answer(1, **answers(problems[1], wrong))) for wrong in (True, False)]
    assert len({re.sub(r"(• \w+:) \S+", r"\1", receipt) for receipt in receipts}) == 1
    assert "not accepted" in repr(exam.answer(len(problems), proof="P = X by algebra"))
    assert "open after" in repr(exam.solution(1))
    wait(25)

    exam = mlr.mock_exam("1-8", minutes=60)
    assert "left: 35" in repr(exam)
    assert repr(exam.start()) == paper.replace("left: 60", "left: 35")
    exam.answer(2, **answers(problems[2], wrong=True))
    exam.answer(len(problems), **answers(problems[len(problems)]))
    wait(40)
    assert "time is up" in repr(exam.answer(3, **answers(problems[3])))
    said = repr(exam.hand_in())
    in_time = problems[1].marks + problems[len(problems)].marks
    assert f"Mock exam: {in_time} of" in said and f"you have {in_time + problems[3].marks}." in said
    assert "65 of the 60 minutes" in said and "Likely mistake" in said
    assert "Answer" in repr(exam.solution(2))
    wait(1000)
    assert repr(mlr.mock_exam("1-8", minutes=60).hand_in()) == said
    assert mlr.practice("1-8").kind == problems[2].kind.id


@pytest.mark.parametrize("damaged", ["x", [1], {"started": 1.0}])
def test_a_damaged_sitting_of_a_mock_exam_starts_afresh(damaged):
    mlr.mock_exam(6, minutes=30).start()
    history.Store("mock_exams", 1).update(lambda sittings: dict.fromkeys(sittings, damaged))
    assert "Minutes left: 30." in repr(mlr.mock_exam(6, minutes=30).start())


def test_a_mere_look_at_a_mock_exam_does_not_use_it_up(wait):
    mlr.mock_exam(6, minutes=30).start()
    wait(1000)
    assert "Minutes left: 30." in repr(mlr.mock_exam(6, minutes=30).start())


def test_a_mock_exam_refuses_what_it_could_not_mark():
    exam = mlr.mock_exam(6, minutes=30)
    exam.start()
    for call in (lambda: exam.answer(1, wrong_name=1), lambda: exam.answer(1, 2.5)):
        with pytest.raises(mlr.MlrError, match=r"Name the parts as in exam\.answer\(1, "):
            call()
    with pytest.raises(mlr.MlrError, match="and not 40"):
        exam.answer(40)
    part = exam._problems[1].solved[0].part.name
    assert "not accepted" in repr(exam.answer(1, **{part: object()}))
