"""The data sets that come with the course."""

import pandas as pd

from mlrlearn.errors import MlrError, unknown
from mlrlearn.paths import COURSE

NAMES = (
    "airquality",
    "anscombe",
    "cement",
    "cheddar",
    "diabetes",
    "huron",
    "longley",
    "penguins",
    "salaries",
    "trees",
    "warpbreaks",
)


def load(name: str) -> pd.DataFrame:
    """Give a fresh copy of a bundled data set, with its rows numbered from 1, as in R.

    The names are "airquality", "anscombe", "cement", "cheddar", "diabetes", "huron", "longley",
    "penguins", "salaries", "trees" and "warpbreaks". Their units and sources are in
    data/README.md. Cheddar's `Case` is its index, so `taste ~ .` leaves it out.

    >>> load("cheddar").head(2)
          taste  Acetic    H2S  Lactic
    Case
    1      12.3   4.543  3.135    0.86
    2      20.9   5.159  5.043    1.53
    """
    if name not in NAMES:
        error = unknown('There is no data set "{name}".', name, NAMES)
        raise MlrError(f"{error} For a file of your own, use read_table.")
    table = pd.read_csv(COURSE / "data" / f"{name}.csv")
    table.index = pd.RangeIndex(1, len(table) + 1)
    return table.set_index("Case") if name == "cheddar" else table
