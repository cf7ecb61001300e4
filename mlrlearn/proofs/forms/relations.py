"""Turning equations into rules, together with their consequences.

An equation becomes a rule that replaces its largest word. Where two such words overlap, as
(XᵀX)⁻¹XᵀX and XᵀX(XᵀX + λI)⁻¹ do, their product can be shortened in two ways, and equating the
results gives a further rule. This is Buchberger's algorithm for matrices. It need not end, so it
is cut short, which can lose a proof but never makes a false one.
"""

import heapq
from collections.abc import Callable, Iterator
from itertools import count

import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions.nodes import Letter
from mlrlearn.proofs.forms import scalars, words
from mlrlearn.proofs.forms.algebra import Algebra, Closed, Form, Terms, closed_in
from mlrlearn.proofs.forms.words import Word

_MOST_RULES = 30  # from one equation
_LONGEST_OVERLAP = 16
_WORK_ON_OVERLAPS = 2500  # terms


class Relations:
    """Adds rules to an algebra. It divides only by numbers that pass `is_nonzero`."""

    def __init__(self, algebra: Algebra, is_nonzero: Callable[[Expr], bool]) -> None:
        self._algebra, self._is_nonzero = algebra, is_nonzero
        self._ages = {f.letter: 0 for word in algebra.rules for f in word}
        self._pending: list[tuple[int, int, Terms]] = []
        self._tickets = count()
        self._undivided: list[tuple[Word, Form]] = []  # equations that could not become rules

    def assume(self, *zeros: Terms) -> None:
        """Take each of some sums of terms to be zero."""
        for terms in zeros:
            self._push(0, terms)
        room, budget = _MOST_RULES, self._algebra.budget
        floor = budget.left - _WORK_ON_OVERLAPS
        while self._pending and room:
            overlap, _, terms = heapq.heappop(self._pending)
            if overlap and budget.left < floor:
                break
            form = self._algebra.simplify(self._algebra.collect(terms))
            if len(form) == 1 and words.has_full_column_rank(*form):  # only its number can be 0
                room -= self._solve(*form.values())
            elif form:
                room -= self._orient(form)
        self._pending = []

    def _push(self, length: int, terms: Terms) -> None:
        heapq.heappush(self._pending, (length, next(self._tickets), list(terms)))

    def _age(self, letter: Letter) -> int:
        return self._ages.setdefault(letter, len(self._ages) + 1)

    def _order(self, word: Word) -> tuple:
        """Rank a word by its random letters, then its matrices, then its length and spelling."""
        random = sum(factor.letter.is_random for factor in word)
        matrices = sum(1 not in factor.shape for factor in word)
        ages = [(self._age(letter), letter.name, transposed) for letter, transposed in word]
        return random, matrices, len(word), ages

    def _defined_letter(self, form: Form) -> Word | None:
        """Find a letter that the equation expresses by the others, so that it can be dropped."""
        letters = [factor.letter for word in form for factor in word]
        random = any(letter.is_random for letter in letters)
        alone = [
            word
            for word in form
            if len(word) == 1
            and letters.count(letter := word[0].letter) == 1
            and letter.is_random == random
            and self._age(letter) > 0
            and (random or letter.kind == "any" or letter.name.startswith("_"))
            and self._is_nonzero(form[word])
        ]
        return max(alone, key=self._order, default=None)

    def _orient(self, form: Form) -> bool:
        rules, values = self._algebra.rules, self._algebra.values
        largest = max(form, key=self._order)
        long = self._defined_letter(form) or largest
        if not self._is_nonzero(form[long]):
            self._undivided.append((long, form))
            return False
        for old, short in list(rules.items()):
            if any(words.contains(word, long) for word in (old, *short)):
                self._push(0, [(old, S.NegativeOne), *rules.pop(old).items()])
        for symbol in list(values):
            if isinstance(symbol, Closed) and _may_shorten(symbol.word, long):
                self._push(0, [((), symbol - values.pop(symbol))])
        divisor = -scalars.factored(form[long])
        rules[long] = {w: scalars.cancelled(c / divisor) for w, c in form.items() if w != long}
        self._algebra.forget()
        self._push(0, [(words.transpose(word), c) for word, c in form.items()])
        for other in rules:
            for length, terms in (*self._overlaps(long, other), *self._overlaps(other, long)):
                self._push(length, terms)
        return True

    def _overlaps(self, first: Word, second: Word) -> Iterator[tuple[int, Terms]]:
        """Where `first` ends as `second` begins, give the difference between using each."""
        rules = self._algebra.rules
        for shared in range(1, min(len(first), len(second))):
            length = len(first) + len(second) - shared
            if first[-shared:] == second[:shared] and length <= _LONGEST_OVERLAP:
                one = [(word + second[shared:], c) for word, c in rules[first].items()]
                two = [(first[:-shared] + word, -c) for word, c in rules[second].items()]
                yield length, one + two

    def _solve(self, zero: Expr) -> bool:
        """Solve an equation between numbers for one of its symbols."""
        zero = sympy.Add(*scalars.terms_of(sympy.numer(scalars.factored(zero))))
        closed = closed_in(zero)
        random = [s for s in closed if any(factor.letter.is_random for factor in s.word)]
        plain = sorted(zero.free_symbols - set(closed), key=lambda s: (bool(s.is_integer), s.name))
        closed.sort(key=lambda symbol: (len(symbol.word) == 1, self._order(symbol.word)))
        for symbol in [s for s in reversed(closed) if s in random or not random] + plain:
            slope = zero.diff(symbol)
            if not slope.has(symbol) and self._is_nonzero(slope):
                value = scalars.cancelled(-zero.xreplace({symbol: S.Zero}) / slope)
                values = self._algebra.values
                values |= {old: known.xreplace({symbol: value}) for old, known in values.items()}
                values[symbol] = value
                self._algebra.forget()
                return True
        self._undivided.append(((), {(): zero}))
        return False

    def is_zero(self, form: Form) -> bool:
        """Say whether a form is zero, by the rules or as a multiple of another equation."""
        algebra = self._algebra
        for long, zero in list(self._undivided):
            for word, c in algebra.simplify(form).items():
                start = next(
                    (i for i in range(len(word) + 1) if word[i:][: len(long)] == long), None
                )
                if start is None:
                    continue
                times = scalars.factored(c / zero[long])
                if self._is_nonzero(sympy.denom(times)):
                    before, after = word[:start], word[start + len(long) :]
                    form = algebra.add(
                        form, {before + w + after: d for w, d in zero.items()}, -times
                    )
        return algebra.are_equal(form, {})

    def ratio(self, form: Form, other: Form) -> Expr | None:
        """Find the number c for which form = c · other."""
        form, other = self._algebra.simplify(form), self._algebra.simplify(other)
        if not form:
            return S.Zero
        if set(form) != set(other):
            return None
        word = next(iter(form))
        times = scalars.factored(form[word] / other[word])
        fits = all(scalars.is_zero(form[w] - times * other[w]) for w in form)
        return times if fits and self._is_nonzero(sympy.denom(times)) else None


def _may_shorten(closed: Word, long: Word) -> bool:
    return any(words.contains(2 * word, long) for word in (closed, words.transpose(closed)))
