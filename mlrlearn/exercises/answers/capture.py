"""Whatever a student passes, as the numbers, text, lists and dicts that JSON can hold."""

import math
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.model.results import HypothesisTest

MOST_ITEMS = 10_000
MOST_LEVELS = 3
MOST_CHARACTERS = 200
MOST_IN_A_TEXT = 8_000  # more than a proof may have, so one that was cut is refused as too long
MISSING = "nan"  # an empty cell of a table, which JSON has no number for
_UNUSABLE = {
    "test": "This is a whole test: pass its `.statistic`, `.p_value` or `.df`.",
    "function": "This is a function, not yet called.",
    "size": "This has too many values.",
    "object": "This is an object of type {type}.",
}


def plain(value: object, levels: int = MOST_LEVELS) -> Any:
    """Turn a value into plain data. Of what cannot be an answer, only the reason is kept.

    >>> plain(pd.Series({"H2S": 3.9})), plain(np.array([[1, 2]])), plain(...), plain(object())
    ({'H2S': 3.9}, [[1.0, 2.0]], None, {'unusable': 'object', 'type': 'object'})
    """
    try:
        return _convert(value, levels)
    except Exception:  # any object can be passed, and its methods can raise anything
        return _unusable("object", value)


def whole(value: object) -> Any:
    """Turn a value into plain data, but keep the whole of a text as long as a proof.

    >>> len(plain("x" * 500)), len(whole("x" * 500))
    (200, 500)
    """
    return _text(value, MOST_IN_A_TEXT) if isinstance(value, str) else plain(value)


def why_unusable(value: Any) -> str:
    """Say why plain data stands for something that cannot be an answer, or else nothing."""
    match value:
        case {"unusable": str(reason), "type": str(name)} if reason in _UNUSABLE:
            return _UNUSABLE[reason].format(type=name)
    return ""


def is_blank(value: Any) -> bool:
    """Tell whether plain data holds nothing but blanks. An empty list is an answer: "none".

    >>> is_blank(plain([..., ...])), is_blank("  "), is_blank([]), is_blank(0)
    (True, True, False, False)
    """
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return bool(value) and all(is_blank(item) for item in value)
    return value is None or (isinstance(value, str) and value.strip() in ("", "..."))


def _unusable(reason: str, value: object) -> dict[str, str]:
    return {"unusable": reason, "type": type(value).__name__}


def _text(value: str, most: int) -> str:
    return value[:most].encode("utf-8", "replace").decode("utf-8")


def _convert(value: Any, levels: int) -> Any:
    if isinstance(value, np.ndarray | np.generic) and value.size <= MOST_ITEMS:
        value = value.tolist()
    if value is None or value is ...:
        return None
    if isinstance(value, str):
        return _text(value, MOST_CHARACTERS)
    if value is pd.NA:
        return MISSING
    if isinstance(value, bool):
        return str(value)
    if isinstance(value, HypothesisTest):
        return _unusable("test", value)
    if callable(value):
        return _unusable("function", value)
    if isinstance(value, Collection):
        if levels == 0 or getattr(value, "size", len(value)) > MOST_ITEMS:
            return _unusable("size", value)
        return _collection(value, levels - 1)
    number = float(value)
    return number if math.isfinite(number) else str(number)


def _collection(value: Collection[Any], levels: int) -> Any:
    if isinstance(value, pd.DataFrame):
        return _rows(value.index, [plain(row, levels) for _, row in value.iterrows()])
    if isinstance(value, pd.Series):
        return _rows(value.index, [plain(item, levels) for item in value])
    if isinstance(value, Mapping):
        return {plain(str(label)): plain(item, levels) for label, item in value.items()}
    return [plain(item, levels) for item in value]


def _rows(index: pd.Index, rows: list[Any]) -> Any:
    """Keep pandas' labels only where they say more than the order does."""
    if not index.is_unique or index.equals(pd.RangeIndex(len(index))):
        return rows
    return {plain(str(label)): row for label, row in zip(index, rows, strict=True)}
