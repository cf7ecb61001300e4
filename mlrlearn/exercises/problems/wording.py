"""A problem and its solution as Markdown, which notebooks, papers, quizzes and the site show."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterator
from html import escape
from string import ascii_lowercase

from mlrlearn.exercises.answers.forms import Choice, Number
from mlrlearn.exercises.answers.typed_proofs import Proof
from mlrlearn.exercises.problems.problem import Answer, Problem, Solved
from mlrlearn.exercises.problems.writing import scatter
from mlrlearn.exercises.problems.writing.critical_values import tables
from mlrlearn.exercises.problems.writing.printing import num

ANSWER_DIGITS = 4
ACCURACY = "Keep five significant digits as you work, and give answers to at least three."
NOTATION = (
    r"The model is $Y = X\beta + \varepsilon$, with $n$ rows and $p = k + 1$ columns in $X$. "
    "SSE is the residual sum of squares, SSR that of the regression, and SST the total."
)
_MARKUP = re.compile(r"(`[^`]*`)|[\\*_$<&\[\]]")  # code is matched only to be passed over

Label = Callable[[int, Solved], str]


def by_letter(place: int, solved: Solved) -> str:
    """Label a part as a paper does. A proof is a question's only part."""
    return "" if isinstance(solved.form, Proof) else f"**({ascii_lowercase[place]})**"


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
        return f"{text}\n\n![{_escaped(figure.alt)}]({figure_file})"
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
        yield f"**Answer:** ${shown(solved.right)}$"
    elif isinstance(solved.form, Choice):
        yield f"**Answer{f' {value.upper()}' * letters}:** {options(solved)[value]}"


def solution(problem: Problem, label: Label = by_letter, letters: bool = True) -> str:
    """Write the worked solution, with the problem's own numbers."""
    return "\n\n".join(
        f"{label(place, one)} " + "\n\n".join(worked(one, letters))
        for place, one in enumerate(problem.solved)
    )


def shown(answer: Answer) -> str:
    """Write a number to four digits, or to more if its tolerance is narrow."""
    digits = ANSWER_DIGITS
    while abs(float(num(answer.value, digits)) - answer.value) > answer.tolerance / 4:
        digits += 1
    return num(answer.value, digits)


def cause(wrong: Answer) -> str:
    """Name and explain the mistake behind a wrong answer."""
    assert wrong.mistake
    return f"**{_escaped(wrong.mistake.name)}**. {_escaped(wrong.mistake.explanation)}"


def _escaped(plain: str) -> str:
    return _MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", plain)
