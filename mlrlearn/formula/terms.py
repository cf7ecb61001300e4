"""Reading a formula such as "log(y) ~ a*b + I(x^2) - 1" into a response and a list of terms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from mlrlearn.errors import MlrError
from mlrlearn.formula.algebra import Item, bare_power, multiply_out
from mlrlearn.formula.names import BACKTICKS, find
from mlrlearn.formula.variables import Token, Variable, column_variable, read_variable, tokenise
from mlrlearn.numerics.solver import MAX_COLUMNS

Term: TypeAlias = tuple[Variable, ...]  # the product of its variables

_OPERATORS = ("+", "-", "*", ":", "/", "^", "**", "(", ")")
_EXAMPLE = 'A formula looks like "taste ~ H2S + Lactic".'


@dataclass(frozen=True)
class Formula:
    """A response, and terms in R's order: main effects as typed, then interactions."""

    text: str
    response: Variable
    terms: tuple[Term, ...]
    intercept: bool
    repeats_response: bool  # it was also typed as a term, which is left out

    @property
    def predictors(self) -> list[Variable]:
        return list(dict.fromkeys(variable for term in self.terms for variable in term))

    def with_terms(self, terms: Sequence[Term]) -> "Formula":
        """Keep these terms, and write the text that would be typed for them."""
        parts = [":".join(variable.typed for variable in term) for term in terms] or ["1"]
        text = f"{self.response.typed} ~ {' + '.join(parts)}{'' if self.intercept else ' - 1'}"
        return Formula(text, self.response, tuple(terms), self.intercept, repeats_response=False)


def term_label(term: Term) -> str:
    """Name a term as R does."""
    return ":".join(variable.label for variable in term)


@lru_cache(maxsize=256)
def read_formula(text: str, names: tuple[str, ...]) -> Formula:
    """Read a formula over the columns `names`.

    >>> formula = read_formula("y ~ a*b + I(x^2)", ("y", "a", "b", "x"))
    >>> [term_label(term) for term in formula.terms]
    ['a', 'b', 'I(x^2)', 'a:b']
    """
    tokens = tokenise(text)
    tildes = [i for i, token in enumerate(tokens) if token.text == "~"]
    if len(tildes) != 1 or tildes[0] in (0, len(tokens) - 1):
        raise MlrError(f'"{text}" needs a response, one ~, and then predictors. {_EXAMPLE}')
    response = read_variable(tokens[: tildes[0]], names)
    items = list(_items(tokens[tildes[0] + 1 :], names, response, text))

    mentions = Counter(item for item in items if isinstance(item, Variable))
    try:
        products = sorted(multiply_out(items), key=len)
    except (SyntaxError, RecursionError):
        raise MlrError(
            f'"{text}" cannot be read: check for a missing or extra sign or bracket. '
            f"{_EXAMPLE} {BACKTICKS}"
        ) from None
    place = {variable: i for i, variable in enumerate(mentions)}
    terms = tuple(tuple(sorted(one, key=place.__getitem__)) for one in products if one)
    others = tuple(term for term in terms if term != (response,))
    intercept = frozenset() in products
    formula = Formula(" ".join(text.split()), response, others, intercept, others != terms)

    predictors = set(formula.predictors)
    if response in predictors:
        raise MlrError(f'"{response.label}" is the response, so it cannot be in an interaction.')
    for variable in mentions:
        if mentions[variable] == 1 and variable not in predictors and variable != response:
            raise MlrError(
                f'"{text}" takes out {variable.label}, which was never in the model. In a formula '
                f"a minus sign removes a term; for a difference, write I(… - {variable.label})."
            )
    return formula


def _items(
    tokens: Sequence[Token], names: Sequence[str], response: Variable, text: str
) -> Iterator[Item]:
    """Turn the right-hand side into variables and the operators between them."""
    i, depth = 0, 0
    while i < len(tokens):
        token, end = tokens[i], i + 1
        following = tokens[end].text if end < len(tokens) else ""
        previous = tokens[i - 1].text if i else "+"
        if i and token.text == "-" and previous in ("+", "-") and previous + following != "+1":
            raise MlrError(
                f'"{text}" has two signs in a row. Write + to add a term, - to remove it.'
            )
        if token.text in ("^", "**") and following in ("-", "("):
            raise bare_power("x", "-1" if following == "-" else "(1/2)")
        if token.text == ".":
            yield from _all_others(names, response)
        elif token.kind in ("name", "quoted"):
            end = _closing(tokens, end, text) if following == "(" else end
            yield read_variable(tokens[i:end], names)
        elif token.kind == "number":
            alone = depth == 0 and previous in ("+", "-") and following in ("+", "-", "")
            if previous not in ("^", "**") and not (alone and token.text in ("0", "1")):
                raise MlrError(
                    f'The number {token.text} cannot stand there in "{text}". Arithmetic goes '
                    'inside I(), as in I(2*x); "- 1" at the end removes the intercept; and a '
                    "column whose name is a number goes in backticks."
                )
            yield token.text
        elif token.text == "%in%" and following not in ("(", "."):
            yield ":"
        elif token.text in _OPERATORS:
            depth += (token.text == "(") - (token.text == ")")
            yield token.text
        else:
            raise MlrError(
                f'{token.text} cannot stand there in "{text}". Join terms with +, and put a '
                f"comparison inside I(). {BACKTICKS}"
            )
        i = end


def _all_others(names: Sequence[str], response: Variable) -> Iterator[Item]:
    """Spell out the dot: every column that the response does not use."""
    others = [name for name in names if name not in response.columns.values()]
    if not others or len(others) > MAX_COLUMNS:
        raise MlrError(
            f'The "." stands for all other columns, and there are {len(others):,}. '
            f"There must be from 1 to {MAX_COLUMNS:,}."
        )
    for i, name in enumerate(others):
        yield "+" if i else "("
        yield column_variable(find(name, names), names)
    yield ")"


def _closing(tokens: Sequence[Token], start: int, text: str) -> int:
    """Find the position just after the bracket that closes the one at `start`."""
    depth = 0
    for i in range(start, len(tokens)):
        depth += (tokens[i].text == "(") - (tokens[i].text == ")")
        if depth == 0:
            return i + 1
    raise MlrError(f'A bracket is opened but not closed in "{text}". Add the missing ).')
