"""Derivatives of normal forms, with the data Y held fixed."""

import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.nodes import Letter
from mlrlearn.proofs.forms import moments, words
from mlrlearn.proofs.forms.algebra import Algebra, Form, closed_in
from mlrlearn.proofs.forms.words import Word
from mlrlearn.proofs.refusals import ProofError, ill_formed

Slopes = dict[Letter, tuple[Word, Expr]]  # the derivative of each vector that moves


def _jacobian_of_word(column: Word, slopes: Slopes) -> list[tuple[Word, Expr]]:
    """∂(Au)/∂b = A ∂u/∂b."""
    if column[-1].transposed or column[-1].letter not in slopes:
        return []
    word, sign = slopes[column[-1].letter]
    return [(column[:-1] + word, sign)]


def _slope(algebra: Algebra, number: Expr, slopes: Slopes) -> Form:
    """Give the derivative of a number as a row, by the chain rule and ∂(uᵀv) = uᵀ∂v + vᵀ∂u."""
    return algebra.collect(
        (row, sign * number.diff(symbol))
        for symbol in closed_in(number)
        if words.is_number(symbol.word)
        for turned in (symbol.word, words.transpose(symbol.word))
        for row, sign in _jacobian_of_word(turned, slopes)
    )


def _by_vector(algebra: Algebra, form: Form, slopes: Slopes) -> Form:
    terms = []
    for word, coefficient in form.items():
        slope = _slope(algebra, coefficient, slopes)
        if word:
            terms += [(word + row, c) for row, c in slope.items()]
            terms += [(w, sign * coefficient) for w, sign in _jacobian_of_word(word, slopes)]
        else:
            terms += algebra.transpose(slope).items()
    return algebra.collect(terms)


def partial(algebra: Algebra, form: Form, vector: Letter) -> Form:
    """Differentiate a number or a column by one vector, with every other letter held fixed."""
    return _by_vector(algebra, form, {vector: ((), S.One)})


def derivative(algebra: Algebra, form: Form, variable: Expr) -> Form:
    """Differentiate with respect to a free column vector, a real symbol, or σ²."""
    if set(moments.sources_of_chance(form)) - {symbols.epsilon}:
        raise ProofError("A derivative holds Y fixed, and can contain nothing else that is random.")
    if variable == symbols.beta:  # ε = Y − Xβ moves with β
        of_errors = words.word_of(symbols.X), S.NegativeOne
        return _by_vector(algebra, form, {variable: ((), S.One), symbols.epsilon: of_errors})
    if isinstance(variable, Letter) and variable.kind == "any" and variable.rows != 1:
        return partial(algebra, form, variable)
    if variable == symbols.sigma**2:
        return algebra.scale(derivative(algebra, form, symbols.sigma), 1 / (2 * symbols.sigma))
    if isinstance(variable, sympy.Symbol) and not variable.is_integer:
        return algebra.collect((word, c.diff(variable)) for word, c in form.items())
    raise ill_formed(
        f"{variable} is not free to vary. Differentiate with respect to m.b, m.beta, m.sigma**2, "
        "or a vector or number of your own."
    )
