"""`mlrlearn quiz`, read and marked by Moodle's rules for cloze questions."""

import re
from base64 import b64decode
from html import unescape
from xml.etree import ElementTree

import pytest

from mlrlearn.exercises import Choice
from mlrlearn.exercises.problems.bank import bank
from mlrlearn.exercises.problems.problem import draw_problem

NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?"


def gaps(question):
    """A gap ends at the first bare }, answers part at ~, and feedback follows a bare #."""
    text = question.findtext("questiontext/text")
    for marks, type, body in re.findall(r"\{(\d+):([A-Z_]+):(.*?)(?<!\\)\}", text, re.DOTALL):
        answers = []
        for answer in body.split("~"):
            credit, rest = re.fullmatch(r"(=|%0%)(.+)", answer).groups()
            value, *feedback = re.split(r"(?<!&)(?<!\\)#", rest, maxsplit=1)
            assert not value.endswith("\\") and not rest.endswith("\\")
            answers.append((credit == "=", unescape(value), unescape("".join(feedback))))
        yield int(marks), type, answers


def mark(answers, typed):
    """The first answer that matches counts."""
    for right, value, feedback in answers:
        if value == "*":
            return right, feedback
        centre, reach = map(float, re.fullmatch(f"({NUMBER}):({NUMBER})", value).groups())
        if abs(typed - centre) <= reach:
            return right, feedback


def questions(path):
    return ElementTree.parse(path).findall("question[@type='cloze']")


def test_moodle_and_the_judge_agree_on_every_kind(mlrlearn, tmp_path, own_kinds):
    out = tmp_path / "quiz.xml"
    options = ["--variants", 3, "--seed", 4, "--kinds", own_kinds, "--out", out]
    assert mlrlearn("quiz", "--lectures", "1-18", *options).exit_code == 0
    kinds = [kind for kind in bank(own_kinds).values() if not kind.proof]
    categories = [one.text for one in ElementTree.parse(out).findall("question/category/text")]
    assert len(set(categories)) == len(kinds)
    assert {len(re.split("(?<!/)/(?!/)", one)) for one in categories} == {5}
    problems = [draw_problem(kind, "quiz", 4, variant) for kind in kinds for variant in (1, 2, 3)]
    for question, problem in zip(questions(out), problems, strict=True):
        assert "Answer" in question.findtext("generalfeedback/text")
        files = [b64decode(one.text)[:4] for one in question.findall("questiontext/file")]
        text = question.findtext("questiontext/text")
        assert files == [b"\x89PNG"] * text.count('src="@@PLUGINFILE@@/figure.png"')
        assert len(files) == bool(problem.question.figure)
        for (marks, type, answers), one in zip(gaps(question), problem.solved, strict=True):
            assert marks == one.part.marks
            if isinstance(one.form, Choice):
                assert type == "MULTICHOICE_VS"
                assert [right for right, *_ in answers] == [
                    letter == one.right.value for letter in one.form.options
                ]
                assert all(right or "Likely mistake" in said for right, _, said in answers)
                continue
            name, value, reach = one.part.name, one.right.value, one.right.tolerance or 0.5
            tries = [value + share * reach for share in (-3, -1.01, -0.99, 0, 0.99, 1.01, 3)]
            for typed in [*tries, float(f"{value:.3g}"), float(f"{value:.2g}"), 100 * value]:
                status = problem.verdict({name: typed}).parts[name].status
                assert mark(answers, typed)[0] == (status == "right"), (
                    problem.kind.id,
                    name,
                    typed,
                )
            for wrong in one.wrong:
                right, feedback = mark(answers, wrong.value)
                assert not right and wrong.mistake.name in unescape(feedback)


def test_markup_in_a_gap_stays_text(mlrlearn, tmp_path, own_kinds):
    out = tmp_path / "quiz.xml"
    mlrlearn("quiz", "--lectures", 6, "--variants", 1, "--kinds", own_kinds, "--out", out)
    question = questions(out)[-1]
    (_, _, numbers), (_, _, options) = gaps(question)
    assert mark(numbers, -2.5)[1].endswith(
        "If x&lt;y &amp; *z* costs $5 or $6, {a}~b \\<span></span>"
    )
    assert {text for _, text, _ in options} == {r"\(\frac{a}{b}\) #1 ~ 2", "=x&lt;y &amp;"}
    assert "<script" not in question.findtext("questiontext/text")


def test_a_seed_gives_the_same_file_and_none_is_overwritten(mlrlearn, tmp_path):
    def quiz(name, *options):
        result = mlrlearn(
            "quiz", "--lectures", 6, "--variants", 2, *options, "--out", tmp_path / name
        )
        return result.exit_code, (tmp_path / name).read_bytes()

    first = quiz("a.xml")
    seed = re.search(rb"seed (\d+)", first[1])[1].decode()
    assert first == quiz("b.xml", "--seed", seed) != quiz("c.xml")
    assert quiz("a.xml") == (1, first[1])


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--lectures", "0-3"], "no lecture 0"), (["--lectures", 6, "--variants", 10**9], "5,000")],
)
def test_a_bad_request_is_refused(mlrlearn, tmp_path, options, message):
    result = mlrlearn("quiz", *options, "--out", tmp_path / "q.xml")
    assert result.exit_code == 1 and message in result.stderr
    assert not (tmp_path / "q.xml").exists()
