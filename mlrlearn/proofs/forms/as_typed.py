"""Signs that can be read from how an expression was typed, and are lost by multiplying out."""

from collections.abc import Callable
from enum import IntEnum
from functools import reduce

from sympy import Expr

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.shapes import NUMBER, shape_of
from mlrlearn.proofs.forms import words
from mlrlearn.proofs.forms.algebra import Form, value_of
from mlrlearn.proofs.forms.squares import Signs


class Sign(IntEnum):
    """What is known of a symmetric matrix, or of a number."""

    UNKNOWN = 0
    SEMIDEFINITE = 1
    DEFINITE = 2


def _factors(node: Expr) -> tuple[list[Expr], list[Expr]]:
    """Split a product into its numbers and its chain of matrices."""
    numbers, chain = list[Expr](), list[Expr]()
    for part in node.args:
        if shape_of(part) == NUMBER:
            numbers.append(part)
        elif isinstance(part, ex.Product):
            more, links = _factors(part)
            numbers, chain = numbers + more, chain + links
        else:
            chain.append(part)
    return numbers, chain


class Reader:
    """Reads the sign of an expression. `form` gives normal forms."""

    def __init__(self, signs: Signs, form: Callable[[Expr], Form]) -> None:
        self._signs, self._form = signs, form
        self._known: dict[Expr, Sign] = {}

    def sign(self, node: Expr) -> Sign:
        """Give the most that its structure or its normal form shows."""
        if node not in self._known:
            found = self.from_structure(node)
            self._known[node] = found if found == Sign.DEFINITE else max(found, self._plain(node))
        return self._known[node]

    def _plain(self, node: Expr) -> Sign:
        form, (rows, columns) = self._form(node), shape_of(node)
        if rows != columns:
            return Sign.UNKNOWN
        if rows == 1 and (sign := self._signs.sign(value_of(form))):
            return Sign.DEFINITE if sign == 1 else Sign.UNKNOWN
        if rows == 1:
            return Sign(self._signs.of_number(value_of(form)) is not None)
        if self._signs.is_definite(form, rows):
            return Sign.DEFINITE
        return Sign(self._signs.of_matrix(form, rows) is not None)

    def from_structure(self, node: Expr) -> Sign:
        """Use that sums, inverses, traces, means and variances keep or give a sign."""
        match node:
            case ex.Named() | ex.Call():
                return self.sign(node.definition)
            case ex.Sum():
                parts = list(map(self.sign, node.args))
                return max(parts) if all(parts) else Sign.UNKNOWN
            case ex.Quotient():
                return min(map(self.sign, node.args))
            case ex.Transposed() | ex.Trace() | ex.Expectation():
                return self.sign(node.args[0])
            case ex.Variance():
                return Sign.SEMIDEFINITE
            case ex.Power(args=(base, exponent)) if exponent.is_Integer:
                if exponent < 0 and self.sign(base):  # it has an inverse, or it was refused
                    return Sign.DEFINITE
                return self.sign(base) or Sign(shape_of(base) == NUMBER and exponent.is_even)
            case ex.Product():
                numbers, chain = _factors(node)
                return min([self._of_chain(chain), *map(self.sign, numbers)])
        return Sign.UNKNOWN

    def _of_chain(self, chain: list[Expr]) -> Sign:
        """BᵀWB has the sign of W, but is definite only if B has full column rank."""
        if len(chain) < 2:
            return self.sign(chain[0]) if chain else Sign.DEFINITE
        algebra = self._signs.algebra
        for i in range(1, len(chain)):
            for j in range(i, len(chain)):
                left, right = reduce(ex.Product, chain[:i]), reduce(ex.Product, chain[j:])
                if shape_of(left) == shape_of(right)[::-1] and algebra.are_equal(
                    algebra.transpose(self._form(left)), self._form(right)
                ):
                    full = all(map(self._has_full_column_rank, chain[j:]))
                    return min(self._of_chain(chain[i:j]), Sign(1 + full))
        return Sign.UNKNOWN

    def _has_full_column_rank(self, node: Expr) -> bool:
        form = self._form(node)
        if list(form.values()) == [1] and all(map(words.has_full_column_rank, form)):
            return True
        return self.sign(node) == Sign.DEFINITE
