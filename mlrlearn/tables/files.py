"""From a path to bytes, and from bytes to text."""

import os
import re
from codecs import BOM_BE, BOM_LE, BOM_UTF8, BOM_UTF32_LE
from pathlib import Path

from mlrlearn.errors import unknown
from mlrlearn.tables.errors import EncodingError, TableError

MAX_BYTES = 250_000_000

_MARKS = {BOM_UTF8: "utf-8-sig", BOM_UTF32_LE: "utf-32", BOM_LE: "utf-16", BOM_BE: "utf-16"}
_NO_TABLE = re.compile(
    r'(?i)\s*(<!doctype|<html|<\?xml|<table|%pdf|\{\\rtf|\[?\s*\{\s*")|.*\0|(?s:.*)\0\0'
)


def read_bytes(path: str | os.PathLike[str]) -> tuple[Path, bytes]:
    if not isinstance(path, str | os.PathLike):
        raise TableError(f'Give a path, such as "mine.csv", not a {type(path).__name__}.')
    if re.match(r"\w{2,}://", str(path)):
        raise TableError(f"{path} is a web address. Download the file, then give its path.")
    try:
        file = Path(path).expanduser()
        if file.is_dir():
            raise TableError(f'"{file}" is a folder. Give the path of a file in it.')
        if not file.is_file():
            raise _not_found(file)
        check_size(file.stat().st_size, MAX_BYTES)
        return file, file.read_bytes()
    except (OSError, RuntimeError) as error:
        raise TableError(f"The file cannot be opened ({error}). Close it in Excel.") from None


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TableError(
            f"The file holds {size / 1e6:,.1f} MB, and the limit is {limit / 1e6:,.0f} MB. "
            "Save only the rows and columns that you need, as CSV."
        )


def _not_found(file: Path) -> TableError:
    folder = file.absolute().parent
    kinds = r"(?i)\.([ct]sv|txt|dat|xlsx?|ods|z?sav|dta|sas7bdat|xpt)"
    if others := sorted(f.name for f in folder.glob("*") if re.fullmatch(kinds, f.suffix)):
        absent = unknown('There is no file "{name}".', file.name, others)
        return TableError(f"{absent} These are in {folder}.")
    return TableError(
        f'There is no file "{file}". Give its full path, or move it to {Path.cwd()}. '
        'On Windows, write the path with forward slashes: "C:/Users/me/mine.csv".'
    )


def as_utf8(data: bytes, encoding: str) -> bytes:
    """Decode by the byte-order mark if there is one. UTF-8 is only checked, and not copied."""
    encoding = next((_MARKS[mark] for mark in _MARKS if data.startswith(mark)), str(encoding))
    advice = 'Pass encoding="cp1253" for Greek Windows, or encoding="cp1252" for Western Europe.'
    try:
        if _NO_TABLE.match(data[:4096].decode(encoding, errors="replace")):
            raise TableError(
                "The file is not a table as text, a workbook, or data from SPSS, Stata or SAS. "
                "Unpack it if it is compressed, or save the table as CSV.",
                'If it is UTF-16, pass encoding="utf-16le".' if 0 in data[:2] else "",
            )
        text = "" if encoding == "utf-8" and data.isascii() else data.decode(encoding)
    except LookupError:
        raise EncodingError(f'There is no encoding "{encoding}".', advice) from None
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        problem = f'Line {line} is not {encoding} text. Excel can save the file as "CSV UTF-8".'
        raise EncodingError(problem, advice) from None
    data = data if encoding == "utf-8" else text.encode("utf-8")
    if 0 in data:
        line = len(data[: data.index(0) + 1].splitlines())
        raise TableError(f"Line {line} has a zero byte, which is not text. Save it again as CSV.")
    return data
