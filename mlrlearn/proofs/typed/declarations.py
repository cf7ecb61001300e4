"""The lines of a typed proof that declare a name or assume something."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import lark
import sympy
from sympy import Expr

from mlrlearn.proofs.expressions.shapes import shape_of
from mlrlearn.proofs.forms.prover import Pair
from mlrlearn.proofs.model import LinearModel
from mlrlearn.proofs.typed.names import Scope, spelled
from mlrlearn.proofs.typed.parsing import on_line
from mlrlearn.proofs.typed.reading import pairings, read

_m = LinearModel()
DECLARING = ("definition", "declaration", "equal", "positive")


@dataclass
class Given:
    """The names that a proof can use, and what it assumes."""

    scope: Scope = field(default_factory=Scope)
    positive: list[Expr] = field(default_factory=list)
    assuming: list[Pair] = field(default_factory=list)

    def copy(self) -> "Given":
        """Give one to which more can be added, leaving this one as it is."""
        return Given(self.scope.copy(), self.positive[:], self.assuming[:])

    def take(self, lines: Sequence[tuple[int, lark.Tree]], may_replace: str = "bCD") -> None:
        """Act on the lines that declare or assume. They may reuse the names in `may_replace`."""
        for number, tree in lines:
            with on_line(number):
                for symbol in self._act(tree):
                    self.scope.declare(symbol, may_replace)

    def _act(self, tree: lark.Tree) -> list[Expr]:
        match tree.data, tree.children:
            case "definition", [name, value]:
                return [_m.named(spelled(str(name)), read(value, self.scope)[0])]
            case "declaration", [names, kind]:
                return [self._symbol(spelled(str(name)), kind) for name in names.children]
            case "equal", [left, right]:
                self.assuming.append(pairings(read(left, self.scope), read(right, self.scope))[0])
            case "positive", [given]:
                self.positive.append(read(given, self.scope)[0])
        return []

    def _symbol(self, name: str, kind: lark.Tree) -> Expr:
        match kind.data, kind.children:
            case "matrix", [shape, which]:
                rows, columns = map(
                    self.scope.size, re.findall(r"^[a-z]|[0-9]+|[a-z]$", str(shape))
                )
                return _m.matrix(name, rows, columns, kind=str(which or "any"))
            case "scalar", [which]:
                return sympy.Symbol(
                    name, **{"positive" if "positive" in str(which) else "real": True}
                )
        which, mean, variance = kind.children
        mean, variances = read(mean, self.scope)[0], read(variance, self.scope)
        variance = next((v for v in variances if shape_of(v)[0] == shape_of(mean)[0]), variances[0])
        return _m.random_vector(name, mean, variance, normal=which == "normal")
