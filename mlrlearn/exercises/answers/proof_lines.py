"""Answers that are lines of a derivation. sympy is slow to import, so it waits for the first."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from mlrlearn.errors import MlrError, listing
from mlrlearn.exercises.answers.capture import plain
from mlrlearn.exercises.answers.forms import Form, Parts
from mlrlearn.exercises.answers.precision import Match


@dataclass(frozen=True)
class Step(Form):
    """A line that is provably equal to the right one, and is written in the terms asked for.

    Every line of a derivation equals the first, so being true is not enough. The line must have
    each term in `needs`, and no others but those in `may_use`. Terms are named as they print.

    >>> from mlrlearn.proofs import linear_model
    >>> m, form = linear_model(), Step(needs=["p"])
    >>> form.assess(m.tr(m.P), m.p, Match.EQUAL)[1]
    'This is true, but it is not the line asked for. It has `P`. Write it in terms of `p`.'
    """

    needs: Collection[str]
    may_use: Collection[str] = ()

    request = "Give an expression in the symbols of `linear_model()`, without quotes."

    def capture(self, value: object) -> Any:
        if value is None or value is ...:
            return None
        from sympy import Expr

        return value if isinstance(value, Expr) else plain(value)

    def read(self, value: Any) -> Any:
        from sympy import Expr

        from mlrlearn.proofs import verify
        from mlrlearn.proofs.expressions.nodes import adopt

        if not isinstance(value, Expr):
            raise self.refusal(value)
        verify(value, value)  # refuses what has no meaning, in words that quote no other line
        return adopt(value)

    def compare(self, given: Any, expected: Any, others: Parts) -> Match:
        from mlrlearn.proofs import verify

        try:
            verify(given, expected)
        except MlrError:
            return Match.DIFFERENT
        return Match.EQUAL

    def assess(self, given: Any, expected: Any, match: Match) -> tuple[Match, str]:
        from mlrlearn.proofs.expressions.shapes import shape_of

        if shape_of(given) != shape_of(expected):
            sizes = ["{}×{}".format(*shape_of(line)) for line in (given, expected)]
            return Match.DIFFERENT, "This line is {}, but the one before is {}.".format(*sizes)
        if match is not Match.EQUAL:
            return match, (
                "This could not be proved equal to the first line. Give both to `verify`, which "
                "looks for a counterexample."
            )
        terms = set(_terms(given))
        if extra := sorted(terms - {*self.needs, *self.may_use}):
            fault = f"It has {_quoted(extra)}."
        elif missing := [term for term in self.needs if term not in terms]:
            fault = f"It lacks {_quoted(missing)}."
        else:
            return match, ""
        return Match.DIFFERENT, (
            f"This is true, but it is not the line asked for. {fault} "
            f"Write it in terms of {_quoted(self.needs)}."
        )


def _terms(line: Any) -> Iterator[str]:
    """Name the symbols of a line. An expectation or a variance counts as one, whole."""
    from mlrlearn.proofs.expressions import nodes as ex
    from mlrlearn.proofs.expressions.notation import TEXT

    whole = ex.Leaf | ex.Call | ex.Identity | ex.Ones | ex.Expectation | ex.Variance | ex.Covariance
    if isinstance(line, whole) or line.is_Symbol:
        yield normalize("NFC", TEXT.write(line))  # Ŷ as a keyboard types it, in one character
    else:
        for part in line.args:
            yield from _terms(part)


def _quoted(terms: Collection[str]) -> str:
    return listing(f"`{term}`" for term in terms)
