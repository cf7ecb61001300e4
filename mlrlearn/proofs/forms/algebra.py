"""The normal form: a matrix as a sum of shortened words, each with a number in front.

Each 1×1 word and each trace is moved into those numbers as one commuting symbol. Two expressions
with the same normal form are equal for all n and p.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import sympy
from sympy import Expr, S

from mlrlearn.proofs.forms import scalars, words
from mlrlearn.proofs.forms.words import Word
from mlrlearn.proofs.refusals import ProofError

Form = dict[Word, Expr]

MOST_TERMS = 1500
LONGEST_WORD = 100
TOO_LARGE = "It is too large to multiply out. Split it into smaller steps."


class Closed(sympy.Dummy):
    """The trace of a word, which for a 1×1 word is its value."""

    word: Word


_closed: dict[Word, Closed] = {}


def close(word: Word) -> Expr:
    """Give the one symbol for a word that is 1×1 or inside a trace, using tr A = tr Aᵀ."""
    if (value := words.known_value(word)) is not None:
        return value
    spellings = [word, words.transpose(word)]
    if not words.is_number(word):
        spellings = [rotated for each in spellings for rotated in words.rotations(each)]
    word = min(spellings, key=words.spelling)
    if word not in _closed:
        _closed[word] = Closed("closed", **words.sign_assumptions(word))
        _closed[word].word = word
    return _closed[word]


@lru_cache(maxsize=10_000)
def tidy(word: Word) -> tuple[Word, Expr]:
    """Shorten a word and take out its 1×1 parts, which commute with everything."""
    if len(word) > LONGEST_WORD:
        raise ProofError(TOO_LARGE)
    pieces = words.cut(words.shorten(word))
    rest = tuple(factor for piece in pieces if not words.is_number(piece) for factor in piece)
    return rest, sympy.Mul(*(close(piece) for piece in pieces if words.is_number(piece)))


def collect(terms: Iterable[tuple[Word, Expr]]) -> Form:
    """Add up terms, each a word with its coefficient."""
    coefficients = defaultdict(list)
    for word, coefficient in terms:
        rest, number = tidy(word)
        coefficients[rest].append((coefficient * number).expand(log=False, power_base=False))
    totals = {word: sympy.Add(*parts) for word, parts in coefficients.items()}
    return {word: total for word, total in totals.items() if total != 0}


def number(value: Expr) -> Form:
    """Give the form of a number, or of that multiple of the identity."""
    return collect([((), value)])


def value_of(form: Form) -> Expr:
    """Give the number that a 1×1 form stands for."""
    return form.get((), S.Zero)


def add(left: Form, right: Form, times: int = 1) -> Form:
    """Give left + times · right."""
    return collect([*left.items(), *((word, times * c) for word, c in right.items())])


def _size(form: Form) -> int:
    return sum(len(sympy.Add.make_args(coefficient)) for coefficient in form.values())


def multiply(left: Form, right: Form) -> Form:
    """Multiply out a product."""
    if _size(left) * _size(right) > MOST_TERMS:
        raise ProofError(TOO_LARGE)
    return collect((u + v, a * b) for u, a in left.items() for v, b in right.items())


def power(form: Form, exponent: int) -> Form:
    """Multiply a form by itself, by repeated squaring."""
    if exponent <= 1:
        return form if exponent else number(S.One)
    half = power(form, exponent // 2)
    return multiply(multiply(half, half), power(form, exponent % 2))


def transpose(form: Form) -> Form:
    """Transpose each term."""
    return collect((words.transpose(word), c) for word, c in form.items())


def trace_of_word(word: Word, size: Expr) -> Expr:
    """Give the trace of a word that has `size` rows."""
    for rotated in words.rotations(word):
        if words.is_number(rotated):  # tr(uvᵀ) = vᵀu
            return tidy(rotated)[1]
    for rotated in words.rotations(word):
        if (shorter := words.shorten(rotated)) != rotated:
            return trace_of_word(shorter, rotated[0].shape[0])
    return close(word) if word else size


def trace(form: Form, size: Expr) -> Form:
    """Give the trace of a form that has `size` rows."""
    return collect(((), c * trace_of_word(word, size)) for word, c in form.items())


def are_equal(left: Form, right: Form) -> bool:
    """Say whether two forms agree term by term."""
    return all(map(scalars.is_zero, add(left, right, -1).values()))


def inverse_candidate(form: Form) -> Form | None:
    """Find B with AB = I, whose coefficients the caller must still show to be defined.

    Either A is a multiple of an invertible word, or B is sought as a quadratic in A, which
    covers every combination of I, P and J.
    """
    if len(form) == 1:
        [(word, coefficient)] = form.items()
        if (inverted := words.invert(word)) is not None:
            return {inverted: 1 / coefficient}
    if _size(form) > 6:
        return None
    unknowns = sympy.symbols("c:3", cls=sympy.Dummy)
    guess = collect(
        (word, unknown * c)
        for k, unknown in enumerate(unknowns)
        for word, c in power(form, k).items()
    )
    equations = add(multiply(form, guess), number(S.One), -1).values()
    for solution in sympy.linsolve(list(equations), unknowns):
        chosen = {
            u: value.subs(dict.fromkeys(unknowns, 0))
            for u, value in zip(unknowns, solution, strict=True)
        }
        inverse = {word: sympy.cancel(c.xreplace(chosen)) for word, c in guess.items()}
        if are_equal(multiply(form, inverse), number(S.One)):
            return inverse
    return None
