"""Dividing a table's rows into folds."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Number
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError
from mlrlearn.formula.frame import column_names
from mlrlearn.formula.names import find
from mlrlearn.numerics.arrays import Array, check_labels, check_whole


class Folds(NamedTuple):
    """Each row's fold, as a position in `labels`."""

    codes: Array
    labels: Array

    def among(self, used: Array) -> "Folds":
        """Keep the rows marked True, and the folds that still have a row."""
        left = np.bincount(self.codes[used], minlength=len(self.labels)) > 0
        if left.sum() < 2:
            raise MlrError("Cross-validation needs complete rows in at least two folds.")
        return Folds((left.cumsum() - 1)[self.codes[used]], self.labels[left])


def read_folds(folds: Any, seed: int, table: pd.DataFrame) -> Folds:
    """Deal the rows at random into this many folds, or take each row's own label.

    The deal depends only on the seed and the number of rows, so that models can be compared.
    """
    n, seed = len(table), check_whole(seed, "seed", least=0)
    if isinstance(folds, Number):
        if (count := check_whole(folds, "folds", least=2)) > n:  # type: ignore[arg-type]
            raise MlrError(f"{n:,} rows cannot fill {count:,} folds. Lower folds=.")
        return Folds(np.random.default_rng(seed).permutation(n) % count, np.arange(1, count + 1))
    if isinstance(folds, str):
        folds = table.iloc[:, find(folds, column_names(table))]
    if np.asarray(folds, dtype=object).shape != (n,):
        raise MlrError(
            f"folds= must be a number of folds, a column's name, or a label for each of the {n:,} "
            "rows."
        )
    check_labels(folds=folds, data=table)
    codes, labels = pd.factorize(pd.Series(folds), sort=True)
    if (codes < 0).any():
        raise MlrError(f"Row {table.index[np.argmin(codes)]} has no fold. Give it a label.")
    return Folds(codes, np.asarray(labels)).among(np.ones(n, bool))


@contextmanager
def holding_out(label: object) -> Iterator[None]:
    """Say in a refusal that it is about the rows without one fold."""
    try:
        yield
    except MlrError as error:
        raise MlrError(
            f"Cross-validation stopped when fold {label} was held out, since the other rows alone "
            f"must give the model and its predictions.\n{error}"
        ) from error
