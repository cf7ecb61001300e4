"""What an assignment says back: which parts it holds, and never whether they are right."""

from collections.abc import Mapping, Sequence
from textwrap import indent
from typing import Any

from mlrlearn.classroom.student.ledger import Ledger
from mlrlearn.classroom.student.sheet import Sheet
from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.answers.capture import why_unusable
from mlrlearn.exercises.answers.forms import Choice, Count, Form, Labelled, Number, Parts
from mlrlearn.exercises.answers.precision import has_few_digits
from mlrlearn.exercises.answers.typed_proofs import Proof
from mlrlearn.exercises.feedback.message_box import AMBER, GREY, Line, Notice

HELD, DOUBTFUL, BLANK = "●", "?", "○"  # a tick would look like a verdict
_MOST_SHOWN = 80  # characters of an answer that is not in the form asked for


class Shown(Notice):
    """A notice that the assignment displays itself, together with the record of answers."""

    def _ipython_display_(self) -> None:
        """Show nothing more as the value of a cell."""


class Receipt(Shown):
    """The parts of one exercise that are recorded, with advice where the form is wrong.

    `refused` has the fault of each new value that left an earlier answer in place.

    >>> Receipt(7, {"sigma2": Number()}, {"sigma2": 102.6}, complaints=[], refused={})
    Exercise 7: recorded
      ● sigma2: 102.6
    """

    def __init__(
        self,
        number: int,
        forms: Mapping[str, Form],
        values: Parts,
        complaints: Sequence[str],
        refused: Mapping[str, str],
    ) -> None:
        lines = [Line(DOUBTFUL, body=complaint) for complaint in complaints]
        for name, form in forms.items():
            if name not in values:
                lines.append(Line(BLANK, f"{name}:", f"not answered. {form.request}"))
            elif fault := fault_of(form, values[name]):
                lines.append(Line(DOUBTFUL, f"{name}:", f"not in the form asked for. {fault}"))
            elif name in refused:
                kept = f"your earlier answer, {as_read(form, values[name])}, stays."
                lines.append(Line(DOUBTFUL, f"{name}:", f"{kept} {refused[name]}"))
            elif isinstance(form, Proof):
                read = "it can be read. Its steps are checked when it is graded."
                lines.append(Line(HELD, f"{name}:", read + as_typed(form, values[name])))
            else:
                said = [say(form, values[name]) for say in (as_read, chosen_text, _on_digits)]
                lines.append(Line(HELD, f"{name}:", " ".join(filter(None, said))))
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


def greeting(sheet: Sheet, ledger: Ledger) -> Shown:
    """Say whose assignment is open, since a mistyped id may be a classmate's, and how far it is."""
    parts = sum(map(len, sheet.forms.values()))
    answered = sum(
        name in forms and not fault_of(forms[name], value)
        for number, forms in sheet.forms.items()
        for name, value in ledger.values(number).items()
    )
    lines = [Line(body=f"Parts answered so far: {answered} of {parts}.")]
    if sheet.initials:
        whose = f"That id has the initials {sheet.initials}"
        lines.insert(0, Line(lead=whose, body="If they are not yours, check the id."))
    if not ledger.is_stored:
        advice = "Save the notebook before you restart the kernel, and keep it in this folder."
        lines.append(Line(DOUBTFUL, "This computer cannot keep a spare copy of answers.", advice))
    headline = f"The assignment {sheet.title} is open for the id {sheet.stamp.student}"
    return Shown(headline, lines, GREY if ledger.is_stored else AMBER)


def fault_of(form: Form, value: Any) -> str:
    """Say what is wrong with the form of a captured value, or nothing if it is sound.

    >>> fault_of(Number(), "ten"), fault_of(Number(), 10)
    ('Give one number. This is "ten".', '')
    """
    try:
        form.confirm(form.read(value))
    except MlrError as error:
        return str(error)
    return ""


def as_read(form: Form, value: Any) -> str:
    """Write in a line what is graded of a captured value.

    >>> from mlrlearn.exercises.answers.forms import Interval
    >>> as_read(Interval(), {"1": {"fit": 2.0, "lower": 1.23456789, "upper": 3.0}})
    '[1.23457, 3]'
    """
    try:
        value = form.read(value)
    except MlrError:
        text = why_unusable(value) or _in_brief(value)
        return text if len(text) <= _MOST_SHOWN else f"{text[:_MOST_SHOWN]}…"
    if isinstance(form, Proof):
        count = sum(bool(line.strip()) for line in value.splitlines())
        return "a proof of one line" if count == 1 else f"a proof of {count} lines"
    if isinstance(form, Labelled):  # which reads labels without their capitals and spaces
        spelled = {"".join(label.casefold().split()): label for label in form.labels}
        value = {spelled.get(label, label): item for label, item in value.items()}
    return _in_brief(value)


def as_typed(form: Form, value: Any) -> str:
    """Quote a proof on indented lines of its own, or give nothing if the value is no proof."""
    if not isinstance(form, Proof) or not isinstance(value, str):
        return ""
    return "\n" + indent("\n".join(value.strip().splitlines()), "  ", lambda line: True)


def chosen_text(form: Form, value: Any) -> str:
    """Quote the option that a letter stands for, or give nothing if the value is no such letter.

    >>> chosen_text(Choice("ab", ["Yes.", "No."]), "(B)")
    '“No.”'
    """
    if not isinstance(form, Choice) or not form.texts or fault_of(form, value):
        return ""
    return f"“{form.texts[form.options.index(form.read(value))]}”"


def _on_digits(form: Form, value: Any) -> str:
    """Warn of a rounding that would earn nothing. It does not know the right value."""
    is_measured = isinstance(form, Number) and not isinstance(form, Count)
    if not is_measured or not has_few_digits(form.read(value)):
        return ""
    return "(If you rounded it, give at least three significant digits.)"


def _in_brief(value: Any) -> str:
    if isinstance(value, dict):
        value = [f"{label}: {_in_brief(item)}" for label, item in value.items()]
    if isinstance(value, list):
        return f"[{listing(map(_in_brief, value), most=6)}]"
    if value is None:
        return "..."
    return f"{value:.6g}" if isinstance(value, float) else str(value)
