"""Sizes of matrices, and refusing those that do not fit.

Each `sentence` has slots for an expression and its size: {0} and {1}, then {2} and {3}.
"""

from sympy import Expr, MatrixExpr, S

from mlrlearn.proofs.refusals import ProofError, ill_formed

Shape = tuple[Expr, Expr]
NUMBER: Shape = (S.One, S.One)


def shape_of(expression: Expr) -> Shape:
    """Give the rows and columns of a matrix or a number."""
    return expression.shape if isinstance(expression, MatrixExpr) else NUMBER


def misfit(sentence: str, *expressions: Expr) -> ProofError:
    """Make the error for expressions of the wrong size."""
    slots = [slot for each in expressions for slot in (each, "{}×{}".format(*shape_of(each)))]
    return ill_formed(sentence.format(*slots))


def fit_together(left: Expr, right: Expr) -> bool:
    """Say whether two expressions can be added or equated."""
    return left == 0 or right == 0 or shape_of(left) == shape_of(right)


def common_shape(left: Expr, right: Expr, sentence: str) -> Shape:
    """Give the shape that two expressions share. A plain 0 has any shape."""
    if not fit_together(left, right):
        raise misfit(sentence, left, right)
    return shape_of(right if left == 0 else left)


def require_square(matrix: Expr, sentence: str) -> None:
    """Refuse a matrix that is not square."""
    rows, columns = shape_of(matrix)
    if rows != columns:
        raise misfit(sentence, matrix)


def vector_length(vector: Expr) -> Expr:
    """Give the length of a column vector, and refuse anything wider."""
    rows, columns = shape_of(vector)
    if columns != 1:
        raise misfit("{0} is {1}, but a number or a column vector is needed here.", vector)
    return rows


def require_number(expression: Expr, sentence: str) -> None:
    """Refuse anything larger than 1×1."""
    if shape_of(expression) != NUMBER:
        raise misfit(sentence, expression)
