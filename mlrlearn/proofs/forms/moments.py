"""Expectations of normal forms.

A random letter is a vector with mean zero, independent of the others, so a term's expectation is
a sum over the ways to pair up its random letters, with E[εεᵀ] = Var ε for each pair. For one pair
that is the definition of variance. For more it is Isserlis' theorem, which needs normality.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions.nodes import Letter
from mlrlearn.proofs.forms import scalars, words
from mlrlearn.proofs.forms.algebra import Algebra, Closed, Form, letters_of, value_of
from mlrlearn.proofs.forms.words import Multiplicand, Word
from mlrlearn.proofs.refusals import ProofError

HIGHEST_MOMENT = 6

# These mark the two ends of a matrix while its pieces are turned round and joined.
_LEFT, _RIGHT = Multiplicand(Letter("_left", 1, 1)), Multiplicand(Letter("_right", 1, 1))

Term = tuple[list[Word], Expr]  # pieces to multiply together, and a fixed number


class NotPolynomial(ProofError):
    """A form that divides by something random, or takes its root or logarithm."""


def _random_letters(*pieces: Word) -> list[Letter]:
    return [factor.letter for piece in pieces for factor in piece if factor.letter.is_random]


def is_random(number: Expr) -> bool:
    """Say whether a number has a random letter in it."""
    return any(_random_letters(symbol.word) for symbol in number.atoms(Closed))


def sources_of_chance(form: Form) -> list[Letter]:
    """Find the random letters in a form."""
    return [letter for letter in letters_of(form) if letter.is_random]


def terms_of(form: Form) -> Iterator[Term]:
    """Spell out each term as pieces, which have random letters only at their ends."""
    for word, coefficient in form.items():
        pieces = words.cut(word) or [()]
        pieces[0] = (_LEFT, *pieces[0])
        pieces[-1] = (*pieces[-1], _RIGHT)
        if word and word[0].shape[0] == 1:
            pieces[:1] = [(_LEFT,), pieces[0][1:]]
        if word and word[-1].shape[1] == 1:
            pieces[-1:] = [pieces[-1][:-1], (_RIGHT,)]
        for term in scalars.terms_of(coefficient):
            fixed, numbers = S.One, []
            for factor in sympy.Mul.make_args(term):
                base, exponent = factor.as_base_exp()
                if not is_random(factor):
                    fixed *= factor
                elif isinstance(base, Closed) and exponent.is_Integer and exponent > 0:
                    numbers += [base.word] * int(exponent)
                else:
                    raise NotPolynomial(
                        "The checker cannot take the expectation of a ratio, root or logarithm "
                        "of something random."
                    )
            yield pieces + numbers, fixed


def degree(form: Form) -> int | None:
    """Give the degree of a form in its random letters, or None if it is not a polynomial."""
    try:
        return max((len(_random_letters(*pieces)) for pieces, _ in terms_of(form)), default=0)
    except NotPolynomial:
        return None


def higher_moments(form: Form) -> set[Letter]:
    """Find the random letters of which more than a mean and a variance are needed."""
    found = set()
    for pieces, _ in terms_of(form):
        counts = Counter(_random_letters(*pieces))
        if counts.total() > HIGHEST_MOMENT:
            raise ProofError(f"The checker stops at moments of order {HIGHEST_MOMENT}.")
        found |= {letter for letter, count in counts.items() if count > 2}
    return found


def _turns(pieces: list[Word]) -> Iterator[tuple[Word, list[Word]]]:
    """Offer each piece, both ways round, with the other pieces."""
    for index, piece in enumerate(pieces):
        others = pieces[:index] + pieces[index + 1 :]
        yield piece, others
        yield words.transpose(piece), others


def _pair_up(algebra: Algebra, term: Term, variance: Callable[[Letter], Form]) -> Iterator[Term]:
    pieces, number = term
    if not _random_letters(*pieces):
        yield term
        return
    piece, others = next(turn for turn in _turns(pieces) if turn[0][-1].letter.is_random)
    error = piece[-1].letter
    for middle, scale in variance(error).items():
        if len(piece) > 1 and piece[0].letter == error:  # E[εᵀAε] = tr(A Var ε)
            trace = algebra.trace_of_word(piece[1:-1] + middle, error.shape[0])
            yield from _pair_up(algebra, (others, number * scale * trace), variance)
        for partner, rest in _turns(others):
            if partner[0].letter == error:  # E[aᵀε εᵀb] = aᵀ (Var ε) b
                joined = piece[:-1] + middle + partner[1:]
                yield from _pair_up(algebra, ([joined, *rest], number * scale), variance)


def _reassemble(algebra: Algebra, term: Term) -> tuple[Word, Expr]:
    """Put the pieces back in one word: the left end, then the numbers, then the right end."""
    pieces, number = term
    left, pieces = next(turn for turn in _turns(pieces) if turn[0][0] == _LEFT)
    if left[-1] == _RIGHT:
        word = left[1:-1]
    else:
        right, pieces = next(turn for turn in _turns(pieces) if turn[0][-1] == _RIGHT)
        word = left[1:] + right[:-1]
    return word, number * sympy.Mul(*(value_of(algebra.of_word(piece)) for piece in pieces))


def expectation(
    algebra: Algebra, terms: Iterable[Term], variance: Callable[[Letter], Form]
) -> Form:
    """Give E of a sum of terms. `variance` gives the form of each random letter's variance."""
    return algebra.collect(
        _reassemble(algebra, paired)
        for term in terms
        for paired in _pair_up(algebra, term, variance)
    )
