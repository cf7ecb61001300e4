"""How results look: rounded for reading, with a user's text shown as text.

Nothing here sets a colour, so every result suits both the light and the dark theme.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import Any

import numpy as np
import pandas as pd

# MathJax leaves these classes alone, so a name such as "cost $ per $" is not typeset.
_NO_MATHS = "mathjax_ignore tex2jax_ignore"


def number(value: float) -> str:
    """Write a number to four significant digits, keeping all the digits of its whole part.

    >>> number(0.651775), number(123456.7), number(3.81e-06)
    ('0.6518', '123457', '3.81e-06')
    """
    if math.isnan(value):
        return "NaN"
    return f"{value:.0f}" if 1e3 <= abs(value) < 1e12 else f"{value:.4g}"


def p_value(value: float) -> str:
    """Write a p-value, which is never exactly zero."""
    return "<1e-300" if value < 1e-300 else number(value)


def column_format(values: Iterable[float]) -> Callable[[float], str]:
    """Choose one number of decimals that gives every value four digits, so that points line up.

    >>> column_format([19.6705, 0.32774])(19.6705)
    '19.6705'
    """
    sizes = [abs(value) for value in values if value != 0 and math.isfinite(value)]
    if not sizes or min(sizes) < 1e-3 or max(sizes) >= 1e12:
        return number
    decimals = max(2, 3 - math.floor(math.log10(min(sizes))))
    while decimals and all(abs(round(s, decimals - 1) - s) <= 1e-13 * s for s in sizes):
        decimals -= 1  # the values are already rounded, so the last place is all zeros
    return lambda value: "NaN" if math.isnan(value) else f"{value:.{decimals}f}"


def text_table(rows: Sequence[Sequence[str]]) -> str:
    """Lay out cells in columns, the first flush left and the rest flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )
    return "\n".join(line.rstrip() for line in lines)


def html_table(rows: Sequence[Sequence[str]]) -> str:
    """Lay out cells as a table whose first row and first column are headings."""

    def cells(tag: str, texts: Sequence[str]) -> str:
        return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)

    body = "".join(f"<tr>{cells('th', row[:1])}{cells('td', row[1:])}</tr>" for row in rows[1:])
    head = f"<thead><tr>{cells('th', rows[0])}</tr></thead>"
    return f'<table class="dataframe" style="margin-left:0">{head}<tbody>{body}</tbody></table>'


def html_lines(lines: Iterable[str]) -> str:
    """Make a paragraph of these lines."""
    return f"<p>{'<br>'.join(escape(line) for line in lines)}</p>"


def html_block(*parts: str) -> str:
    """Wrap finished HTML so that dollar signs in it stay dollar signs."""
    return f'<div class="{_NO_MATHS}">{"".join(parts)}</div>'


class InWords:
    """Shows the same lines as text and in Jupyter."""

    def _lines(self) -> list[str]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        return html_block(html_lines(self._lines()))


class Table(pd.DataFrame):
    """A DataFrame that displays rounded. The values themselves keep every digit.

    >>> Table({"estimate": [3.9118411, 19.6705434], "p_value": [0.0042471, 0.0310795]})
       estimate  p_value
    0     3.912 0.004247
    1    19.671  0.03108
    """

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    def _layout(self, gap: str = "") -> dict[str, Any]:
        most = pd.get_option("display.max_rows") or len(self)
        rows = most if len(self) <= most else pd.get_option("display.min_rows") or most
        shown = self if len(self) <= most else pd.concat([self.head(rows), self.tail(rows)])
        writers = {
            name: p_value if name == "p_value" else column_format(column.tolist())
            for name, column in shown.items()
            if column.dtype.kind == "f" and isinstance(column.dtype, np.dtype)
        }
        formatters = {
            name: lambda x, write=write: gap + write(x) for name, write in writers.items()
        }
        return {"formatters": formatters, "max_rows": rows, "show_dimensions": "truncate"}

    def __repr__(self) -> str:
        return self.to_string(**self._layout(gap=" "))

    def _repr_html_(self) -> str:
        return html_block(self.to_html(border=0, **self._layout()))
