"""The cell in which a student writes a conclusion, and finding it again in a saved notebook."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

_PROMPT = "**Your conclusion for exercise {}:**"
_INVITATION = "*Double-click here and write a sentence or two.*"
_PROMPTED = re.compile(re.escape(_PROMPT).replace(r"\{\}", r"(\d{1,4})"))
_TAG = re.compile(r"conclusion-(\d{1,4})")


def blank_conclusion(number: int) -> dict[str, Any]:
    """Give the source and metadata of the cell."""
    source = f"{_PROMPT.format(number)}\n\n{_INVITATION}"
    return {"source": source, "metadata": {"tags": [f"conclusion-{number}"]}}


def written_answers(cells: Iterable[Mapping[str, Any]]) -> dict[int, str]:
    """Find what a student wrote for each exercise, by the cell's tag or else by its prompt.

    >>> written_answers([{"source": "**Your conclusion for exercise 7:** 103.", "metadata": {}}])
    {7: '103.'}
    """
    written: dict[int, list[str]] = {}
    for cell in cells:
        tags = cell["metadata"].get("tags", [])
        marks = [_PROMPTED.search(cell["source"]), *map(_TAG.fullmatch, tags)]
        mark = next(filter(None, marks), None)
        text = _PROMPTED.sub("", cell["source"]).replace(_INVITATION, "").strip()
        if mark and text:
            written.setdefault(int(mark[1]), []).append(text)
    return {number: "\n\n".join(texts) for number, texts in sorted(written.items())}
