"""Showing a problem in a notebook, with the line of code that answers it."""

import re

from mlrlearn.exercises.answers.forms import Choice
from mlrlearn.exercises.answers.typed_proofs import Proof
from mlrlearn.exercises.problems import wording
from mlrlearn.exercises.problems.problem import Problem, Solved
from mlrlearn.exercises.sections import nearby_lectures

_FIGURE = re.compile(r'<img alt="([^"]*)"[^>]*>')


class Page:
    """Markdown, which Jupyter typesets."""

    def __init__(self, *blocks: str) -> None:
        self._markdown = "\n\n".join(filter(None, blocks))

    def __repr__(self) -> str:
        return _FIGURE.sub(r"[A figure. \1]", self._markdown)

    def _repr_markdown_(self) -> str:
        return self._markdown


def question(problem: Problem, call: str) -> str:
    """Write a problem, and then a call, whose opening is given, with a blank for each part."""
    blanks = ", ".join(map(_blank, problem.solved))
    goals = [_goal(one.form) for one in problem.solved if isinstance(one.form, Proof)]
    code = f"```python\n{call}{blanks})\n```"
    return "\n\n".join([wording.question(problem, wording.by_name), *goals, code])


def solution(problem: Problem, heading: str) -> Page:
    """Write the worked solution, any proof as it is typed, and where to read more."""
    typed = [
        f"Typed for the checker:\n\n```text\n{one.right.value.strip()}\n```"
        for one in problem.solved
        if isinstance(one.form, Proof)
    ]
    section, lectures = problem.kind.section, nearby_lectures()
    reading = f"[{section}]({section.address(lectures)})" if lectures else section
    return Page(heading, wording.solution(problem, wording.by_name), *typed, f"See {reading}.")


def _blank(solved: Solved) -> str:
    if isinstance(solved.form, Proof):
        return f'{solved.part.name}=r"""\n{solved.form.starter}\n"""'
    return solved.part.name + ('="..."' if isinstance(solved.form, Choice) else "=...")


def _goal(form: Proof) -> str:
    facts = ", ".join(f"`{fact}`" for fact in form.facts)
    how = (
        f"Type the proof of `{form.goal}` as in the proof lab, in {form.fewest_steps} steps or "
        "more. End each line with its reason: `by algebra` for all the rules of matrices, trace, "
        "mean and variance; `by the definition of` a symbol; or `by` an equation, typed out. Join "
        "two reasons with `and`."
    )
    return f"{how} You may cite {facts}." if facts else how
