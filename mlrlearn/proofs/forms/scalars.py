"""Ordinary algebra for the coefficients: what is zero, and what has an evident sign."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from math import prod

import sympy
from sympy import Expr, S
from sympy.polys.rings import PolyElement

from mlrlearn.proofs.expressions.symbols import n, p, p1
from mlrlearn.proofs.refusals import TooLarge

HIGHEST_POWER = 12
MOST_TERMS = 1500
_MOST_TO_FACTOR, _MOST_TO_SEARCH = 120, 12  # terms

# Writing the sizes through their gaps tells sympy that 1 ≤ p₁ < p < n.
_dropped, _residual = sympy.symbols(
    "dropped residual", cls=sympy.Dummy, positive=True, integer=True
)
_kept = sympy.Dummy("kept", nonnegative=True, integer=True)
_SIZES = {p1: 1 + _kept, p: 1 + _kept + _dropped, n: 1 + _kept + _dropped + _residual}


def _is_sum(number: Expr) -> bool:
    base, exponent = number.as_base_exp() if number.is_Pow else (number, S.One)
    return base.is_Add and exponent.is_Integer and exponent.p > 0


def terms_of(number: Expr) -> list[Expr]:
    """Multiply out a number, leaving its denominators and roots whole."""
    if number.is_Add:
        return [term for part in number.args for term in terms_of(part)]
    if number.is_Mul and any(map(_is_sum, number.args)):
        return list(sympy.Add.make_args(reduce(product, number.args)))
    if _is_sum(number):
        return list(sympy.Add.make_args(reduce(product, [number.base] * number.exp.p)))
    return [number]


def product(left: Expr, right: Expr) -> Expr:
    """Multiply out the product of two numbers."""
    lefts, rights = terms_of(left), terms_of(right)
    if len(lefts) * len(rights) > MOST_TERMS:
        raise TooLarge
    return sympy.Add(*(term for a in lefts for b in rights for term in terms_of(a * b)))


def _denominators(number: Expr) -> dict[Expr, Expr]:
    """Find the sums by which a number's terms divide, each with its highest power."""
    powers: dict[Expr, Expr] = {}
    for term in sympy.Add.make_args(number):
        for base, exponent in (factor.as_base_exp() for factor in sympy.Mul.make_args(term)):
            if base.is_Add and exponent.is_Rational and exponent.p < 0:
                powers[base] = max(powers.get(base, S.Zero), -exponent)
    return powers


def is_zero(number: Expr) -> bool:
    """Say whether a number is zero for every value of its symbols."""
    number = sympy.Add(*terms_of(number))
    if not number.is_Add:
        return number == 0
    for base, power in _denominators(number).items():
        cleared = (term * base**power for term in sympy.Add.make_args(number))
        number = sympy.Add(*(part for term in cleared for part in terms_of(term)))
        if len(number.args) > MOST_TERMS:
            raise TooLarge
    if number.has(sympy.exp, sympy.log):
        number = sympy.expand(sympy.together(number).as_numer_denom()[0])
    return number == 0


def _split(polynomial: PolyElement) -> list[PolyElement]:
    """Factor a polynomial, by common divisors with its derivatives as far as they go."""
    slopes = [(polynomial.diff(x), polynomial.degree(x)) for x in polynomial.ring.gens]
    for slope, degree in sorted(slopes, key=lambda pair: (pair[1], len(pair[0]))):
        if slope and not (common := polynomial.gcd(slope)).is_ground:
            return _split(common) + _split(polynomial.exquo(common))
        if degree == 1:
            return [polynomial]
    if len(polynomial) > _MOST_TO_SEARCH or sum(polynomial.degrees()) > _MOST_TO_SEARCH:
        return [polynomial]
    constant, factors = polynomial.factor_list()
    return [polynomial.ring(constant), *(factor for factor, k in factors for _ in range(k))]


@lru_cache(maxsize=2000)
def factored(number: Expr) -> Expr:
    """Write a number as a product, so that equal factors cancel."""
    sums = number.atoms(sympy.Add)
    if any(len(total.args) > _MOST_TO_FACTOR for total in sums):
        raise TooLarge
    constant, factors = S.One, []
    for factor in sympy.Mul.make_args(sympy.together(number) if sums else number):
        base, exponent = factor.as_base_exp()
        if not (base.is_Add and exponent.is_Integer):
            factors.append(factor)
            continue
        if len(terms := terms_of(base)) > _MOST_TO_FACTOR:
            raise TooLarge
        if not (base := sympy.Add(*terms)).is_Add or _denominators(base):
            factors.append(base**exponent)
            continue
        ring, polynomial = sympy.sring(base, expand=False, domain=sympy.QQ)
        for part in _split(polynomial):
            content, part = part.primitive()
            sign = -1 if part.LC < 0 else 1
            constant *= (sign * ring.domain.to_sympy(content)) ** exponent
            factors.append((sign * part).as_expr() ** exponent)
    multiple, rest = sympy.Mul(*factors).as_coeff_Mul()
    constant *= multiple
    is_kept = rest.is_Add and abs(constant) not in (0, 1)  # sympy would multiply it out
    return sympy.Mul(constant, rest, evaluate=False) if is_kept else constant * rest


def cancelled(number: Expr) -> Expr:
    """Put a sum of fractions over one denominator, and leave any other number as it is."""
    if is_zero(number):
        return S.Zero
    return factored(number) if number.is_Add and _denominators(number) else number


def _plainly(number: Expr) -> Expr:
    """Rewrite a number so that sympy knows the order of the sizes, and that all else is real."""
    unknown = [symbol for symbol in number.free_symbols if symbol.is_real is None]
    real = {symbol: sympy.Dummy(real=True) for symbol in unknown}
    return sympy.Add(*terms_of(number.xreplace(_SIZES | real)))


def is_evidently_nonnegative(number: Expr) -> bool:
    """Say whether each term of a number is at least 0, by the assumptions on its symbols."""
    return all(term.is_nonnegative for term in sympy.Add.make_args(_plainly(number)))


def _evident_sign(product: Expr) -> int:
    """Multiply the signs that the factors have by the assumptions on their symbols."""
    result = 1
    for factor in sympy.Mul.make_args(product):
        base, exponent = factor.as_base_exp()
        base = _plainly(base)
        if base.is_negative and exponent.is_Integer:
            result *= -1 if exponent % 2 else 1
        elif not (base.is_positive and _plainly(exponent).is_real):
            return 0
    return result


def sign(number: Expr, positive: Sequence[Expr]) -> int:
    """Give 1 or −1 if a number always has that sign, and otherwise 0.

    The numbers in `positive` are taken to be positive.
    """
    if number.is_Rational:
        return int(sympy.sign(number))
    number = factored(number)
    for given in (S.One, *positive):
        if found := _evident_sign(factored(number / given)):
            return found
    if number.is_Mul:
        return prod(sign(factor, positive) for factor in number.args)
    if number.is_Pow and number.exp.is_Rational:
        base = sign(number.base, positive)
        return base ** abs(number.exp.p) if number.exp.is_Integer else int(base == 1)
    return 0
