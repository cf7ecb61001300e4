"""The names and decimals that a step may contain."""

import re

import sympy

from mlrlearn.proofs.refusals import ill_formed


def valid_name(name: object) -> str:
    """Refuse a name that would be read as markup or as a number. 1 is the vector of ones."""
    if not (isinstance(name, str) and re.fullmatch(r"1|[^\W\d][\w^\u0300-\u036f]*", name)):
        raise ill_formed(f'{name!r} is not a name. Use text such as "A", "x_1" or "lambda".')
    return name


def own_name(name: object) -> str:
    """Refuse a name that a user cannot give. Those that start with _ are the checker's own."""
    if valid_name(name).startswith("_"):
        raise ill_formed(f"{name!r} starts with _. Start a name with a letter.")
    return str(name)


def exact_fraction(number: sympy.Float) -> sympy.Rational:
    """Read a short decimal such as 0.5 exactly. A long one has been rounded."""
    short = f"{float(number):.6g}"
    if number != sympy.Float(float(short)):
        raise ill_formed(
            f"{number} is a rounded number, and a proof needs exact ones. "
            "Write x / 3 or sympy.Rational(1, 3), not 1 / 3 * x."
        )
    return sympy.Rational(short)
