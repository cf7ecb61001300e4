"""The distributions that a statistic can be said to follow."""

from typing import Any

import sympy

from mlrlearn.proofs.expressions import shapes
from mlrlearn.proofs.expressions.nodes import adopt


class Law(sympy.Basic):
    """A distribution, shown by its `name` and its parameters."""

    name: str

    def __new__(cls, *parameters: Any) -> "Law":
        law = super().__new__(cls, *map(adopt, parameters))
        if cls is not Normal:
            for df in law.args:
                shapes.require_number(df, "{0} is {1}, but degrees of freedom are a number.")
        return law


class Normal(Law):
    """N(μ, Σ)."""

    name = "N"


class ChiSquared(Law):
    """χ²(ν)."""

    name = "chi^2"


class T(Law):
    """t(ν)."""

    name = "t"


class F(Law):
    """F(ν₁, ν₂)."""

    name = "F"
