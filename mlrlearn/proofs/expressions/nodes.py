"""Expressions that stay as they were typed.

sympy simplifies as you type, and not always soundly: it turns P⁻¹P into I although P is singular.
These nodes are sympy matrix expressions whose operators only check shapes and record what was
asked, so the checker sees every inverse. A 1×1 matrix and a number are the same thing here.
"""

from functools import reduce
from typing import Any, NoReturn
from weakref import WeakValueDictionary

import sympy
from sympy import Expr, MatrixExpr, S

from mlrlearn.proofs.expressions import habits, shapes
from mlrlearn.proofs.expressions.literals import exact_fraction, valid_name
from mlrlearn.proofs.expressions.shapes import NUMBER, Shape, shape_of
from mlrlearn.proofs.refusals import Mistyped, ProofError, ill_formed


class Node(MatrixExpr):
    """An operation on its `args`, with the shape of the result. `notation.py` prints it."""

    _op_priority = 20.0  # above sympy's own, so that a mixed product is recorded here
    _shape: Shape

    def __new__(cls, *operands: Any) -> "Node":
        node = sympy.Basic.__new__(cls, *map(adopt, operands))
        node._shape = _result_shape(node)
        return node

    @property
    def shape(self) -> Shape:
        return self._shape

    def __add__(self, other: Any) -> "Node":
        return Sum(self, other)

    def __radd__(self, other: Any) -> "Node":
        return Sum(other, self)

    def __sub__(self, other: Any) -> "Node":
        return Difference(self, other)

    def __rsub__(self, other: Any) -> "Node":
        return Difference(other, self)

    def __neg__(self) -> "Node":
        return Negative(self)

    def __mul__(self, other: Any) -> "Node":
        return Product(self, other)

    def __rmul__(self, other: Any) -> "Node":
        return Product(other, self)

    def __truediv__(self, other: Any) -> "Node":
        return Quotient(self, other)

    def __rtruediv__(self, other: Any) -> "Node":
        return Quotient(other, self)

    def __pow__(self, exponent: Any) -> "Node":
        return Power(self, exponent)

    def __rpow__(self, base: Any) -> "Node":
        return Power(base, self)

    def transpose(self) -> "Node":
        return Transposed(self)

    def inv(self) -> "Node":
        return Power(self, -1)

    def trace(self) -> "Node":
        return Trace(self)

    def det(self) -> "Node":
        return Determinant(self)

    def rank(self) -> "Node":
        return Rank(self)

    def diff(self, *variables: Any) -> "Node":
        return reduce(Derivative, variables, self)

    def inverse(self) -> "Node":
        return _InverseForSympy(self, -1)

    def dot(self, other: Any) -> NoReturn:
        habits.refuse_numpy("dot")

    def __array_function__(self, function: Any, *_: Any) -> NoReturn:
        habits.refuse_numpy(function.__name__)

    def __array_ufunc__(self, function: Any, method: str, *operands: Any, **_: Any) -> "Node":
        if function.__name__ not in _ARITHMETIC or method != "__call__":
            habits.refuse_numpy(function.__name__)
        return _ARITHMETIC[function.__name__](*operands)

    def __call__(self, *_: Any) -> NoReturn:
        raise Mistyped(f"{self} is not a function. To multiply, type A @ (B + C), not A(B + C).")

    def doit(self, **hints: Any) -> "Node":
        return self

    def extract_multiplicatively(self, factor: Expr) -> None:
        """Report that no factor can be taken out. sympy.log asks this of its argument."""

    def _entry(self, i: Expr, j: Expr, **hints: Any) -> "Node":
        if self.shape != NUMBER:
            raise ProofError(
                f"Single entries of {self} are beyond the checker. State the step for the whole "
                "matrix, or multiply by a vector from m.vector()."
            )
        return self

    __matmul__, __rmatmul__ = __mul__, __rmul__
    _eval_transpose, _eval_trace, _eval_determinant = transpose, trace, det
    _eval_inverse, _eval_power, _eval_simplify = inverse, __pow__, doit
    T, I = property(transpose), property(inv)


class Leaf(Node):
    """A symbol. It has no `args`, so no substitution can change what its name stands for."""

    is_Atom = True
    name: str

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self._hashable_content()


class Letter(Leaf):
    """A matrix of which only its `kind` is known. An error vector also has a `variance`."""

    kind: str
    variance: Expr

    def __new__(
        cls, name: str, rows: Any, columns: Any, kind: str = "any", variance: Expr = S.Zero
    ) -> "Letter":
        letter = sympy.Basic.__new__(cls)
        letter.name, letter.kind, letter.variance = valid_name(name), kind, variance
        letter._shape = (S(rows), S(columns))
        return letter

    def _hashable_content(self) -> tuple[Any, ...]:
        return self.name, *self.shape, self.kind, self.variance

    @property
    def is_random(self) -> bool:
        return self.kind in ("error", "normal error")


class Named(Leaf):
    """An abbreviation, such as P: shown by its name and checked by its definition."""

    definition: Expr

    def __new__(cls, name: str, definition: Any) -> "Named":
        named = sympy.Basic.__new__(cls)
        named.name, named.definition = valid_name(name), adopt(definition)
        named._shape = shape_of(named.definition)
        # Equal abbreviations are one object, so comparing them never opens their definitions.
        return _ABBREVIATIONS.setdefault((cls, named.name, named.definition), named)

    def _hashable_content(self) -> tuple[Any, ...]:
        return self.name, self.definition


_ABBREVIATIONS: WeakValueDictionary[tuple, Named] = WeakValueDictionary()


class RandomVector(Named):
    """A name for a mean plus an error vector of its own."""


class Call(Node):
    """A function such as Q(b): shown by its `name`, and checked by its `definition`."""


class Identity(Node):
    """The identity matrix of a given size."""


class Zero(Node):
    """The zero matrix with given rows and columns."""


class Ones(Node):
    """The matrix of ones with given rows and columns."""


class Sum(Node):
    """A + B."""


class Difference(Node):
    """A − B."""


class Negative(Node):
    """−A."""


class Product(Node):
    """AB, where either may be a number."""


class Quotient(Node):
    """A / c."""


class Power(Node):
    """Aᵏ. The inverse is the power −1."""


class _InverseForSympy(Power):
    """An inverse that equals only itself, so that sympy finds nothing to cancel it against."""

    def _hashable_content(self) -> tuple[Any, ...]:
        return *self.args, id(self)


class Transposed(Node):
    """Aᵀ."""


class Trace(Node):
    """tr A."""


class Rank(Node):
    """rank A."""


class Determinant(Node):
    """det A."""


class Logarithm(Node):
    """log c."""


class Exponential(Node):
    """exp c."""


class Expectation(Node):
    """E[A]."""


class Covariance(Node):
    """Cov(U, V) = E[(U − E U)(V − E V)ᵀ]."""


class Variance(Node):
    """Var(U) = Cov(U, U)."""


class Derivative(Node):
    """∂f/∂x, with a row for each entry of f, except that a gradient is a column."""


def _result_shape(node: Node) -> Shape:
    first, last = node.args[0], node.args[-1]
    match node:
        case Call():
            return node.definition.shape
        case Identity() | Zero() | Ones():
            return first, last
        case Sum() | Difference():
            sentence = "{0} is {1} but {2} is {3}, so they cannot be added or subtracted."
            return shapes.common_shape(first, last, sentence)
        case Product():
            left, right = shape_of(first), shape_of(last)
            if NUMBER in (left, right):
                return right if left == NUMBER else left
            if left[1] != right[0]:
                sentence = "{0} is {1} and {2} is {3}, so they cannot be multiplied."
                raise shapes.misfit(sentence, first, last)
            return left[0], right[1]
        case Quotient():
            shapes.require_number(last, "{0} is {1}, but a divisor must be a number.")
        case Power():
            shapes.require_number(last, "{0} is {1}, but an exponent must be a number.")
            shapes.require_square(
                first, "{0} is {1}, and only a square matrix has an inverse or a power."
            )
        case Transposed():
            return shape_of(first)[1], shape_of(first)[0]
        case Trace() | Determinant():
            shapes.require_square(
                first, "{0} is {1}, and only a square matrix has a trace or a determinant."
            )
            return NUMBER
        case Rank():
            return NUMBER
        case Logarithm() | Exponential():
            shapes.require_number(first, "{0} is {1}, but log and exp take a number.")
        case Variance() | Covariance():
            return shapes.vector_length(first), shapes.vector_length(last)
        case Derivative() if shape_of(last) != NUMBER:
            rows, size = shapes.vector_length(first), shapes.vector_length(last)
            return (size, S.One) if rows == 1 else (rows, size)
    return shape_of(first)


_ARITHMETIC = {  # by numpy's names, for a step such as np.float64(2) * P
    "add": Sum,
    "subtract": Difference,
    "multiply": Product,
    "matmul": Product,
    "divide": Quotient,
    "power": Power,
}
_COUNTERPARTS = {
    sympy.Add: Sum,
    sympy.Mul: Product,
    sympy.Pow: Power,
    sympy.MatPow: Power,
    sympy.Transpose: Transposed,
    sympy.Trace: Trace,
    sympy.Determinant: Determinant,
    sympy.log: Logarithm,
    sympy.exp: Exponential,
    sympy.ZeroMatrix: Zero,
    sympy.OneMatrix: Ones,
}


def adopt(value: Any) -> Expr:
    """Turn what a user typed into nodes and plain sympy numbers, or refuse it."""
    if isinstance(value, Node):
        return value
    try:
        value = sympy.sympify(value, strict=True)
    except sympy.SympifyError:
        raise ill_formed(
            f"A step is built from the symbols of linear_model(), not from {type(value).__name__}."
        ) from None
    if isinstance(value, sympy.MatrixSymbol | sympy.Identity):
        raise ill_formed(
            "sympy simplifies its own MatrixSymbol and Identity before a step can be checked, and "
            "cancels inverses that do not exist. Use m.matrix(), m.I, m.I_p or m.identity()."
        )
    if isinstance(value, sympy.ImmutableMatrix) and value.shape == NUMBER:
        return adopt(value[0, 0])
    if isinstance(value, sympy.Float):
        return exact_fraction(value)
    if value.is_Rational or value in (S.Pi, S.Exp1):
        return value
    if isinstance(value, sympy.Symbol) and value.is_commutative:
        valid_name(value.name)
        return value
    for theirs, ours in _COUNTERPARTS.items():
        if isinstance(value, theirs):
            parts = [adopt(part) for part in value.args]
            if not value.has(MatrixExpr):
                return value.func(*parts)
            return reduce(ours, parts) if ours in (Sum, Product) else ours(*parts)
    if value in (S.NaN, S.ComplexInfinity):
        raise ill_formed("The step divides by zero.")
    raise ProofError(
        f"The checker has no rules for {type(value).__name__}. Use sums, products, powers, "
        "transposes, traces, log, exp and the operators of linear_model()."
    )
