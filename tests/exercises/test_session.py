import json
import re
from dataclasses import replace

import numpy as np
import pytest

import mlrlearn as mlr
from mlrlearn.classroom.student.form_json import form_to_json
from mlrlearn.exercises import Form, Mistake, Section, Study
from mlrlearn.exercises.answers.precision import match
from mlrlearn.exercises.judge import Status, judge
from mlrlearn.exercises.labs.cheddar import LAB
from mlrlearn.exercises.session import Session
from mlrlearn.paths import COURSE


@pytest.fixture
def lab():
    return mlr.lab("cheddar")


def test_a_misspelt_part_gets_the_list_of_parts(lab):
    feedback = lab.check(13, point=24.0, lowr=-1.29, upper=49.3)
    assert not feedback.correct
    assert 'Did you mean "lower"? The choices are: point, lower, upper.' in str(feedback)


def test_an_answer_without_a_name_is_shown_the_call(lab):
    assert "lab.check(7, sigma2=...)" in str(lab.check(7, 102.6))


def test_an_unknown_lab_or_exercise_is_refused(lab):
    with pytest.raises(mlr.MlrError, match='Did you mean "cheddar"'):
        mlr.lab("chedar")
    for method in (lab.check, lab.hint, lab.solution):
        with pytest.raises(mlr.MlrError, match=r"no exercise 16.* 14, 15"):
            method(16)


def test_changing_the_data_does_not_change_the_answers(lab):
    lab.data["taste"] *= 2
    assert lab.check(7, sigma2=102.6).correct


def test_hints_come_one_at_a_time_and_then_point_to_the_solution(lab):
    idea, function = LAB.exercise(13).hints
    first, second, third = (str(lab.hint(13)) for _ in range(3))
    assert idea in first
    assert function not in first
    assert "lab.solution" not in first
    assert function in second
    assert "lab.solution(13)" in second
    assert third == second


def test_progress_keeps_the_latest_result_of_each_part(lab):
    lab.check(13, point=24.0, lower=9.04)
    assert "13. Predicting one cheese (1 of 3 parts right)" in str(lab.progress())
    lab.check(13, point=..., lower=-1.29, upper=49.3)
    assert "1 of 15 exercises right" in str(lab.progress())
    lab.check(13, point=0)
    assert "0 of 15 exercises right" in str(lab.progress())


def test_a_solution_has_its_own_code_output_and_conclusion(lab):
    solution = lab.solution(13)
    for piece in ("prediction_interval(new)", "-1.289", "**Conclusion.**"):
        assert piece in str(solution)
    assert "lab.check(12" not in str(solution)
    assert "lab.check(14" not in str(solution)
    assert "data:image/png" in solution._repr_markdown_()
    assert "data:image/png" not in str(solution)


def test_a_lab_without_its_notebook_still_checks(tmp_path):
    lab = Session(replace(LAB, solution=tmp_path / "gone.ipynb"))
    assert lab.check(7, sigma2=103).correct
    with pytest.raises(mlr.MlrError, match="without its solutions"):
        lab.solution(7)


@pytest.mark.parametrize("folder", ["labs", "labs/solutions"])
def test_links_lead_to_the_lecture_from_wherever_the_notebook_is(lab, monkeypatch, folder):
    monkeypatch.chdir(COURSE / folder)
    for shown in (lab.check(7, sigma2=88.9)._repr_html_(), lab.solution(7)._repr_markdown_()):
        file, anchor = re.search(r'href="(.*?)#(.*?)"', shown).groups()
        lecture = COURSE / "lectures" / "04_estimating_the_variance.ipynb"
        assert ((COURSE / folder / file).resolve(), anchor) == (lecture, "The-unbiased-estimator")


def test_away_from_the_course_a_section_is_named_without_a_link(lab, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    html = lab.check(7, sigma2=88.9)._repr_html_()
    assert "lecture 4" in html
    assert "href" not in html


def test_a_students_text_stays_text(lab):
    html = lab.check(7, sigma2="$1 <script>", **{"<img>": 1})._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<img>" not in html
    assert "mathjax_ignore" in html


def test_a_fault_in_the_labs_file_is_not_blamed_on_the_student():
    study = Study(LAB.data())
    for right in ({"variance": 1}, {}, {"sigma2": "high"}):
        with pytest.raises(mlr.MlrError, match="file has a fault in exercise 7"):
            judge(replace(LAB.exercise(7), right=right), study, {"sigma2": 1})
    with pytest.raises(mlr.MlrError, match="number of its own"):
        replace(LAB, exercises=[LAB.exercise(7)] * 2)
    with pytest.raises(mlr.MlrError, match="no lecture"):
        Section(99, "Beyond")


def test_variants_are_refused_without_a_way_to_vary_or_a_story_that_can_hold():
    rng = np.random.default_rng(0)
    with pytest.raises(mlr.MlrError, match="practice only"):
        replace(LAB, vary=None).variant(rng)
    with pytest.raises(mlr.MlrError, match=r"none of 200 variants.*pigs fly"):
        replace(LAB, story={"pigs fly": lambda study: False}).variant(rng)


def test_a_right_answer_computes_no_mistake():
    costly = Mistake("costly", "Never needed.", lambda study: pytest.fail("computed"))
    exercise = replace(LAB.exercise(7), mistakes=[costly])
    assert judge(exercise, Study(LAB.data()), {"sigma2": 102.6}).correct


class Function(Form):
    request = "Give a function."

    def capture(self, value):
        return value if callable(value) else super().capture(value)

    def read(self, value):
        return value

    def compare(self, given, expected, others):
        try:
            return match(given(3.0), expected(3.0))
        except TypeError as error:
            raise mlr.MlrError("It must take one number.") from error


def test_a_new_form_can_judge_live_objects_but_not_be_assigned():
    doubled = Mistake("doubled", "Twice is not squared.", {"f": lambda x: 2 * x})
    exercise = replace(
        LAB.exercise(7), parts={"f": Function()}, right={"f": np.square}, mistakes=[doubled]
    )
    study = Study(LAB.data())
    assert judge(exercise, study, {"f": lambda x: x * x}).correct
    assert judge(exercise, study, {"f": lambda x: x + x}).mistakes == [doubled]
    assert judge(exercise, study, {"f": lambda: 9}).parts["f"].status is Status.UNREADABLE
    with pytest.raises(mlr.MlrError, match="practice only"):
        form_to_json(Function())


def test_whole_results_are_taken_or_answered_with_what_to_pick():
    lab = mlr.lab("cheddar")
    full, reduced = (mlr.lm(f, lab.data) for f in ("taste ~ .", "taste ~ H2S + Lactic"))
    row = reduced.prediction_interval({"H2S": 3, "Lactic": 2})
    for feedback, words in [
        (lab.check(5, p_values=full.p_values), "p_values: right"),
        (lab.check(5, significant="None"), "significant: not right"),
        (lab.check(11, slopes=reduced.coef), "raw slopes"),
        (lab.check(2, correlations=lab.data.corr()["taste"]), "correlations: right"),
        (lab.check(2, correlations=lab.data.corr()), "a number for each of Acetic"),
        (lab.check(6, f=full.f_test()), ".statistic"),
        (lab.check(6, p_value=0), "Keep more digits"),
        (lab.check(13, lower=row), "labels fit, lower, upper"),
        (lab.check(12, standardized=reduced.influence()), "labels leverage, standardized"),
    ]:
        assert words in " ".join(str(feedback).split())
    assert "◐ 5." in str(lab.progress())


@pytest.mark.parametrize("form", LAB.exercise(4).parts | LAB.exercise(12).parts)
def test_what_cannot_be_an_answer_keeps_its_reason_through_json(form):
    form = (LAB.exercise(4).parts | LAB.exercise(12).parts)[form]
    with pytest.raises(mlr.MlrError, match="This is a function, not yet called"):
        form.read(json.loads(json.dumps(form.capture(print))))


def test_a_remark_in_a_version_1_record_is_still_not_understood():
    verdict = judge(LAB.exercise(7), Study(LAB.data()), {"sigma2": "<too many values>"})
    assert verdict.parts["sigma2"].status is Status.UNREADABLE
    assert "too many values" in verdict.parts["sigma2"].advice
