"""Deciding one equation: prove it, refute it, or say that neither could be done."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any
from unicodedata import normalize

import sympy
from sympy import Expr, Matrix

from mlrlearn.proofs.claims.display import Derivation, Line
from mlrlearn.proofs.claims.examples import Example, plain
from mlrlearn.proofs.claims.premises import premises
from mlrlearn.proofs.claims.sampling import SIZES, examples
from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.notation import LATEX, TEXT
from mlrlearn.proofs.expressions.shapes import NUMBER, common_shape, shape_of
from mlrlearn.proofs.forms.prover import Pair, Prover
from mlrlearn.proofs.model import SYMBOLS, LinearModel
from mlrlearn.proofs.refusals import Budget, ProofError, ill_formed

# b, C and D are too useful to reserve, so a claim that has them says what they are.
RESERVED = [part for name, part in SYMBOLS.items() if name not in ("b", "C", "D")]
RESERVED += [LinearModel.I, LinearModel.I_p, sympy.pi]
UNEQUAL_SHAPES = "{0} is {1} but {2} is {3}, so they cannot be equal."


@lru_cache(maxsize=1000)
def _looks(symbol: Expr) -> tuple[str, str]:
    return normalize("NFKC", TEXT.write(symbol)), LATEX.write(symbol)


def _equations(assuming: Any) -> tuple[Pair, ...]:
    """Read one pair of sides, or a list of pairs."""
    is_one = isinstance(assuming, tuple) and assuming and not isinstance(assuming[0], tuple | list)
    pairs = [assuming] if is_one or not isinstance(assuming, list | tuple) else assuming
    if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
        raise ill_formed("Write each assumed equation as a pair: assuming=[(left, right)].")
    sides = tuple((ex.adopt(left), ex.adopt(right)) for left, right in pairs)
    for pair in sides:
        common_shape(*pair, UNEQUAL_SHAPES)
    return sides


class Setting:
    """What some claims assume, and the symbols that they have used so far."""

    def __init__(self, positive: Any = (), assuming: Any = (), almost_surely: bool = False) -> None:
        listed = positive if isinstance(positive, list | tuple) else [positive]
        self.positive, self.assuming = tuple(map(ex.adopt, listed)), _equations(assuming)
        self._almost_surely = almost_surely
        self._meanings = {look: part for part in RESERVED for look in _looks(part)}
        self._assumed = [*self.positive, *(side for pair in self.assuming for side in pair)]
        self.check_names(*self._assumed)
        in_doubt = self.assuming or any(shape_of(given) != NUMBER for given in self.positive)
        if in_doubt and next(self.examples(self.prover()), None) is None:
            raise ill_formed(
                "No small example satisfies what is assumed and listed as positive, so it may be "
                "impossible, and then anything would follow from it."
            )

    def check_names(self, *expressions: Expr) -> None:
        """Refuse two things with one name, which would let a false step be shown as proved."""
        for part in symbols.parts_of(*expressions):
            is_identity = isinstance(part, ex.Identity) and part.rows.is_Atom
            looks = _looks(part) if isinstance(part, ex.Leaf | sympy.Symbol) or is_identity else ()
            if any(self._meanings.setdefault(look, part) != part for look in looks):
                raise ill_formed(
                    f"Two different things are called {TEXT.write(part)}. "
                    "Use the model's own symbol, or give yours another name."
                )

    def prover(self, budget: Budget | None = None) -> Prover:
        """Make a prover that knows the assumptions."""
        return Prover(self.positive, self.assuming, budget, self._almost_surely)

    def examples(
        self, prover: Prover, sizes: Sequence[tuple[int, int]] = SIZES
    ) -> Iterator[Example]:
        """Draw examples in which the assumptions hold."""
        return examples(prover, self.positive, self.assuming, sizes)

    def derivation(self, start: Expr, lines: Sequence[Line]) -> Derivation:
        """Put checked lines together with their premises."""
        sides = [
            side for line in lines for side in (line.left, line.expression) if side is not None
        ]
        shown = premises([start, *sides, *self._assumed], self.positive, self.assuming)
        stated = {(line.left, line.expression) for line in lines if line.status == "defined"}
        return Derivation(start, tuple(lines), tuple(p for p in shown if p.slots not in stated))


def _listed(values: dict[str, Any]) -> str:
    """Write the numbers on one line, and then each matrix on a line of its own."""
    numbers, matrices = [], []
    for name, value in values.items():
        if isinstance(value, sympy.MatrixBase):
            rows = f"{list(value)}ᵀ" if value.cols == 1 else value.tolist()
            matrices.append(f"{name} = {rows}")
        else:
            numbers.append(f"{name} = {value}")
    return "".join(f"\n  {line}" for line in [", ".join(numbers), *matrices] if line)


def _is_surely_nonzero(number: Expr) -> bool:
    try:
        return number.evalf(20, strict=True) != 0
    except sympy.PrecisionExhausted:
        return False


class Equation:
    """A claim that two expressions are equal, in a setting."""

    relation = "="
    misfit = UNEQUAL_SHAPES

    def __init__(
        self, left: Expr, right: Expr, setting: Setting, budget: Budget | None = None
    ) -> None:
        setting.check_names(left, right)
        self.shape = common_shape(left, right, self.misfit)
        self.left, self.right, self.setting = left, right, setting
        self.prover = setting.prover(budget)

    def __str__(self) -> str:
        return f"{TEXT.write(self.left)} {self.relation} {TEXT.write(self.right)}"

    def prove(self) -> None:
        """Prove it for all n and p, or raise ProofError."""
        self.decide(
            lambda: self.prover.proves(self.left, self.right),
            "The sides do not reduce to the same form, yet no small example refutes it.",
        )

    def decide(self, attempt: Callable[[], Any], obstacle: str) -> Any:
        """Give what an attempt at a proof finds. If it finds nothing, refuse the claim."""
        mistake = None
        try:
            if found := attempt():
                return found
        except ProofError as error:
            if error.verdict != "unproved":
                raise
            obstacle, mistake = str(error), error.mistake
        self.try_to_refute()
        raise ProofError(f"Could not prove {self}. {obstacle}", mistake=mistake)

    def try_to_refute(self) -> None:
        """Raise ProofError if it fails, or has no meaning, in one of the small examples."""
        self.count_agreements(SIZES)

    def holds(self, gap: Matrix) -> bool | None:
        """Judge left − right in one example, or give None if that cannot be done exactly."""
        if all(entry == 0 for entry in gap.expand()):
            return True
        return False if any(map(_is_surely_nonzero, gap)) else None

    def count_agreements(self, sizes: Sequence[tuple[int, int]]) -> int:
        """Count the examples in which it holds exactly; raise at one where it does not."""
        agreements = 0
        for example in self.setting.examples(self.prover, sizes):
            try:
                example.draw(self.left, self.right)
                left, right = example.sides(self.left, self.right)
            except ProofError as error:
                if error.verdict == "unproved":
                    continue
                case = _listed(example.describe(self.left, self.right))
                message = f"{self} is not always defined. {error} An example:{case}"
                raise ill_formed(message, error.mistake) from None
            if (holds := self.holds(left - right)) is False:
                values = example.describe(self.left, self.right)
                sides = {"left": plain(left), "right": plain(right)}
                message = f"{self} is false. A counterexample:{_listed(values)}{_listed(sides)}"
                raise ProofError(message, "false", values | sides)
            agreements += bool(holds)
        return agreements
