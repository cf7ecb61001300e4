"""Progress in words: through one lab, and through the course."""

from collections.abc import Mapping, Sequence

from mlrlearn.exercises.definition import Lab
from mlrlearn.exercises.feedback.message_box import GREEN, GREY, Line, Notice
from mlrlearn.exercises.feedback.verdicts import MARKS, overall, standing
from mlrlearn.exercises.judge import Status, Verdict
from mlrlearn.exercises.sections import LECTURES

_PARTLY, _NEXT = "◐", "→"
_NOT_KEPT = (
    "These results are not being saved. After a restart, run your cells again to count them."
)
_BEGIN = Line(
    _NEXT,
    "Next: lecture 1.",
    "The first lab exercises follow lecture 4.",
    link=f"{LECTURES[1]}.ipynb",
)
_FINISH = Line(
    _NEXT,
    "Next: the lab on your own data.",
    "Take a file that you care about from reading to conclusion.",
    link="../labs/05_your_own_data.ipynb",
)


def of_lab(name: str, verdicts: Sequence[Verdict], kept: bool) -> Notice:
    """Sum up a verdict for each exercise of a lab."""
    lines = [
        Line(
            _PARTLY if 0 < verdict.score < 1 else MARKS[overall(verdict)],
            body=f"{verdict.exercise.number}. {verdict.exercise.title} ({standing(verdict)})",
        )
        for verdict in verdicts
    ]
    done = _done(verdicts)
    if not kept and done < len(verdicts):
        lines.append(Line(body=_NOT_KEPT))
    headline = f"The {name} lab: {done} of {len(verdicts)} exercises right"
    return Notice(headline, lines, GREEN if done == len(verdicts) else GREY)


def of_course(labs: Mapping[Lab, Sequence[Verdict]], order: Sequence[Lab]) -> Notice:
    """Sum up each lab in a line, and point to the first exercise, in this order, that is left."""
    lines = [_lab_line(lab, verdicts) for lab, verdicts in labs.items()]
    every = [verdict for verdicts in labs.values() for verdict in verdicts]
    if not any(verdict.attempted for verdict in every):
        return Notice("Your progress: no exercise checked yet", [_BEGIN, *lines])
    left = [_next_line(lab, one) for lab in order for one in labs[lab] if not one.correct]
    headline = f"Your progress: {_done(every)} of {len(every)} exercises right"
    return Notice(headline, [left[0] if left else _FINISH, *lines], GREY if left else GREEN)


def _lab_line(lab: Lab, verdicts: Sequence[Verdict]) -> Line:
    done, lead = _done(verdicts), f"The {lab.name} lab:"
    if not any(verdict.attempted for verdict in verdicts):
        return Line(MARKS[Status.BLANK], lead, "not started.", link=_link(lab))
    mark = MARKS[Status.RIGHT] if done == len(verdicts) else _PARTLY
    return Line(mark, lead, f"{done} of {len(verdicts)} exercises right.", link=_link(lab))


def _next_line(lab: Lab, verdict: Verdict) -> Line:
    exercise = verdict.exercise
    lead = f"Next: exercise {exercise.number} of the {lab.name} lab, “{exercise.title}”."
    return Line(_NEXT, lead, section=exercise.section, link=_link(lab))


def _link(lab: Lab) -> str:
    return f"../labs/{lab.solution.name}"


def _done(verdicts: Sequence[Verdict]) -> int:
    return sum(verdict.correct for verdict in verdicts)
