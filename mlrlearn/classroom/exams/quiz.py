"""Moodle XML: a category for each kind of problem, with cloze questions marked as our judge would.

A gap is {marks:TYPE:=right~%0%wrong#feedback~…}, and the first answer that matches counts.
"""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from functools import cache
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

import mistletoe

from mlrlearn.classroom.exams.exam import write_new
from mlrlearn.classroom.exams.to_html import ForMoodle
from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers.forms import Choice, Proportion
from mlrlearn.exercises.answers.precision import NOISE
from mlrlearn.exercises.problems import wording
from mlrlearn.exercises.problems.bank import bank, choose_lectures
from mlrlearn.exercises.problems.definition import Kind
from mlrlearn.exercises.problems.problem import Answer, Problem, Solved, draw_problem

MOST_QUESTIONS = 5_000

_FIGURE = "figure.png"
_TYPING = "Type each number with a decimal point, and not as a fraction or with a unit."
_UNKNOWN = "This is not one of the usual mistakes. Check your arithmetic, and keep more digits."
_IN_A_GAP = str.maketrans({character: f"&#{ord(character)};" for character in "}#~"} | {"\n": " "})

Convert = Callable[[str], str]


def write_quiz(
    out: Path, lectures: str, *, variants: int, seed: int, kinds: Path | None = None
) -> list[Kind]:
    """Write so many variants of each kind of these lectures, but for the written proofs."""
    numbers = choose_lectures(lectures)
    chosen = [
        one for one in bank(kinds).values() if one.section.lecture in numbers and not one.proof
    ]
    if variants * len(chosen) > MOST_QUESTIONS:
        raise MlrError(
            f"That is {variants * len(chosen):,} questions, and the limit is {MOST_QUESTIONS:,}. "
            f"Ask for at most {MOST_QUESTIONS // len(chosen)} variants, or for fewer lectures."
        )
    quiz = Element("quiz")
    quiz.append(Comment(f" Made by mlrlearn quiz with the seed {seed}. Keep it secret. "))
    with ForMoodle() as renderer:
        convert = cache(lambda markdown: renderer.render(mistletoe.Document(markdown)).strip())
        for kind in chosen:
            _text(SubElement(quiz, "question", type="category"), "category", _category(kind))
            for variant in range(1, variants + 1):
                problem = draw_problem(kind, "quiz", seed, variant)
                quiz.append(_question(problem, f"{kind.title} {variant:03}", convert))
    indent(quiz)
    write_new({out: tostring(quiz, encoding="UTF-8", xml_declaration=True)})
    return chosen


def _category(kind: Kind) -> str:
    name = escape(kind.title, quote=False).replace("/", "//")
    return f"$course$/top/Regression/Lecture {kind.section.lecture:02}/{name}"


def _question(problem: Problem, name: str, convert: Convert) -> Element:
    blocks = [convert(wording.given(problem, f"@@PLUGINFILE@@/{_FIGURE}"))]
    for place, one in enumerate(problem.solved):
        request = convert(f"{wording.by_letter(place, one)} {wording.request(one)}")
        blocks += [request, f"<div>{_gap(one, convert)}</div><br>"]
    if problem.has_numbers:
        blocks.append(convert(f"{wording.ACCURACY} {_TYPING}"))
    blocks.append(convert(wording.critical_values(problem)))
    solution = f"{wording.solution(problem, letters=False)}\n\nSee {problem.kind.section}."

    question = Element("question", type="cloze")
    _text(question, "name", name)
    text = _text(question, "questiontext", "\n".join(blocks), format="html")
    if figure := problem.question.figure:
        file = SubElement(text, "file", name=_FIGURE, path="/", encoding="base64")
        file.text = b64encode(figure.png).decode()
    _text(question, "generalfeedback", convert(solution), format="html")
    return question


def _gap(solved: Solved, convert: Convert) -> str:
    def inside(markdown: str) -> str:
        """Moodle decodes a gap's entities once, so its HTML is escaped once more."""
        html = convert(markdown).removeprefix("<p>").removesuffix("</p>")
        html = re.sub(r"\\$", r"\\<span></span>", html)  # or it would escape what follows
        return escape(html, quote=False).translate(_IN_A_GAP)

    def feedback(wrong: Answer) -> str:
        return inside(f"Likely mistake: {wording.cause(wrong)}")

    if isinstance(solved.form, Choice):
        texts = {letter: inside(text) for letter, text in wording.options(solved).items()}
        reasons = {one.value: f"#{feedback(one)}" for one in solved.wrong}
        answers = [
            f"{'=' if letter == solved.right.value else '%0%'}{text}{reasons.get(letter, '')}"
            for letter, text in texts.items()
        ]
        return f"{{{solved.part.marks}:MULTICHOICE_VS:{'~'.join(answers)}}}"
    answers = [f"={value}" for value in _values(solved, solved.right)]
    answers += [
        f"%0%{value}#{feedback(one)}" for one in solved.wrong for value in _values(solved, one)
    ]
    return f"{{{solved.part.marks}:NUMERICAL:{'~'.join(answers)}~%0%*#{_UNKNOWN}}}"


def _values(solved: Solved, answer: Answer) -> Iterator[str]:
    """Write a value and its tolerance. Like the judge, take a share as a percentage too."""
    tolerance = answer.tolerance * (1 + NOISE)
    yield f"{answer.value:.10g}:{tolerance:.10g}"
    if isinstance(solved.form, Proportion) and 100 * (answer.value - tolerance) > 1:
        yield f"{100 * answer.value:.10g}:{100 * tolerance:.10g}"


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element
