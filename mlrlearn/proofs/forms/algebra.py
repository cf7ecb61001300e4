"""The normal form: a matrix as a sum of shortened words, each with a number in front.

Each 1×1 word and each trace is moved into those numbers as one commuting symbol. Two expressions
with the same normal form are equal for all n and p.
"""

from collections import defaultdict
from collections.abc import Iterable

import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions.nodes import Letter
from mlrlearn.proofs.forms import scalars, words
from mlrlearn.proofs.forms.words import Multiplicand, Word
from mlrlearn.proofs.refusals import Budget, TooLarge

Form = dict[Word, Expr]
Terms = Iterable[tuple[Word, Expr]]

ONE: Form = {(): S.One}  # the number 1, and the identity matrix of any size
LONGEST_WORD = 100


class Closed(sympy.Dummy):
    """The trace of a word, which for a 1×1 word is its value."""

    word: Word


def value_of(form: Form) -> Expr:
    """Give the number that a 1×1 form stands for."""
    return form.get((), S.Zero)


def closed_in(number: Expr) -> list[Closed]:
    """List the traces and 1×1 words in a number, the same way in every run."""
    return sorted(number.atoms(Closed), key=lambda symbol: words.spelling(symbol.word))


def letters_of(form: Form) -> list[Letter]:
    """List the letters in a form's words and in its numbers."""
    numbers = [symbol.word for c in form.values() for symbol in closed_in(c)]
    return list(dict.fromkeys(factor.letter for word in [*form, *numbers] for factor in word))


def size_of(form: Form) -> int:
    """Count the terms of a form, with its numbers multiplied out."""
    return sum(len(sympy.Add.make_args(coefficient)) for coefficient in form.values())


class Algebra:
    """Adds and multiplies forms, replacing each word in `rules` and each symbol in `values`."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.rules: dict[Word, Form] = {}
        self.values: dict[Expr, Expr] = {}
        self._symbols: dict[Word, Closed] = {}
        self.forget()

    def forget(self) -> None:
        """Drop what was worked out before the rules or values changed."""
        self._tidied: dict[Word, Form] = {}
        self._traces: dict[Word, Expr] = {}
        self._starting: dict[Multiplicand, list[Word]] = defaultdict(list)
        for word in self.rules:
            self._starting[word[0]].append(word)

    def _rewrite(self, word: Word) -> Terms | None:
        """Apply the first rule that fits, once."""
        for start, factor in enumerate(word):
            for long in self._starting.get(factor, ()):
                end = start + len(long)
                if word[start:end] == long:
                    return [(word[:start] + w + word[end:], c) for w, c in self.rules[long].items()]
        return None

    def _tidy(self, word: Word) -> Form:
        """Shorten a word and take out its 1×1 parts, which commute with everything."""
        if len(word) > LONGEST_WORD:
            raise TooLarge
        if (terms := self._rewrite(word)) is not None:
            return self.collect(terms)
        pieces = words.cut(word)
        numbers = [self._close(piece) for piece in pieces if words.is_number(piece)]
        rest = tuple(factor for piece in pieces if not words.is_number(piece) for factor in piece)
        return self.collect([(rest, sympy.Mul(*numbers))]) if numbers else {word: S.One}

    def collect(self, terms: Terms) -> Form:
        """Add up terms, each a word with its coefficient."""
        coefficients: dict[Word, list[Expr]] = defaultdict(list)
        for word, coefficient in terms:
            if word not in self._tidied:
                self._tidied[word] = self._tidy(word)
            self.budget.spend(1)
            for rest, number in self._tidied[word].items():
                both = coefficient if number is S.One else scalars.product(coefficient, number)
                parts = scalars.terms_of(both)
                self.budget.spend(len(parts))
                coefficients[rest] += parts
        totals = {word: sympy.Add(*parts) for word, parts in coefficients.items()}
        return {word: total for word, total in totals.items() if total is not S.Zero}

    def _spellings(self, word: Word) -> list[Word]:
        """List the words that have the same trace, by tr A = tr Aᵀ and tr(AB) = tr(BA)."""
        both = [word, words.transpose(word)]
        turns = both if words.is_number(word) else [w for b in both for w in words.rotations(b)]
        return sorted(turns, key=words.spelling)

    def symbol(self, word: Word) -> Closed:
        """Give the one symbol for the trace of a word, with what is known of its sign."""
        spellings = self._spellings(word)
        if spellings[0] not in self._symbols:
            known = {"real": True}
            if any(map(words.is_semidefinite, spellings)):
                known = {
                    "positive" if any(map(words.is_definite, spellings)) else "nonnegative": True
                }
            symbol = self._symbols[spellings[0]] = Closed(f"w{len(self._symbols)}", **known)
            symbol.word = spellings[0]
        return self._symbols[spellings[0]]

    def _close(self, word: Word) -> Expr:
        """Give the trace of a word, shortened in whichever spelling a rule fits."""
        if word in self._traces:
            return self._traces[word]
        spellings = self._spellings(word)
        self.budget.spend(len(spellings))
        if spellings[0] not in self._traces:
            # Stored first, since a rule such as AB = BA leads back to the same trace.
            symbol = self.symbol(word)
            value = self._traces[spellings[0]] = self.values.get(symbol, symbol)
            for turned in spellings:
                if value == symbol and (terms := self._rewrite(turned)) is not None:
                    value = value_of(self.trace(dict(terms), turned[0].shape[0]))
            self._traces[spellings[0]] = value
        self._traces[word] = self._traces[spellings[0]]
        return self._traces[word]

    def trace_of_word(self, word: Word, size: Expr) -> Expr:
        """Give the trace of a word that has `size` rows."""
        for rotated in words.rotations(word):
            if words.is_number(rotated):  # tr(uvᵀ) = vᵀu
                return value_of(self.of_word(rotated))
        return self._close(word) if word else size

    def trace(self, form: Form, size: Expr) -> Form:
        """Give the trace of a form that has `size` rows."""
        return self.collect(((), c * self.trace_of_word(word, size)) for word, c in form.items())

    def of_word(self, word: Word) -> Form:
        """Give the form of one word."""
        return self.collect([(word, S.One)])

    def number(self, value: Expr) -> Form:
        """Give the form of a number, or of that multiple of the identity."""
        return self.collect([((), value.xreplace(self.values))])

    def add(self, left: Form, right: Form, times: Expr | int = 1) -> Form:
        """Give left + times · right."""
        return self.collect([*left.items(), *((word, times * c) for word, c in right.items())])

    def scale(self, form: Form, times: Expr | int) -> Form:
        """Multiply a form by a number."""
        return self.add({}, form, times)

    def multiply(self, left: Form, *others: Form) -> Form:
        """Multiply out a product."""
        for right in others:
            if size_of(left) * size_of(right) > scalars.MOST_TERMS:
                raise TooLarge
            pairs = [(u + v, a * b) for u, a in left.items() for v, b in right.items()]
            left = self.collect(pairs)
        return left

    def power(self, form: Form, exponent: int) -> Form:
        """Multiply a form by itself, by repeated squaring."""
        if exponent <= 1:
            return form if exponent else ONE
        half = self.power(form, exponent // 2)
        return self.multiply(half, half, self.power(form, exponent % 2))

    def transpose(self, form: Form) -> Form:
        """Transpose each term."""
        return self.collect((words.transpose(word), c) for word, c in form.items())

    def sandwich(self, outer: Form, middle: Form) -> Form:
        """Give BᵀWB."""
        return self.multiply(self.transpose(outer), self.multiply(middle, outer))

    def _refreshed(self, number: Expr) -> Expr:
        now = {s: self.trace_of_word(s.word, s.word[0].shape[0]) for s in closed_in(number)}
        return number.xreplace(self.values | {s: v for s, v in now.items() if v != s})

    def refresh(self, terms: Terms) -> Form:
        """Add up terms that may be older than some of the rules."""
        form = self.collect(terms)
        return self.collect([(word, self._refreshed(c)) for word, c in form.items()])

    def simplify(self, form: Form) -> Form:
        """Refresh a form and cancel its fractions, so that no term is a hidden zero."""
        form = self.refresh(form.items())
        self.budget.spend(4 * size_of(form))
        numbers = {word: scalars.cancelled(c) for word, c in form.items()}
        return {word: c for word, c in numbers.items() if c != 0}

    def are_equal(self, left: Form, right: Form) -> bool:
        """Say whether two forms agree term by term."""
        gap = self.refresh(self.add(left, right, -1).items())
        return all(map(scalars.is_zero, gap.values()))

    def is_symmetric(self, form: Form) -> bool:
        """Say whether a square form equals its transpose."""
        return self.are_equal(form, self.transpose(form))
