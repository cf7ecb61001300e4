"""The arguments of `read_table` that settle what a file leaves open."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from mlrlearn.tables.cells import MISSING
from mlrlearn.tables.errors import TableError


@dataclass(frozen=True)
class Options:
    """`read_table` says what each one means."""

    encoding: str = "utf-8"
    sheet: str | None = None
    sep: str | None = None
    decimal: str | None = None
    header: int | None = None
    names: list[str] | None = None
    row_names: bool | None = None
    skip: frozenset[int] = frozenset()
    keep: frozenset[int] = frozenset()
    fill: bool = False
    missing: frozenset[str] = MISSING
    text: bool | list[str] = False

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise TableError(f'decimal= is "." or ",", not {self.decimal!r}.')
        if self.sep not in (None, *(chr(code) for code in range(1, 128) if code not in b'"\r\n')):
            raise TableError(f'sep= is one character, such as ";" or " ", not {self.sep!r}.')
        if self.header is not None and self.header is not False and not _is_line(self.header):
            raise TableError(f"header= is a line, counted from 1, or False, not {self.header!r}.")
        if self.row_names not in (None, True, False):
            raise TableError("row_names= is True or False. For a named column, use .set_index().")

    def is_text(self, name: str) -> bool:
        return self.text if isinstance(self.text, bool) else name in self.text


def as_list(given: Any) -> list[Any]:
    """Let one item stand for a list of one."""
    if isinstance(given, Mapping):
        raise TableError(f"read_table's options take a list, not a dict such as {given!r}.")
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def as_lines(name: str, given: Any) -> frozenset[int]:
    """Check a list of lines. A bare 2 is refused: it could mean line 2 or two lines."""
    lines = as_list(given)
    if not isinstance(given, Iterable) or not all(map(_is_line, lines)):
        raise TableError(f"{name}= lists lines, counted from 1, such as [2], not {given!r}.")
    return frozenset(map(int, lines))


def _is_line(number: Any) -> bool:
    return isinstance(number, Integral) and int(number) >= 1
