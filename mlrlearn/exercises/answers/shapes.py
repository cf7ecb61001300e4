"""Finding an answer inside the list, Series or table that it was captured from."""

import json
import re
from collections.abc import Sequence
from typing import Any

from mlrlearn.errors import listing
from mlrlearn.exercises.answers.capture import MISSING, why_unusable
from mlrlearn.exercises.answers.spelling import find, fold


def unwrap(value: Any) -> Any:
    """Take a value out of any lists and tables that hold nothing else."""
    while isinstance(value, list | dict) and len(value) == 1:
        (value,) = value.values() if isinstance(value, dict) else value
    return value


def is_table(value: Any) -> bool:
    """Tell whether plain data came from a dict, a Series or a table, and has some labels."""
    return isinstance(value, dict) and bool(value) and not why_unusable(value)


def ends(value: Any) -> Any:
    """Give what should be an interval as a list of its ends.

    >>> ends({"fit": 2, "lower": 1, "upper": 3}), ends("(1,5; 3,2)")
    ([1, 3], ['1,5', ' 3,2'])
    """
    if isinstance(value, str):
        return re.split(r";|, " if re.search(r";|, ", value) else ",", value.strip("()[] "))
    if is_table(value) and {"lower", "upper"} <= value.keys():
        return [value["lower"], value["upper"]]
    return list(value.values()) if is_table(value) else value


def by_label(value: Any, labels: Sequence[str]) -> Any:
    """Key a row, a column or a list in the labels' order by label, spelt as in `labels`."""
    inside = unwrap(value)  # a table of one row, or an array of shape (1, p)
    if _has_any(inside, labels) or (isinstance(inside, list) and len(inside) == len(labels)):
        value = inside
    if isinstance(value, list) and len(value) == len(labels):
        return dict(zip(labels, value, strict=True))
    if not is_table(value):
        return value
    spelt = {find(label, labels) or label: item for label, item in value.items()}
    return spelt | {label: value[label] for label in labels if label in value}


def paired(value: Any, labels: Sequence[str]) -> Any:
    """Turn a column of lower ends and one of upper ends into rows. Leave anything else as it is.

    >>> paired([{"x": 1, "z": 2}, {"z": 4, "x": 3}], ["x", "z"])
    {'x': [1, 3], 'z': [2, 4]}
    """
    match None if _has_any(value, labels) else ends(value):
        case [lower, upper] if _has_any(lower, labels) and _has_any(upper, labels):
            return {label: [lower[label], upper.get(label)] for label in lower}
        # With two labels, a pair of pairs is a list of intervals, unless it is keyed by the ends.
        case [list(lower), list(upper)] if len(labels) != 2 or is_table(value):
            if len(lower) == len(upper) == len(labels):
                return [list(pair) for pair in zip(lower, upper, strict=True)]
    return value


def names(value: Any) -> Any:
    """List the names in a phrase, or those that a Series picks out.

    >>> names("x1 + x2"), names({"x1": 0.004}), names({"x1": "False", "x2": "True"})
    (['x1 ', ' x2'], ['x1'], ['x2'])
    """
    if isinstance(value, str):
        return [] if fold(value) == "none" else re.split(r"[,;+]|\band\b", value)
    if isinstance(value, list):
        return [f"{item:.15g}" if isinstance(item, float) else item for item in value]
    if not is_table(value):
        return value
    picked = {label: item for label, item in value.items() if item not in ("False", MISSING)}
    return [
        item if isinstance(item, str) and item != "True" else label
        for label, item in picked.items()
    ]


def description(value: Any) -> str:
    """Say in a sentence what a value is, to a student who should have passed something else."""
    if is_table(value):
        labels = listing(value, most=6)
        return f"This is a table or Series with the labels {labels}: pick what is asked."
    if isinstance(value, list | dict):
        return why_unusable(value) or f"This is a list of length {len(value)}."
    return "This is partly blank." if value is None else f"This is {quoted(value)}."


def quoted(value: Any) -> str:
    """Write plain data as it would be typed."""
    return json.dumps(value, ensure_ascii=False)


def _has_any(value: Any, labels: Sequence[str]) -> bool:
    return is_table(value) and any(find(label, labels) for label in value)
