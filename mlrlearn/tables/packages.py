"""The data files of SPSS, Stata and SAS, which say for themselves what their columns hold."""

import io
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from mlrlearn.tables.cells import text_of
from mlrlearn.tables.columns import finished
from mlrlearn.tables.errors import TableError
from mlrlearn.tables.options import Options

_STARTS = {
    "sav": rb"\$FL[23]@",
    "dta": rb"<stata_dta>|[h-s][\x01\x02]\x01",
    "sas7bdat": rb"\0{12}\xc2\xea\x81\x60",
    "xport": rb"HEADER RECORD\*{7}LIB",
}


def package_format(data: bytes) -> str | None:
    return next((kind for kind, start in _STARTS.items() if re.match(start, data)), None)


def read_package(data: bytes, kind: str, path: Path, options: Options) -> dict[str, Any]:
    """Give the columns. Declared missing values are NaN, and labelled codes are categories."""
    import pyreadstat

    if replace(options, encoding="utf-8", missing=Options.missing, text=False) != Options():
        raise TableError("A file from SPSS, Stata or SAS takes only encoding=, missing= and text=.")
    encoding = None if options.encoding == "utf-8" else options.encoding  # the file names its own
    read = getattr(pyreadstat, f"read_{kind}")
    try:
        table, about = read(io.BytesIO(data), dates_as_pandas_datetime=True, encoding=encoding)
        labels = about.variable_value_labels
        for catalogue in path.with_name("formats.sas7bcat"), path.with_suffix(".sas7bcat"):
            if kind == "sas7bdat" and catalogue.is_file():  # where SAS keeps its value labels
                formats = pyreadstat.read_sas7bcat(catalogue, encoding=encoding)[1].value_labels
                used = about.variable_to_label.items()
                labels = {name: formats.get(s.rstrip(".0123456789"), {}) for name, s in used}
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        problem = f"This SPSS, Stata or SAS file cannot be read ({error}). Save it again."
        raise TableError(problem, 'If its text is at fault, try encoding="cp1253".') from None
    return {name: _values(name, table[name], labels.get(name, {}), options) for name in table}


def _values(name: str, column: pd.Series, labels: dict[Any, str], options: Options) -> Any:
    column = pd.Series(finished(column.infer_objects().to_numpy(), options.missing))
    if column.dtype.kind == "O":
        column = column.mask(column.isin({""} if options.is_text(name) else options.missing))
    codes = sorted(column.dropna().unique().tolist()) if labels else []
    if codes and all(code in labels for code in codes):  # a scale may label only its ends
        uses = Counter(labels[code] for code in codes)
        levels = [labels[c] if uses[labels[c]] == 1 else f"{labels[c]} ({c})" for c in codes]
        factor = pd.Categorical(column, codes).rename_categories(levels)
        return factor.remove_categories(list(options.missing.intersection(levels)))
    return (column.map(text_of, na_action="ignore") if options.is_text(name) else column).to_numpy()
