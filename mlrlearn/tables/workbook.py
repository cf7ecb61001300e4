"""The rows of one sheet of a workbook."""

import io
import zipfile
from contextlib import suppress
from datetime import datetime

import python_calamine as calamine

from mlrlearn.errors import MlrError, listing, unknown
from mlrlearn.tables.cells import Cell, is_number
from mlrlearn.tables.files import MAX_BYTES, check_size
from mlrlearn.tables.rows import Row

MAX_WORKBOOK_BYTES = 25_000_000
MAX_CELLS = 10_000_000

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """Tell a workbook by its first bytes, whatever its name ends in."""
    return data.startswith((_ZIP, _OLD_EXCEL))


def sheet_rows(data: bytes, sheet: str | None) -> list[Row]:
    """Read the named sheet, or else the only one that holds a table."""
    check_size(len(data), MAX_WORKBOOK_BYTES, "The workbook")
    try:
        if data.startswith(_ZIP):
            unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            check_size(unpacked, MAX_BYTES, "Unpacked, the workbook")
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        if sheet is None:
            return _only_table(book)
        if str(sheet) not in book.sheet_names:
            raise unknown('There is no sheet "{name}".', sheet, book.sheet_names)
        return _rows(book, str(sheet))
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise MlrError(
            f"The file cannot be read as a workbook ({error}). Open it in your spreadsheet "
            "program and save it as .xlsx or CSV, without a password."
        ) from None


def _only_table(book: calamine.CalamineWorkbook) -> list[Row]:
    sheets = {
        sheet.name: _rows(book, sheet.name)
        for sheet in book.sheets_metadata
        if sheet.visible == calamine.SheetVisibleEnum.Visible
        and sheet.typ == calamine.SheetTypeEnum.WorkSheet
    }
    used = [name for name, rows in sheets.items() if rows]
    tables = [name for name in used if not _is_notes(sheets[name])] or used
    if len(tables) > 1:
        raise MlrError(
            f"The workbook has several sheets with data: {listing(tables)}. "
            f'Choose one, such as sheet="{tables[0]}".'
        )
    return sheets[tables[0]] if tables else []


def _is_notes(rows: list[Row]) -> bool:
    """Tell whether a sheet is only a few lines of text."""
    return len(rows) <= 20 and all(
        len(row.filled()) <= 1 and not any(map(is_number, row.cells)) for row in rows
    )


def _rows(book: calamine.CalamineWorkbook, name: str) -> list[Row]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    if sheet.start is None or sheet.end is None:
        return []
    if sheet.height * sheet.width > MAX_CELLS:
        raise MlrError(
            f'Sheet "{name}" reaches row {sheet.end[0] + 1:,} and column {sheet.end[1] + 1:,}, and '
            f"the limit is {MAX_CELLS:,} cells. Copy the table alone to a new workbook."
        )
    top, left = sheet.start
    grid = [[_cell(value) for value in row] for row in sheet.to_python(preserve_errors=True)]
    with suppress(calamine.MergedCellsNotSupported):
        # A cell merged downwards shows its value beside every row that it spans.
        for (first, column), (last, _) in sheet.merged_cell_ranges:
            if first >= top and 0 <= column - left < sheet.width:
                for cells in grid[first - top + 1 : last - top + 1]:
                    cells[column - left] = grid[first - top][column - left]
    return [Row(line, cells) for line, cells in enumerate(grid, start=top + 1)]


def _cell(value: object) -> Cell:
    """Keep a number as it is stored, and write all else as a CSV file would have it."""
    if isinstance(value, str | float):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, calamine.CellError):
        return value.value
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)
