"""The course's notation, as LaTeX and as plain text, in the order in which it was typed."""

import re

import sympy
from sympy import Expr
from sympy.printing.str import StrPrinter

from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.laws import Law
from mlrlearn.proofs.expressions.shapes import NUMBER, shape_of
from mlrlearn.proofs.expressions.symbols import n

# How tightly an expression holds together. A looser one needs brackets inside a tighter one.
SUM, FRACTION, PRODUCT, POWER, ATOM = range(5)

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SPECIAL_NAMES = {"1": r"\mathbf{1}", "ℓ": r"\ell"}
_FUNCTIONS = {
    ex.Trace: "tr",
    ex.Rank: "rank",
    ex.Ones: "ones",
    ex.Determinant: "det",
    ex.Logarithm: "log",
    ex.Exponential: "exp",
    ex.Variance: "Var",
    ex.Covariance: "Cov",
}
_WORD = re.compile(r"E\[|[A-Za-z]{2,}\(|SS")  # set off by a space: σ² tr(A), 2 SSE


def _tightness(node: Expr) -> int:
    match node:
        case ex.Sum() | ex.Difference() | ex.Negative() | sympy.Add():
            return SUM
        case ex.Quotient() | ex.Derivative():
            return FRACTION
        case ex.Product(args=(left, _)):
            return SUM if _is_negated(left) else PRODUCT
        case ex.Power() | ex.Transposed():
            return POWER
        case ex.Leaf():
            return POWER if "^" in node.name else ATOM
        case ex.Node() | Law():
            return ATOM
    if _is_negated(node):
        return SUM
    if sympy.fraction(node)[1] != 1:
        return FRACTION
    return PRODUCT if node.is_Mul else POWER if node.args else ATOM


def _is_negated(node: Expr) -> bool:
    """Say whether an expression is a single term that starts with a minus sign."""
    if isinstance(node, ex.Product):
        return _is_negated(node.args[0])
    if isinstance(node, ex.Node):
        return isinstance(node, ex.Negative)
    return not node.is_Add and node.could_extract_minus_sign()


class _TextPrinter(StrPrinter):
    def _print_Symbol(self, symbol: sympy.Symbol) -> str:
        return TEXT.name(symbol.name)

    def _print_Pow(self, power: Expr, rational: bool = False) -> str:
        return super()._print_Pow(power, rational).replace("sqrt(", "√(")

    def _print_Pi(self, _: Expr) -> str:
        return "π"


class Text:
    """Writes expressions as plain text.

    >>> from mlrlearn.proofs import linear_model
    >>> m = linear_model()
    >>> TEXT.write(m.sigma**2 * (m.X.T * m.X).inv())
    'σ²(XᵀX)⁻¹'
    """

    minus, beside, times, transposed = "−", "", "·", "T"

    def name(self, name: str) -> str:
        return sympy.pretty(sympy.Symbol(name), use_unicode=True)

    def operator(self, name: str) -> str:
        return name

    def bracket(self, inside: str, pair: str = "()") -> str:
        return pair[0] + inside + pair[1]

    def number(self, number: Expr) -> str:
        text = _TextPrinter().doprint(number)
        text = re.sub(r"\*\*(\d+)", lambda power: power[1].translate(_RAISED), text)
        text = re.sub(r"(\d+/\d+)\*", r"(\1)", text)  # 1/2n would read as 1/(2n)
        return text.replace("**", "^").replace("*", "").replace("-", "−")

    def raised(self, base: str, exponent: str) -> str:
        digits = exponent.replace("−", "-")
        if re.fullmatch(r"-?\d+", digits):
            return base + digits.translate(_RAISED)
        return base + "ᵀ" if exponent == self.transposed else f"{base}^({exponent})"

    def fraction(self, top: Expr, bottom: Expr) -> str:
        return f"{self.write(top, PRODUCT)}/{self.write(bottom, POWER)}"

    def root(self, inside: Expr) -> str:
        return f"√({self.write(inside)})"

    def derivative(self, variable: str) -> str:
        return f"∂/∂{variable} "

    def write(self, node: Expr, at_least: int = SUM) -> str:
        """Write an expression, in brackets if it is looser than `at_least`."""
        written = self._write(node)
        return written if _tightness(node) >= at_least else self.bracket(written)

    def _write(self, node: Expr) -> str:
        write = self.write
        match node:
            case ex.Leaf():
                return self.name(node.name)
            case ex.Call() | Law():
                return self.name(node.name) + self.bracket(", ".join(map(write, node.args)))
            case ex.Identity(args=(size,)):
                return self.name(f"I_{size}" if size != n and size.is_Atom else "I")
            case ex.Zero():
                return "0"
            case ex.Sum(args=(left, right)):
                return f"{write(left)} + {write(right, FRACTION)}"
            case ex.Difference(args=(left, right)):
                return f"{write(left)} {self.minus} {write(right, FRACTION)}"
            case ex.Negative(args=(inner,)):
                return self.minus + write(inner, FRACTION)
            case ex.Product(args=(left, right)):
                return self._product(left, right)
            case ex.Quotient(args=(top, bottom)):
                return self.fraction(top, bottom)
            case ex.Power(args=(base, sympy.S.Half)):
                return self.root(base)
            case ex.Power(args=(base, exponent)):
                return self.raised(write(base, ATOM), write(exponent))
            case ex.Transposed(args=(inner,)):
                return self.raised(write(inner, ATOM), self.transposed)
            case ex.Expectation(args=(inner,)):
                return self.operator("E") + self.bracket(write(inner), "[]")
            case ex.Derivative(args=(function, variable)):
                return self.derivative(write(variable)) + write(function, POWER)
            case ex.Node():
                inside = self.bracket(", ".join(map(write, node.args)))
                return self.operator(_FUNCTIONS[type(node)]) + inside
        multiple, rest = node.primitive()
        if node.is_Add and multiple != 1:  # sympy turns 2(n − p) into 2n − 2p as it is typed
            return self.number(sympy.Mul(multiple, rest, evaluate=False))
        return self.number(node)

    def _product(self, left: Expr, right: Expr) -> str:
        if left == -1:
            return self.minus + self.write(right, PRODUCT)
        # A 1×1 product beside a matrix that it does not fit is a number, and is bracketed as one.
        fits = shape_of(left)[1] == shape_of(right)[0]
        first, second = (
            POWER if not fits and _is_inner_product(side) else PRODUCT for side in (left, right)
        )
        leads = _is_negated(left) or (_tightness(left) == FRACTION and self._stacks(left))
        before, after = self.write(left, SUM if leads else first), self.write(right, second)
        if after[0].isdigit():
            return before + self.times + after
        return before + (" " if _WORD.match(after) else self.beside) + after

    def _stacks(self, fraction: Expr) -> bool:
        """Say whether a fraction is written so that it needs no brackets in a product."""
        return False


def _is_inner_product(node: Expr) -> bool:
    return (
        isinstance(node, ex.Product)
        and node.shape == NUMBER
        and any(shape_of(part) != NUMBER or _is_inner_product(part) for part in node.args)
    )


class Latex(Text):
    r"""Writes expressions as LaTeX, with only the commands that MathML converters know.

    >>> from mlrlearn.proofs import linear_model
    >>> print(LATEX.write(linear_model().beta_hat.T))
    \hat{\beta}^{\mathsf{T}}
    """

    minus, beside, times, transposed = "-", " ", r" \cdot ", r"\mathsf{T}"

    def name(self, name: str) -> str:
        if name in _SPECIAL_NAMES:
            return _SPECIAL_NAMES[name]
        latex = sympy.latex(sympy.Symbol(name)).replace(r"\epsilon", r"\varepsilon")
        return re.sub(r"^[A-Z]{2,}", lambda capitals: rf"\mathrm{{{capitals[0]}}}", latex)

    def operator(self, name: str) -> str:
        return rf"\operatorname{{{name}}}"

    def bracket(self, inside: str, pair: str = "()") -> str:
        if r"\frac" in inside:
            return rf"\left{pair[0]}{inside}\right{pair[1]}"
        return super().bracket(inside, pair)

    def number(self, number: Expr) -> str:
        return sympy.latex(number)

    def raised(self, base: str, exponent: str) -> str:
        return f"{base}^{{{exponent}}}"

    def fraction(self, top: Expr, bottom: Expr) -> str:
        return rf"\frac{{{_IN_A_FRACTION.write(top)}}}{{{_IN_A_FRACTION.write(bottom)}}}"

    def root(self, inside: Expr) -> str:
        return rf"\sqrt{{{self.write(inside)}}}"

    def derivative(self, variable: str) -> str:
        return rf"\frac{{\partial}}{{\partial {variable}}} "

    def _stacks(self, fraction: Expr) -> bool:
        return not isinstance(fraction, ex.Derivative)


class _Slashed(Latex):
    """Writes fractions on one line, so that a fraction never has more than two storeys."""

    fraction, _stacks = Text.fraction, Text._stacks


TEXT, LATEX, _IN_A_FRACTION = Text(), Latex(), _Slashed()

# str() and sympy.latex() look for these two methods.
ex.Node._sympystr = Law._sympystr = lambda node, printer: TEXT.write(node)
ex.Node._latex = Law._latex = lambda node, printer: LATEX.write(node)
