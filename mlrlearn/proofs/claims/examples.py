"""Small exact instances of the model. They can refute a step, but they never prove one."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice
from operator import matmul
from typing import Any

import sympy
from sympy import Expr, Matrix, Rational
from sympy.core.assumptions import check_assumptions
from sympy.solvers.solveset import NonlinearError

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.notation import TEXT
from mlrlearn.proofs.expressions.shapes import NUMBER, shape_of
from mlrlearn.proofs.forms import moments
from mlrlearn.proofs.forms.algebra import Closed, Form
from mlrlearn.proofs.forms.prover import Pair, Prover
from mlrlearn.proofs.forms.scalars import HIGHEST_POWER
from mlrlearn.proofs.forms.words import Word
from mlrlearn.proofs.refusals import ProofError, ill_formed

SIZES = [(3, 2), (4, 2), (4, 3), (6, 4)]
LARGEST = 12
_DRAWS, _TRIES = 3, 12  # of each size
_REAL = sympy.Symbol("x", real=True).assumptions0
_NUMBERS = [*map(Rational, (2, 3, 1, 4, -1, -2)), Rational(1, 2), sympy.S.Zero]


class Example:
    """Values in whole numbers and fractions for every symbol, drawn when first needed."""

    def __init__(self, n: int, p: int, seed: int, prover: Prover) -> None:
        self._seed, self._random = seed, random.Random(seed)
        self._prover = prover
        self._values: dict[Expr, Matrix] = {}
        sizes = {symbols.n: n, symbols.p: p, symbols.p1: 1 + seed % (p - 1)}
        self._numbers = {symbol: Rational(size) for symbol, size in sizes.items()}

    def value(self, expression: Expr) -> Matrix:
        """Compute an expression exactly. A number comes back as a 1×1 matrix."""
        if expression not in self._values:
            self._values[expression] = self._compute(expression)
        return self._values[expression]

    def draw(self, *expressions: Expr) -> None:
        """Give a value to every letter, and raise if this example cannot have one of them."""
        for part in symbols.parts_of(*expressions):
            if isinstance(part, ex.Letter) or _is_plain(part):
                self.value(part)

    def sides(self, left: Expr, right: Expr) -> tuple[Matrix, Matrix]:
        """Compute two expressions, giving a plain 0 the shape of the other."""
        a, b = self.value(left), self.value(right)
        return (0 * b if left == 0 else a), (0 * a if right == 0 else b)

    def describe(self, *expressions: Expr) -> dict[str, Any]:
        """Give the values from which a reader can compute the expressions."""
        shown = {"n": self._numbers[symbols.n], "p": self._numbers[symbols.p]}
        for part in symbols.parts_of(*expressions):
            if _is_plain(part) or _is_data(part):
                with suppress(ProofError):
                    shown[TEXT.write(part)] = plain(self.value(part))
        return shown

    def satisfy(self, equations: Sequence[Pair]) -> bool:
        """Choose a free letter of each equation so that they all hold, and say if they then do."""
        gaps = [ex.Difference(*pair) for pair in equations]
        free = list(dict.fromkeys(letter for gap in gaps for letter in _free_letters(gap)[:1]))
        unknowns = {a: Matrix(*self._shape(a), lambda i, j: sympy.Dummy()) for a in free}
        self._reset(unknowns)
        entries = [entry for matrix in unknowns.values() for entry in matrix]
        try:
            zeros = [entry.expand() for gap in gaps for entry in self.value(gap)]
            solution = next(iter(sympy.linsolve(zeros, entries)), entries) if entries else []
        except NonlinearError:  # such as AᵀA = I or uᵀu = 1
            self._reset({letter: sympy.eye(*self._shape(letter)) for letter in free})
        else:
            rest = {entry: Rational(self._random.randint(-2, 3)) for entry in entries}
            chosen = {a: b.xreplace(rest) for a, b in zip(entries, solution, strict=True)}
            self._reset({letter: matrix.xreplace(chosen) for letter, matrix in unknowns.items()})
        return all(self.value(gap).is_zero_matrix for gap in gaps)

    def _reset(self, values: dict[Expr, Matrix]) -> None:
        """Set some letters, and forget all that was computed from letters."""
        drawn = {a: b for a, b in self._values.items() if isinstance(a, ex.Letter) or _is_plain(a)}
        self._values = drawn | values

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
        return self._sum(self._prover.normal_form(node), node)

    def _sum(self, form: Form, shaped: Expr) -> Matrix:
        total = sympy.zeros(*self._shape(shaped))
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
        return self._random.choice(allowed)

    def _draw(self, rows: int, columns: int) -> Matrix:
        return Matrix(rows, columns, lambda i, j: self._random.randint(-2, 3))

    def _draw_full_rank(self, rows: int, columns: int, intercept: bool = False) -> Matrix:
        if columns > rows:
            raise ProofError("There is no matrix of full rank with these sizes.")
        while True:
            matrix = self._draw(rows, columns)
            if intercept:
                matrix[:, 0] = sympy.ones(rows, 1)
            if (matrix.T * matrix).det() != 0:
                return matrix

    def _draw_letter(self, letter: ex.Letter) -> Matrix:
        rows, columns = self._shape(letter)
        if matrix := self._prover.inverses.letters.get(letter):
            return self._sum(matrix, letter).inv()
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
                basis = self._draw_full_rank(rows, self._random.randint(1, rows))
                return basis * (basis.T * basis).inv() * basis.T
            case ex.Letter(is_random=True):  # drawn from its variance's column space
                variance = self.value(letter.variance)
                if not is_semidefinite(variance):
                    raise ProofError(f"{letter.variance} is not a variance in this example.")
                return (variance if variance.det() == 0 else 1) * self._draw(rows, 1)
        return self._draw(rows, columns)


def _is_plain(part: Expr) -> bool:
    return type(part) is sympy.Symbol


def _free_letters(expression: Expr) -> list[Expr]:
    """List the letters that may take any value and are not inside a power, with β first."""
    parts = list(symbols.parts_of(expression))
    powers = (part for part in parts if isinstance(part, ex.Power | sympy.Pow | ex.Rank))
    divisors = (part.args[1] for part in parts if isinstance(part, ex.Quotient))
    tied = set(symbols.parts_of(*powers, *divisors))
    letters = [part for part in parts if isinstance(part, ex.Letter) and part.kind == "any"]
    numbers = [
        part for part in parts if _is_plain(part) and part.assumptions0.items() <= _REAL.items()
    ]
    free = [part for part in letters + numbers if part not in tied]
    return sorted(free, key=lambda letter: letter != symbols.beta)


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


def examples(
    prover: Prover,
    positive: Sequence[Expr] = (),
    assuming: Sequence[Pair] = (),
    sizes: Sequence[tuple[int, int]] = SIZES,
) -> Iterator[Example]:
    """Draw the same few examples of each size (n, p) every time, keeping those allowed."""

    def is_allowed(example: Example) -> bool:
        try:
            if assuming and not example.satisfy(assuming):
                return False
            return all(example.value(given).is_positive_definite for given in positive)
        except ProofError:
            return False

    for n, p in sizes:
        drawn = (Example(n, p, seed, prover) for seed in range(_TRIES))
        yield from islice(filter(is_allowed, drawn), _DRAWS)


def check_distribution(vector: ex.RandomVector) -> None:
    """Refuse a mean and a variance that no random vector has."""
    (mean, error), prover = vector.definition.args, Prover()
    mean_form, form = map(prover.normal_form, (mean, error.variance))
    if moments.sources_of_chance(mean_form) or moments.sources_of_chance(form):
        raise ill_formed(f"The mean and variance of {vector} must not be random.")
    if not prover.algebra.is_symmetric(form):
        raise ill_formed(
            f'{error.variance} is not symmetric. Make it with kind="positive definite".'
        )
    if prover.reader.sign(error.variance):
        return
    for example in examples(prover):
        with suppress(ProofError):
            if is_semidefinite(example.value(error.variance)):
                return
    raise ill_formed(f"{error.variance} is not positive semidefinite, so it is not a variance.")
