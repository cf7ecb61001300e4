"""Everything that the checker knows about the design, as rules."""

from sympy import S

from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.forms.algebra import Algebra
from mlrlearn.proofs.forms.words import Word, gram, transpose, word_of

_X, _KEEP = word_of(symbols.X), word_of(symbols.KEEP)
_FIRST, _FIRST_KEPT = word_of(symbols.FIRST), word_of(symbols.FIRST_KEPT)
_G, _G1 = word_of(symbols.GRAM_INVERSE), word_of(symbols.KEPT_GRAM_INVERSE)

INVERSES = {_G: gram(_X), _G1: gram(_X + _KEEP)}

_FACTS: dict[Word, Word] = {
    **{inverse + matrix: () for inverse, matrix in INVERSES.items()},
    gram(_KEEP): (),
    _KEEP + _FIRST_KEPT: _FIRST,
    transpose(_KEEP) + _FIRST: _FIRST_KEPT,
    _G1 + transpose(_X + _KEEP) + _X + _FIRST: _FIRST_KEPT,  # the small model has the intercept
}
_RULES = {long: {short: S.One} for long, short in _FACTS.items()}
_RULES[word_of(symbols.D) + _X] = {}
_RULES |= {
    transpose(long): {transpose(word): c for word, c in short.items()}
    for long, short in _RULES.items()
}

_NUMBERS = {
    gram(_X + _FIRST): symbols.n,  # 1ᵀ1 = n
    gram(_FIRST): S.One,
    gram(_FIRST_KEPT): S.One,
    transpose(_FIRST) + word_of(symbols.x0): S.One,  # x₀ starts with a 1
}


def teach(algebra: Algebra) -> None:
    """Give an algebra the rules of the design."""
    algebra.rules |= _RULES
    algebra.values |= {algebra.symbol(word): value for word, value in _NUMBERS.items()}
    algebra.forget()
