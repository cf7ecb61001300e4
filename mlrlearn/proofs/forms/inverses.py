"""Which matrices have an inverse, and what it is.

Where there is a formula, it is used. Any other inverse N of a matrix M becomes a new letter, of
which only MN = NM = I is known.
"""

from collections.abc import Callable

import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions.nodes import Letter
from mlrlearn.proofs.forms import moments, scalars, words
from mlrlearn.proofs.forms.algebra import ONE, Form, letters_of, size_of, value_of
from mlrlearn.proofs.forms.squares import Inverse, Signs
from mlrlearn.proofs.forms.words import Word


class Inverses:
    """Inverts forms. `letters` holds the matrix of which each new letter is the inverse."""

    def __init__(self, signs: Signs, known: dict[Word, Word]) -> None:
        self._signs, self._algebra = signs, signs.algebra
        self.letters = {inverse[0].letter: {matrix: S.One} for inverse, matrix in known.items()}
        for letter, matrix in self.letters.items():
            signs.inverses.append(
                Inverse(matrix, {words.word_of(letter): S.One}, letter.rows, True)
            )

    def find(
        self, form: Form, size: Expr, was_typed_definite: Callable[[], bool] = lambda: False
    ) -> Form | None:
        """Give the inverse of a matrix, if it is known to have one."""
        algebra, signs = self._algebra, self._signs
        form = algebra.simplify(form)
        if not form:
            return None
        if (inverse := self.recall(form, size)) is not None:
            return inverse
        if len(form) == 1 and (times := next(iter(form.values()))) != 1:
            bare = dict.fromkeys(form, S.One)
            inverse = self.find(bare, size, lambda: signs.sign(times) == 1 and was_typed_definite())
            return (
                algebra.scale(inverse, 1 / times) if inverse and signs.is_nonzero(times) else None
            )
        if len(form) == 1 and (inverse := self._by_factors(next(iter(form)), size)) is not None:
            return inverse
        definite = signs.is_definite(form, size) or was_typed_definite()
        definite = definite or self._has_a_definite_complement(form, size)
        inverse = self._rank_one_update(form, size, definite)
        if inverse is None and not definite:
            inverse = self._quadratic(form)
        if inverse is not None:
            signs.inverses.append(Inverse(form, inverse, size, definite))
            return inverse
        if moments.sources_of_chance(form):
            return None
        word, *others = form
        if definite or (
            not others and any(map(words.has_full_column_rank, (word, words.transpose(word))))
        ):
            return self.name(form, size, definite)
        return self._by_a_definite_multiple(form, size)

    def recall(self, form: Form, size: Expr) -> Form | None:
        """Invert a multiple of the identity, of a matrix inverted before, or of its inverse."""
        known = [(each.matrix, each.inverse) for each in self._signs.inverses if each.size == size]
        for matrix, inverse in [(ONE, ONE), *known, *(pair[::-1] for pair in known)]:
            times = self._signs.relations.ratio(form, matrix)
            if times and self._signs.is_nonzero(times):
                return self._algebra.scale(inverse, 1 / times)
        return None

    def name(self, form: Form, size: Expr, definite: bool = False) -> Form:
        """Make a letter for the inverse of a matrix that has one."""
        kind = "symmetric invertible" if self._algebra.is_symmetric(form) else "invertible"
        name = f"_inverse_{len(self.letters)}"
        letter = Letter(name, size, size, "positive definite" if definite else kind)
        word = words.word_of(letter)
        self.letters[letter] = form
        self._signs.inverses.append(Inverse(form, {word: S.One}, size, definite))
        self._signs.relations.assume(
            [((), S.NegativeOne), *((w + word, c) for w, c in form.items())],
            [((), S.NegativeOne), *((word + w, c) for w, c in form.items())],
        )
        return self._algebra.of_word(word)

    def _has_a_definite_complement(self, form: Form, size: Expr) -> bool:
        """For positive definite B and W, B − UᵀWU is positive definite if W⁻¹ − UB⁻¹Uᵀ is."""
        algebra, signs = self._algebra, self._signs
        negative = [word for word, c in form.items() if signs.sign(c) == -1]
        if not signs.definite or len(negative) != 1 or not words.is_semidefinite(*negative):
            return False
        [word], base = negative, {w: c for w, c in form.items() if w not in negative}
        if not (signs.is_definite(base, size) and (inverse := self.find(base, size))):
            return False
        for width in range(1, len(word) // 2 + 1):
            middle, rows = word[width:-width], word[-width].shape[0]
            if rows != 1 and words.is_definite(middle):
                weight = self.find({middle: -form[word]}, rows) or {}
                fitted = algebra.sandwich({word[:width]: S.One}, inverse)
                if signs.is_definite(algebra.add(weight, fitted, -1), rows):
                    return True
        return False

    def _by_factors(self, word: Word, size: Expr) -> Form | None:
        """(AB)⁻¹ = B⁻¹A⁻¹, if the first or the last letter has an inverse, and so has the rest."""
        for split, end in ((1, word[0]), (-1, word[-1])):
            if len(word) > 1 and end.letter.kind in words.INVERTIBLE:
                left, right = (self.find({w: S.One}, size) for w in (word[:split], word[split:]))
                return self._algebra.multiply(right, left) if left and right else None
        return None

    def _by_a_definite_multiple(self, form: Form, size: Expr) -> Form | None:
        """M⁻¹ = (KM)⁻¹K = K(MK)⁻¹, for any K at hand that makes the product positive definite."""
        algebra, signs = self._algebra, self._signs
        helpers: list[Form] = [{(): S.NegativeOne}]
        for known in signs.inverses:
            helpers += [known.matrix, known.inverse] if known.size == size else []
        for letter in letters_of(form):
            if letter.kind in words.INVERTIBLE and letter.rows == size:
                helpers.append(self.find({words.word_of(letter): S.One}, size) or ONE)
        for helper in [*helpers, algebra.transpose(form)]:
            for order in (1, -1):
                product = algebra.multiply(*[helper, form][::order])
                if signs.is_definite(product, size) and (inverse := self.find(product, size)):
                    return algebra.multiply(*[inverse, helper][::order])
        return None

    def _rank_one_update(self, form: Form, size: Expr, definite: bool) -> Form | None:
        """(B + uvᵀ)⁻¹ = B⁻¹ − B⁻¹uvᵀB⁻¹ / (1 + vᵀB⁻¹u), by Sherman and Morrison."""
        algebra, signs = self._algebra, self._signs
        outer = {word: c for word, c in form.items() if len(words.cut(word)) > 1}
        if not outer:
            return None
        for update in (outer, dict([next(reversed(outer.items()))])):
            base = {word: c for word, c in form.items() if word not in update}
            if (inverse := self.find(base, size)) is None:
                continue
            step = algebra.multiply(inverse, update)
            number = value_of(algebra.trace(step, size))
            if not algebra.are_equal(algebra.multiply(step, step), algebra.scale(step, number)):
                continue
            divisor = scalars.factored(1 + number)
            if definite and signs.is_definite(base, size) and len(update) == 1:
                signs.positive.append(divisor)  # it is the ratio of their determinants
            if signs.is_nonzero(divisor):
                return algebra.add(inverse, algebra.multiply(step, inverse), -1 / divisor)
        return None

    def _quadratic(self, form: Form) -> Form | None:
        """Seek the inverse as a quadratic in the matrix, as for any combination of I, P and J."""
        algebra = self._algebra
        if not 1 < size_of(form) <= 6:
            return None
        powers = [algebra.power(form, k) for k in range(4)]
        unknowns = sympy.symbols("c:3", cls=sympy.Dummy)
        times_guess = [(w, u * c) for k, u in enumerate(unknowns, 1) for w, c in powers[k].items()]
        equations = algebra.collect([*times_guess, ((), S.NegativeOne)]).values()
        algebra.budget.spend(20 * size_of(powers[3]))
        for solution in sympy.linsolve(list(equations), unknowns):
            chosen = [value.subs(dict.fromkeys(unknowns, 0)) for value in solution]
            terms = [(w, u * c) for k, u in enumerate(chosen) for w, c in powers[k].items()]
            inverse = {w: scalars.factored(c) for w, c in algebra.collect(terms).items()}
            defined = all(self._signs.is_nonzero(sympy.denom(c)) for c in inverse.values())
            if defined and algebra.are_equal(algebra.multiply(form, inverse), ONE):
                return inverse
        return None
