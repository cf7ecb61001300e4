"""The names in a typed proof: β̂, beta_hat and betahat are one."""

import re
import unicodedata

from sympy import Expr
from sympy.printing.pretty.pretty_symbology import greek_unicode

from mlrlearn.proofs.expressions.notation import TEXT
from mlrlearn.proofs.model import SYMBOLS, LinearModel
from mlrlearn.proofs.refusals import ProofError, ill_formed

_SPELLED = {letter: word for word, letter in greek_unicode.items()} | {"λ": "lambda", "Λ": "Lambda"}
_SPELLED |= {"\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0305": "bar"}
_ACCENT = re.compile("_?(hat|tilde|bar)")
_MOST_SIZES = 6


def spelled(typed: str) -> str:
    """Spell a name as the model does.

    >>> spelled("Ŷ₀"), spelled("Y0_hat"), spelled("σ̂²")
    ('Yhat_0', 'Yhat_0', 'sigmahat^2')
    """
    plain = "".join(_SPELLED.get(c, c) for c in unicodedata.normalize("NFKD", _subscripted(typed)))
    accent = found[1] if (found := _ACCENT.search(plain)) else ""
    letter, *rest = re.split(r"[_^]|(?=\d)", _ACCENT.sub("", plain), maxsplit=1)
    letter = "epsilon" if letter in ("eps", "varepsilon") else letter
    subscript = rest[0].strip("{}") if rest else ""
    if (letter, subscript) == ("sigma", "2") and "_2" not in plain:
        return f"sigma{accent}^2"
    return letter + accent + (f"_{subscript}" if subscript else "")


def _subscripted(typed: str) -> str:
    return re.sub("[₀-₉ᵢⱼₙₚ]", r"_\g<0>", typed)


class Scope:
    """The model's symbols, and those that a proof has declared."""

    def __init__(self) -> None:
        self.symbols: dict[str, Expr] = dict(SYMBOLS)
        self.own: list[Expr] = []
        self.sizes: list[Expr] = [LinearModel.n, LinearModel.p]

    def copy(self) -> "Scope":
        """Give a scope to which more can be added, leaving this one as it is."""
        scope = Scope()
        scope.symbols, scope.own, scope.sizes = dict(self.symbols), self.own[:], self.sizes[:]
        return scope

    def declare(self, symbol: Expr, may_replace: str = "") -> None:
        """Add a symbol. It may take over one of the model's letters in `may_replace`."""
        name = symbol.name
        is_free = name not in self.symbols or (
            name in list(may_replace) and self.symbols[name] is SYMBOLS[name]
        )
        if not is_free or name.partition("_")[0] == "I":
            raise ill_formed(f"The name {TEXT.write(symbol)} is taken. Choose another.", "name")
        self.symbols[name] = symbol
        self.own.append(symbol)

    def size(self, typed: str) -> Expr | int:
        """Read one size of a declared matrix. A new letter stands for any size."""
        if not typed.isdigit() and typed not in self.symbols:
            self.declare(LinearModel().size(typed))
        size = int(typed) if typed.isdigit() else self.symbols[typed]
        if size not in self.sizes and size != 1:
            self.sizes.append(size)
        if len(self.sizes) > _MOST_SIZES:
            raise ill_formed(f"A proof has at most {_MOST_SIZES} sizes.", "too_large")
        return size


class UnknownName(ProofError):
    """A name that is neither the model's nor declared."""

    def __init__(self, name: str) -> None:
        shown = TEXT.name(name)
        message = (
            f"{shown} is not a symbol of the model. To use a name of your own, first define it, "
            f"as in “let {shown} = I − P”."
        )
        super().__init__(message, "ill-formed", mistake="name")
