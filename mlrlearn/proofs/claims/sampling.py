"""Finding examples in which the assumptions of a claim hold."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import sympy
from sympy import Expr, Matrix, Rational
from sympy.solvers.solveset import NonlinearError

from mlrlearn.proofs.claims.examples import Example, is_plain, is_semidefinite
from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.forms import moments
from mlrlearn.proofs.forms.prover import Pair, Prover
from mlrlearn.proofs.refusals import ProofError, ill_formed

SIZES = [(3, 2), (4, 2), (4, 3), (6, 4)]
_DRAWS, _TRIES = 3, 12  # of each size
_REAL = sympy.Symbol("x", real=True).assumptions0


def _free_letters(expression: Expr) -> list[Expr]:
    """List the letters that may take any value and are not inside a power, with β first."""
    parts = list(symbols.parts_of(expression))
    powers = (part for part in parts if isinstance(part, ex.Power | sympy.Pow | ex.Rank))
    divisors = (part.args[1] for part in parts if isinstance(part, ex.Quotient))
    tied = set(symbols.parts_of(*powers, *divisors))
    letters = [part for part in parts if isinstance(part, ex.Letter) and part.kind == "any"]
    numbers = [
        part for part in parts if is_plain(part) and part.assumptions0.items() <= _REAL.items()
    ]
    free = [part for part in letters + numbers if part not in tied]
    return sorted(free, key=lambda letter: letter != symbols.beta)


def _satisfy(example: Example, equations: Sequence[Pair]) -> bool:
    """Choose a free letter of each equation so that they all hold, and say if they then do."""
    gaps = [ex.Difference(*pair) for pair in equations]
    free = list(dict.fromkeys(letter for gap in gaps for letter in _free_letters(gap)[:1]))
    unknowns = {a: Matrix(*example.shape(a), lambda i, j: sympy.Dummy()) for a in free}
    example.reset(unknowns)
    entries = [entry for matrix in unknowns.values() for entry in matrix]
    try:
        zeros = [entry.expand() for gap in gaps for entry in example.value(gap)]
        solution = next(iter(sympy.linsolve(zeros, entries)), entries) if entries else []
    except NonlinearError:  # such as AᵀA = I or uᵀu = 1
        example.reset({letter: sympy.eye(*example.shape(letter)) for letter in free})
    else:
        rest = {entry: Rational(example.random.randint(-2, 3)) for entry in entries}
        chosen = {a: b.xreplace(rest) for a, b in zip(entries, solution, strict=True)}
        example.reset({letter: matrix.xreplace(chosen) for letter, matrix in unknowns.items()})
    return all(example.value(gap).is_zero_matrix for gap in gaps)


def examples(
    prover: Prover,
    positive: Sequence[Expr] = (),
    assuming: Sequence[Pair] = (),
    sizes: Sequence[tuple[int, int]] = SIZES,
) -> Iterator[Example]:
    """Draw the same few examples of each size (n, p) every time, keeping those allowed."""

    def is_allowed(example: Example) -> bool:
        try:
            if assuming and not _satisfy(example, assuming):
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
