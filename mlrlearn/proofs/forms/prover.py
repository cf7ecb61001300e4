"""From an expression as it was typed to its normal form, refusing whatever may not exist."""

from collections.abc import Sequence

import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.notation import TEXT
from mlrlearn.proofs.expressions.shapes import NUMBER, require_number, shape_of
from mlrlearn.proofs.forms import algebra, calculus, moments, scalars, words
from mlrlearn.proofs.forms.algebra import Form
from mlrlearn.proofs.refusals import ProofError, ill_formed

_ONES = {symbols.n: symbols.ones, S.One: S.One}  # the column of ones of each length


class Prover:
    """Computes normal forms, taking the numbers in `positive` to be positive.

    `used_normality` records whether a moment beyond the second was needed.
    """

    def __init__(self, positive: Sequence[Expr] = ()) -> None:
        self.used_normality = False
        self._forms: dict[Expr, Form] = {}
        self._positive: list[Expr] = []
        for given in positive:
            require_number(given, "{0} is {1}, but positive=[…] takes numbers.")
            value = self._value(given)
            if scalars.is_zero(value) or scalars.sign(value, self._positive) == -1:
                raise ill_formed(f"{TEXT.write(given)} is never positive.")
            self._positive.append(value)

    def normal_form(self, expression: Expr) -> Form:
        """Give the normal form, or raise ProofError."""
        if expression not in self._forms:
            self._forms[expression] = self._reduce(expression)
        return self._forms[expression]

    def _value(self, number: Expr) -> Expr:
        return algebra.value_of(self.normal_form(number))

    def _reduce(self, node: Expr) -> Form:
        form = self.normal_form
        match node:
            case ex.Letter():
                return algebra.collect([(words.word_of(node), S.One)])
            case ex.Named() | ex.Call():
                return form(node.definition)
            case ex.Identity():
                return algebra.number(S.One)
            case ex.Zero():
                return {}
            case ex.Ones(args=(rows, columns)) if rows in _ONES and columns in _ONES:
                return form(ex.Product(_ONES[rows], ex.Transposed(_ONES[columns])))
            case ex.Sum() | sympy.Add():
                return algebra.collect(term for part in node.args for term in form(part).items())
            case ex.Difference(args=(left, right)):
                return algebra.add(form(left), form(right), -1)
            case ex.Negative(args=(inner,)):
                return algebra.add({}, form(inner), -1)
            case ex.Product(args=(left, right)):
                return algebra.multiply(form(left), form(right))
            case sympy.Mul():
                return algebra.multiply(*map(form, node.as_two_terms()))
            case ex.Quotient(args=(top, bottom)):
                return algebra.multiply(form(top), self._power(bottom, S.NegativeOne))
            case ex.Power(args=(base, exponent)) | sympy.Pow(args=(base, exponent)):
                return self._power(base, self._value(exponent))
            case ex.Transposed(args=(inner,)):
                return algebra.transpose(form(inner))
            case ex.Trace(args=(inner,)):
                return algebra.trace(form(inner), shape_of(inner)[0])
            case ex.Logarithm(args=(inner,)) | sympy.log(args=(inner,)):
                scalars.check_positive(self._value(inner), inner, self._positive)
                return algebra.number(
                    sympy.expand_log(sympy.log(scalars.factored(self._value(inner))))
                )
            case ex.Exponential(args=(inner,)) | sympy.exp(args=(inner,)):
                return algebra.number(sympy.exp(self._value(inner)))
            case ex.Expectation(args=(inner,)):
                return self._expectation(form(inner))
            case ex.Variance() | ex.Covariance():
                left, right = self._centred(node.args[0]), self._centred(node.args[-1])
                return self._expectation(algebra.multiply(left, algebra.transpose(right)))
            case ex.Derivative(args=(function, variable)):
                return calculus.derivative(form(function), variable)
            case ex.Node():
                raise ProofError(f"The checker has no general rule for {node}.")
        return algebra.number(node)

    def _power(self, base: Expr, exponent: Expr) -> Form:
        if exponent.is_Rational and abs(exponent) > scalars.HIGHEST_POWER:
            raise ProofError(f"The checker stops at powers of {scalars.HIGHEST_POWER}.")
        if exponent.is_Integer and exponent >= 0:
            return algebra.power(self.normal_form(base), int(exponent))
        if shape_of(base) == NUMBER:
            value = self._value(base)
            scalars.check_power(value, exponent, base, self._positive)
            if exponent.is_Rational:
                return algebra.number(scalars.factored(value) ** exponent)
            return algebra.number(sympy.exp(exponent * self._value(ex.Logarithm(base))))
        if not exponent.is_Integer:
            raise ProofError(f"The power of the matrix {base} must be a whole number, such as 2.")
        return algebra.power(self._inverse(base), int(-exponent))

    def _inverse(self, matrix: Expr) -> Form:
        inverse = algebra.inverse_candidate(self.normal_form(matrix))
        if inverse is None or not all(
            scalars.is_nonzero(sympy.denom(sympy.together(c)), self._positive)
            for c in inverse.values()
        ):
            raise ProofError(f"{matrix} is not known to have an inverse.")
        return inverse

    def _centred(self, vector: Expr) -> Form:
        return self.normal_form(ex.Difference(vector, ex.Expectation(vector)))

    def _expectation(self, form: Form) -> Form:
        for letter in moments.higher_moments(form):
            if letter.kind != "normal error":
                raise ProofError(
                    "It needs more than the mean and variance of a random vector. "
                    "If the vector is normal, make it with normal=True."
                )
            self.used_normality = True
        return moments.expectation(form, lambda letter: self.normal_form(letter.variance))
