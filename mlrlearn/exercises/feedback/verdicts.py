"""A verdict in words. Nothing here knows the right answer, so nothing here can give it away."""

from collections.abc import Iterator
from dataclasses import replace

from mlrlearn.errors import listing
from mlrlearn.exercises.feedback.message_box import AMBER, GREEN, GREY, Line, Notice
from mlrlearn.exercises.judge import Result, Status, Verdict
from mlrlearn.exercises.sections import nearby_lectures

MARKS = {
    Status.RIGHT: "✓",
    Status.NEAR: "≈",
    Status.WRONG: "✗",
    Status.UNREADABLE: "?",
    Status.BLANK: "○",
}
WORDS = {
    Status.RIGHT: "right",
    Status.NEAR: "close",
    Status.WRONG: "not right",
    Status.UNREADABLE: "not understood",
    Status.BLANK: "not attempted",
}
# Within Markdown, a blank line would end the HTML, and a $ could start a formula.
_AS_ENTITIES = {ord(sign): f"&#{ord(sign)};" for sign in "\n\r$\\"}


class Feedback(Notice):
    """What `lab.check` returns: `.correct`, the whole `.verdict`, and the text as `str()`.

    >>> import mlrlearn as mlr
    >>> mlr.lab("cheddar").check(13, point=24.02, lower=-1, upper=...)
    Exercise 13: 1 of 3 parts right
      ✓ point: right.
      ≈ lower: close. Keep more digits: at least three significant ones, or pass the variable
      itself.
      ○ upper: not attempted. Give one number.
    """

    def __init__(self, verdict: Verdict, headline: str = "", retry: str = "") -> None:
        colour = GREEN if verdict.correct else AMBER if verdict.attempted else GREY
        number = verdict.exercise.number
        headline = headline or f"Exercise {number}: {standing(verdict)}"
        retry = retry or f"Check your model and method, or try `lab.hint({number})`."
        super().__init__(headline, list(_lines(verdict, retry)), colour)
        self.verdict = verdict
        self.correct = verdict.correct
        self._proved = [part.steps for part in verdict.parts.values() if part.steps]

    def __repr__(self) -> str:
        return "\n\n".join([super().__repr__(), *map(repr, self._proved)])

    def _repr_html_(self) -> str | None:
        return None if self._proved else super()._repr_html_()

    def _repr_markdown_(self) -> str | None:
        """Give the verdict and, typeset below it, the steps of a proof that hold."""
        if not self._proved:
            return None
        box = self.html(nearby_lectures()).translate(_AS_ENTITIES)
        return "\n\n".join([box, *(one._repr_markdown_() for one in self._proved)])

    def __bool__(self) -> bool:
        return self.correct


def overall(verdict: Verdict) -> Status:
    """Give one status for a whole exercise."""
    return Status.RIGHT if verdict.correct else Status.WRONG if verdict.attempted else Status.BLANK


def standing(verdict: Verdict) -> str:
    """Sum up an exercise in a few words."""
    if verdict.complaints:
        return "check the names of the parts"
    if 0 < verdict.score < 1:
        count = len(verdict.parts)
        return f"{round(verdict.score * count)} of {count} parts right"
    return "not right yet" if overall(verdict) is Status.WRONG else WORDS[overall(verdict)]


def _lines(verdict: Verdict, retry: str) -> Iterator[Line]:
    exercise = verdict.exercise
    for complaint in verdict.complaints:
        yield Line(MARKS[Status.UNREADABLE], body=complaint)
    alike: dict[Result, list[str]] = {}
    variants = {(mistake.id, mistake.explanation): mistake for mistake in verdict.mistakes}
    for name, result in verdict.parts.items():
        if made := result.mistake:
            result = replace(result, mistake=variants[made.id, made.explanation])
        alike.setdefault(result, []).append(name)
    for result, names in alike.items():
        mark, lead = MARKS[result.status], f"{listing(names)}: {WORDS[result.status]}."
        if mistake := result.mistake:
            body = f"Likely mistake: {mistake.name}. {mistake.explanation}"
            yield Line(mark, lead, body, mistake.section or exercise.section)
        elif result.status is Status.WRONG:
            yield Line(mark, lead, result.advice or retry, exercise.section)
        else:
            yield Line(mark, lead, result.advice)
        if result.steps and result.status is not Status.RIGHT:
            yield Line(body="These steps hold so far:")
