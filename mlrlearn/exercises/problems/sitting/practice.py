"""Practice: a fresh problem, which checks, hints and solves as a lab does."""

import secrets
from dataclasses import replace
from numbers import Integral
from pathlib import Path

from mlrlearn.errors import MlrError, unknown
from mlrlearn.exercises.feedback.message_box import Line, Notice
from mlrlearn.exercises.feedback.verdicts import Feedback, standing
from mlrlearn.exercises.judge import Status, Verdict, name_each_part
from mlrlearn.exercises.problems import wording
from mlrlearn.exercises.problems.bank import Lectures, bank, choose_lectures
from mlrlearn.exercises.problems.problem import Problem, draw_problem, generator
from mlrlearn.exercises.problems.sitting import history, page
from mlrlearn.exercises.problems.sitting.page import Page
from mlrlearn.exercises.problems.writing.draw import Draw
from mlrlearn.exercises.recipes.recipe import literal
from mlrlearn.exercises.sections import LECTURES

_SEEDS = 10**6
_HOW_TO_ANSWER = (
    "Copy that code to a new cell, and fill in your answers. Its first line brings back this same "
    "problem, even after a restart. Once you have run it, `problem.hint()` and "
    "`problem.solution()` are about this problem."
)


class Practice(Page):
    """A problem to work by hand. `kind` and `seed` bring it back, and `parts` names its answers."""

    def __init__(self, problem: Problem, seed: int, own_file: str | Path | None) -> None:
        kind = problem.kind
        self.kind, self.seed = kind.id, seed
        self.parts = [one.part.name for one in problem.solved]
        self._problem = problem
        self._latest = problem.verdict({})
        self._hints_asked = 0
        file = f", kinds={literal(str(own_file))}" if own_file else ""
        again = f'problem = mlr.practice(kind="{kind.id}", seed={seed}{file})'
        super().__init__(
            f"**{kind.title}** (lecture {kind.section.lecture}, {wording.marks(problem.marks)}, "
            f"about {kind.minutes} minutes)",
            page.question(problem, f"{again}\nproblem.check("),
            f"{wording.ACCURACY} {_HOW_TO_ANSWER}" if problem.has_numbers else _HOW_TO_ANSWER,
            wording.critical_values(problem),
        )

    def check(self, *unnamed: object, **parts: object) -> Feedback:
        """Say of each part of an answer whether it is right and, if it is not, what went wrong.

        >>> practice(kind="slope_test", seed=1).check(df=-1).correct
        False
        """
        verdict = self._problem.verdict(parts)
        self._note(verdict)
        if unnamed:
            complaint = name_each_part("problem.check(", self.parts)
            verdict = replace(verdict, complaints=(complaint, *verdict.complaints))
        headline = f"{self._problem.kind.title}: {standing(verdict)}"
        return Feedback(verdict, headline, "Check your working, or try `problem.hint()`.")

    def hint(self) -> Notice | Page:
        """Give the idea, and when asked again the formulas too."""
        kind, ideas = self._problem.kind, dict.fromkeys(self._problem.question.recipe.hints)
        self._hints_asked += 1
        stuck = "If you are still stuck, `problem.solution()` works it through."
        if self._hints_asked > 1 and kind.formulas:
            formulas = (f"$${formula}$$" for formula in kind.formulas)
            return Page(f"**{kind.title}: the formulas**", " ".join(ideas), *formulas, stuck)
        onward = "Run this again for the formulas." if kind.formulas else stuck
        lines = [*(Line(body=idea) for idea in ideas), Line(body=onward, section=kind.section)]
        return Notice(f"{kind.title}: a hint", lines)

    def solution(self) -> Page:
        """Work the problem through. If you had not solved it, its kind will come up again."""
        if not self._latest.correct:
            history.record(self._problem.kind, Status.WRONG)
        return page.solution(self._problem, f"**{self._problem.kind.title}: the solution**")

    def _note(self, verdict: Verdict) -> None:
        self._latest = replace(self._latest, parts=self._latest.parts | verdict.tried)
        if self._latest.correct:
            history.record(self._problem.kind, Status.RIGHT)
        elif any(one.status is Status.WRONG for one in verdict.parts.values()):
            history.record(self._problem.kind, Status.WRONG)


def practice(
    lecture: Lectures | None = None,
    seed: int | None = None,
    *,
    kind: str | None = None,
    kinds: str | Path | None = None,
) -> Practice:
    """Give a fresh problem on a lecture, on several such as "1-8", or on the whole course.

    It is of a kind that you got wrong, here or in a lab, or else have not met for longest. A `seed`
    gives the same problem to everyone. `kind` names one kind, and `kinds` an instructor's file.

    >>> practice(kind="slope_test", seed=1).parts
    ['df', 't', 'decision']
    """
    if seed is not None and not isinstance(seed, Integral):
        raise MlrError(f"Give a whole number as the seed, and not {seed!r}.")
    lectures = list(LECTURES) if lecture is None else choose_lectures(lecture)
    pool = {id: one for id, one in bank(kinds).items() if one.section.lecture in lectures}
    if kind is not None:
        if kind not in pool:
            raise unknown('These lectures have no kind of problem "{name}".', kind, pool)
        chosen = pool[kind]
    elif seed is not None:
        chosen = Draw(generator("practice", seed)).pick(list(pool.values()))
    else:
        chosen = history.next_kind(list(pool.values()))
    seed = secrets.randbelow(_SEEDS) if seed is None else seed
    problem = draw_problem(chosen, "practice", seed)
    history.record(chosen)
    return Practice(problem, seed, kinds)
