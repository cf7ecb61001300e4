"""From a normal form back to an expression that a reader knows, with P for X(XᵀX)⁻¹Xᵀ."""

from functools import reduce

import sympy
from sympy import Expr, S

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions import symbols
from mlrlearn.proofs.expressions.shapes import NUMBER, Shape
from mlrlearn.proofs.forms import calculus, moments, scalars, words
from mlrlearn.proofs.forms.algebra import Closed, Form, size_of, value_of
from mlrlearn.proofs.forms.prover import Prover
from mlrlearn.proofs.forms.words import Word
from mlrlearn.proofs.model import LinearModel

_m = LinearModel
_FOLDED = (_m.P1, _m.P, _m.J, _m.X1, _m.ones, _m.epsilon0, _m.h0)  # the longest first
_G = (_m.X.T * _m.X).inv()
_HIDDEN = {
    symbols.FIRST: _G * _m.X.T * _m.ones,
    symbols.KEEP: _G * _m.X.T * _m.X1,
    symbols.FIRST_KEPT: (_m.X1.T * _m.X1).inv() * _m.X1.T * _m.ones,
}


def times(*factors: Expr) -> Expr:
    """Multiply expressions, leaving out each 1 and each identity matrix."""
    needed = [each for each in factors if each != 1 and not isinstance(each, ex.Identity)]
    matrices = [each for each in factors if isinstance(each, ex.Identity) and each.rows != 1]
    if not any(isinstance(each, ex.Node) and each.shape != NUMBER for each in needed):
        needed += matrices[:1]
    return reduce(ex.Product, needed) if needed else S.One


def scaled(number: Expr, expression: Expr) -> Expr:
    """Write a multiple of an expression, with any denominator beneath the whole."""
    if isinstance(number, ex.Quotient):
        top, bottom = number.args
    else:
        top, bottom = sympy.fraction(number) if number.is_commutative else (number, 1)
    return times(top, expression) if bottom == 1 else ex.Quotient(times(top, expression), bottom)


class Writer:
    """Writes forms in the model's names, and in the random vectors of the `claimed` expressions."""

    def __init__(self, prover: Prover, *claimed: Expr) -> None:
        self._prover, self._algebra = prover, prover.algebra
        parts = list(symbols.parts_of(*claimed))
        own = [part for part in parts if isinstance(part, ex.RandomVector)]
        self._responses = {z.definition.args[1]: z for z in own} | {_m.epsilon: _m.Y}
        self._hidden = _HIDDEN | {
            error: z if mean == 0 else z - mean for z in own for mean, error in [z.definition.args]
        }
        self._names: dict[Word, tuple[Expr, Expr]] = {}
        numbers = [part for part in parts if type(part) is ex.Named and part.shape == NUMBER]
        fixed = [
            c
            for c in numbers
            if isinstance(v := prover.value(c), Closed) and not moments.is_random(v)
        ]
        for name in (*fixed, *_FOLDED):
            for word, c in prover.normal_form(name).items():
                word, c = (c.word, S.One) if isinstance(c, Closed) else (word, c)
                self._names[words.transpose(word)] = name if name.shape == NUMBER else name.T, 1 / c
                self._names[word] = name, 1 / c
        self._vectors = [_m.beta_hat, _m.e] if _m.epsilon in parts else []

    def error(self, letter: ex.Letter) -> Expr:
        """Write a random letter: ε, or a vector less its mean."""
        return self._hidden.get(letter, letter)

    def factored(self, number: Expr) -> Expr:
        """Factor a number, with n − p and not p − n."""
        factors = []
        for factor in sympy.Mul.make_args(scalars.factored(number)):
            base, exponent = factor.as_base_exp()
            flips = base.is_Add and exponent.is_Integer and self._prover.signs.sign(base) == -1
            factors += [(-1) ** exponent, (-base) ** exponent] if flips else [factor]
        return sympy.Mul(*factors)

    def coefficient(self, number: Expr) -> Expr:
        """Write a number as a product."""
        return self.number(self.factored(number))

    def number(self, number: Expr) -> Expr:
        """Write a number as it stands."""
        if not number.has(Closed):
            return number
        if isinstance(number, Closed):
            product, c = self._word(number.word, number.word[0].shape[0])
            return scaled(c, product if words.is_number(number.word) else ex.Trace(product))
        top, bottom = sympy.fraction(number)
        if bottom != 1:
            return ex.Quotient(self.number(top), self.number(bottom))
        if number.is_Add:
            return self._sum([(term, S.One) for term in number.as_ordered_terms()])
        if number.is_Mul:
            ordered = sorted(number.as_ordered_factors(), key=lambda factor: factor.has(Closed))
            return times(*map(self.number, ordered))
        node = {sympy.Pow: ex.Power, sympy.log: ex.Logarithm, sympy.exp: ex.Exponential}
        return node[number.func](*map(self.number, number.args))

    def _word(self, word: Word, rows: Expr) -> tuple[Expr, Expr]:
        """Give a product of names, and the number by which it must be multiplied."""
        factors, number = [], S.One
        while word:
            known = next((w for w in self._names if w and word[: len(w)] == w), word[:1])
            if known in self._names:
                factor, number = self._names[known][0], number * self._names[known][1]
            else:
                letter, transposed = word[0]
                matrix = self._prover.inverses.letters.get(letter)
                factor = self.matrix(matrix, letter.shape) ** -1 if matrix else letter
                factor = self._hidden.get(letter, factor)
                factor = ex.Transposed(factor) if transposed else factor
            factors.append(factor)
            word = word[len(known) :]
        return reduce(ex.Product, factors) if factors else ex.Identity(rows), number

    def _sum(self, terms: list[tuple[Expr, Expr]]) -> Expr:
        """Add multiples of expressions, the positive ones first."""
        total = None
        for c, term in sorted(terms, key=lambda pair: pair[0].could_extract_minus_sign()):
            minus = c.could_extract_minus_sign()
            term = scaled(self.number(-c if minus else c), term)
            if total is None:
                total = ex.Negative(term) if minus else term
            else:
                total = ex.Difference(total, term) if minus else ex.Sum(total, term)
        return S.Zero if total is None else total

    def matrix(self, form: Form, shape: Shape) -> Expr:
        """Write a form of a given shape."""
        form = self._algebra.simplify(form)
        if shape == NUMBER:
            return self.coefficient(value_of(form))
        terms: list[tuple[Expr, Expr]] = []
        if shape[1] == 1:
            terms, form = self._random_terms(form, shape[0])
        for word in sorted(form, key=len):
            product, c = self._word(word, shape[0])
            terms.append((self.factored(c * form[word]), product))
        sizes = {-c if c.could_extract_minus_sign() else c for c, _ in terms}
        if len(terms) > 1 and len(sizes) == 1 and (common := sizes.pop()) != 1:
            signed = [(S.One if c == common else S.NegativeOne, term) for c, term in terms]
            return self._sum([(common, self._sum(signed))])
        return self._sum(terms)

    def _random_terms(self, form: Form, rows: Expr) -> tuple[list[tuple[Expr, Expr]], Form]:
        """Gather the terms of a column that are linear in Y or in an error, and give the rest."""
        algebra, terms = self._algebra, []
        for error in moments.sources_of_chance(form) if moments.degree(form) == 1 else []:
            if error not in self._responses:
                continue
            slope, choices = calculus.partial(algebra, form, error), []
            for vector in self._vectors:
                known = self._prover.normal_form(vector)
                if vector.rows == rows and error == _m.epsilon:
                    c = self._prover.signs.relations.ratio(
                        slope, calculus.partial(algebra, known, error)
                    )
                    choices += [((c, vector), algebra.scale(known, c))] if c else []
            sign = (
                S.NegativeOne
                if all(c.could_extract_minus_sign() for c in slope.values())
                else S.One
            )
            written = self.matrix(algebra.scale(slope, sign), (rows, error.rows))
            for vector in (self.error(error), self._responses[error]):
                whole = algebra.multiply(slope, self._prover.normal_form(vector))
                choices.append(((sign, times(written, vector)), whole))
            rests = [
                (term, algebra.simplify(algebra.add(form, part, -1))) for term, part in choices
            ]
            term, form = min(rests, key=lambda choice: size_of(choice[1]))
            terms.append(term)
        return terms, form
