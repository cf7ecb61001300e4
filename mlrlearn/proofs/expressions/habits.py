"""What to type in a step, for those who write it as they would in numpy, in R or on paper."""

from typing import Any, NoReturn

import sympy
from sympy.logic.boolalg import Boolean

from mlrlearn.proofs.refusals import Mistyped

_FOR_NUMPY = {
    "trace": "m.tr(A)",
    "inv": "A.inv()",
    "pinv": "A.inv()",
    "solve": "A.inv() @ b",
    "transpose": "A.T",
    "dot": "A @ B",
    "multi_dot": "A @ B @ C",
    "inner": "u.T @ v",
    "outer": "u @ v.T",
    "norm": "sympy.sqrt(u.T @ u)",
    "sum": "m.ones.T @ u",
    "mean": "m.E(A)",
    "var": "m.Var(u)",
    "cov": "m.Cov(u, v)",
    "matrix_rank": "m.rank(A)",
    "matrix_power": "A**2",
    "square": "A**2",
    "det": "A.det()",
    "sqrt": "sympy.sqrt(c)",
    "log": "sympy.log(c)",
    "exp": "sympy.exp(c)",
}


def refuse_numpy(name: str) -> NoReturn:
    """Refuse one of numpy's functions, and name what does its job in a step."""
    if name in _FOR_NUMPY:
        raise Mistyped(
            f"numpy's {name} computes with numbers, and a step is made of symbols. "
            f"Type {_FOR_NUMPY[name]} instead."
        )
    raise Mistyped(
        f"numpy's {name} computes with numbers, and a step is made of symbols. "
        "Build it from +, -, @, /, **, A.T, A.inv(), m.tr, m.E and m.Var."
    )


def _caret(base: Any, exponent: Any) -> Any:
    if isinstance(base, Boolean) and isinstance(exponent, Boolean | bool):
        return sympy.Xor(base, exponent)
    if not isinstance(exponent, int | float | str | sympy.Expr):
        return NotImplemented
    raise Mistyped(
        "In Python, ^ is not a power. Type sigma**2 for σ², A.inv() for A⁻¹ and A.T for Aᵀ."
    )


# The left side of (n - p) * sigma^2 is a plain sympy product, so the message has to be given by
# sympy's own class. It is given only where sympy would have raised a TypeError.
sympy.Expr.__xor__ = _caret
