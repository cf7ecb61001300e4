"""The text of a paper and of its solutions, as Markdown, from which HTML and LaTeX are made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mlrlearn.exercises.answers.forms import Number
from mlrlearn.exercises.problems import wording
from mlrlearn.exercises.problems.paper import Plan, statistical_tables
from mlrlearn.exercises.problems.problem import Answer, Problem, Solved

_RULES = """## How to mark

- A number in the accepted range, or the right option, earns all the marks of its part.
- A listed wrong answer, or any wrong method, earns nothing in the part where it first appears.
- Any other number loses one mark if its working shows the right method, and otherwise all.
- An error costs marks once. A later number or option that follows rightly from it earns all its
  marks, even if it is listed as wrong.
- A proof is marked step by step, as its solution says. What follows a false step earns nothing."""


@dataclass(frozen=True)
class Document:
    """Markdown in blocks, each kept on one page if it can be. The appendix starts a new page."""

    subtitle: str
    blocks: Sequence[str]
    appendix: Sequence[str] = ()


def figure_file(version: str, number: int) -> str:
    """Name the figure of a question, which LaTeX reads from beside the paper."""
    return f"figure_{version}_{number}.png"


def paper(plan: Plan, problems: Sequence[Problem], version: str) -> Document:
    """Write what a student is given. It is made from the questions alone."""
    opening = (
        f"**Time allowed: {plan.minutes} minutes. Total: {_total(problems)}.**\n\n"
        "Answer every question. Show your working, which can earn marks when a number is wrong. "
        "You may use a calculator. The formulas and tables are at the end. "
        f"{wording.ACCURACY} Where a part has options, choose the best one. "
        "In the proof, cite only what its question allows, and not the formula sheet. "
        "Logarithms are natural. Each question stands alone, and its numbers are made up."
    )
    questions = [
        f"## Question {number} ({wording.marks(problem.marks)})\n\n"
        + wording.question(problem, figure_file=figure_file(version, number))
        for number, problem in enumerate(problems, start=1)
    ]
    first, *others = statistical_tables(problems)
    appendix = [f"## Formulas\n\n{wording.NOTATION}\n\n{plan.formula_sheet()}"]
    return Document(
        f"Version {version}", [opening, *questions], [*appendix, f"## Tables\n\n{first}", *others]
    )


def solutions(problems: Sequence[Problem], version: str, seed: int, options: str) -> Document:
    """Write the solutions, the marking scheme, and what it takes to make the exam again."""
    opening = (
        f"**Total: {_total(problems)}.** The seed is {seed}. Keep it secret: with the options "
        f"below, `mlrlearn exam` makes this exam again.\n\n`{options}`\n\n{_RULES}"
    )
    blocks = [
        block
        for number, problem in enumerate(problems, start=1)
        for block in _scheme(number, problem, figure_file(version, number))
    ]
    return Document(f"Version {version}: solutions and marking scheme", [opening, *blocks])


def _scheme(number: int, problem: Problem, figure: str) -> Iterator[str]:
    kind = problem.kind
    yield (
        f"## Question {number}: {kind.title} ({wording.marks(problem.marks)})\n\n"
        f"*About {kind.minutes} minutes. See {kind.section}.*\n\n{wording.given(problem, figure)}"
    )
    wrong = [answer for one in problem.solved for answer in one.wrong]
    causes = list(dict.fromkeys(map(wording.cause, wrong)))
    for place, one in enumerate(problem.solved):
        *working, answer = wording.worked(one)
        likely = "; ".join(
            f"{_value(one, slip)} (cause {causes.index(wording.cause(slip)) + 1})"
            for slip in one.wrong
        )
        lines = [f"{answer}{_range(one)}", *[f"Likely wrong answers: {likely}."] * bool(likely)]
        request = wording.asked(one, wording.by_letter(place, one))
        yield "\n\n".join([request, *working, "  \n".join(lines)])
    if causes:
        listed = (f"{place}. {cause}" for place, cause in enumerate(causes, start=1))
        yield f"**Causes in question {number}**\n\n" + "\n".join(listed)


def _value(solved: Solved, answer: Answer) -> str:
    is_number = isinstance(solved.form, Number)
    return f"${wording.shown(answer)}$" if is_number else answer.value.upper()


def _range(solved: Solved) -> str:
    value, tolerance = solved.right.value, solved.right.tolerance
    if not tolerance:
        return ""
    low, high = (
        wording.shown(Answer(value + side * tolerance, tolerance / 10)) for side in (-1, 1)
    )
    return f". Accept from ${low}$ to ${high}$."


def _total(problems: Sequence[Problem]) -> str:
    return wording.marks(sum(problem.marks for problem in problems))
