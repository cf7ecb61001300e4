"""Reading and writing the instructor's tables, in which text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO
from pathlib import Path

import pandas as pd
from xlsxwriter import Workbook

from mlrlearn.errors import MlrError
from mlrlearn.tables.errors import EncodingError, TableError
from mlrlearn.tables.reader import read_cells

Row = Sequence[str | float | None]

_BYTE_ORDER_MARK = "\ufeff"  # without it Excel takes UTF-8 for the local code page
# Where the decimal mark is a comma, Excel also starts a cell after each semicolon.
_FORMULA = re.compile(r'(^(?!-$)|[;\t\r\n])(?=[\s"]*[=+\-@])')


def read_text_table(path: Path, encoding: str = "utf-8") -> pd.DataFrame:
    """Read a table with every cell as it was typed, and with its rows labelled by their lines."""
    try:
        return read_cells(path, encoding)
    except EncodingError as error:
        raise MlrError(f"{error.problem} Name its encoding, as in --encoding cp1253.") from error
    except TableError as error:
        raise MlrError(f"{error.problem} Mend {path}, or export it again.") from error


def as_csv(rows: Iterable[Row]) -> bytes:
    """Write CSV with decimal points, in which no text can be taken for a formula.

    >>> as_csv([["=1+1", 14 + 1 / 3, 15.0, None]]).decode("utf-8-sig").strip()
    "'=1+1,14.3333,15,"
    """
    text = StringIO()
    csv.writer(text).writerows(map(_written, row) for row in rows)
    return (_BYTE_ORDER_MARK + text.getvalue()).encode("utf-8", errors="replace")


def as_workbook(rows: Iterable[Row], headed: bool = True) -> bytes:
    """Write a workbook in which text is text and numbers are numbers, in every locale."""
    with Workbook(file := BytesIO(), {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        for at, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, str) and cell:
                    text = cell.encode("utf-8", errors="replace").decode("utf-8")
                    sheet.write_string(at, column, text, bold if headed and at == 0 else None)
                elif isinstance(cell, int | float):
                    sheet.write_number(at, column, round(cell, 4))
        sheet.freeze_panes(int(headed), 0)
        sheet.autofit(300)
    return file.getvalue()


def _written(cell: str | float | None) -> str:
    if isinstance(cell, str):
        return _FORMULA.sub(r"\1'", cell)
    return "" if cell is None else f"{round(cell, 4):.10g}"
