"""Rows that sit in a table but are not observations: totals, notes, a repeated header."""

import re

import numpy as np

from mlrlearn.errors import MlrError
from mlrlearn.tables.cells import is_number, is_word, mostly_numbers
from mlrlearn.tables.options import Options
from mlrlearn.text import unaccented

_LAST = 6  # how many rows from the end a summary may start
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sums?|means?|averages?|avg|median|st\.? ?dev|std|sd|"
    r"(over)?all|maximum|minimum|"
    r"(γενικο )?συνολ[οα]|αθροισμα|μεσοσ οροσ|μεση τιμη|μ\.ο|summe|gesamt|totale|somme)"
    r"[.:]?( ?\(.*\))?"
)


def check_footers(columns: dict[str, np.ndarray], lines: np.ndarray, options: Options) -> None:
    """Refuse a row that would pass for an observation, unless keep= says that it is one."""
    numbers = [values for values in columns.values() if values.dtype.kind in "if"]
    texts = {name: values for name, values in columns.items() if values.dtype == object}
    suspects = [
        *_labelled_summaries(texts, len(lines), bool(numbers)),
        *_sums(numbers, len(lines)),
        *_notes(texts, numbers, lines),
        *([] if numbers else _repeated_headers(texts)),
    ]
    suspects = sorted(
        (int(lines[row]), why) for row, why in suspects if lines[row] not in options.keep
    )
    if suspects:
        found = sorted({line for line, _ in suspects})
        line, why = suspects[0]
        raise MlrError(
            f"Line {line} {why}. Pass skip={sorted(options.skip.union(found))} "
            f"to leave it out, or keep={sorted(options.keep.union(found))} if it is an observation."
        )


def _labelled_summaries(
    texts: dict[str, np.ndarray], n: int, has_numbers: bool
) -> list[tuple[int, str]]:
    """Find "Total" and the like. A label that recurs is a category, such as "average"."""
    found = []
    for values in texts.values():
        for row in sorted({0, *range(max(n - _LAST, 0), n)}):
            label = values[row]
            if not (isinstance(label, str) and _SUMMARY.fullmatch(unaccented(label))):
                continue
            if (values == label).sum() == 1 and (row or has_numbers):
                found.append((row, f'has "{label}", so it looks like a summary of the other rows'))
                if row:  # "SD" and "Max" may follow
                    found += [(below, "follows a summary") for below in range(row + 1, n)]
    return found


def _sums(numbers: list[np.ndarray], n: int) -> list[tuple[int, str]]:
    """Find a last row that holds the sums of the rows above, whatever its label."""
    filled = [values for values in numbers if np.isfinite(values[-1])]
    sums = sum(_ends_in_its_sum(values) for values in filled) if n > 3 else 0
    if sums >= 2 or (sums == len(filled) == 1 and n > 6):
        return [(n - 1, "holds the sums of the rows above it, so it looks like a row of totals")]
    return []


def _ends_in_its_sum(values: np.ndarray) -> bool:
    above, last = values[:-1], float(values[-1])
    with np.errstate(invalid="ignore", over="ignore"):
        total = np.nansum(above, dtype=float)
    return bool(abs(total - last) <= 1e-6 * abs(last) and (np.abs(above) >= abs(last)).sum() == 0)


def _notes(
    texts: dict[str, np.ndarray], numbers: list[np.ndarray], lines: np.ndarray
) -> list[tuple[int, str]]:
    """Find last rows that hold one piece of text, below a gap or in a column of numbers."""
    found: list[tuple[int, str]] = []
    for row in range(len(lines) - 1, max(len(lines) - _LAST, 1), -1):
        cells = [values for values in texts.values() if isinstance(values[row], str)]
        if len(cells) != 1 or is_number(cells[0][row]):
            break
        if len(texts) + len(numbers) < 2 or not all(np.isnan(values[row]) for values in numbers):
            break
        found.append((row, f'has only "{cells[0][row]}", so it looks like a note'))
        above = [cell for cell in cells[0][:row][:20] if isinstance(cell, str)]
        set_apart = lines[row] - lines[row - 1] > lines[1] - lines[0]
        if set_apart or (mostly_numbers(list(above)) and not is_word(str(cells[0][row - 1]))):
            return found
    return []


def _repeated_headers(texts: dict[str, np.ndarray]) -> list[tuple[int, str]]:
    """Find the header again, as when two files were joined."""
    same = [values == name for name, values in texts.items() if name]
    rows = np.flatnonzero(np.all(same, axis=0)) if same else np.array([])
    return [(int(row), "repeats the names of the columns") for row in rows]
