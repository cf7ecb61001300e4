"""A timed paper in a notebook. Its clock and its answers outlive the kernel."""

import time
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Any

from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers.typed_proofs import Proof
from mlrlearn.exercises.feedback.message_box import AMBER, GREEN, GREY, Line, Notice
from mlrlearn.exercises.feedback.verdicts import Feedback, standing
from mlrlearn.exercises.judge import Status, Verdict
from mlrlearn.exercises.problems import wording
from mlrlearn.exercises.problems.bank import Lectures, bundled, choose_lectures
from mlrlearn.exercises.problems.paper import plan_paper, statistical_tables
from mlrlearn.exercises.problems.problem import Problem
from mlrlearn.exercises.problems.sitting import history, page
from mlrlearn.exercises.problems.sitting.page import Page
from mlrlearn.storage import Content, Store

# {digest: {"started": seconds, "handed_in": seconds or None, "answers": {question: {part: value}},
#          "in_time": the same, as they stood when the time ran out or the paper was handed in}}
VERSION = 1
_COMMANDS = """\
| Type in a new cell | To |
|:--|:--|
| `exam.start()` | see the paper, and start the clock if it is not running |
| `exam.formulas()` | see the formula sheet and the tables |
| `exam.answer(1, ...)` | answer a question; the paper gives each call |
| `exam.time_left()` | look at the clock |
| `exam.hand_in()` | stop, and get your marks |
| `exam.solution(1)` | see a question worked, afterwards |"""


class MockExam(Page):
    """A paper that does not say whether your numbers are right until you hand it in."""

    def __init__(self, lectures: list[int], minutes: int | None, seed: int) -> None:
        plan = plan_paper(bundled().values(), lectures, minutes, "mock", seed)
        self.minutes = plan.minutes
        self._plan = plan
        self._problems = dict(enumerate(plan.problems("mock", seed, lectures, minutes), start=1))
        # A later release may draw another paper from this seed, to which the answers do not belong.
        text = "".join(problem.question.text for problem in self._problems.values())
        self._key = sha256(text.encode()).hexdigest()
        self._store = Store("mock_exams", VERSION)
        self._sitting = self._own(self._store.read())
        super().__init__(
            f"**Mock exam {seed}**: {len(self._problems)} questions, "
            f"{wording.marks(self._out_of())}, {self.minutes} minutes.",
            self._clock() if self._sitting else "",
            _COMMANDS,
        )

    def start(self) -> Page:
        """Show the paper, and start the clock. After a restart, take the sitting up again."""
        self._update(self._begun)
        return Page(
            f"**{self._clock()}** {wording.ACCURACY}",
            *(
                f"---\n\n**Question {number}** ({wording.marks(problem.marks)})\n\n"
                + page.question(problem, f"exam.answer({number}, ")
                for number, problem in self._problems.items()
            ),
        )

    def formulas(self) -> Page:
        """Show the formula sheet and the tables."""
        return Page(
            wording.NOTATION,
            self._plan.formula_sheet(),
            *statistical_tables(self._problems.values()),
        )

    def answer(self, number: int, /, *unnamed: object, **parts: object) -> Notice:
        """Write down answers to a question. You may change them, and add parts later."""
        self._resume()
        verdict = self._problem(number).verdict(parts)
        if unnamed or verdict.complaints:
            blanks = ", ".join(f"{name}=..." for name in verdict.parts)
            raise MlrError(f"Name the parts as in exam.answer({number}, {blanks}).")
        captured = verdict.exercise.capture(parts)
        given = {name: captured[name] for name in verdict.tried}
        self._update(lambda sitting: self._answered(sitting, str(number), given))
        latest = self._verdict(number, "answers")
        written = self._sitting["answers"].get(str(number), {})
        lines = [_receipt(latest, name, written.get(name)) for name in latest.parts]
        return Notice(f"Question {number}: noted", [*lines, Line(body=self._clock())])

    def time_left(self) -> Notice:
        """Look at the clock."""
        self._resume()
        return Notice(self._clock(), [])

    def hand_in(self) -> Notice:
        """Stop the clock, and mark the paper. Later answers are marked too, but counted apart."""
        self._resume()
        if not self._sitting["answers"]:
            return Notice("Nothing is answered yet, so the paper was not handed in", [], GREY)
        if not self._sitting["handed_in"]:
            self._update(lambda sitting: sitting | {"handed_in": time.time()})
            for number, problem in self._problems.items():
                if (verdict := self._verdict(number, "answers")).attempted:
                    history.record(problem.kind, Status.RIGHT if verdict.correct else Status.WRONG)
        return self._results()

    def solution(self, number: int) -> Page:
        """Work a question through, once the paper is handed in."""
        self._resume()
        problem = self._problem(number)
        if not self._sitting["handed_in"]:
            return Page("The solutions open after `exam.hand_in()`.")
        return page.solution(problem, f"**Question {number}: the solution**")

    def _results(self) -> Notice:
        in_time, in_all = (
            sum(self._marks(number, which) for number in self._problems)
            for which in ("in_time", "answers")
        )
        used = (self._sitting["handed_in"] - self._sitting["started"]) / 60
        lines = [Line(body=f"You took {used:.0f} of the {self.minutes} minutes.")]
        if in_all != in_time:
            lines.append(
                Line(body=f"With the answers that came late, as below, you have {in_all}.")
            )
        for number, problem in self._problems.items():
            verdict, marks = self._verdict(number, "answers"), self._marks(number, "answers")
            lead = f"Question {number}, {problem.kind.title}: {marks} of {problem.marks}."
            lines.append(Line(lead=lead, body="" if verdict.attempted else standing(verdict)))
            if verdict.attempted and not verdict.correct:
                parts = {name: replace(one, steps=None) for name, one in verdict.parts.items()}
                lines += Feedback(replace(verdict, parts=parts), lead, "Check your working.").lines
        lines.append(Line(body="`exam.solution(1)` works the first question through, and so on."))
        headline = f"Mock exam: {in_time} of {wording.marks(self._out_of())}"
        return Notice(headline, lines, GREEN if in_time == self._out_of() else AMBER)

    def _update(self, change: Callable[[Content], Content]) -> None:
        """Change the sitting on disk, where another kernel may have added to it, or else here."""

        def changed(sittings: Content) -> Content:
            self._sitting = change(self._own(sittings) or self._sitting)
            return sittings | {self._key: self._sitting}

        if not self._store.update(changed):
            self._sitting = change(self._sitting)

    def _own(self, sittings: Content) -> Content:
        """Find this paper's sitting. A damaged one counts as none."""
        match sittings.get(self._key):
            case {"started": float(), "handed_in": _, "answers": dict(), "in_time": dict()}:
                return sittings[self._key]
        return {}

    def _resume(self) -> None:
        self._sitting = self._own(self._store.read()) or self._sitting
        if not self._sitting:
            raise MlrError(
                "This paper has not begun: run exam.start(). To go on with another, give "
                "mlr.mock_exam the same lectures, minutes and seed as you did then."
            )

    def _begun(self, sitting: Content) -> Content:
        """Go on with a sitting, unless its time ran out with no answer: that was only a look."""
        if sitting and (sitting["answers"] or self._minutes_left(sitting) > 0):
            return sitting
        return {"started": time.time(), "handed_in": None, "answers": {}, "in_time": {}}

    def _answered(self, sitting: Content, number: str, given: dict[str, Any]) -> Content:
        if not given:
            return sitting
        answers = sitting["answers"] | {number: sitting["answers"].get(number, {}) | given}
        on_time = not sitting["handed_in"] and self._minutes_left(sitting) > 0
        return sitting | {"answers": answers, "in_time": answers if on_time else sitting["in_time"]}

    def _minutes_left(self, sitting: Content) -> float:
        return self.minutes - (time.time() - sitting["started"]) / 60

    def _clock(self) -> str:
        if self._sitting["handed_in"]:
            return "The paper is handed in. New answers count as late."
        if (left := self._minutes_left(self._sitting)) <= 0:
            return "The time is up. New answers count as late. Run `exam.hand_in()`."
        return f"Minutes left: {left:.0f}."

    def _problem(self, number: int) -> Problem:
        if number not in self._problems:
            raise MlrError(f"The questions are 1 to {len(self._problems)}, and not {number!r}.")
        return self._problems[number]

    def _verdict(self, number: int, which: str) -> Verdict:
        return self._problems[number].verdict(self._sitting[which].get(str(number), {}))

    def _marks(self, number: int, which: str) -> int:
        results = self._verdict(number, which).parts
        parts = (one.part for one in self._problems[number].solved)
        return sum(part.marks for part in parts if results[part.name].status is Status.RIGHT)

    def _out_of(self) -> int:
        return sum(problem.marks for problem in self._problems.values())


def mock_exam(lectures: Lectures = "1-18", minutes: int | None = None, seed: int = 1) -> MockExam:
    """Prepare a timed paper. Another seed gives another paper.

    >>> mock_exam("1-8", minutes=45).minutes
    45
    """
    return MockExam(choose_lectures(lectures), minutes, seed)


def _receipt(verdict: Verdict, name: str, value: object) -> Line:
    """Say what is written down. A marker would follow a proof that the checker cannot, so warn."""
    result, is_proof = verdict.parts[name], isinstance(verdict.exercise.parts[name], Proof)
    if result.status is Status.BLANK:
        return Line("○", f"{name}: blank.")
    if result.status is Status.UNREADABLE or (is_proof and result.status is not Status.RIGHT):
        return Line("?", f"{name}: not accepted.", result.advice)
    return Line("•", f"{name}:", "The checker accepts it." if is_proof else str(value))
