"""Small exact instances of the model. They can refute a step, but they never prove one."""

import random
from contextlib import suppress
from functools import reduce
from operator import matmul
from typing import Any

import sympy
from sympy import Expr, Matrix, Rational
from sympy.core.assumptions import check_assumptions

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.notation import TEXT
from mlrlearn.proofs.expressions.shapes import NUMBER, shape_of
from mlrlearn.proofs.forms.algebra import Closed, Form
from mlrlearn.proofs.forms.prover import Prover
from mlrlearn.proofs.forms.scalars import HIGHEST_POWER
from mlrlearn.proofs.forms.words import Word
from mlrlearn.proofs.refusals import ProofError, ill_formed

LARGEST = 12
_MOST_OPERATIONS = 60  # in an entry that has roots or unknowns
_PLAIN_TRIES, _SCALES = 4, [Rational(1, 100), Rational(1, 100), Rational(1), Rational(100)]
_NUMBERS = [*map(Rational, (2, 3, 1, 4, -1, -2)), Rational(1, 2), sympy.S.Zero]


class Example:
    """Values in whole numbers and fractions for every symbol, drawn when first needed."""

    def __init__(self, n: int, p: int, seed: int, prover: Prover) -> None:
        self._seed, self.random = seed, random.Random(seed)
        self._prover = prover
        self._values: dict[Expr, Matrix] = {}
        sizes = {symbols.n: n, symbols.p: p, symbols.p1: 1 + seed % (p - 1)}
        self._numbers = {symbol: Rational(size) for symbol, size in sizes.items()}

    def value(self, expression: Expr) -> Matrix:
        """Compute an expression exactly. A number comes back as a 1×1 matrix."""
        if expression not in self._values:
            matrix = self._compute(expression)
            if any(not x.is_Rational and x.count_ops() > _MOST_OPERATIONS for x in matrix):
                raise ProofError(f"There is no small example of {expression}.")
            self._values[expression] = matrix
        return self._values[expression]

    def draw(self, *expressions: Expr) -> None:
        """Give a value to every letter, and raise if this example cannot have one of them."""
        for part in symbols.parts_of(*expressions):
            if isinstance(part, ex.Letter) or is_plain(part):
                self.value(part)

    def sides(self, left: Expr, right: Expr) -> tuple[Matrix, Matrix]:
        """Compute two expressions, giving a plain 0 the shape of the other."""
        a, b = self.value(left), self.value(right)
        return (0 * b if left == 0 else a), (0 * a if right == 0 else b)

    def describe(self, *expressions: Expr) -> dict[str, Any]:
        """Give the values from which a reader can compute the expressions."""
        shown = {"n": self._numbers[symbols.n], "p": self._numbers[symbols.p]}
        for part in symbols.parts_of(*expressions):
            if is_plain(part) or _is_data(part):
                with suppress(ProofError):
                    shown[TEXT.write(part)] = plain(self.value(part))
        return shown

    def reset(self, values: dict[Expr, Matrix]) -> None:
        """Set some letters, and forget all that was computed from letters."""
        drawn = {a: b for a, b in self._values.items() if isinstance(a, ex.Letter) or is_plain(a)}
        self._values = drawn | values

    def _number(self, expression: Expr) -> Expr:
        return self.value(expression)[0, 0]

    def shape(self, node: Expr) -> tuple[int, int]:
        """Give the size that an expression has here."""
        rows, columns = map(self._number, shape_of(node))
        if not all(size.is_Integer and 0 < size <= LARGEST for size in (rows, columns)):
            raise ProofError(f"There is no small example of {node}.")
        return int(rows), int(columns)

    def _compute(self, node: Expr) -> Matrix:
        value = self.value
        match node:
            case ex.Letter():
                return self._draw_letter(node) * self._draw_scale(node)
            case ex.Named() | ex.Call():
                return value(node.definition)
            case ex.Identity():
                return sympy.eye(*self.shape(node))
            case ex.Zero():
                return sympy.zeros(*self.shape(node))
            case ex.Ones():
                return sympy.ones(*self.shape(node))
            case ex.Sum() | ex.Difference():
                left, right = self.sides(*node.args)
                return left + right if isinstance(node, ex.Sum) else left - right
            case ex.Negative(args=(inner,)):
                return -value(inner)
            case ex.Product():
                left, right = map(value, node.args)
                if left.shape == (1, 1):
                    return left[0, 0] * right
                return left * (right[0, 0] if right.shape == (1, 1) else right)
            case ex.Quotient(args=(top, bottom)):
                return value(top) * self._power(bottom, Rational(-1))[0, 0]
            case ex.Power(args=(base, exponent)) | sympy.Pow(args=(base, exponent)):
                return self._power(base, self._number(exponent))
            case ex.Transposed(args=(inner,)):
                return value(inner).T
            case ex.Expectation() | ex.Variance() | ex.Covariance() | ex.Derivative():
                return self._from_normal_form(node)
        return Matrix([self._compute_number(node)])

    def _compute_number(self, node: Expr) -> Expr:
        match node:
            case ex.Trace(args=(inner,)):
                return self.value(inner).trace()
            case ex.Rank(args=(inner,)):
                return _in_fractions(self.value(inner)).rank()
            case ex.Determinant(args=(inner,)):
                return _in_fractions(self.value(inner)).det()
            case ex.Logarithm(args=(inner,)) | sympy.log(args=(inner,)):
                if not self._number(inner).is_positive:
                    raise ill_formed(f"{TEXT.write(inner)} has no logarithm.")
                return sympy.log(self._number(inner))
            case ex.Exponential(args=(inner,)):
                return sympy.exp(self._number(inner))
            case Closed():
                return self._product(node.word).trace()
            case sympy.Symbol():
                return self._numbers[node] if node in self._numbers else self._draw_number(node)
        return node.func(*map(self._number, node.args)) if node.args else node

    def _power(self, base: Expr, exponent: Expr) -> Matrix:
        is_number = shape_of(base) == NUMBER
        matrix = self.value(base) if is_number else _in_fractions(self.value(base))
        if abs(exponent) > 2 * HIGHEST_POWER or not (is_number or exponent.is_Integer):
            raise ProofError(f"There is no small example of this power of {base}.")
        if exponent < 0 and matrix.det() == 0:
            sentence = "{} is zero." if is_number else "{} has no inverse."
            raise ill_formed(sentence.format(TEXT.write(base)))
        if not exponent.is_Integer and matrix[0, 0] < 0:
            raise ill_formed(f"{TEXT.write(base)} is negative under a root.")
        return Matrix([matrix[0, 0] ** exponent]) if is_number else matrix**exponent

    def _from_normal_form(self, node: Expr) -> Matrix:
        """Compute a mean or derivative, which the values at one point do not determine."""
        self.value(node.args[0]), self.value(node.args[-1])  # raises if either is undefined
        return self._sum(self._prover.normal_form(node), node)

    def _sum(self, form: Form, shaped: Expr) -> Matrix:
        total = sympy.zeros(*self.shape(shaped))
        for word, coefficient in form.items():
            matrix = self._product(word) if word else sympy.eye(total.rows)
            total += self._number(coefficient) * matrix
        return total

    def _product(self, word: Word) -> Matrix:
        factors = []
        for letter, transposed in word:
            matrix = self.value(letter)
            factors.append(matrix.T if transposed else matrix)
        return reduce(matmul, factors)

    def _draw_number(self, symbol: sympy.Symbol) -> Expr:
        allowed = [x for x in _NUMBERS if check_assumptions(x, **symbol.assumptions0)]
        if not allowed:
            raise ProofError(f"There is no small example of {symbol}.")
        return self.random.choice(allowed)

    def _draw(self, rows: int, columns: int) -> Matrix:
        return Matrix(rows, columns, lambda i, j: self.random.randint(-2, 3))

    def _draw_full_rank(self, rows: int, columns: int, intercept: bool = False) -> Matrix:
        if columns > rows:
            raise ProofError("There is no matrix of full rank with these sizes.")
        while True:
            matrix = self._draw(rows, columns)
            if intercept:
                matrix[:, 0] = sympy.ones(rows, 1)
            if (matrix.T * matrix).det() != 0:
                return matrix

    def _draw_scale(self, letter: ex.Letter) -> Expr:
        """Later tries vary the size of a user's matrices, as an assumed 1 − uᵀPu > 0 may need."""
        is_free = not letter.name.startswith("_") and letter not in (symbols.X, symbols.x0)
        if self._seed < _PLAIN_TRIES or not is_free or letter.kind == "projection":
            return sympy.S.One
        return self.random.choice(_SCALES)

    def _draw_letter(self, letter: ex.Letter) -> Matrix:
        rows, columns = self.shape(letter)
        if matrix := self._prover.inverses.letters.get(letter):
            return _in_fractions(self._sum(matrix, letter)).inv()
        match letter:
            case symbols.X:
                return self._draw_full_rank(rows, columns, intercept=True)
            case symbols.x0:
                return Matrix([1, *self._draw(rows - 1, 1)])
            case symbols.FIRST | symbols.FIRST_KEPT | symbols.KEEP:
                return sympy.eye(rows, columns)
            case symbols.D:
                X = self.value(symbols.X)
                return self._draw(rows, columns) * (sympy.eye(columns) - X * (X.T * X).inv() * X.T)
            case ex.Letter(kind="symmetric"):
                half = self._draw(rows, rows)
                return half * half.T if self._seed % 3 == 2 else half + half.T
            case ex.Letter(kind="invertible" | "full column rank"):
                return self._draw_full_rank(rows, columns)
            case ex.Letter(kind="full row rank"):
                return self._draw_full_rank(columns, rows).T
            case ex.Letter(kind="positive definite"):
                root = self._draw_full_rank(rows, rows)
                return root.T * root
            case ex.Letter(kind="projection"):
                basis = self._draw_full_rank(rows, self.random.randint(1, rows))
                return basis * (basis.T * basis).inv() * basis.T
            case ex.Letter(is_random=True):  # drawn from its variance's column space
                variance = self.value(letter.variance)
                if not is_semidefinite(variance):
                    raise ProofError(f"{letter.variance} is not a variance in this example.")
                return (variance if variance.det() == 0 else 1) * self._draw(rows, 1)
        return self._draw(rows, columns)


def _in_fractions(matrix: Matrix) -> Matrix:
    """Refuse a matrix with roots in it, which sympy could take very long to invert."""
    if not all(entry.is_Rational for entry in matrix):
        raise ProofError("There is no example in fractions.")
    return matrix


def is_plain(part: Expr) -> bool:
    """Say whether this is an ordinary symbol, such as n or σ, and not one of the prover's."""
    return type(part) is sympy.Symbol


def is_semidefinite(matrix: Matrix) -> bool:
    """Say whether an exact matrix is symmetric and positive semidefinite."""
    return bool(matrix.is_symmetric() and matrix.is_positive_semidefinite)


def _is_data(part: Expr) -> bool:
    """Say whether a reader needs this value: a letter, Y, or a name for something never shown."""
    if isinstance(part, ex.Named):
        letters = part.definition.atoms(ex.Letter)
        return part.name == "Y" or any(letter.name.startswith("_") for letter in letters)
    return isinstance(part, ex.Letter) and not part.name.startswith("_")


def plain(matrix: Matrix) -> Any:
    """Unwrap a 1×1 matrix."""
    return matrix[0, 0] if matrix.shape == (1, 1) else matrix
