"""What a reader must be told about the symbols of a claim, for it to be true as shown."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sympy
from sympy import Expr

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.shapes import NUMBER, shape_of
from mlrlearn.proofs.forms.prover import Pair
from mlrlearn.proofs.model import SYMBOLS, LinearModel


class Premise(NamedTuple):
    """A sentence, with an expression for each of its slots."""

    sentence: str
    slots: tuple[Expr, ...]
    is_proviso: bool = False


_MATRICES = {
    "any": "{0} is any fixed {1}×{2} matrix.",
    "symmetric": "{0} is a fixed symmetric {1}×{2} matrix.",
    "invertible": "{0} is a fixed invertible {1}×{2} matrix.",
    "positive definite": "{0} is a fixed positive definite {1}×{2} matrix.",
    "projection": "{0} is a fixed symmetric and idempotent {1}×{2} matrix.",
    "full row rank": "{0} is a fixed {1}×{2} matrix of full row rank.",
    "full column rank": "{0} is a fixed {1}×{2} matrix of full column rank.",
}
_RANDOM = {
    "error": "{0} is random, with mean {1} and variance {2}.",
    "normal error": "{0} is normal, with mean {1} and variance {2}.",
}
_NUMBERS = {  # by sympy's assumptions, the strongest first
    "zero": "{0} is zero.",
    "positive": "{0} is a fixed positive number.",
    "negative": "{0} is a fixed negative number.",
    "nonnegative": "{0} is a fixed number, at least 0.",
    "nonpositive": "{0} is a fixed number, at most 0.",
    "nonzero": "{0} is a fixed number other than 0.",
}
_m = LinearModel
_OF_THE_MODEL = {
    _m.b: Premise("{0} is any fixed vector of length {1}.", (_m.b, _m.p)),
    _m.C: Premise("{0} = {1}.", (_m.C, _m.C.definition)),
    _m.D: Premise("{0} is any fixed matrix with {1} = 0.", (_m.D, _m.D * _m.X)),
    _m.X1: Premise("{0} is the first {1} columns of {2}.", (_m.X1, _m.p1, _m.X)),
    _m.x0: Premise("{0} is fixed, and its first entry is 1.", (_m.x0,)),
    _m.epsilon0: Premise(
        "The new error {0} has the law of the others, and is independent of them.", (_m.epsilon0,)
    ),
}


def _describe(part: Expr) -> Iterator[Premise]:
    match part:
        case ex.RandomVector():
            mean, error = part.definition.args
            yield Premise(_RANDOM[error.kind], (part, mean, error.variance))
        case ex.Named():
            yield Premise("{0} = {1}.", (part, part.definition))
        case ex.Letter(kind="any") if part.shape == NUMBER:
            yield Premise("{0} is any fixed number.", (part,))
        case ex.Letter(kind="any") if part.cols == 1:
            yield Premise("{0} is any fixed vector of length {1}.", (part, part.rows))
        case ex.Letter(kind="full column rank") if part.cols == 1:
            yield Premise("{0} is any fixed vector of length {1}, except 0.", (part, part.rows))
        case ex.Letter():
            yield Premise(_MATRICES[part.kind], (part, *part.shape))
        case sympy.Symbol(is_integer=True, is_positive=True):
            yield Premise("{0} is a whole number, at least 1.", (part,))
        case sympy.Symbol():
            known = (text for name, text in _NUMBERS.items() if part.assumptions0.get(name))
            yield Premise(next(known, "{0} is any fixed number."), (part,))
            if part.is_integer:
                yield Premise("{0} is a whole number.", (part,))


def premises(
    expressions: Sequence[Expr], positive: Sequence[Expr], assuming: Sequence[Pair]
) -> tuple[Premise, ...]:
    """Say what was assumed, and describe every symbol that the model does not settle."""
    parts, found = list(symbols.parts_of(*expressions)), []
    sizes = {size for part in parts if isinstance(part, ex.Letter) for size in part.shape}
    leaves = [part for part in parts if isinstance(part, ex.Leaf | sympy.Symbol)]
    # A symbol has fewer parts than any that is defined by it, so it is described first.
    for part in sorted(leaves, key=lambda leaf: len(list(symbols.parts_of(leaf)))):
        if part in _OF_THE_MODEL:
            found.append(_OF_THE_MODEL[part])
        elif SYMBOLS.get(part.name) != part:
            is_hidden = isinstance(part, ex.Letter) and part.name.startswith("_")
            found += [] if is_hidden or part in sizes else _describe(part)
    own = [part for part in parts if isinstance(part, ex.RandomVector)]
    others = [part for part in (_m.epsilon, _m.epsilon0) if part in parts]
    for index, vector in enumerate(own):
        sentence = "{0} is independent of {1}."
        found += [Premise(sentence, (vector, other)) for other in others + own[:index]]
    provisos = [Premise("provided that {0} = {1}", pair, True) for pair in assuming]
    for given in positive:
        if shape_of(given) == NUMBER:
            provisos.append(Premise("provided that {0} > 0", (given,), True))
        else:
            provisos.append(Premise("provided that {0} is positive definite", (given,), True))
    return (*provisos, *found)
