"""Derivatives of normal forms, with the data Y held fixed."""

import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.nodes import Letter
from mlrlearn.proofs.forms import algebra, moments, words
from mlrlearn.proofs.forms.algebra import Closed, Form
from mlrlearn.proofs.forms.words import Word
from mlrlearn.proofs.refusals import ProofError, ill_formed


def _jacobian_of_word(column: Word, vector: Letter) -> list[tuple[Word, Expr]]:
    """∂(Ab)/∂b = A. Since ε = Y − Xβ, also ∂(Aε)/∂β = −AX."""
    last = column[-1].letter
    if last == vector:
        return [(column[:-1], S.One)]
    if vector == symbols.beta and last == symbols.epsilon:
        return [(column[:-1] + words.word_of(symbols.X), S.NegativeOne)]
    return []


def _slope(number: Expr, vector: Letter) -> Form:
    """Give the derivative of a number as a row, by the chain rule and ∂(uᵀv) = uᵀ∂v + vᵀ∂u."""
    return algebra.collect(
        (row, sign * number.diff(symbol))
        for symbol in number.atoms(Closed)
        if words.is_number(symbol.word)
        for turned in (symbol.word, words.transpose(symbol.word))
        for row, sign in _jacobian_of_word(turned, vector)
    )


def _by_vector(form: Form, vector: Letter) -> Form:
    terms = []
    for word, coefficient in form.items():
        slope = _slope(coefficient, vector)
        if word:
            terms += [(word + row, c) for row, c in slope.items()]
            terms += [(w, sign * coefficient) for w, sign in _jacobian_of_word(word, vector)]
        else:
            terms += algebra.transpose(slope).items()
    return algebra.collect(terms)


def derivative(form: Form, variable: Expr) -> Form:
    """Differentiate with respect to a free column vector, a real symbol, or σ²."""
    if moments.sources_of_chance(form) - {symbols.epsilon}:
        raise ProofError("A derivative holds Y fixed, and can contain nothing else that is random.")
    if isinstance(variable, Letter) and variable.kind == "any" and variable.rows != 1:
        return _by_vector(form, variable)
    if variable == symbols.sigma**2:
        return algebra.multiply(derivative(form, symbols.sigma), {(): 1 / (2 * symbols.sigma)})
    if isinstance(variable, sympy.Symbol) and not variable.is_integer:
        return algebra.collect((word, c.diff(variable)) for word, c in form.items())
    raise ill_formed(
        f"{variable} is not free to vary. Differentiate with respect to m.b, m.beta, m.sigma**2, "
        "or a vector or number of your own."
    )
