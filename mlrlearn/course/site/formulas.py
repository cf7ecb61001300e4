"""Formulas as MathML, which browsers draw by themselves, with no script and no network.

A browser never breaks a `<math>` element across lines, so a long formula is written as several.
"""

import re
from html import unescape
from xml.etree.ElementTree import Element, fromstring, tostring

from math_core import LatexToMathML

_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)
_HTML_ENTITY = re.compile(r"&(?!lt;|gt;|amp;|quot;)\w+;")  # XML does not know these
_SHORT = 30  # characters of LaTeX that fit on any screen
_RELATIONS = set("=≈∼<>≤≥≠⇒⟹⇔⟺")
_SUMS = set("+−±")
_DEPTH = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)


def mathml(latex: str, *, block: bool) -> str:
    """Typeset a formula, in pieces between which a narrow screen may break it.

    >>> mathml("a", block=False)
    '<math><mi>a</mi></math>'
    >>> mathml(r"\\text{SSE} = (Y - \\hat Y)^\\top (Y - \\hat Y) + 0", block=False).count("<math")
    3
    """
    whole = _CONVERTER.convert_with_local_state(latex, displaystyle=block)
    if len(latex) <= _SHORT and not block:
        return whole
    row = fromstring(_HTML_ENTITY.sub(lambda entity: unescape(entity[0]), whole))
    style = {"displaystyle": "true"} if block else {}
    while len(row) == 1 and row[0].tag == "mrow" and not _is_fenced(row[0]):
        row = row[0]
        style |= row.attrib
    statements = [
        _group([_group([_math(term, style) for term in _cut(side, _SUMS)]) for side in sides])
        for sides in (_cut(statement, _RELATIONS) for statement in _statements(list(row)))
    ]
    return (
        f'<span class="mlr-display">{"".join(statements)}</span>' if block else _group(statements)
    )


def _is_fenced(row: Element) -> bool:
    """Tell whether a row has brackets of its own, which grow to the height of all that it holds."""
    return any(part.text in _DEPTH and part.get("stretchy") != "false" for part in row)


def _statements(parts: list[Element]) -> list[list[Element]]:
    """Cut after each \\quad or \\qquad."""
    statements: list[list[Element]] = [[]]
    for part in parts:
        statements[-1].append(part)
        if part.tag == "mspace" and part.get("width") in ("1em", "2em"):
            statements.append([])
    return [statement for statement in statements if statement]


def _cut(parts: list[Element], signs: set[str]) -> list[list[Element]]:
    """Cut before each of these signs that stands between two things, outside all brackets."""
    pieces: list[list[Element]] = [[]]
    depth = 0
    for part in parts:
        base = part[0] if part.tag in ("msup", "msub", "msubsup") else part  # as in (A + B)ᵀ
        sign = base.text if base.tag == "mo" else None
        if sign in signs and depth == 0 and pieces[-1] and part.get("lspace") != "0":
            part.set("form", "infix")  # it keeps its spaces, though it now comes first
            pieces.append([])
        depth += _DEPTH.get(sign or "", 0)
        pieces[-1].append(part)
    return pieces


def _math(parts: list[Element], style: dict[str, str]) -> str:
    math = Element("math", style)
    math.extend(parts)
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _group(pieces: list[str]) -> str:
    """Join pieces that are parted only if they do not fit on one line together."""
    return pieces[0] if len(pieces) == 1 else f'<span class="mlr-group">{"".join(pieces)}</span>'
