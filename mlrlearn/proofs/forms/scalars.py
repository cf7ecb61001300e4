"""Ordinary algebra for the coefficients: what is zero, what is positive, what is defined."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

import sympy
from sympy import Expr

from mlrlearn.proofs.expressions.notation import TEXT
from mlrlearn.proofs.expressions.symbols import n, p, p1
from mlrlearn.proofs.refusals import ProofError

HIGHEST_POWER = 12
_ADVICE = "If you mean to assume that it is positive, list it in positive=[…]."

# Writing the sizes through their gaps tells sympy that 1 ≤ p₁ < p < n.
_dropped, _residual = sympy.symbols(
    "dropped residual", cls=sympy.Dummy, positive=True, integer=True
)
_kept = sympy.Dummy("kept", nonnegative=True, integer=True)
_SIZES = {p1: 1 + _kept, p: 1 + _kept + _dropped, n: 1 + _kept + _dropped + _residual}


def is_zero(number: Expr) -> bool:
    """Say whether a number is zero for every value of its symbols."""
    return number == 0 or sympy.expand(sympy.together(number).as_numer_denom()[0]) == 0


@lru_cache(maxsize=1000)
def factored(number: Expr) -> Expr:
    """Write a number as a product, so that equal factors cancel."""
    return sympy.factor(number)


def _evident_sign(product: Expr) -> int:
    """Multiply the signs that the factors have by the assumptions on their symbols."""
    result = 1
    for factor in sympy.Mul.make_args(product):
        base, exponent = factor.as_base_exp()
        base = base.xreplace(_SIZES).expand()
        if base.is_negative and exponent.is_Integer:
            result *= -1 if exponent % 2 else 1
        elif not (base.is_positive and exponent.is_real):
            return 0
    return result


def sign(number: Expr, positive: Sequence[Expr]) -> int:
    """Give 1 or −1 if a number always has that sign, and otherwise 0.

    The numbers in `positive` are taken to be positive.
    """
    number = factored(number)
    for given in (sympy.S.One, *positive):
        if found := _evident_sign(factored(number / factored(given))):
            return found
    if number.is_Mul:
        constant, rest = number.as_coeff_Mul()
        factors = sympy.Mul.make_args(rest)
        if len(factors) > 1 or rest.is_Pow:
            return _evident_sign(constant) * prod(sign(factor, positive) for factor in factors)
    if number.is_Pow and number.exp.is_Rational:
        base = sign(number.base, positive)
        return base ** abs(number.exp.p) if number.exp.is_Integer else int(base == 1)
    return 0


def is_nonzero(number: Expr, positive: Sequence[Expr]) -> bool:
    """Say whether a number is known never to be zero."""
    return bool(number.is_nonzero or sign(number, positive))


def check_power(base: Expr, exponent: Expr, shown: Expr, positive: Sequence[Expr]) -> None:
    """Refuse a power of a number that may not exist. `shown` is the base as it was typed."""
    if not exponent.is_Integer:
        check_positive(base, shown, positive)
    elif exponent < 0 and not is_nonzero(base, positive):
        raise ProofError(f"It divides by {TEXT.write(shown)}, which may be zero. {_ADVICE}")


def check_positive(number: Expr, shown: Expr, positive: Sequence[Expr]) -> None:
    """Refuse the root or logarithm of a number that may not be positive."""
    if sign(number, positive) != 1:
        raise ProofError(f"It needs {TEXT.write(shown)} to be positive. {_ADVICE}")
