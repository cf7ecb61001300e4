"""From an expression as it was typed to its normal form, refusing whatever may not exist."""

from collections.abc import Sequence
from typing import ClassVar

import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.notation import TEXT
from mlrlearn.proofs.expressions.shapes import NUMBER, require_square, shape_of
from mlrlearn.proofs.forms import calculus, design, moments, scalars, words
from mlrlearn.proofs.forms.algebra import ONE, Algebra, Form, letters_of, value_of
from mlrlearn.proofs.forms.as_typed import Reader, Sign
from mlrlearn.proofs.forms.inverses import Inverses
from mlrlearn.proofs.forms.squares import Signs
from mlrlearn.proofs.refusals import Budget, ProofError, ill_formed

Pair = tuple[Expr, Expr]  # the two sides of an equation

_ONES = {symbols.n: symbols.ones, S.One: S.One}  # the column of ones of each length
_ADVICE = "To assume that it is positive, use positive=[…], or “assume … > 0” in a typed proof."


class Prover:
    """Computes normal forms, given what is `positive` and the equations that it is `assuming`.

    `used_normality` records whether a moment beyond the second was needed. With `almost_surely`,
    a random number such as SSE, which is positive with probability 1, counts as positive.
    """

    knows_the_design: ClassVar[bool] = True

    def __init__(
        self,
        positive: Sequence[Expr] = (),
        assuming: Sequence[Pair] = (),
        budget: Budget | None = None,
        almost_surely: bool = False,
    ) -> None:
        self.algebra = Algebra(budget or Budget())
        if self.knows_the_design:
            design.teach(self.algebra)
        self.signs = Signs(self.algebra)
        self.inverses = Inverses(self.signs, design.INVERSES if self.knows_the_design else {})
        self.reader = Reader(self.signs, self.normal_form)
        self.used_normality = False
        self._forms: dict[Expr, Form] = {}
        self._refused: dict[Expr, ProofError] = {}
        self._assuming = assuming
        self._events: list[Expr] = []  # random things assumed positive, which they need not be
        if almost_surely:
            self.signs.is_rarely_zero = self._is_rarely_zero
        for given in positive:
            self._assume_positive(given)
        for left, right in assuming:
            if moments.sources_of_chance(gap := self.gap(left, right)):
                sides = TEXT.write(left), TEXT.write(right)
                raise ill_formed("{} = {} is random, so it cannot be assumed.".format(*sides))
            self.signs.relations.assume(gap.items())
        if almost_surely:
            self._refuse_events()
        if assuming:
            self._forms.clear()

    def _assume_positive(self, given: Expr) -> None:
        require_square(given, "{0} is {1}, but positive=[…] takes numbers and square matrices.")
        form, size = self.normal_form(given), shape_of(given)[0]
        if moments.sources_of_chance(form) and not self.reader.sign(given):
            self._events.append(given)
        if size != 1:
            if not self.algebra.is_symmetric(form):
                raise ill_formed(f"{given} is not symmetric, so it is not positive definite.")
            self.signs.definite.append((form, size))
        elif scalars.is_zero(value := value_of(form)) or self.signs.sign(value) == -1:
            raise ill_formed(f"{TEXT.write(given)} is never positive.")
        else:
            self.signs.positive.append(value)

    def _refuse_events(self) -> None:
        if self._events:
            raise ProofError(
                f"{self._events[0]} is random and may be negative. To assume that it is positive "
                "would change the distribution of the errors."
            )

    def _is_rarely_zero(self, number: Expr) -> bool:
        """A polynomial in normal variables is 0 with probability 0, unless its mean is 0."""
        form = self.algebra.number(number)
        sources = moments.sources_of_chance(form)
        if not sources or any(letter.kind != "normal error" for letter in sources):
            return False
        is_polynomial = moments.degree(form) in range(moments.HIGHEST_MOMENT + 1)
        return is_polynomial and self.signs.is_nonzero(value_of(self.expectation(form)))

    def normal_form(self, expression: Expr) -> Form:
        """Give the normal form, or raise ProofError."""
        if expression in self._refused:
            raise self._refused[expression]
        if expression not in self._forms:
            try:
                self._forms[expression] = self._reduce(expression)
            except ProofError as error:
                self._refused[expression] = error
                raise
        return self._forms[expression]

    def gap(self, left: Expr, right: Expr) -> Form:
        """Give the form of left − right."""
        return self.algebra.add(self.normal_form(left), self.normal_form(right), -1)

    def proves(self, left: Expr, right: Expr) -> bool:
        """Say whether two expressions of one shape have the same normal form."""
        return self.signs.relations.is_zero(self.gap(left, right))

    def value(self, number: Expr) -> Expr:
        """Give the normal form of a 1×1 expression, as a number."""
        return value_of(self.algebra.refresh(self.normal_form(number).items()))

    def _reduce(self, node: Expr) -> Form:
        form, algebra = self.normal_form, self.algebra
        match node:
            case ex.Letter():
                word = words.word_of(node)
                if node.kind == "projection":
                    self.signs.relations.assume([(word + word, S.One), (word, S.NegativeOne)])
                return algebra.of_word(word)
            case ex.Named() | ex.Call():
                return form(node.definition)
            case ex.Identity():
                return ONE
            case ex.Zero():
                return {}
            case ex.Ones(args=(rows, columns)) if rows in _ONES and columns in _ONES:
                return form(ex.Product(_ONES[rows], ex.Transposed(_ONES[columns])))
            case ex.Sum() | sympy.Add():
                parts = list(map(form, node.args))
                return algebra.collect(term for part in parts for term in part.items())
            case ex.Difference(args=(left, right)):
                return self.gap(left, right)
            case ex.Negative(args=(inner,)):
                return algebra.scale(form(inner), -1)
            case ex.Product() | sympy.Mul():
                return algebra.multiply(*map(form, node.args))
            case ex.Quotient(args=(top, bottom)):
                return algebra.multiply(form(top), self._power(bottom, S.NegativeOne))
            case ex.Power(args=(base, exponent)) | sympy.Pow(args=(base, exponent)):
                return self._power(base, self.value(exponent))
            case ex.Transposed(args=(inner,)):
                return algebra.transpose(form(inner))
            case ex.Trace(args=(inner,)):
                return algebra.trace(form(inner), shape_of(inner)[0])
            case ex.Rank(args=(inner,)):
                return algebra.number(self._rank(inner))
            case ex.Logarithm(args=(inner,)) | sympy.log(args=(inner,)):
                logs = (k * sympy.log(base) for base, k in self._positive_factors(inner))
                return algebra.number(sympy.expand_log(sympy.Add(*logs)))
            case ex.Exponential(args=(inner,)) | sympy.exp(args=(inner,)):
                return algebra.number(sympy.exp(self.value(inner)))
            case ex.Expectation(args=(inner,)):
                return self.expectation(form(inner))
            case ex.Variance() | ex.Covariance():
                return self.covariance(form(node.args[0]), form(node.args[-1]))
            case ex.Derivative(args=(function, variable)):
                return self._derivative(form(function), variable)
            case ex.Node():
                raise ProofError(f"The checker has no general rule for {node}.")
        return algebra.number(node)

    def _power(self, base: Expr, exponent: Expr) -> Form:
        if exponent.is_Rational and abs(exponent) > scalars.HIGHEST_POWER:
            raise ProofError(f"The checker stops at powers of {scalars.HIGHEST_POWER}.")
        if exponent.is_Integer and exponent >= 0:
            return self.algebra.power(self.normal_form(base), int(exponent))
        if shape_of(base) != NUMBER:
            if not exponent.is_Integer:
                raise ProofError(f"The power of the matrix {base} must be a whole number.")
            return self.algebra.power(self._inverse(base), int(-exponent))
        if exponent.is_Integer:
            self._check_divisor(base)
            return self.algebra.number(scalars.factored(self.value(base)) ** exponent)
        if exponent.is_Rational:
            powers = (factor ** (k * exponent) for factor, k in self._positive_factors(base))
            return self.algebra.number(sympy.Mul(*powers))
        return self.algebra.number(sympy.exp(exponent * self.value(ex.Logarithm(base))))

    def _check_divisor(self, number: Expr) -> None:
        if not self.signs.is_nonzero(self.value(number)):
            raise ProofError(f"It divides by {TEXT.write(number)}, which may be zero. {_ADVICE}")

    def _check_positive(self, number: Expr) -> None:
        if self.signs.sign(self.value(number)) != 1:
            raise ProofError(f"It needs {TEXT.write(number)} to be positive. {_ADVICE}")

    def _positive_factors(self, number: Expr) -> list[tuple[Expr, Expr]]:
        """Split a positive number into powers of positive factors, for its root or logarithm."""
        self._check_positive(number)
        rest, powers = scalars.factored(self.value(number)), []
        for factor in sympy.Mul.make_args(rest):
            base, exponent = factor.as_base_exp()
            if exponent.is_Rational and (sign := self.signs.sign(base)):
                powers.append((sign * base, exponent))
                rest = rest / factor * sign**exponent
        return [*powers, (rest, S.One)]

    def _inverse(self, matrix: Expr) -> Form:
        form, size = self.normal_form(matrix), shape_of(matrix)[0]
        inverse = self.inverses.find(form, size, lambda: self.reader.sign(matrix) == Sign.DEFINITE)
        if inverse is not None:
            return inverse
        if isinstance(matrix, ex.Named):
            return self._inverse(matrix.definition)
        if isinstance(matrix, ex.Product) and {*map(shape_of, matrix.args)} == {(size, size)}:
            return self.algebra.multiply(*map(self._inverse, reversed(matrix.args)))
        raise ProofError(f"{matrix} is not known to have an inverse. {_ADVICE}")

    def _rank(self, matrix: Expr) -> Expr:
        """The rank of a projection is its trace, and a matrix of full rank has its size."""
        algebra, (rows, columns) = self.algebra, shape_of(matrix)
        form = algebra.simplify(self.normal_form(matrix))
        if not form:
            return S.Zero
        if len(form) == 1 and self.signs.is_nonzero(*form.values()):
            [word] = form
            for split in range(len(word) + 1):  # BC, with B of full column and C of full row rank
                tall, wide = word[:split], words.transpose(word[split:])
                if words.has_full_column_rank(tall) and words.has_full_column_rank(wide):
                    return tall[-1].shape[1] if tall else rows
        if rows == columns:
            times = self.signs.relations.ratio(algebra.multiply(form, form), form)
            if times and self.signs.is_nonzero(times):
                return value_of(algebra.trace(form, rows)) / times
            if self.reader.sign(matrix) == Sign.DEFINITE:
                return rows
        for outer, size in ((form, columns), (algebra.transpose(form), rows)):
            if size != 1 and self.signs.is_definite(algebra.sandwich(outer, ONE), size):
                return size
        return self._unknown_rank(matrix)

    def _unknown_rank(self, matrix: Expr) -> Expr:
        raise ProofError(f"{matrix} is not known to be idempotent or to have full rank.")

    def _derivative(self, form: Form, variable: Expr) -> Form:
        moving = set(symbols.parts_of(variable)) - set(symbols.parts_of(*shape_of(variable)))
        for matrix in self.inverses.letters.values():
            inside = {*letters_of(matrix), *(s for c in matrix.values() for s in c.free_symbols)}
            if inside & moving:
                raise ProofError(f"The checker cannot differentiate an inverse by {variable}.")
        if self._assuming:
            raise ProofError("The checker cannot differentiate while it assumes an equation.")
        return calculus.derivative(self.algebra, form, variable)

    def covariance(self, left: Form, right: Form) -> Form:
        """Give E[(U − E U)(V − E V)ᵀ]."""
        left, right = (self.algebra.add(u, self.expectation(u), -1) for u in (left, right))
        return self.expectation(self.algebra.multiply(left, self.algebra.transpose(right)))

    def expectation(self, form: Form) -> Form:
        """Give the mean of a form."""
        self._refuse_events()
        for letter in moments.higher_moments(form):
            if letter.kind != "normal error":
                raise ProofError(
                    "It needs more than the mean and variance of a random vector. "
                    "If the vector is normal, make it with normal=True."
                )
            self.used_normality = True
        terms = moments.terms_of(form)
        return moments.expectation(self.algebra, terms, lambda z: self.normal_form(z.variance))
