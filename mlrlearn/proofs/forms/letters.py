"""What "algebra" can do: all that holds for any matrices, given some equations.

Here P, β̂ and SSE are letters of which only the shape is known, and whether they are random. A
random column u is μ + Lz, for its mean μ, a root L of its variance, and one standard vector z that
all columns share. So Cov(u, v) is a product of two roots, and a fact about it is a plain equation.
"""

from collections.abc import Hashable, Sequence
from itertools import pairwise

import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.shapes import NUMBER, Shape, shape_of
from mlrlearn.proofs.forms import moments, scalars, words
from mlrlearn.proofs.forms.algebra import ONE, Form, letters_of, value_of
from mlrlearn.proofs.forms.prover import Pair, Prover
from mlrlearn.proofs.forms.words import Multiplicand, Word
from mlrlearn.proofs.refusals import Budget, ProofError

_Z = ex.Letter("_z", sympy.Symbol("_outcomes", integer=True, positive=True), 1, "error")
_ONES = ex.Letter("1", symbols.n, 1, "full column rank")


class LetterProver(Prover):
    """Multiplies out with nothing known but some `facts`.

    It takes every inverse and quotient to exist, so a step must also pass the full prover.
    """

    knows_the_design = False

    def __init__(self, facts: Sequence[Pair] = (), budget: Budget | None = None) -> None:
        super().__init__(budget=budget)
        self._origins: dict[ex.Letter, tuple[Expr, str]] = {}
        self._unknowns: dict[Hashable, ex.Letter] = {}
        self._gaps: dict[Pair, tuple[Form, Form]] = {}
        self._chance: dict[Expr, bool] = {}
        self.algebra.values[self.algebra.symbol(words.gram(words.word_of(_ONES)))] = symbols.n
        ordered = sorted(facts, key=lambda fact: not any(map(self.is_random, fact)))
        for fact in ordered + ordered[:-1]:  # again, as a later fact may reword an earlier one
            self._assume(*fact)

    def _assume(self, left: Expr, right: Expr) -> None:
        gap, (rows, columns) = self.gap(left, right), shape_of(ex.Difference(left, right))
        zeros = [gap]
        if moments.sources_of_chance(gap):
            zeros.append(self.expectation(gap))
            if 1 in (rows, columns):
                column = gap if columns == 1 else self.algebra.transpose(gap)
                zeros.append(
                    self.expectation(
                        self.algebra.multiply(column, {(Multiplicand(_Z, True),): S.One})
                    )
                )
        self.signs.relations.assume(*(zero.items() for zero in zeros))
        self._forms.clear()

    def is_random(self, node: Expr) -> bool:
        """Say whether an expression has an error in it, other than under E, Var or Cov."""
        if node not in self._chance:
            parts = [node.definition] if isinstance(node, ex.Named | ex.Call) else node.args
            is_moment = isinstance(node, ex.Expectation | ex.Variance | ex.Covariance)
            is_error = isinstance(node, ex.Letter) and node.is_random
            self._chance[node] = is_error or (not is_moment and any(map(self.is_random, parts)))
        return self._chance[node]

    def _unknown(self, key: Hashable, shape: Shape, kind: str = "any") -> ex.Letter:
        """Give the letter for something that algebra cannot look into."""
        letter = ex.Letter(f"_unknown_{len(self._unknowns)}", *shape, kind)
        return self._unknowns.setdefault(key, letter)

    def _key(self, node: Expr) -> Hashable:
        return frozenset(self.algebra.simplify(self.normal_form(node)).items())

    def _reduce(self, node: Expr) -> Form:
        if node == symbols.ones:
            return self.algebra.of_word(words.word_of(_ONES))
        if not isinstance(node, ex.Leaf | ex.Call):
            return super()._reduce(node)
        if self.is_random(node) and node.cols != 1:
            return self.normal_form(node.definition)
        key = node if isinstance(node, ex.Leaf) else (node.name, *map(self._key, node.args))
        letter = self._unknown(key, node.shape, "error" if self.is_random(node) else "any")
        self._origins[letter] = node, "value"
        return self.algebra.of_word(words.word_of(letter))

    def _check_divisor(self, number: Expr) -> None:
        if scalars.is_zero(value := self.value(number)):
            raise ProofError("It divides by zero.")
        self.signs.take_as_nonzero(value)

    def _check_positive(self, number: Expr) -> None:
        factors = sympy.Mul.make_args(scalars.factored(self.value(number)))
        self.signs.positive += [factor for factor in factors if not self.signs.sign(factor)]

    def _inverse(self, matrix: Expr) -> Form:
        form, size = self.algebra.simplify(self.normal_form(matrix)), shape_of(matrix)[0]
        if len(form) != 1:
            return self.inverses.recall(form, size) or self.inverses.name(form, size)
        [(word, number)] = form.items()
        self.signs.take_as_nonzero(number)
        # If a product of square blocks has an inverse, so has each block.
        ends = [end for end, factor in enumerate(word, 1) if factor.shape[1] == size]
        inverse: Form = {(): 1 / number}
        for start, end in pairwise([0, *ends]):
            block = self.algebra.of_word(word[start:end])
            each = self.inverses.recall(block, size) or self.inverses.name(block, size)
            inverse = self.algebra.multiply(each, inverse)
        return inverse

    def _unknown_rank(self, matrix: Expr) -> Expr:
        letter = self._unknown(("rank", self._key(matrix)), NUMBER)
        return value_of(self.algebra.of_word(words.word_of(letter)))

    def _moment(self, factor: Multiplicand, which: str) -> Word:
        """Replace a random column u by its mean μ, or by its random part Lz."""
        letter = factor.letter
        if not letter.is_random or letter == _Z:
            return (factor,)
        shape = (letter.rows, S.One if which == "mean" else _Z.rows)
        moment = self._unknown((which, letter), shape)
        self._origins[moment] = self._origins[letter][0], which
        word = words.word_of(moment) if which == "mean" else words.word_of(moment, _Z)
        return words.transpose(word) if factor.transposed else word

    def _unknown_mean(self, word: Word, number: Expr) -> tuple[Word, Expr]:
        """Take the fixed matrices and numbers out of a mean, and make the rest a letter."""
        random = sympy.Mul(*filter(moments.is_random, sympy.Mul.make_args(number)))
        places = [place for place, factor in enumerate(word) if factor.letter.is_random]
        if not places:
            mean = self.algebra.of_word(words.word_of(self._unknown(random, NUMBER)))
            return word, value_of(mean) * number / random
        start, end = places[0], places[-1] + 1
        core = word[start:end]
        plain = min(core, words.transpose(core), key=words.spelling)
        letter = self._unknown((plain, random), (plain[0].shape[0], plain[-1].shape[1]))
        return (*word[:start], Multiplicand(letter, core != plain), *word[end:]), number / random

    def expectation(self, form: Form) -> Form:
        terms, unknown = [], []
        for word, coefficient in self.algebra.refresh(form.items()).items():
            for number in scalars.terms_of(coefficient):
                if (degree := moments.degree({word: number})) not in (0, 1, 2):
                    unknown.append(self._unknown_mean(word, number))
                    continue
                [(pieces, fixed)] = moments.terms_of({word: number})
                for which in ("mean", "variance") if degree == 2 else ("mean",):
                    swapped = [sum((self._moment(f, which) for f in piece), ()) for piece in pieces]
                    terms.append((swapped, fixed))
        known = moments.expectation(self.algebra, terms, lambda z: ONE)
        return self.algebra.collect([*known.items(), *unknown])

    def _left_over(self, left: Expr, right: Expr) -> tuple[Form, Form]:
        """Give left − right and its transpose. Many facts are compared, so these are kept."""
        if (left, right) not in self._gaps:
            gap = self.algebra.simplify(self.gap(left, right))
            self._gaps[left, right] = gap, self.algebra.transpose(gap)
        return self._gaps[left, right]

    def subjects(self, left: Expr, right: Expr) -> list[tuple[Expr, str]]:
        """List the symbols left in an equation, each with "value", "mean" or "variance"."""
        letters = letters_of(self._left_over(left, right)[0])
        return [self._origins[letter] for letter in letters if letter in self._origins]

    def says_the_same(self, first: Pair, second: Pair) -> bool:
        """Say whether two equations differ only by moving terms, scaling and transposing."""
        gap, letters = self._left_over(*first)[0], set(self.subjects(*first))
        return letters == set(self.subjects(*second)) and any(
            set(gap) == set(other)
            and (times := self.signs.relations.ratio(gap, other))
            and self.signs.is_nonzero(times)
            for other in self._left_over(*second)
        )
