"""Numbers, sums and matrices as LaTeX, and tables as Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

WORKING_DIGITS = 5  # what a student is told to keep on the way


def rounded(value: float, digits: int) -> float:
    """Round to significant digits. Round every number that is given, before computing from it.

    >>> rounded(2668.41, 3), rounded(-0.012345, 2)
    (2670.0, -0.012)
    """
    return float(f"{value:.{digits}g}") + 0.0  # adding 0 turns −0 into 0


def num(value: float, digits: int = WORKING_DIGITS) -> str:
    """Write a number for a formula, with no exponent and no needless zeros.

    >>> num(102.63123), num(30), num(-0.000012), num(123456.7)
    ('102.63', '30', '-0.000012', '123457')
    """
    whole_digits = len(f"{abs(value):.0f}")
    return np.format_float_positional(rounded(value, max(digits, whole_digits)), trim="-")


def bracketed(value: float) -> str:
    """Write a number that follows a sign, or has a power.

    >>> bracketed(-2.5), bracketed(2.5)
    ('(-2.5)', '2.5')
    """
    return f"({num(value)})" if value < 0 else num(value)


def linear(terms: Mapping[str, float]) -> str:
    """Write a sum of multiples of symbols. The constant's symbol is empty.

    >>> linear({"": 3.1, "x_1": -2.5, "x_2": 1, "x_3": 0})
    '3.1 - 2.5 x_1 + x_2'
    """
    pieces = []
    for symbol, weight in terms.items():
        if weight:
            size = "" if symbol and abs(weight) == 1 else num(abs(weight))
            pieces += ["-" if weight < 0 else "+", size, symbol]
    return " ".join(filter(None, pieces)).removeprefix("+ ") or "0"


def matrix(values: ArrayLike) -> str:
    r"""Write a matrix, or a vector as a column.

    >>> print(matrix([[2, -1], [-1, 0.5]]))
    \begin{pmatrix} 2 & -1 \\ -1 & 0.5 \end{pmatrix}
    """
    rows = [" & ".join(map(num, np.atleast_1d(row))) for row in np.asarray(values)]
    return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"


def table(heads: Sequence[Any], rows: Iterable[Sequence[Any]]) -> str:
    """Write a table whose first column names the rows. A cell must not hold the character |.

    >>> print(table(["Source", "SS"], [["Residual", 2668.4]]))
    | Source | SS |
    |:--|--:|
    | Residual | $2668.4$ |
    """

    def line(cells: Sequence[Any]) -> str:
        return f"| {' | '.join(c if isinstance(c, str) else f'${num(c)}$' for c in cells)} |"

    return "\n".join([line(heads), "|:--|" + "--:|" * (len(heads) - 1), *map(line, rows)])
