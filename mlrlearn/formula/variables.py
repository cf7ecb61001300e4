"""Reading one variable of a formula, such as `H2S` or `log(Ozone + 1)`.

Columns get safe names (_0, _1, …) before Python's parser sees the text, so any column name works.
The tree is then walked by `expressions.py`; nothing is ever passed to eval.
"""

import ast
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from mlrlearn.errors import MlrError, UnknownNameError
from mlrlearn.formula.names import BACKTICKS, find, fold

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?(?![\w.])"
_TOKEN = re.compile(
    rf"""(?P<space>\s*)(?:
        (?P<quoted>`[^`]*`)
      | (?P<text>"[^"]*"|'[^']*')
      | (?P<number>{NUMBER})
      | (?P<name>[\w.\u0300-\u036f]+)
      | (?P<operator>\*\*|%in%|%%|%/%|[<>=!]=|[-−+*/^:~(),<>=&|!])
      | (?P<other>\S))""",
    re.VERBOSE,
)
_PYTHON = {"^": "**", "%%": "%", "%/%": "//", "&": "and", "|": "or", "!": "not"}
_CONSTANTS = {"TRUE": True, "True": True, "FALSE": False, "False": False, "pi": math.pi}
MAX_TOKENS = 400


@dataclass(frozen=True)
class Token:
    """One word or sign of a formula, and whether a space came before it."""

    kind: str
    text: str
    spaced: bool


@dataclass(frozen=True)
class Variable:
    """An expression in the columns. Two are equal if they differ only in spelling."""

    code: str
    label: str = field(compare=False)
    columns: dict[str, str] = field(compare=False)  # safe name → column name
    tree: ast.expr = field(compare=False)

    @property
    def column(self) -> str | None:
        """The column's name, if the variable is just a column."""
        return self.columns.get(self.code)

    @property
    def typed(self) -> str:
        """The label as a formula needs it, with backticks round a name that is not plain."""
        plain = self.column is None or self.column.replace(".", "_").isidentifier()
        return self.label if plain and self.column != "." else f"`{self.column}`"


def columns_of(variables: Sequence[Variable]) -> list[str]:
    """List the columns that these variables use, each once."""
    return list(dict.fromkeys(name for v in variables for name in v.columns.values()))


def tokenise(text: str) -> list[Token]:
    """Cut a formula into words and signs.

    >>> [token.text for token in tokenise("log(a.b) ~ `crop yield`")]
    ['log', '(', 'a.b', ')', '~', '`crop yield`']
    """
    tokens = []
    for match in _TOKEN.finditer(text):
        kind = str(match.lastgroup)
        if kind == "other":
            raise MlrError(f'"{match[kind]}" has no meaning in the formula "{text}". {BACKTICKS}')
        word = "-" if match[kind] == "−" else match[kind]  # as pasted from a handout
        tokens.append(Token(kind, word, bool(match["space"])))
    return tokens


def column_variable(position: int, names: Sequence[str]) -> Variable:
    """Make the variable that is simply one of the columns."""
    name, code = names[position], f"_{position}"
    label = f"`{name}`" if name == "Intercept" or not name.strip() else name
    return Variable(code, label, {code: name}, ast.Name(code))


def read_variable(tokens: Sequence[Token], names: Sequence[str]) -> Variable:
    """Read an expression, finding each column among `names`."""
    if len(tokens) == 1 and tokens[0].kind in ("name", "quoted"):
        return column_variable(_position(tokens[0], names), names)
    if len(tokens) > MAX_TOKENS:
        raise MlrError(
            f"An expression may have at most {MAX_TOKENS} words and signs. "
            "Compute it as a new column instead."
        )
    code, label, columns = [], "", {}
    texts = ["", *(token.text for token in tokens), ""]
    for before, token, after in zip(texts, tokens, texts[2:], strict=False):
        shown = token.text
        if token.kind == "name" and after in ("(", "="):  # a function, or one of its options
            code.append(token.text.removeprefix("np.").removeprefix("as.").replace(".", "_"))
        elif before == "=" and token.text in ("T", "F"):
            code.append(repr(token.text == "T"))
        elif token.text in _CONSTANTS and fold(token.text) not in map(fold, names):
            code.append(repr(_CONSTANTS[token.text]))
        elif token.kind in ("name", "quoted"):
            position = _position(token, names)
            code.append(f"_{position}")
            columns[code[-1]] = names[position]
            shown = names[position] if token.kind == "name" else token.text
        elif token.kind == "number":
            code.append(repr(float(token.text)))
        elif token.kind == "text":
            code.append(repr(token.text[1:-1]))
        else:
            code.append(_PYTHON.get(token.text, token.text))
        label += " " * (token.spaced and bool(label)) + shown
    try:
        tree = ast.parse(" ".join(code), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):  # the last two from deep nesting
        raise MlrError(f'"{label}" cannot be read: check its signs. {BACKTICKS}') from None
    if not columns:
        raise MlrError(
            f'"{label}" uses no column of the data. Functions are written as in mean(x). '
            + BACKTICKS
        )
    return Variable(" ".join(code), label, columns, tree)


def _position(token: Token, names: Sequence[str]) -> int:
    name = token.text.strip("`")
    try:
        return find(name, names)
    except UnknownNameError as error:
        if any(name in other and re.search(r"[^\w.]", other) for other in names):
            raise UnknownNameError(f"{error} {BACKTICKS}", name) from None
        raise
