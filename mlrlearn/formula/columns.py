"""What a column of a user's table holds: numbers, or the levels of a factor.

However pandas stores a column, `read_column` turns it into an array or a `Factor`, so the rest of
the library meets only those two.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, listing
from mlrlearn.formula.names import fold
from mlrlearn.numerics.arrays import Array
from mlrlearn.text import unaccented

# "chosen" is what factor() gives. The user asked for it, so it is not checked for accidents.
Kind: TypeAlias = Literal["text", "category", "logical", "date", "chosen"]

_NUMERIC = ("floating", "integer", "mixed-integer-float", "decimal", "empty")
_DATES = ("date", "datetime", "datetime64", "timedelta", "timedelta64", "period", "time")
# A number as a spreadsheet may have dressed it: 1,5 or 12% or $1 200.
_DRESSED = re.compile(r"[-+−<>$€£\s]*\d[\d.,'\s]*[%$€£]?\s*")
# A date or a time of day as text: 2024-01-31 10:30, 31/01/2024, 31.1.24, 31-Jan-24 or 10:30.
_DATE = re.compile(
    r"(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/. ])(\d\d?|[^\W\d]{3,})\3(\d\d|\d{4})|\d\d?:\d\d)"
    r"([ T:].*)?"
)
_FEW_LEVELS = 10


@dataclass(frozen=True, eq=False)
class Factor:
    """Each row's level, as a position in `levels`; −1 is missing."""

    codes: Array
    levels: tuple[str, ...]
    kind: Kind

    def __getitem__(self, rows: Array) -> "Factor":
        return replace(self, codes=self.codes[rows])

    def recoded(self, levels: Sequence[str]) -> "Factor":
        """Use these levels instead. Rows with any other level become missing."""
        place = {level: i for i, level in enumerate(levels)}
        new = np.array([*(place.get(level, -1) for level in self.levels), -1])
        return Factor(new[self.codes], tuple(levels), self.kind)

    def without_unused(self) -> "Factor":
        counts = np.bincount(self.codes, minlength=len(self.levels))
        return self if counts.all() else self.recoded([self.levels[i] for i in counts.nonzero()[0]])


Column: TypeAlias = Array | Factor
RowName: TypeAlias = Callable[[int], str]  # names the row at a position, for a message


def logical(values: Array) -> Factor:
    """Make the factor of True and False, which counts as 1 and 0 in arithmetic, as in R."""
    return Factor(values.astype(np.int8), ("False", "True"), "logical")


def read_column(name: str, series: pd.Series) -> Column:
    """Take a column out of pandas. The result may share memory with it."""
    if isinstance(series.dtype, np.dtype) and series.dtype.kind in "fiu":
        return np.ascontiguousarray(series.to_numpy())
    if isinstance(series.dtype, pd.CategoricalDtype) and series.cat.categories.dtype != bool:
        kind: Kind = "date" if series.cat.categories.inferred_type in _DATES else "category"
        return _factor(series.cat.codes.to_numpy(), series.cat.categories, kind)
    cells = np.asarray(series.array)
    present = ~pd.isna(cells)
    held = pd.api.types.infer_dtype(cells[present])
    if held in (*_NUMERIC, "boolean"):
        numbers = np.full(len(series), np.nan)
        numbers[present] = cells[present].astype(float)
        return logical(np.nan_to_num(numbers, nan=-1)) if held == "boolean" else numbers
    if held == "complex":
        raise MlrError(f'Column "{name}" holds complex numbers. Take their real part or modulus.')
    try:
        codes, values = pd.factorize(series, sort=True) if held in _DATES else pd.factorize(cells)
    except TypeError:
        raise MlrError(f'Column "{name}" holds lists or the like. Give one value a row.') from None
    if held in _DATES:
        return _factor(codes, values, "date")
    factor = _factor(codes, values, "text")
    sample = factor.levels[:100]
    if sum(bool(_DATE.fullmatch(level.strip())) for level in sample) > len(sample) / 2:
        factor = replace(factor, kind="date")
    return factor.recoded(sorted(factor.levels, key=_alphabetical))


def _alphabetical(level: str) -> tuple[str, str]:
    """Sort as a dictionary does, where accents and capitals only break ties."""
    return unaccented(level), level.swapcase()


def _factor(codes: Array, values: pd.Index | Array, kind: Kind) -> Factor:
    """Label the levels. Values with one label are one level, and a blank one is missing."""
    labels = tuple(level_label(value) for value in values.tolist())
    return Factor(codes, labels, kind).recoded([s for s in dict.fromkeys(labels) if s.strip()])


def level_label(value: object) -> str:
    """Write a level so that 6 and 6.0 are the same one."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15g}"
    return str(value)


def is_missing(column: Column) -> Array:
    return column.codes < 0 if isinstance(column, Factor) else np.isnan(column)


def as_factor(column: Column) -> Factor:
    """Give each distinct value a level."""
    if isinstance(column, Factor):
        return replace(column.without_unused(), kind="chosen")
    codes, values = pd.factorize(column, sort=True)
    return _factor(codes, values, "chosen")


def as_text(column: Column) -> Factor:
    """Make a column of text, whose levels are in alphabetical order."""
    factor = replace(as_factor(column), kind="text")
    return factor.recoded(sorted(factor.levels, key=_alphabetical))


def spelt_like(column: Column, model: Column) -> Column:
    """Read new values such as "TRUE", True or 1 as the model's own true and false."""
    if not isinstance(model, Factor) or {*map(fold, model.levels)} != {"true", "false"}:
        return column
    own = {fold(level): level for level in model.levels}
    own |= {"1": own["true"], "0": own["false"]}
    factor = as_factor(column)
    if not all(fold(level) in own for level in factor.levels):
        return column
    labels = tuple(s if s in model.levels else own[fold(s)] for s in factor.levels)
    return Factor(factor.codes, labels, model.kind).recoded(model.levels)


def as_numbers(name: str, column: Column, row_name: RowName) -> Array:
    """Give a column without missing values as finite floats, or say what is in the way."""
    if isinstance(column, Factor):
        if column.kind == "logical":
            return column.codes.astype(float)
        _refuse_dates(name, column)
        numbers = parse_levels(column.levels)[column.codes]
        if np.isnan(numbers).any():
            row = int(np.argmax(np.isnan(numbers)))
            raise MlrError(
                f'"{name}" must hold numbers here, but row {row_name(row)} has '
                f'"{column.levels[column.codes[row]]}". Correct the cells, or use another column.'
            )
        column = numbers
    if np.isinf(column).any():
        raise MlrError(
            f'"{name}" is infinite in row {row_name(int(np.argmax(np.isinf(column))))}. '
            "Correct the value, or make it missing."
        )
    return column.astype(float, copy=False)


def as_predictor(name: str, column: Column, row_name: RowName) -> Column:
    """Decide whether a predictor is numbers or a factor, refusing what looks like an accident."""
    if not isinstance(column, Factor):
        return as_numbers(name, column, row_name)
    _refuse_dates(name, column)
    factor = column.without_unused()
    if factor.kind in ("text", "category"):
        plain = ~np.isnan(parse_levels(factor.levels))
        if plain.all() and factor.kind == "text":
            numbers = as_numbers(name, factor, row_name)
            _refuse_codes(name, factor)
            return numbers
        if not plain.all():
            _refuse_stray_words(name, factor, plain, row_name)
            _refuse_lookalikes(name, factor)
            _refuse_identifiers(name, factor)
    if len(factor.levels) < 2:
        raise MlrError(
            f'"{name}" is constant: every row used has the level "{factor.levels[0]}". '
            "Remove it from the formula."
        )
    return factor


def parse_levels(levels: Sequence[str]) -> Array:
    """Give each level as a number, or NaN."""
    texts = np.array(levels, dtype=object)
    numbers = np.array(pd.to_numeric(texts, errors="coerce"), dtype=float)
    valid = ~np.isnan(numbers)
    numbers[valid] = texts[valid].astype(float)  # to_numeric may be off in the last digit
    return numbers


def _quoted(name: str) -> str:
    return name if re.fullmatch(r"[\w.]+|.*\(.*\)", name) else f"`{name}`"


def _on_purpose(name: str) -> str:
    return f"If each value really is a category, write factor({_quoted(name)})."


def _refuse_dates(name: str, factor: Factor) -> None:
    if factor.kind == "date":
        raise MlrError(
            f'"{name}" holds dates or times, which have no unit of their own. Make a column of '
            "numbers, such as (dates - dates.min()) / pd.Timedelta(days=1), where dates comes "
            f"from pd.to_datetime. {_on_purpose(name)}"
        )


def _refuse_codes(name: str, factor: Factor) -> None:
    """Refuse text such as "4", "6", "4", "8", which may be amounts or the names of groups."""
    levels, n = len(factor.levels), len(factor.codes)
    whole = (parse_levels(factor.levels) % 1 == 0).all()
    if levels > 1 and (levels < n if whole else levels <= min(_FEW_LEVELS, n / 2)):
        raise MlrError(
            f'"{name}" is text that holds repeated numbers: {listing(factor.levels, 5)}. '
            f"For a group for each, as R would make, write factor({_quoted(name)}). "
            f"For one slope, write as.numeric({_quoted(name)})."
        )


def _refuse_stray_words(name: str, factor: Factor, plain: Array, row_name: RowName) -> None:
    numeric = plain | [bool(_DRESSED.fullmatch(level)) for level in factor.levels]
    if numeric.sum() < 2 and numeric[factor.codes].mean() <= 0.5:
        return
    if numeric.mean() >= 0.3 or numeric[factor.codes].mean() >= 0.5:
        stray = ~plain if numeric.all() else ~numeric
        row = int(np.argmax(stray[factor.codes]))
        words = (f'"{factor.levels[i]}"' for i in pd.unique(factor.codes) if stray[i])
        raise MlrError(
            f'"{name}" looks like numbers, but it has {listing(words, 5)}, first in row '
            f"{row_name(row)}. Write plain numbers, and leave a missing one empty. "
            + _on_purpose(name)
        )


def _refuse_lookalikes(name: str, factor: Factor) -> None:
    seen: dict[str, str] = {}
    for level in factor.levels:
        if (other := seen.setdefault(fold(level), level)) != level:
            raise MlrError(
                f'"{name}" has the levels "{other}" and "{level}", which differ only in letter '
                f"case or spaces. Spell them alike. {_on_purpose(name)}"
            )


def _refuse_identifiers(name: str, factor: Factor) -> None:
    levels, n = len(factor.levels), len(factor.codes)
    if levels > max(4, 2 * n / 3):
        raise MlrError(
            f'"{name}" has {levels:,} different values in {n:,} rows, like names or dates: '
            f"{listing(factor.levels, 3)}. Leave it out, or turn it into numbers. "
            + _on_purpose(name)
        )
