"""What a test or a joint confidence region gives back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, listing
from mlrlearn.formula.names import find
from mlrlearn.model import display
from mlrlearn.model.display import InWords
from mlrlearn.numerics.arrays import Array, finite_array
from mlrlearn.theory.inference import hypothesis_ss
from mlrlearn.theory.normal import ellipse


@dataclass(frozen=True, repr=False)
class HypothesisTest(InWords):
    """A `statistic` and its `p_value`. `df` is a number for t and χ², and a pair for F.

    >>> fit.f_test("H2S = 4")
    F test in taste ~ H2S + Lactic
    H₀: β[H2S] = 4
    H₁: β[H2S] ≠ 4
    F = 0.002238 on 1 and 27 degrees of freedom, p-value = 0.9626
    """

    title: str
    null: str
    alternative: str
    statistic: float
    df: int | tuple[int, int] | None
    p_value: float
    symbol: str
    notes: tuple[str, ...] = ()

    def _lines(self) -> list[str]:
        value = f"{self.symbol} = {display.number(self.statistic)}"
        p = "< 1e-300" if self.p_value < 1e-300 else f"= {display.number(self.p_value)}"
        if self.df is None:
            result = f"{value}, p-value {p}"
        elif isinstance(self.df, int):
            result = f"{value} on {self.df} degrees of freedom, p-value {p}"
        else:
            result = f"{value} on {self.df[0]} and {self.df[1]} degrees of freedom, p-value {p}"
        return [self.title, f"H₀: {self.null}", f"H₁: {self.alternative}", result, *self.notes]


@dataclass(frozen=True, repr=False, kw_only=True)
class TTest(HypothesisTest):
    """A t test, with the `estimate` of the left side of H₀, its `se`, and `lower` and `upper`.

    >>> fit.t_test("H2S = 4")
    t test in taste ~ H2S + Lactic
    H₀: β[H2S] = 4
    H₁: β[H2S] ≠ 4
    t = -0.04731 on 27 degrees of freedom, p-value = 0.9626
    Estimate 3.946, standard error 1.136, 95% interval 1.616 to 6.277
    """

    estimate: float
    se: float
    lower: float
    upper: float
    level: float

    def _lines(self) -> list[str]:
        b, se, *ends = map(display.number, (self.estimate, self.se, self.lower, self.upper))
        lower, upper = (end.replace("inf", "∞") for end in ends)
        level, lines = f"{100 * self.level:.10g}%", super()._lines()
        line = f"Estimate {b}, standard error {se}, {level} interval {lower} to {upper}"
        return [*lines[:4], line, *lines[4:]]


@dataclass(frozen=True, eq=False, repr=False)
class ConfidenceRegion(InWords):
    """The ellipsoid of all b with (b − β̂)ᵀV⁻¹(b − β̂) ≤ q σ̂² F, where Var β̂ = σ²V.

    >>> fit.confidence_region(["H2S", "Lactic"])
    95% joint confidence region: an ellipse
    centred at H2S = 3.946, Lactic = 19.89
    """

    terms: tuple[str, ...]
    level: float
    bound: float  # q σ̂² F
    _estimate: Array
    _root: Array

    @property
    def center(self) -> pd.Series:
        """The estimates β̂."""
        return pd.Series(self._estimate, index=self.terms, name="coef", copy=True)

    def contains(self, beta: Any) -> Any:
        """Tell whether a point is in the region, or which rows of a table are.

        Give values in the order of `terms`, or by name in a dict, Series or DataFrame.

        >>> fit.confidence_region(["H2S", "Lactic"]).contains({"H2S": 0, "Lactic": 0})
        False
        """
        points = in_order(beta, self.terms)
        inside = hypothesis_ss(self._root, (points - self._estimate).T) <= self.bound
        return inside if points.ndim == 2 else bool(inside)

    def boundary(self) -> display.Table:
        """Trace the edge of the region of two coefficients.

        >>> fit.confidence_region(["H2S", "Lactic"]).boundary().shape
        (200, 2)
        """
        if len(self.terms) != 2:
            raise MlrError(f"An ellipse needs two coefficients, not {listing(self.terms)}.")
        edge = ellipse(self._estimate, np.sqrt(self.bound) * self._root)
        return display.Table(edge, columns=self.terms)

    def _lines(self) -> list[str]:
        heading = {
            1: "{:.10g}% joint confidence region: an interval",
            2: "{:.10g}% joint confidence region: an ellipse",
        }.get(len(self.terms), "{:.10g}% joint confidence region: an ellipsoid")
        centre = (f"{name} = {display.number(value)}" for name, value in self.center.items())
        return [heading.format(100 * self.level), f"centred at {listing(centre)}"]


def in_order(beta: Any, names: tuple[str, ...]) -> Array:
    """Put values of coefficients in the order of `names`: by name if they have names."""
    if isinstance(beta, Mapping | pd.Series | pd.DataFrame):
        keys = list(beta.keys())
        labels = [str(key) for key in keys]
        places = [find(name, labels, 'No value is given for "{name}".') for name in names]
        beta = finite_array([beta[keys[i]] for i in places], "beta").T
    points = np.atleast_1d(finite_array(beta, "beta"))
    if points.ndim > 2 or points.shape[-1] != len(names):
        raise MlrError(f"beta needs {len(names)} values, one for each of: {listing(names)}.")
    return points
