"""Small exact instances of the model. They can refute a step, but they never prove one."""

import random
from collections.abc import Iterator, Sequence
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
from mlrlearn.proofs.forms.algebra import Closed
from mlrlearn.proofs.forms.prover import Prover
from mlrlearn.proofs.forms.scalars import HIGHEST_POWER
from mlrlearn.proofs.forms.words import Word
from mlrlearn.proofs.refusals import ProofError, ill_formed

SIZES = [(3, 2), (4, 2), (4, 3), (6, 4)]
LARGEST = 12
_DRAWS = 3
_NUMBERS = [*map(Rational, (2, 3, 1, 4, -1, -2)), Rational(1, 2), sympy.S.Zero]


class Example:
    """Values in whole numbers and fractions for every symbol, drawn when first needed."""

    def __init__(self, n: int, p: int, seed: int, prover: Prover) -> None:
        self._random = random.Random(seed)
        self._prover = prover
        self._values: dict[Expr, Matrix] = {}
        sizes = {symbols.n: n, symbols.p: p, symbols.p1: 1 + seed % (p - 1)}
        self._numbers = {symbol: Rational(size) for symbol, size in sizes.items()}

    def value(self, expression: Expr) -> Matrix:
        """Compute an expression exactly. A number comes back as a 1×1 matrix."""
        if expression not in self._values:
            self._values[expression] = self._compute(expression)
        return self._values[expression]

    def sides(self, left: Expr, right: Expr) -> tuple[Matrix, Matrix]:
        """Compute two expressions, giving a plain 0 the shape of the other."""
        a, b = self.value(left), self.value(right)
        return (0 * b if left == 0 else a), (0 * a if right == 0 else b)

    def describe(self, *expressions: Expr) -> dict[str, Any]:
        """Give the values from which a reader can compute the expressions."""
        shown = {"n": self._numbers[symbols.n], "p": self._numbers[symbols.p]}
        for part in symbols.parts_of(*expressions):
            if part.is_Symbol or _is_data(part):
                shown[TEXT.write(part)] = plain(self.value(part))
        return shown

    def _number(self, expression: Expr) -> Expr:
        return self.value(expression)[0, 0]

    def _shape(self, node: Expr) -> tuple[int, int]:
        rows, columns = map(self._number, shape_of(node))
        if not all(size.is_Integer and 0 < size <= LARGEST for size in (rows, columns)):
            raise ProofError(f"There is no small example of {node}.")
        return int(rows), int(columns)

    def _compute(self, node: Expr) -> Matrix:
        value = self.value
        match node:
            case ex.Letter():
                return self._draw_letter(node)
            case ex.Named() | ex.Call():
                return value(node.definition)
            case ex.Identity():
                return sympy.eye(*self._shape(node))
            case ex.Zero():
                return sympy.zeros(*self._shape(node))
            case ex.Ones():
                return sympy.ones(*self._shape(node))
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
                return self.value(inner).rank()
            case ex.Determinant(args=(inner,)):
                return self.value(inner).det()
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
        matrix, is_number = self.value(base), shape_of(base) == NUMBER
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
        total = sympy.zeros(*self._shape(node))
        for word, coefficient in self._prover.normal_form(node).items():
            matrix = self._product(word) if word else sympy.eye(total.rows)
            total += self._number(coefficient) * matrix
        return total

    def _product(self, word: Word) -> Matrix:
        factors = []
        for letter, transposed, inverted in word:
            matrix = self.value(letter.inv() if inverted else letter)
            factors.append(matrix.T if transposed else matrix)
        return reduce(matmul, factors)

    def _draw_number(self, symbol: sympy.Symbol) -> Expr:
        allowed = [x for x in _NUMBERS if check_assumptions(x, **symbol.assumptions0)]
        if not allowed:
            raise ProofError(f"There is no small example of {symbol}.")
        return self._random.choice(allowed)

    def _draw(self, rows: int, columns: int) -> Matrix:
        return Matrix(rows, columns, lambda i, j: self._random.randint(-2, 3))

    def _draw_full_rank(self, rows: int, columns: int, intercept: bool = False) -> Matrix:
        while True:
            matrix = self._draw(rows, columns)
            if intercept:
                matrix[:, 0] = sympy.ones(rows, 1)
            if (matrix.T * matrix).det() != 0:
                return matrix

    def _draw_letter(self, letter: ex.Letter) -> Matrix:
        rows, columns = self._shape(letter)
        match letter:
            case symbols.X:
                return self._draw_full_rank(rows, columns, intercept=True)
            case symbols.x0:
                return Matrix([1, *self._draw(rows - 1, 1)])
            case symbols.FIRST | symbols.FIRST_KEPT | symbols.KEEP:
                return sympy.eye(rows, columns)
            case symbols.GRAM_INVERSE | symbols.KEPT_GRAM_INVERSE:
                kept = self.value(symbols.X)[:, :rows]
                return (kept.T * kept).inv()
            case ex.Letter(kind="symmetric"):
                half = self._draw(rows, rows)
                return half + half.T
            case ex.Letter(kind="invertible"):
                return self._draw_full_rank(rows, rows)
            case ex.Letter(kind="positive definite"):
                root = self._draw_full_rank(rows, rows)
                return root.T * root
            case ex.Letter(kind="projection"):
                basis = self._draw_full_rank(rows, self._random.randint(1, rows))
                return basis * (basis.T * basis).inv() * basis.T
            case ex.Letter(is_random=True):  # drawn from its variance's column space
                variance = self.value(letter.variance)
                return (variance if variance.det() == 0 else 1) * self._draw(rows, 1)
        return self._draw(rows, columns)


def _is_data(part: Expr) -> bool:
    """Say whether a reader needs this value: a letter, Y, or a name for something never shown."""
    if isinstance(part, ex.Named):
        letters = part.definition.atoms(ex.Letter)
        return part.name == "Y" or any(letter.name.startswith("_") for letter in letters)
    return isinstance(part, ex.Letter) and not part.name.startswith("_")


def plain(matrix: Matrix) -> Any:
    """Unwrap a 1×1 matrix."""
    return matrix[0, 0] if matrix.shape == (1, 1) else matrix


def examples(
    sizes: Sequence[tuple[int, int]], positive: Sequence[Expr], prover: Prover
) -> Iterator[Example]:
    """Draw the same few examples of each size (n, p) every time, keeping those allowed."""
    for n, p in sizes:
        for seed in range(_DRAWS):
            example = Example(n, p, seed, prover)
            if all(example.value(given)[0, 0].is_positive for given in positive):
                yield example
