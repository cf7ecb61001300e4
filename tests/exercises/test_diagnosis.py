"""A mistake is named only if it fits the whole answer, and no other fits as well."""

import numpy as np
import pytest

import mlrlearn as mlr
from mlrlearn.exercises import Count, Exercise, Mistake, Number, Study
from mlrlearn.exercises.answers.precision import Match
from mlrlearn.exercises.catalogue import bundled_names, find_lab
from mlrlearn.exercises.feedback.verdicts import Feedback
from mlrlearn.exercises.judge import Status, judge


def source(values, study):
    return dict(values(study) if callable(values) else values)


def changes(exercise, study):
    """Each part with each value that a known mistake gives it, and each count off by one."""
    for mistake in exercise.mistakes:
        yield from source(mistake.gives, study).items()
    for name, form in exercise.parts.items():
        if isinstance(form, Count):
            yield from ((name, exercise.expected(study)[name] + step) for step in (-1, 1))


@pytest.mark.parametrize("name", bundled_names())
def test_with_one_part_changed_a_named_mistake_leaves_the_others_as_they_were(name):
    lab = find_lab(name)
    studies = [Study(lab.data())]
    if lab.vary:
        studies.append(Study(lab.variant(np.random.default_rng(2))))
    named = 0
    for study in studies:
        for exercise in lab.exercises:
            right, read = source(exercise.right, study), exercise.expected(study)
            for changed, value in changes(exercise, study):
                verdict = judge(exercise, study, right | {changed: value})
                others = exercise.parts.keys() - {changed}
                assert all(verdict.parts[part].status is Status.RIGHT for part in others)
                for mistake in verdict.mistakes:
                    named += 1
                    wrong = exercise.expected(study, mistake)
                    for part in others & wrong.keys():
                        match = exercise.parts[part].compare(read[part], wrong[part], read | wrong)
                        assert match >= Match.ACCURATE, (exercise.number, mistake.id, part)
    assert named > sum(bool(exercise.mistakes) for exercise in lab.exercises)


@pytest.mark.parametrize(
    ("lab", "number", "answer", "false"),
    [
        ("cheddar", 6, {"f": 16.22, "df1": 3, "df2": 27, "p_value": 3.81e-06}, "without Acetic"),
        ("cement", 1, {"f": 111.5, "df1": 4, "df2": 9, "p_value": 4.756e-07}, "origin"),
        (
            "cheddar",
            5,
            {"p_values": [0.942, 0.00425, 0.0311], "significant": ["Acetic", "H2S"]},
            "Likely mistake",
        ),
        ("cement", 2, {"significant": ["x1"]}, "Likely mistake"),
    ],
)
def test_a_mistake_that_would_have_changed_more_is_not_named(lab, number, answer, false):
    feedback = mlr.lab(lab).check(number, **answer)
    assert "✗" in str(feedback) and false not in str(feedback)


def verdict_on(answer, *mistakes):
    parts = {"f": Number(), "r": Number(), "df": Count()}
    exercise = Exercise(1, "", None, parts, {"f": 102.631, "r": 0.5, "df": 26}, [], mistakes)
    return judge(exercise, Study(mlr.load("cheddar")), answer)


def slip(name, **gives):
    return Mistake(name, f"About {name}.", gives)


def test_where_two_mistakes_fit_neither_is_named_until_another_part_tells_them_apart():
    count, model = slip("count", df=27), slip("model", df=27, f=50.0)
    assert verdict_on({"df": 27}, count, model).mistakes == []
    assert verdict_on({"df": 27, "f": 102.6}, count, model).mistakes == [count]
    assert verdict_on({"df": 27, "f": 50}, count, model).mistakes == [model]


def test_more_digits_tell_two_mistakes_apart():
    one, other = slip("one", f=98.83), slip("other", f=98.851)
    for given, named in [(99, []), (98.84, []), (98.83, [one]), (98.851, [other])]:
        verdict = verdict_on({"f": given}, one, other)
        assert (verdict.mistakes, verdict.parts["f"].status) == (named, Status.WRONG)


def test_variants_of_one_slip_are_no_rivals_and_are_explained_once():
    variants = slip("count", df=27), slip("count", df=27, f=106.0), slip("count", r=0.7)
    assert [one.id for one in verdict_on({"df": 27}, *variants).mistakes] == ["count"]
    text = str(Feedback(verdict_on({"df": 27, "f": 106, "r": 0.7}, *variants)))
    assert text.count("About count.") == 1 and "f, r, df: not right" in text


def test_a_count_alone_is_no_evidence_beside_a_number_that_nothing_explains():
    count, root = slip("count", df=27), slip("root", r=0.707)
    assert verdict_on({"df": 27, "r": 0.707}, count, root).mistakes == [root, count]
    assert verdict_on({"df": 27, "r": 0.707, "f": 3}, count, root).mistakes == [root]


def test_an_accurate_value_fails_only_if_it_is_nearer_to_a_mistake_that_fits():
    near = slip("near", f=102.9, r=0.6)
    for f, status in [(102.7, "right"), (102.8, "wrong"), (102.9, "wrong"), (103, "right")]:
        assert verdict_on({"f": f}, near).parts["f"].status == status
    assert verdict_on({"f": 102.9, "r": 0.5, "df": 26}, near).correct


def test_a_mistake_with_a_fault_costs_no_verdict():
    faulty, root = slip("faulty", no_such_part=1), slip("root", r=0.707)
    verdict = verdict_on({"f": 102.62, "r": 0.707}, faulty, root)
    assert (verdict.parts["f"].status, verdict.mistakes) == (Status.RIGHT, [root])
