"""Rows that sit in a table but are not observations: totals, means, notes, a repeated header."""

import math
import re
from collections.abc import Iterator
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.tables.cells import readings
from mlrlearn.tables.columns import Words, are_numbers
from mlrlearn.tables.errors import LayoutError
from mlrlearn.tables.options import Options
from mlrlearn.text import unaccented

_SUMMARY = re.compile(
    r"\b((grand |sub)?totals?|sums?|means?|averages?|avg|median|st\.? ?dev|std|sd|(over)?all|"
    r"maximum|min(imum)?|(γενικο )?συνολ[οα]|αθροισμα|μεσοσ οροσ|μεση τιμη|μ\.?ο|summe|gesamt|"
    r"totale|somme)\b[.:]?( ?\(.*\))?"
)
_LABELLED = 'Line {} has "{}", so it looks like a summary of the other rows.'
_WORKED_OUT = "Line {} looks like the totals (sums), averages or standard deviations of other rows."
_NOTE = 'Line {} has only "{}", so it looks like a note.'
_REPEATED = "Line {} repeats the names of the columns."

_UNLIKELY = 1e-3  # a likeness that is rarer than this is taken for no accident
_LONE = 1e-5  # the same for one labelled row among the others, where "SD" may be South Dakota
_CENTRE = 0.15  # the chance that an observation is exactly at one column's mean
_ENDS = 500  # labels

Suspects = Iterator[tuple[Any, str, object]]  # a row, the sentence on it, and the cell to quote


def check_rows(columns: dict[str, Any], lines: np.ndarray, options: Options) -> None:
    """Refuse a row that would pass for an observation, unless keep= says that it is one."""
    with np.errstate(all="ignore"):
        rows = _Rows(columns, lines)
        worked_out = [*rows.subtotals()] or [*rows.summaries(), *rows.sorted_in()]
        suspects = [*rows.labelled(), *worked_out, *rows.notes()]
    found = {int(lines[row]): why.format(lines[row], cell) for row, why, cell in suspects[::-1]}
    if wrong := sorted(line for line in found if line not in options.keep):
        raise LayoutError(
            found[wrong[0]],
            f"Pass skip={sorted(options.skip.union(wrong))} to leave out such rows, or "
            f"keep={sorted({*options.keep, *wrong})} if they are observations.",
        )


class _Rows:
    def __init__(self, columns: dict[str, Any], lines: np.ndarray) -> None:
        self.numbers = [(v, _moments(v)) for v in columns.values() if are_numbers(v)]
        self.texts = {name: v for name, v in columns.items() if isinstance(v, Words)}
        self.named = {name: _summary_labels(v.texts) for name, v in self.texts.items()}
        self.columns, self.lines, self.n = list(columns.values()), lines, len(lines)
        self.last = range(max(self.n - 6, 1), self.n)

    def labelled(self) -> Suspects:
        """Find "Total" and the like. A label that recurs may be a category, such as "average"."""
        for values in self.texts.values():
            for row in [0, *self.last] if self.numbers else self.last:
                label = values[row]
                summary = _SUMMARY.fullmatch(unaccented(str(label)))
                if summary and len(values.rows_with({label})) == 1:
                    yield from ((at, _LABELLED, label) for at in range(row, self.n if row else 1))
        if not self.numbers and (same := [v.rows_with({n}) for n, v in self.texts.items() if n]):
            yield from ((row, _REPEATED, "") for row in reduce(np.intersect1d, same))

    def summaries(self) -> Suspects:
        """Find a first row, or last rows, too near the others' sums or means to be so by chance."""
        if self._chance(0, 1, self.n) < _UNLIKELY / 10:
            yield 0, _WORKED_OUT, ""
        for start in self.last:
            chances = [self._chance(row, 0, start) for row in range(start, self.n)]
            unlikely = math.prod(sorted(chances)[:2]) < _UNLIKELY / len(chances) ** 2
            if unlikely and (chances[0] < 1 or self._is_apart(start)):
                yield from ((row, _WORKED_OUT, "") for row in range(start, self.n))

    def sorted_in(self) -> Suspects:
        """Find a total or mean that sorting has moved in among the rows, with its label."""
        for name in filter(self.named.get, self.texts):
            for row in self.texts[name].rows_with(self.named[name])[:20].tolist():
                if self._chance(row, 0, self.n) < _LONE:
                    yield row, _WORKED_OUT, ""

    def subtotals(self) -> Suspects:
        """Find rows with a label in common, each worked out from the rows since the one before."""
        for name, values in self.texts.items():
            for group in filter(None, [self.named[name], *({label} for label in {*values[-2:]})]):
                rows, chance = values.rows_with(group), 1.0
                for row, top in zip(map(int, rows), np.append(0, rows + 1), strict=False):
                    if row - top > 1:
                        chance *= (more := self._chance(row, top, row))
                        if more == 1:
                            break
                else:
                    limit = _UNLIKELY if len(rows) > 1 or rows[0] in self.last else _LONE
                    yield from ((row, _WORKED_OUT, "") for row in rows if chance < limit)

    def notes(self) -> Suspects:
        """Find last rows that hold one cell, below a gap or as a word in a column of numbers."""
        for row in reversed(self.last if len(self.columns) > 1 else []):
            filled = [values for values in self.columns if not pd.isna(values[row])]
            if len(filled) != 1:
                return
            *above, cell = map(str, filled[0][max(row - 3, 0) : row + 1])
            if self._is_apart(row) or (all(map(readings, above)) and not readings(cell)):
                yield from ((below, _NOTE, cell) for below in range(row, self.n))

    def _is_apart(self, row: int) -> bool:
        return row > 1 and self.lines[row] - self.lines[row - 1] > self.lines[1] - self.lines[0]

    def _chance(self, row: int, start: int, stop: int) -> float:
        """Say roughly how often an observation would look so like a summary of the others here."""
        near, filled, chances = np.arange(max(start, stop - 50), stop), 0, []
        near = near[near != row]
        for values, whole in (pair for pair in self.numbers if np.isfinite(pair[0][row])):
            rest = np.r_[values[:start], values[stop:]] if stop - start > 10_000 else None
            moments = _moments(values[start:stop]) if rest is None else whole - _moments(rest)
            if start <= row < stop:
                moments = moments - _moments(values[row : row + 1])
            chances += _coincidence(values[row], values[near], *moments)
            filled += 1
        oddity = self._oddity(row, near) if chances else 1
        # An observation can lie at the exact mean, as the centre of a designed experiment does.
        if len(chances) < filled or (oddity == 1 and set(chances) == {_CENTRE}):
            chances = [chance for chance in chances if chance != _CENTRE]
        if not chances or (len(chances) < min(2, filled) and oddity < 1 / _UNLIKELY):
            return 1
        return min(math.prod(chances) * math.comb(filled, len(chances)) / oddity, 1)

    def _oddity(self, row: int, near: np.ndarray) -> float:
        """Say how many times likelier a summary is than an observation to be labelled so."""
        odd = self._is_apart(row)
        for values in self.columns:
            label, *others = cells = list(map(str, [values[row], *values[near]]))
            if label not in others and _SUMMARY.search(unaccented(label)):
                return 1 / _UNLIKELY
            kinds = [(s == "nan", bool(re.search(r"\d", s)) or len(s) == 1) for s in cells]
            odd |= kinds[0] not in kinds[1:]
        return 30 if odd else 1


def _summary_labels(labels: np.ndarray) -> set[str]:
    """Find labels with a word such as "total". Very many are searched only if an end shows one."""
    if len(labels) > 2 * _ENDS and not _summary_labels(np.r_[labels[:_ENDS], labels[-_ENDS:]]):
        return set()
    return {label for label in labels if _SUMMARY.search(unaccented(str(label)))}


def _coincidence(value: float, near: Any, n: int, total: float, squares: float) -> list[float]:
    """If a value rounds from a column's sum, mean or sd, give the chance that it does by luck."""
    unit, mean, sd = _unit(value), total / n, np.sqrt((squares - total**2 / n) / (n - 1))
    gaps = np.abs(np.array([total, mean, sd]) - value) - 1e-9 * abs(value)
    is_sum, is_mean, is_sd = gaps <= 0.501 * unit
    if not (sd > 0 and (is_sum or is_mean or is_sd) and len(near := near[np.isfinite(near)])):
        return []
    if is_sum and abs(value) > np.abs(near).max():
        return [min(unit / sd, 0.1 if n < 3 else 0.02 if n < 6 else _UNLIKELY / 2)]
    finer = unit < min(map(_unit, near))  # such as 4.2 below whole numbers
    if gaps[1] < 1e-12 and (not finer or math.isclose(2 * value, near.min() + near.max())):
        return [_CENTRE]
    return [min(unit / sd / 2.5, 1) / (10 if finer else 1)]


def _moments(values: np.ndarray) -> np.ndarray:
    """Give the count, the sum and the sum of squares."""
    present = np.asarray(values[~np.isnan(values)] if np.isnan(values.sum()) else values, float)
    return np.array([len(present), present.sum(), present @ present])


def _unit(value: float) -> float:
    """Give the place of a number's last digit: 0.01 for 4.25, and 1 for 300."""
    return 10.0 ** -len(np.format_float_positional(float(value), 12).partition(".")[2])
