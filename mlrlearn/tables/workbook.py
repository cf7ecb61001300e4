"""One sheet of a workbook."""

import io
import re
from collections.abc import Iterator
from datetime import date
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring
from zipfile import BadZipFile, ZipFile

import pandas as pd
import python_calamine as calamine

from mlrlearn.errors import listing, unknown
from mlrlearn.tables.cells import Cell, Date, Row, readings
from mlrlearn.tables.errors import SheetError, TableError
from mlrlearn.tables.files import MAX_BYTES, check_size
from mlrlearn.tables.layout import Layout
from mlrlearn.tables.options import Options

MAX_WORKBOOK_BYTES = 25_000_000
MAX_CELLS = 10_000_000

_CELL = re.compile(rb'<(?:\w+:)?c\b[^>]*? r="([A-Z]+)(\d+)"[^>]*(?<!/)><')
_FORMULA = re.compile(rb' r="[A-Z]+(\d+)"([^>]*)><f\b(?:[^>]*/>|[^<]*</f>)(?:<v>([^<]*))?')


class Sheet:
    """The named sheet, or else the only visible one that holds a table."""

    sep = ""

    def __init__(self, data: bytes, options: Options) -> None:
        check_size(len(data), MAX_WORKBOOK_BYTES)
        try:
            sheets = dict(_sheets(data, options.sheet))
        except (calamine.CalamineError, BadZipFile, ParseError, KeyError):
            raise TableError(
                "The file cannot be read as a workbook. Open it in your spreadsheet program and "
                "save it as .xlsx or CSV, without a password."
            ) from None
        used = [name for name, (rows, _) in sheets.items() if rows]
        tables = [name for name in used if not _is_notes(sheets[name][0])] or used
        if len(tables) > 1:
            problem = f"The workbook has several sheets with data: {listing(tables)}."
            raise SheetError(problem, f'Choose one, such as sheet="{tables[0]}".')
        self._rows, uncomputed = sheets[tables[0]] if tables else ([], set())
        if lines := sorted(uncomputed - options.skip):
            raise TableError(
                f"Line {lines[0]} has a formula whose value was never stored. Open the workbook "
                "in your spreadsheet program, recalculate it and save it."
            )

    def rows(self) -> Iterator[Row]:
        return iter(self._rows)

    def body(self, layout: Layout, _: object) -> pd.DataFrame:
        cells = {row.line: row.cells for row in self._rows if layout.holds(row)}
        return pd.DataFrame(list(cells.values()), index=list(cells), dtype=object)


def _sheets(data: bytes, wanted: str | None) -> Iterator[tuple[str, tuple[list[Row], set[int]]]]:
    """Give each sheet's rows, and the lines that have a formula with no stored value."""
    archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    parts = {part.filename: part.file_size for part in archive.infolist()} if archive else {}
    check_size(sum(parts.values()), MAX_BYTES)
    ods = dict(_survey_ods(archive)) if archive and "content.xml" in parts else {}
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    if wanted is not None and str(wanted) not in book.sheet_names:
        raise SheetError(str(unknown('There is no sheet "{name}".', wanted, book.sheet_names)))
    shown = calamine.SheetVisibleEnum.Visible, calamine.SheetTypeEnum.WorkSheet
    visible = [about.name for about in book.sheets_metadata if (about.visible, about.typ) == shown]
    for name in visible if wanted is None else [str(wanted)]:
        merged, uncomputed = ods.get(name, ([], set()))
        if archive and "xl/workbook.xml" in parts:
            uncomputed = _survey_xlsx(archive, name)
        sheet = book.get_sheet_by_name(name, load_merged_cells=not ods)
        _check_extent(name, *(last + 1 for last in sheet.end or (0, 0)))
        values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        grid = [[v if isinstance(v, str | float) else _cell(v) for v in row] for row in values]
        # A cell merged downwards shows its value beside every row that it spans.
        for (top, column), (bottom, _) in merged if ods else sheet.merged_cell_ranges:
            for cells in grid[top + 1 : bottom + 1]:
                cells[column : column + 1] = grid[top][column : column + 1]
        yield name, ([Row(line, cells) for line, cells in enumerate(grid, start=1)], uncomputed)


def _check_extent(sheet: str, rows: int, columns: int, cells: int = MAX_CELLS) -> None:
    """Refuse a sheet that is too large, or that a stray cell stretches far beyond its table."""
    if rows * columns > min(MAX_CELLS, 1_000_000 + 100 * cells):
        raise TableError(
            f'Sheet "{sheet}" reaches row {rows:,} and column {columns:,}, which is too far. '
            f"Delete any stray cell there, and keep the table within {MAX_CELLS:,} cells."
        )


def _survey_xlsx(archive: ZipFile, sheet: str) -> set[int]:
    """Measure a sheet before calamine fills the memory with it, and find uncomputed formulas."""
    book, links = map(archive.read, ["xl/workbook.xml", "xl/_rels/workbook.xml.rels"])
    ids = {s.get("name"): _attributes(s)["id"] for s in fromstring(book).iterfind("*/{*}sheet")}
    part = {link.get("Id"): link.attrib["Target"] for link in fromstring(links)}[ids[sheet]]
    xml = archive.read(part[1:] if part.startswith("/") else f"xl/{part}")
    if cells := _CELL.findall(xml):
        letters = max({letters for letters, _ in cells}, key=lambda name: (len(name), name))
        columns = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
        _check_extent(sheet, max(int(row) for _, row in cells), columns, len(cells))
    formulas = _FORMULA.findall(xml) if b"<f" in xml else []
    # Some programs store 0 for every formula, and ask the spreadsheet to work it out on opening.
    zeros = b'fullCalcOnLoad="1"' in book and all(value == b"0" for *_, value in formulas)
    return {int(row) for row, kind, value in formulas if zeros or not (value or b'"str"' in kind)}


def _survey_ods(archive: ZipFile) -> Iterator[tuple[str, tuple[list[Any], set[int]]]]:
    """Do likewise for every sheet, and find its merged cells, which calamine does not give."""
    for table in fromstring(archive.read("content.xml")).iterfind("*/*/{*}table"):
        merged, uncomputed, line, cells, height, width = [], set(), 0, 0, 0, 0
        for row in table.iterfind(".//{*}table-row"):
            column, repeats = 0, int(_attributes(row).get("number-rows-repeated", 1))
            for cell, about in zip(row, map(_attributes, row), strict=True):
                if down := int(about.get("number-rows-spanned", 1)) - 1:
                    merged.append(((line, column), (line + down, column)))
                column += int(about.get("number-columns-repeated", 1))
                if "value-type" in about:
                    cells, height, width = cells + repeats, line + repeats, max(width, column)
                elif "formula" in about and not len(cell):
                    uncomputed.add(line + 1)
            line += repeats
        _check_extent(name := _attributes(table)["name"], height, width, cells)
        yield name, (merged, uncomputed)


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _is_notes(rows: list[Row]) -> bool:
    """Tell whether a sheet is only a few lines of text."""
    data = (row for row in rows if row.filled()[1:] or any(map(readings, row.cells)))
    return len(rows) <= 20 and next(data, None) is None


def _cell(value: object) -> Cell:
    """Write what is neither a float nor text as a CSV file would have it."""
    if isinstance(value, date):
        return Date(str(value).removesuffix(" 00:00:00"))
    return value.value if isinstance(value, calamine.CellError) else str(value).upper()
