"""Products of letters, and what their kinds alone say about them."""

from functools import lru_cache
from typing import NamedTuple

from mlrlearn.proofs.expressions.nodes import Letter
from mlrlearn.proofs.expressions.shapes import Shape

SYMMETRIC = ("symmetric", "positive definite", "projection", "symmetric invertible")
INVERTIBLE = ("invertible", "positive definite", "symmetric invertible")


class Multiplicand(NamedTuple):
    """A letter in a product: A or Aᵀ. An inverse is a letter of its own."""

    letter: Letter
    transposed: bool = False

    @property
    def shape(self) -> Shape:
        rows, columns = self.letter.shape
        return (columns, rows) if self.transposed else (rows, columns)


Word = tuple[Multiplicand, ...]  # the empty word is the identity matrix


def word_of(*letters: Letter) -> Word:
    """Make the product of some letters."""
    return tuple(Multiplicand(letter) for letter in letters)


def transpose(word: Word) -> Word:
    """(AB)ᵀ = BᵀAᵀ."""
    return tuple(
        Multiplicand(letter, not (transposed or letter.kind in SYMMETRIC))
        for letter, transposed in reversed(word)
    )


def gram(word: Word) -> Word:
    """Give AᵀA."""
    return transpose(word) + word


def rotations(word: Word) -> list[Word]:
    """List the words with the same trace, by tr(AB) = tr(BA)."""
    return [word[start:] + word[:start] for start in range(len(word))]


def cut(word: Word) -> list[Word]:
    """Cut a word after each column vector: A u vᵀ B w zᵀ gives A u, vᵀ B w and zᵀ."""
    ends = [end for end, factor in enumerate(word, 1) if factor.shape[1] == 1 or end == len(word)]
    return [word[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def contains(word: Word, part: Word) -> bool:
    """Say whether a word has `part` somewhere inside it."""
    return any(word[start : start + len(part)] == part for start in range(len(word)))


def is_number(word: Word) -> bool:
    """Say whether a word is 1×1."""
    return bool(word) and word[0].shape[0] == 1 and word[-1].shape[1] == 1


def spelling(word: Word) -> list[tuple[str, bool]]:
    """Give a key that sorts words the same way in every run."""
    return [(factor.letter.name, factor.transposed) for factor in word]


def halves(word: Word) -> tuple[Word, Word]:
    """Give the W and B of a symmetric word BᵀWB, where W is one letter or none."""
    half = (len(word) + 1) // 2
    return word[len(word) // 2 : half], word[half:]


def is_semidefinite(word: Word) -> bool:
    """BᵀB and BᵀWB are positive semidefinite if W is."""
    safe = all(f.letter.kind in ("positive definite", "projection") for f in halves(word)[0])
    return safe and word == transpose(word)


def is_definite(word: Word) -> bool:
    """BᵀB and BᵀWB are positive definite if W is, and B has full column rank."""
    middle, outer = halves(word)
    safe = all(factor.letter.kind == "positive definite" for factor in middle)
    return safe and word == transpose(word) and has_full_column_rank(outer)


@lru_cache(maxsize=10_000)
def has_full_column_rank(word: Word) -> bool:
    """A product has full column rank if it is made of blocks that do, such as X or XᵀX."""
    if not word:
        return True
    (letter, transposed), (rows, columns) = word[0], word[0].shape
    full = ("full column rank", "full row rank")
    kinds = (*INVERTIBLE, *(full if rows == columns else [full[transposed]]))
    if letter.kind in kinds and has_full_column_rank(word[1:]):
        return True
    ends = range(2, len(word) + 1)
    return any(is_definite(word[:end]) and has_full_column_rank(word[end:]) for end in ends)
