"""Multiplying out the right-hand side of a formula: a*b is a + b + a:b.

A term is a set of variables, and the intercept is the empty one. From loosest to tightest, the
operators are + and -, then * and /, then :, then ^. Each has a method, which calls the next.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from mlrlearn.errors import MlrError
from mlrlearn.formula.variables import Variable

Item: TypeAlias = Variable | str  # an operator, a bracket or a number is a str
Product: TypeAlias = frozenset[Variable]

MAX_PRODUCTS = 50_000
_INTERCEPT: Product = frozenset()
_END = ""


def multiply_out(items: Sequence[Item]) -> list[Product]:
    """Give each term once, in order of appearance. Raises SyntaxError if the signs are wrong."""
    reader = _Reader(["1", "+", *items, _END])
    terms = reader.sum()
    reader.expect(_END)
    return terms


def bare_power(name: str, power: str) -> MlrError:
    """Make the refusal of x^2."""
    return MlrError(
        "Outside I(), ^ is not a power: it asks for interactions, as in (a + b + c)^2. "
        f"For a power, write I({name}^{power})."
    )


class _Reader:
    def __init__(self, items: Sequence[Item]) -> None:
        self.items, self.at, self.products = items, 0, 0

    def take(self, *signs: str) -> bool:
        """Move past the next item, if it is one of these."""
        item = self.items[self.at]
        found = isinstance(item, str) and item in signs
        self.at += found
        return found

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            raise SyntaxError

    def sum(self) -> list[Product]:
        """a + b - c. Adding 0 is removing the intercept."""
        terms: dict[Product, None] = {}  # a set that keeps its order
        while True:
            start = self.at
            while self.take("+", "-"):
                pass
            adding = self.items[start : self.at].count("-") % 2 == 0
            part, adding = ([_INTERCEPT], not adding) if self.take("0") else (self.cross(), adding)
            for term in part:
                if adding:
                    terms.setdefault(term)
                else:
                    terms.pop(term, None)
            if self.items[self.at] not in ("+", "-"):
                return list(terms)

    def cross(self) -> list[Product]:
        """a*b is a + b + a:b, and (a + b)/c is a + b + a:b:c."""
        left = self.interaction()
        while True:
            if self.take("*"):
                right = self.interaction()
                left = _distinct([*left, *right, *self.times(left, right)])
            elif self.take("/"):
                if not left:
                    raise SyntaxError
                everything = _INTERCEPT.union(*left)
                left = _distinct([*left, *self.times([everything], self.interaction())])
            else:
                return left

    def interaction(self) -> list[Product]:
        """(a + b):c is a:c + b:c."""
        left = self.power()
        while self.take(":"):
            left = self.times(left, self.power())
        return left

    def power(self) -> list[Product]:
        """(a + b)^2 is (a + b):(a + b), which is a + b + a:b."""
        start = self.at
        terms = base = self.atom()
        typed = self.items[start : self.at]
        if not self.take("^", "**"):
            return base
        power = self.items[self.at]
        if not isinstance(power, str) or not power[:1].isdigit():
            raise bare_power("x", "2")
        if not power.isdigit() or {"+", "-", "*", "/"}.isdisjoint(typed):
            variables = [item.label for item in typed if isinstance(item, Variable)]
            raise bare_power(variables[0] if len(variables) == 1 else "x", power)
        if not float(power):
            raise SyntaxError
        self.at += 1
        for _ in range(int(min(float(power), len(base))) - 1):  # a higher power adds no term
            terms = self.times(terms, base)
        return terms

    def atom(self) -> list[Product]:
        """A variable, the intercept, or a sum in brackets."""
        if isinstance(item := self.items[self.at], Variable):
            self.at += 1
            return [frozenset([item])]
        if self.take("1"):
            return [_INTERCEPT]
        self.expect("(")
        terms = self.sum()
        self.expect(")")
        return terms

    def times(self, left: list[Product], right: list[Product]) -> list[Product]:
        self.products += len(left) * len(right)
        if self.products > MAX_PRODUCTS:
            raise MlrError(
                f"The formula has too many terms to multiply out: the limit is {MAX_PRODUCTS:,} "
                "products, repeats included. Ask for fewer interactions."
            )
        return _distinct(a | b for a in left for b in right)


def _distinct(terms: Iterable[Product]) -> list[Product]:
    return list(dict.fromkeys(terms))
