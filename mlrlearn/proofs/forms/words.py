"""Products of letters, and the rules that shorten them.

Everything that the checker knows about the design is in `_FACTS` and `_NUMBERS`.
"""

from typing import NamedTuple

from sympy import Expr, S

from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.nodes import Letter
from mlrlearn.proofs.expressions.shapes import Shape

SYMMETRIC = ("symmetric", "positive definite", "projection", "gram inverse")
INVERTIBLE = ("invertible", "positive definite")


class Factor(NamedTuple):
    """A letter in a product: A, Aᵀ, A⁻¹ or A⁻ᵀ."""

    letter: Letter
    transposed: bool = False
    inverted: bool = False

    @property
    def shape(self) -> Shape:
        rows, columns = self.letter.shape
        return (columns, rows) if self.transposed else (rows, columns)


Word = tuple[Factor, ...]  # the empty word is the identity matrix


def word_of(*letters: Letter) -> Word:
    """Make the product of some letters."""
    return tuple(Factor(letter) for letter in letters)


def transpose(word: Word) -> Word:
    """(AB)ᵀ = BᵀAᵀ."""
    return tuple(
        factor._replace(transposed=not (factor.transposed or factor.letter.kind in SYMMETRIC))
        for factor in reversed(word)
    )


def _gram(word: Word) -> Word:
    return transpose(word) + word


_X, _KEEP = word_of(symbols.X), word_of(symbols.KEEP)
_FIRST, _FIRST_KEPT = word_of(symbols.FIRST), word_of(symbols.FIRST_KEPT)
_G, _G1 = word_of(symbols.GRAM_INVERSE), word_of(symbols.KEPT_GRAM_INVERSE)

_INVERSES = {_G: _gram(_X), _G1: _gram(_X + _KEEP)}
_INVERSES |= {right: left for left, right in _INVERSES.items()}

_FACTS: dict[Word, Word] = {
    **{left + right: () for left, right in _INVERSES.items()},
    _gram(_KEEP): (),
    _KEEP + _FIRST_KEPT: _FIRST,
    transpose(_KEEP) + _FIRST: _FIRST_KEPT,
    _G1 + transpose(_X + _KEEP) + _X + _FIRST: _FIRST_KEPT,  # the small model has the intercept
}
_FACTS |= {transpose(long): transpose(short) for long, short in _FACTS.items()}

_NUMBERS: dict[Word, Expr] = {
    _gram(_X + _FIRST): symbols.n,  # 1ᵀ1 = n
    _gram(_FIRST): S.One,
    _gram(_FIRST_KEPT): S.One,
    transpose(_FIRST) + word_of(symbols.x0): S.One,  # x₀ starts with a 1
}


def _shorten_start(word: Word) -> Word | None:
    """Apply a rule to the start of a word, if one fits."""
    for long, short in _FACTS.items():
        if word[: len(long)] == long:
            return short + word[len(long) :]
    if len(word) >= 2:
        if word[1] == word[0]._replace(inverted=not word[0].inverted):
            return word[2:]
        if word[1] == word[0] and word[0].letter.kind == "projection":
            return word[1:]
    return None


def shorten(word: Word) -> Word:
    """Apply the rules until none fits."""
    for start in range(len(word)):
        rest = _shorten_start(word[start:])
        if rest is not None:
            return shorten(word[:start] + rest)
    return word


def rotations(word: Word) -> list[Word]:
    """List the words with the same trace, by tr(AB) = tr(BA)."""
    return [word[start:] + word[:start] for start in range(len(word))]


def cut(word: Word) -> list[Word]:
    """Cut a word after each column vector: A u vᵀ B w zᵀ gives A u, vᵀ B w and zᵀ."""
    ends = [end for end, factor in enumerate(word, 1) if factor.shape[1] == 1 or end == len(word)]
    return [word[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def is_number(word: Word) -> bool:
    """Say whether a word is 1×1."""
    return bool(word) and word[0].shape[0] == 1 and word[-1].shape[1] == 1


def known_value(word: Word) -> Expr | None:
    """Give the value of a 1×1 word, if the model fixes it."""
    return _NUMBERS.get(word, _NUMBERS.get(transpose(word)))


def spelling(word: Word) -> list[tuple[str, bool, bool]]:
    """Give a key that sorts words the same way in every run."""
    return [(factor.letter.name, factor.transposed, factor.inverted) for factor in word]


def invert(word: Word) -> Word | None:
    """(AB)⁻¹ = B⁻¹A⁻¹, if the word is made of blocks that are known to be invertible."""
    if not word:
        return ()
    blocks = dict(_INVERSES)
    if word[0].letter.kind in INVERTIBLE:
        blocks[word[:1]] = (word[0]._replace(inverted=not word[0].inverted),)
    for block, inverse in blocks.items():
        if word[: len(block)] == block and (rest := invert(word[len(block) :])) is not None:
            return rest + inverse
    return None


def sign_assumptions(word: Word) -> dict[str, bool]:
    """Say what is known of the sign of a 1×1 word or a trace: vᵀv and vᵀΣv are not negative."""
    if word == transpose(word_of(symbols.x0)) + _G + word_of(symbols.x0):
        return {"positive": True}
    middle_is_safe = len(word) % 2 == 0 or word[len(word) // 2].letter.kind != "symmetric"
    return {"nonnegative": True} if word == transpose(word) and middle_is_safe else {"real": True}
