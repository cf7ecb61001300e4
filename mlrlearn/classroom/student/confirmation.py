"""What an assignment says back: which parts it holds, and never whether they are right."""

from collections.abc import Mapping, Sequence
from typing import Any

from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.answers.capture import why_unusable
from mlrlearn.exercises.answers.forms import Form, Parts
from mlrlearn.exercises.feedback.message_box import AMBER, GREY, Line, Notice

HELD, DOUBTFUL, BLANK = "●", "?", "○"  # a tick would look like a verdict


class Receipt(Notice):
    """The parts of one exercise that are recorded, with advice where the form is wrong.

    >>> from mlrlearn.exercises.answers.forms import Number
    >>> Receipt(7, {"sigma2": Number()}, {"sigma2": 102.6}, complaints=[])
    Exercise 7: recorded
      ● sigma2: 102.6
    """

    def __init__(
        self, number: int, forms: Mapping[str, Form], values: Parts, complaints: Sequence[str]
    ) -> None:
        lines = [Line(DOUBTFUL, body=complaint) for complaint in complaints]
        for name, form in forms.items():
            if name not in values:
                lines.append(Line(BLANK, f"{name}:", f"not answered. {form.request}"))
            elif fault := fault_of(form, values[name]):
                lines.append(Line(DOUBTFUL, f"{name}:", f"not in the form asked for. {fault}"))
            else:
                lines.append(Line(HELD, f"{name}:", in_brief(values[name])))
        doubtful = any(line.mark == DOUBTFUL for line in lines)
        if doubtful:
            headline = f"Exercise {number}: check the form of your answer"
        elif len(values) == len(forms):
            headline = f"Exercise {number}: recorded"
        elif values:
            headline = f"Exercise {number}: {len(values)} of {len(forms)} parts recorded"
        else:
            headline = f"Exercise {number}: not answered"
        super().__init__(headline, lines, AMBER if doubtful else GREY)

    def _ipython_display_(self) -> None:
        """Show nothing as the value of a cell, since `check` has shown the receipt already."""


def fault_of(form: Form, value: Any) -> str:
    """Say what is wrong with the form of a captured value, or nothing if it is sound.

    >>> from mlrlearn.exercises.answers.forms import Number
    >>> fault_of(Number(), "ten"), fault_of(Number(), 10)
    ('Give one number. This is "ten".', '')
    """
    try:
        form.confirm(form.read(value))
    except MlrError as error:
        return str(error)
    return ""


def in_brief(value: Any) -> str:
    """Write a captured value in a line.

    >>> in_brief({"H2S": [1.61234567, 6.3]})
    '[H2S: [1.61235, 6.3]]'
    """
    if reason := why_unusable(value):
        return reason
    if isinstance(value, dict):
        value = [f"{label}: {in_brief(item)}" for label, item in value.items()]
    if isinstance(value, list):
        return f"[{listing(map(in_brief, value), most=6)}]"
    if value is None:
        return "..."
    return f"{value:.6g}" if isinstance(value, float) else str(value)
