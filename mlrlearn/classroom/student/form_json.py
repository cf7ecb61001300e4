"""Forms as plain data, so that an assignment can confirm an answer's form without the lab."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from mlrlearn.errors import MlrError
from mlrlearn.exercises.answers import forms
from mlrlearn.exercises.answers.forms import Form
from mlrlearn.exercises.answers.typed_proofs import Proof

_RECORDABLE: dict[str, type[Form]] = {
    "Number": forms.Number,
    "Count": forms.Count,
    "FStatistic": forms.FStatistic,
    "Proportion": forms.Proportion,
    "End": forms.End,
    "Interval": forms.Interval,
    "Labelled": forms.Labelled,
    "Proportions": forms.Proportions,
    "Intervals": forms.Intervals,
    "Vector": forms.Vector,
    "Choice": forms.Choice,
    "Names": forms.Names,
    "Proof": Proof,
}


def form_to_json(form: Form) -> dict[str, Any]:
    """Describe a form as plain data, for an assignment, which carries no answers.

    >>> form_to_json(forms.End("upper"))
    {'kind': 'End', 'opposite': 'upper'}
    """
    kind = type(form).__name__
    if type(form) is not _RECORDABLE.get(kind):
        raise MlrError(f"An answer of the form {kind} cannot be recorded, so it is practice only.")
    fields = asdict(form)  # type: ignore[call-overload]
    # A choice's texts are in the author's order, which might give the answer away.
    return {"kind": kind} | {name: value for name, value in fields.items() if name != "texts"}


def form_from_json(description: Mapping[str, Any]) -> Form:
    """Rebuild a form from its description.

    >>> form_from_json({"kind": "End", "opposite": "upper"})
    End(opposite='upper')
    """
    fields = dict(description)
    return _RECORDABLE[fields.pop("kind")](**fields)
