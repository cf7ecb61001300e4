"""The letters from which the linear model is built. Names that start with _ are never shown."""

from collections.abc import Iterator

import sympy
from sympy import Expr

from mlrlearn.proofs.expressions.nodes import Call, Identity, Letter, Named

# 1 ≤ p₁ < p < n, where p₁ counts the columns that a smaller model keeps.
n, p, p1 = sympy.symbols("n p p_1", integer=True, positive=True)
sigma = sympy.Symbol("sigma", positive=True)

X = Letter("X", n, p, "full column rank")
beta = Letter("beta", p, 1)
epsilon = Letter("epsilon", n, 1, "normal error", sigma**2 * Identity(n))
x0 = Letter("x_0", p, 1, "full column rank")
D = Letter("D", p, n, "annihilator")  # any matrix with DX = 0

# FIRST is (1, 0, …, 0)ᵀ, so X·FIRST is the column of ones. X·KEEP is the first p₁ columns of X.
FIRST = Letter("_first", p, 1, "full column rank")
FIRST_KEPT = Letter("_first_kept", p1, 1, "full column rank")
KEEP = Letter("_keep", p, p1, "full column rank")
ones = Named("1", X * FIRST)

# (XᵀX)⁻¹ and (X₁ᵀX₁)⁻¹, which exist because X has full column rank.
GRAM_INVERSE = Letter("_gram_inverse", p, p, "positive definite")
KEPT_GRAM_INVERSE = Letter("_kept_gram_inverse", p1, p1, "positive definite")

# The error of a new response is the first entry of a second, independent vector of errors.
NEW_ERRORS = Letter("_new_errors", p, 1, "normal error", sigma**2 * Identity(p))


def parts_of(*expressions: Expr) -> Iterator[Expr]:
    """Walk through expressions, their sizes, and the definitions behind their names, once each."""
    waiting, seen = list(reversed(expressions)), set()
    while waiting:
        if (expression := waiting.pop()) in seen:
            continue
        seen.add(expression)
        yield expression
        if isinstance(expression, Named | Call):
            waiting.append(expression.definition)
        elif isinstance(expression, Letter):
            waiting += [expression.variance, *reversed(expression.shape)]
        else:
            waiting += reversed(expression.args)
