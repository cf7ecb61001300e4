"""From a path to bytes, and from bytes to text."""

import os
import re
from pathlib import Path

import webencodings

from mlrlearn.errors import MlrError, unknown

MAX_BYTES = 250_000_000

_MARKUP = re.compile(r'\s*(<!doctype|<html|<\?xml|<table|%pdf|\{\\rtf|\[?\s*\{\s*")', re.IGNORECASE)
_SAVE_AS = "Save the table as CSV or as an Excel workbook."


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """Read a file of at most MAX_BYTES."""
    if not isinstance(path, str | os.PathLike):
        raise MlrError(
            f'read_table needs the path of a file, such as "mine.csv", not a {type(path).__name__}.'
        )
    if re.match(r"\w{2,}://", str(path)):
        raise MlrError(f"{path} is a web address. Download the file, then give its path.")
    try:
        file = Path(path).expanduser()
        if file.is_dir():
            raise MlrError(f'"{file}" is a folder. Give the path of a file in it.')
        if not file.is_file():
            raise _not_found(file)
        check_size(file.stat().st_size, MAX_BYTES, "The file")
        return file.read_bytes()
    except (OSError, RuntimeError) as error:
        raise MlrError(
            f"The file cannot be opened ({error}). Check the path, and close the file in Excel."
        ) from None


def check_size(size: int, limit: int, what: str) -> None:
    """Refuse a size, in bytes, that is over the limit."""
    if size > limit:
        raise MlrError(
            f"{what} has {size / 1e6:,.1f} MB, and the limit is {limit / 1e6:,.0f} MB. "
            "Save only the rows and columns that you need, as CSV."
        )


def _not_found(file: Path) -> MlrError:
    folder = file.absolute().parent
    tables = (".csv", ".tsv", ".txt", ".dat", ".xlsx", ".xls", ".ods")
    others = sorted(other.name for other in folder.glob("*") if other.suffix.lower() in tables)
    if others:
        absent = unknown('There is no file "{name}".', file.name, others)
        return MlrError(f"{absent} These are in {folder}.")
    return MlrError(
        f'There is no file "{file}". Give its full path, or move it to {Path.cwd()}. '
        'On Windows, write the path with forward slashes: "C:/Users/me/mine.csv".'
    )


def decode(data: bytes, encoding: str) -> str:
    """Decode by the byte-order mark if there is one, and end every line with a line feed."""
    try:
        text, _ = webencodings.decode(data, str(encoding), errors="strict")
    except LookupError:
        raise unknown(
            'There is no encoding "{name}".', encoding, ["utf-8", "utf-16", "cp1252", "cp1253"]
        ) from None
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise MlrError(
            f"Line {line} is not {encoding} text (byte {error.object[error.start]:#04x}). Say how "
            'the file was saved, such as encoding="cp1253" for Greek Windows or encoding="cp1252" '
            'for Western Europe, or save it from Excel as "CSV UTF-8" or as a workbook.'
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise MlrError(
            f"Line {line} has a zero byte, so this is not {encoding} text. If it is UTF-16 with no "
            f'byte-order mark, pass encoding="utf-16le" or "utf-16be". Otherwise: {_SAVE_AS}'
        )
    if markup := _MARKUP.match(text):
        raise MlrError(f"The file starts with {markup[1]}, so it is not a plain table. {_SAVE_AS}")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
