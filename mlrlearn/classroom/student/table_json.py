"""A table as plain data, to the last bit. Pandas' own JSON keeps only 15 digits."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from mlrlearn.errors import MlrError

_TEXT = "text"  # whichever type the reader's pandas uses for text


def table_to_json(table: pd.DataFrame) -> dict[str, Any]:
    """Describe a table, with its row labels and the type of each column.

    >>> table_to_json(pd.DataFrame({"x": [0.1 + 0.2, None]}))["columns"]
    [{'name': 'x', 'type': 'float64', 'values': [0.30000000000000004, None]}]
    """
    columns = [_describe(column) for _, column in table.items()]
    return {"index": _describe(table.index), "columns": columns}


def table_from_json(description: Mapping[str, Any]) -> pd.DataFrame:
    """Rebuild a table from its description.

    >>> table_from_json(table_to_json(cheddar)).equals(cheddar)
    True
    """
    columns = [_rebuild(column) for column in description["columns"]]
    table = pd.concat(columns, axis=1) if columns else pd.DataFrame()
    return table.set_axis(pd.Index(_rebuild(description["index"])))


def _describe(column: pd.Series | pd.Index) -> dict[str, Any]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return {
            "name": column.name,
            "levels": _describe(column.dtype.categories),
            "ordered": bool(column.dtype.ordered),
            "values": column.array.codes.tolist(),
        }
    values = [None if pd.isna(value) else value for value in column.tolist()]
    kind = str(column.dtype)
    if column.dtype.kind == "M":
        values = [value and value.isoformat() for value in values]
    elif column.dtype.kind not in "biuf":
        kind = _TEXT
    if not all(isinstance(value, str | int | float | None) for value in [column.name, *values]):
        raise MlrError(
            f"An assignment cannot hold {column.name or 'the row labels'}. Give the lab's data one "
            "level of labels, and columns of numbers, text, truth values, categories or dates."
        )
    return {"name": column.name, "type": kind, "values": values}


def _rebuild(column: Mapping[str, Any]) -> pd.Series:
    values = column["values"]
    if "levels" in column:
        levels = pd.Index(_rebuild(column["levels"]))
        values = pd.Categorical.from_codes(values, levels, ordered=column["ordered"])
        return pd.Series(values, name=column["name"])
    kind = None if column["type"] == _TEXT else column["type"]
    return pd.Series(values, dtype=kind, name=column["name"])
