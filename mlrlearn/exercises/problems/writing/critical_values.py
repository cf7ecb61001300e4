"""Tables of the t, χ² and F laws, which hold each value that a problem needs among others."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from scipy import special

from mlrlearn.exercises.problems.writing.printing import table

Law = Literal["t", "chi2", "f"]

_TAILS = {"t": (0.1, 0.05, 0.025, 0.01, 0.005), "chi2": (0.975, 0.95, 0.1, 0.05, 0.025, 0.01)}
_NUMERATORS = range(1, 7)
_BLOCK = 6  # rows come in whole blocks, so their range does not point to the one that is needed
_CAPTIONS = {
    "t": r"**The t law.** $t_{{\nu,\,a}}$ has probability $a$ above it. The last row is $z_a$.",
    "chi2": r"**The chi-squared law.** $\chi^2_{{\nu,\,a}}$ has probability $a$ above it.",
    "f": r"**The F law.** $F_{{\nu_1,\,\nu_2,\,{tail:g}}}$ has probability {tail:g} above it.",
}


@dataclass(frozen=True)
class Lookup:
    """The point that has probability `tail` above it. For F, `df1` is the numerator's."""

    law: Law
    tail: float
    df: float
    df1: int = 0


@cache
def printed(lookup: Lookup) -> str:
    """Give a value as its table prints it.

    >>> printed(Lookup("t", 0.025, 26)), printed(Lookup("f", 0.05, 26, df1=3))
    ('2.056', '2.98')
    """
    below = 1 - lookup.tail
    if lookup.law == "f":
        return f"{special.fdtri(lookup.df1, lookup.df, below):.2f}"
    if lookup.law == "chi2":
        return f"{special.chdtri(lookup.df, lookup.tail):.3f}"
    t = special.stdtrit(lookup.df, below) if lookup.df < math.inf else special.ndtri(below)
    return f"{t:.3f}"


# A paper has these rows whatever it asks, so that its tables do not say which law to use.
STANDARD = [
    *(Lookup("t", 0.025, df) for df in range(1, 31)),
    *(Lookup("chi2", 0.05, df) for df in range(1, 13)),
    *(Lookup("f", 0.05, df, 1) for df in range(1, 31)),
]


def tables(lookups: Iterable[Lookup]) -> list[str]:
    """Write a table for t, one for χ², and one for each tail of F, as far as they are needed."""
    groups: dict[tuple[Law, float], list[Lookup]] = {}
    for one in lookups:
        groups.setdefault((one.law, one.tail if one.law == "f" else 0), []).append(one)
    return [_table(law, tail, needed) for (law, tail), needed in groups.items()]


def _table(law: Law, tail: float, needed: list[Lookup]) -> str:
    finite = [one.df for one in needed if one.df < math.inf] or [30]  # z alone gets rows too
    blocks = {(int(df) - 1) // _BLOCK for df in finite}
    dfs: list[float] = [
        _BLOCK * block + row + 1 for block in sorted(blocks) for row in range(_BLOCK)
    ]
    if law == "f":
        columns = [(tail, df1) for df1 in sorted({*_NUMERATORS, *(one.df1 for one in needed)})]
        heads = [r"$\nu_2$", *(rf"$\nu_1 = {df1}$" for _, df1 in columns)]
    else:
        tails = sorted({*_TAILS[law], *(one.tail for one in needed)}, reverse=True)
        columns = [(one, 0) for one in tails]
        heads = [r"$\nu$", *(f"$a = {one:.3g}$" for one in tails)]
    rows = [
        [
            str(df) if df < math.inf else r"$\infty$",
            *(printed(Lookup(law, one, df, df1)) for one, df1 in columns),
        ]
        for df in dfs + [math.inf] * (law == "t")
    ]
    return f"{_CAPTIONS[law].format(tail=tail)}\n\n{table(heads, rows)}"
