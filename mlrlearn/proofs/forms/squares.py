"""Signs: showing that a number or a matrix is a sum of squares.

Each search takes a square away and goes on with the exact remainder, so a poor guess can lose a
proof but cannot make a false one.
"""

from collections.abc import Callable, Iterator
from math import prod
from typing import NamedTuple

import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.nodes import Letter
from mlrlearn.proofs.forms import calculus, scalars, words
from mlrlearn.proofs.forms.algebra import ONE, Algebra, Closed, Form, letters_of, value_of
from mlrlearn.proofs.forms.relations import Relations
from mlrlearn.proofs.forms.words import Word


class Square(NamedTuple):
    """c·BᵀWB, with c ≥ 0 and W positive semidefinite. It may be known to be `definite`."""

    scale: Expr
    outer: Form
    middle: Form
    definite: bool = False


class Inverse(NamedTuple):
    """A matrix with its inverse."""

    matrix: Form
    inverse: Form
    size: Expr
    definite: bool


def _bases(number: Expr) -> list[Expr]:
    return [factor.as_base_exp()[0] for factor in sympy.Mul.make_args(scalars.factored(number))]


def _vectors(form: Form) -> list[Letter]:
    """List the vectors that can vary, the fixed ones first."""
    constants = (symbols.FIRST, symbols.FIRST_KEPT)
    found = [z for z in letters_of(form) if z.cols == 1 and z.rows != 1 and z not in constants]
    return sorted(found, key=lambda z: z.is_random)


class Signs:
    """Finds signs, given the numbers in `positive` and the matrices in `definite`."""

    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self.relations = Relations(algebra, self.is_nonzero)
        self.positive: list[Expr] = []
        self.definite: list[tuple[Form, Expr]] = []  # each with its size
        self.inverses: list[Inverse] = []
        self.is_rarely_zero: Callable[[Expr], bool] = lambda number: False
        self._open: set[Expr] = set()
        self._nonzero: set[Expr] = set()

    def sign(self, number: Expr) -> int:
        """Give 1 or −1 if a number always has that sign, and otherwise 0."""
        if found := scalars.sign(number, ()):
            return found
        given = [value_of(self.algebra.refresh([((), each)])) for each in self.positive]
        if found := scalars.sign(number, given):
            return found
        self.algebra.budget.spend(50)
        number = scalars.factored(number)
        if number.is_Mul:
            return prod(map(self.sign, number.args))
        if number.is_Pow and number.exp.is_Integer:
            return self.sign(number.base) ** abs(number.exp.p)
        if number.is_Pow:
            return int(number.exp.is_Rational and self.sign(number.base) == 1)
        return next((s for s in (1, -1) if self._is_positive_sum(s * number, given)), 0)

    def _is_positive_sum(self, number: Expr, given: list[Expr]) -> bool:
        squares = self.of_number(number)
        if squares and (any(s.definite for s in squares) or self.is_rarely_zero(number)):
            return True
        return any(self.of_number(number - each) is not None for each in given)

    def is_nonzero(self, number: Expr) -> bool:
        """Say whether a number is known never to be zero."""
        if number.is_nonzero or self.sign(number):
            return True
        return bool(self._nonzero) and all(
            b in self._nonzero or self.sign(b) for b in _bases(number)
        )

    def take_as_nonzero(self, number: Expr) -> None:
        """Assume that a number is not zero."""
        self._nonzero |= {sign * base for base in _bases(number) for sign in (1, -1)}

    def is_definite(self, form: Form, size: Expr) -> bool:
        """Say whether a matrix is known to be positive definite."""
        if any(square.definite for square in self.of_matrix(form, size) or []):
            return True
        rests = (self.algebra.add(form, known, -1) for known, rows in self.definite if rows == size)
        return any(self.of_matrix(rest, size) is not None for rest in rests)

    def of_number(self, number: Expr) -> list[Square] | None:
        """Write a number as a sum of squares, if that can be done."""
        if scalars.is_zero(number):
            return []
        strict = scalars.sign(number, self.positive)
        if strict == 1 or scalars.is_evidently_nonnegative(number):
            return [Square(number, ONE, ONE, strict == 1)]
        if strict or number in self._open:
            return None
        self._open.add(number)
        try:
            return self._of_product(scalars.factored(number))
        finally:
            self._open.remove(number)

    def _of_product(self, number: Expr) -> list[Square] | None:
        scale, unknown = S.One, []
        for factor in sympy.Mul.make_args(number):
            base, exponent = factor.as_base_exp()
            if sign := scalars.sign(factor, self.positive):
                scale *= sign * factor
            elif exponent.is_even or (exponent.is_Rational and not exponent.is_Integer):
                scale *= factor  # a square, or a root that was checked to exist
            else:
                unknown.append((base, exponent))
        rest = number / scale
        if not unknown:
            return [Square(number, ONE, ONE)] if rest == 1 else None
        if len(unknown) == 1 and unknown[0][1] == 1:
            return self._scaled(self._complete_a_square(rest), scale)
        sign, _ = rest.as_coeff_Mul()
        for base, exponent in unknown:
            found = (s for s in (1, -1) if self.of_number(s * base) is not None)
            sign *= next(found, 0) if exponent.is_odd else 0
        return [Square(number, ONE, ONE)] if sign == 1 else None

    def _scaled(self, squares: list[Square] | None, scale: Expr) -> list[Square] | None:
        if squares is None:
            return None
        strict = scalars.sign(scale, self.positive) == 1
        return [s._replace(scale=s.scale * scale, definite=s.definite and strict) for s in squares]

    def _inside(self, squares: list[Square], outer: Form) -> list[Square]:
        """Turn the squares of W into those of BᵀWB."""
        full = list(outer.values()) == [1] and all(map(words.has_full_column_rank, outer))
        return [
            s._replace(outer=self.algebra.multiply(s.outer, outer), definite=s.definite and full)
            for s in squares
        ]

    def _complete_a_square(self, number: Expr) -> list[Square] | None:
        """Write zᵀHz + 2lᵀz + c as (z + w)ᵀH(z + w) plus a rest without z, where Hw = l."""
        algebra, form = self.algebra, self.algebra.number(number)
        vectors = _vectors(form)
        for z in vectors:
            for vector, matrix in self._pivots(form, z):
                if not (squares := self.of_matrix(matrix, z.rows)):
                    continue
                rest = algebra.simplify(algebra.add(form, algebra.sandwich(vector, matrix), -1))
                is_simpler = set(_vectors(rest)) < set(vectors)
                if is_simpler and (more := self.of_number(value_of(rest))) is not None:
                    return self._inside(squares, vector) + more
        return None

    def _pivots(self, form: Form, z: Letter) -> Iterator[tuple[Form, Form]]:
        """Offer choices of z + w and H."""
        algebra, vector = self.algebra, {words.word_of(z): S.One}
        slope = algebra.scale(calculus.partial(algebra, form, z), S.Half)
        matrix = algebra.simplify(calculus.partial(algebra, slope, z))
        if not matrix or z in letters_of(matrix):
            return
        if linear := algebra.simplify(algebra.add(slope, algebra.multiply(matrix, vector), -1)):
            for weight in self._weights(z.rows):
                guess = algebra.multiply(weight, linear)
                if times := self.relations.ratio(linear, algebra.multiply(matrix, guess)):
                    yield algebra.add(vector, guess, times), matrix
            return
        yield vector, matrix
        # If zᵀz = 1 or aᵀz = 1 is known, a constant can be brought inside the quadratic form.
        constant = value_of(algebra.add(form, algebra.sandwich(vector, matrix), -1))
        for symbol, value in list(algebra.values.items()):
            if isinstance(symbol, Closed) and value == 1:
                for word in dict.fromkeys([symbol.word, words.transpose(symbol.word)]):
                    if word[-1] == (z, False):
                        inner = word[1:-1] if word[0].letter == z else words.gram(word[:-1])
                        yield vector, algebra.add(matrix, {inner: constant})

    def _weights(self, size: Expr) -> list[Form]:
        """List the positive definite matrices of a size that are at hand."""
        known = [each for each in self.inverses if each.definite and each.size == size]
        return [ONE, *(form for each in known for form in (each.inverse, each.matrix))]

    def of_matrix(self, form: Form, size: Expr, depth: int = 2) -> list[Square] | None:
        """Write a matrix as a sum of squares, if that can be done."""
        form = self.algebra.simplify(form)
        if all(words.is_semidefinite(w) and self.of_number(c) for w, c in form.items()):
            return [self._of_term(word, c) for word, c in form.items()]
        if not self.algebra.is_symmetric(form):
            return None
        return next(self._searches(form, size, depth), None)

    def _of_term(self, word: Word, c: Expr) -> Square:
        middle, outer = words.halves(word)
        definite = words.is_definite(word) and self.sign(c) == 1
        return Square(c, {outer: S.One}, {middle: S.One}, definite)

    def _searches(self, form: Form, size: Expr, depth: int) -> Iterator[list[Square]]:
        algebra, ratio = self.algebra, self.relations.ratio
        for given, rows in self.definite:
            if rows == size and (times := ratio(form, given)) and self.of_number(times):
                yield [Square(times, ONE, given, self.sign(times) == 1)]

        yield from self._as_a_projection(form, ONE)

        if all(len(word) > 1 for word in form) and len(ends := {w[-1:] for w in form}) == 1:
            [end] = ends
            inner = {word[1:-1]: c for word, c in form.items()}
            if all(word[:1] == words.transpose(end) for word in form) and (
                squares := self.of_matrix(inner, end[0].shape[0], depth)
            ):
                yield self._inside(squares, {end: S.One})

        for weight in self._weights(size)[1:]:
            yield from self._as_a_projection(form, weight)
        if not depth:
            return

        for known in self.inverses:  # F is semidefinite if MFMᵀ is, for an invertible M
            if known.size == size and len(known.matrix) > 1:
                moved = algebra.sandwich(known.matrix, form)
                if squares := self.of_matrix(moved, size, depth - 1):
                    yield self._inside(squares, known.inverse)

        for square in self._residuals(form, size):
            rest = algebra.add(form, algebra.sandwich(square.outer, square.middle), -square.scale)
            if (squares := self.of_matrix(rest, size, depth - 1)) is not None:
                yield [square, *squares]

    def _as_a_projection(self, form: Form, weight: Form) -> Iterator[list[Square]]:
        """F is semidefinite if FWF = cF, with W positive definite and c ≥ 0."""
        if times := self.relations.ratio(self.algebra.sandwich(form, weight), form):
            if self.sign(times) == 1:
                yield [Square(times, self.algebra.scale(form, 1 / times), weight)]
            elif self.of_number(times):
                yield [Square(S.One, ONE, form)]

    def _residuals(self, form: Form, size: Expr) -> Iterator[Square]:
        """For each positive term AᵀVA, offer the squares Aᵀ(V − B(BᵀV⁻¹B)⁻¹Bᵀ)A."""
        algebra = self.algebra
        for word, c in form.items():
            if not (words.is_semidefinite(word) and self.of_number(c)):
                continue
            middle, outer = words.halves(word)
            for weight, residual, rows in self._projections({middle: S.One}):
                if rows == (outer[0].shape[0] if outer else size):
                    left = algebra.multiply(residual, {outer: S.One})
                    if algebra.simplify(left):
                        yield Square(c, left, weight)

    def _projections(self, variance: Form) -> Iterator[tuple[Form, Form, Expr]]:
        """Give V⁻¹, V − B(BᵀV⁻¹B)⁻¹Bᵀ and their size, for each such inverse that is at hand."""
        definite = [known for known in self.inverses if known.definite]
        pairs = [(ONE, ONE), *((k.matrix, k.inverse) for k in definite)]
        weights = [b for pair in pairs for a, b in (pair, pair[::-1]) if a == variance]
        for known in definite:
            word = next(iter(known.matrix))
            for width in range(1, len(word) // 2 + 1):
                weight, basis = {word[width:-width]: S.One}, words.transpose(word[:width])
                if weight in weights and known.matrix == {word: 1} and words.is_semidefinite(word):
                    fitted = self.algebra.sandwich({word[:width]: S.One}, known.inverse)
                    yield weight, self.algebra.add(variance, fitted, -1), basis[0].shape[0]
