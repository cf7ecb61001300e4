"""A problem and its solution as Markdown, which notebooks, papers, quizzes and the site show."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from html import escape
from string import ascii_lowercase

from mlrlearn.exercises.answers.forms import Choice, Number
from mlrlearn.exercises.problems.problem import Problem, Solved
from mlrlearn.exercises.problems.writing import scatter
from mlrlearn.exercises.problems.writing.critical_values import tables
from mlrlearn.exercises.problems.writing.printing import num

ANSWER_DIGITS = 4
ACCURACY = "Keep five significant digits as you work, and give answers to at least three."

Label = Callable[[int, Solved], str]


def by_letter(place: int, solved: Solved) -> str:
    """Label a part as a paper does."""
    return f"**({ascii_lowercase[place]})**"


def by_name(place: int, solved: Solved) -> str:
    """Label a part by the name that `check` knows."""
    return f"**`{solved.part.name}`**:"


def marks(count: int) -> str:
    """Write a number of marks."""
    return "1 mark" if count == 1 else f"{count} marks"


def given(problem: Problem, figure_file: str = "") -> str:
    """Write what is given. The figure is in a file of this name, or else in the text itself."""
    text, figure = problem.question.text.strip(), problem.question.figure
    if figure is None:
        return text
    if figure_file:
        return f"{text}\n\n![{figure.alt}]({figure_file})"
    address = f"data:image/png;base64,{b64encode(figure.png).decode()}"
    return f'{text}\n\n<img alt="{escape(figure.alt)}" width="{scatter.WIDTH}" src="{address}">'


def request(solved: Solved) -> str:
    """Write what a part asks, and its marks."""
    return f"{solved.part.ask} *({marks(solved.part.marks)})*"


def options(solved: Solved) -> dict[str, str]:
    """Give the text of each option by its letter, or nothing if the part is not a choice."""
    form = solved.form
    return dict(zip(form.options, form.texts, strict=True)) if isinstance(form, Choice) else {}


def asked(solved: Solved, label: str) -> str:
    """Write a part, with any options below it."""
    listed = (f"**{letter.upper()}.** {text}" for letter, text in options(solved).items())
    return "  \n".join([f"{label} {request(solved)}", *listed])


def question(problem: Problem, label: Label = by_letter, figure_file: str = "") -> str:
    """Write a problem with no trace of its answers."""
    parts = (asked(one, label(place, one)) for place, one in enumerate(problem.solved))
    return "\n\n".join([given(problem, figure_file), *parts])


def critical_values(problem: Problem) -> str:
    """Write the few rows of the tables that go with a problem that stands alone."""
    return "\n\n".join(tables(problem.lookups))


def worked(solved: Solved, letters: bool = True) -> Iterator[str]:
    """Write a part's working, and its answer. A quiz shuffles its options, so it has no letters."""
    yield solved.part.working.strip()
    value = solved.right.value
    if isinstance(solved.form, Number):
        yield f"**Answer:** ${num(value, _digits(solved))}$"
    elif isinstance(solved.form, Choice):
        yield f"**Answer{f' {value.upper()}' * letters}:** {options(solved)[value]}"


def solution(problem: Problem, label: Label = by_letter, letters: bool = True) -> str:
    """Write the worked solution, with the problem's own numbers."""
    return "\n\n".join(
        f"{label(place, one)} " + "\n\n".join(worked(one, letters))
        for place, one in enumerate(problem.solved)
    )


def _digits(solved: Solved) -> int:
    """The end of a narrow interval needs more digits than other answers."""
    right, digits = solved.right, ANSWER_DIGITS
    while abs(float(num(right.value, digits)) - right.value) > right.tolerance / 4:
        digits += 1
    return digits
