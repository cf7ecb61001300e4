"""The cell in which a student writes a conclusion, and finding it again in a saved notebook."""

import ast
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

Cell = Mapping[str, Any]

_PROMPT = "**Your conclusion for exercise {}:**"
_INVITATION = "*Double-click here and write a sentence or two.*"
_PROMPTED = re.compile(re.escape(_PROMPT).replace(r"\{\}", r"(\d{1,4})"))
_TAG = re.compile(r"conclusion-(\d{1,4})")
_GIVEN_ID = re.compile(r"cell-\d+.*")  # of a cell that came with the notebook
_HEADING = re.compile(r"\s*##? ")
_MOST_PARSED = 5_000  # characters of a code cell that may be prose


def blank_conclusion(number: int) -> dict[str, Any]:
    """Give the source and metadata of the cell."""
    source = f"{_PROMPT.format(number)}\n\n{_INVITATION}"
    return {"source": source, "metadata": {"tags": [f"conclusion-{number}"]}}


def written_answers(cells: Sequence[Cell]) -> dict[int, str]:
    """Find what a student wrote for each exercise: in the prompt's cell, or in new ones under it.

    >>> written_answers([{"source": "**Your conclusion for exercise 7:** 103.", "metadata": {}}])
    {7: '103.'}
    """
    has_ids = any(map(_was_given, cells))
    written: dict[int, list[str]] = {}
    number = None
    for cell in cells:
        tags = cell["metadata"].get("tags", [])
        marks = [_PROMPTED.search(cell["source"]), *map(_TAG.fullmatch, tags)]
        mark = next(filter(None, marks), None)
        is_code = cell.get("cell_type") == "code"
        if mark:
            number = int(mark[1])
        elif _was_given(cell) or (not has_ids and not is_code and _HEADING.match(cell["source"])):
            number = None
        if number is not None and (mark or not is_code or _is_prose(cell["source"])):
            text = _PROMPTED.sub("", cell["source"]).replace(_INVITATION, "").strip()
            written.setdefault(number, []).append(text)
    joined = {number: "\n\n".join(filter(None, texts)) for number, texts in written.items()}
    return {number: text for number, text in sorted(joined.items()) if text}


def _was_given(cell: Cell) -> bool:
    return bool(_GIVEN_ID.fullmatch(cell.get("id", "")))


def _is_prose(source: str) -> bool:
    """Tell words from code, since a new cell is a code cell until the student changes it."""
    if len(source) > _MOST_PARSED or "lab.check" in source or source.startswith(("%", "!")):
        return False
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    return all(
        isinstance(getattr(one, "value", None), ast.Constant) and isinstance(one, ast.Expr)
        for one in statements
    )
