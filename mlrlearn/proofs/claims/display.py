"""A checked derivation, shown as aligned mathematics with a reason beside each step."""

import html
import re
import textwrap
import unicodedata
from dataclasses import dataclass

from sympy import Expr

from mlrlearn.proofs.expressions.notation import LATEX, TEXT, Text

_LONGEST_START = 12  # characters; a longer left side gets a line to itself
_REASON_WIDTH = 40  # characters
_SIGNS = {"proved": "✓", "checked": "○", "cited": "§"}
_CELL = "border: none; padding: 0.25em 0.15em; vertical-align: baseline; text-align: "
_WRAP = "display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between"
_LATEX_ESCAPES = {"\\": r"\backslash", "^": r"\wedge", "~": r"\sim", "<": "<", ">": ">"}


@dataclass(frozen=True)
class Line:
    """One line. Its `status` is "proved", "checked" or "cited", and `mark` says so in words."""

    expression: Expr
    reason: str
    status: str
    mark: str


def _width(text: str) -> int:
    return sum(not unicodedata.combining(character) for character in text)


def _html_text(text: str) -> str:
    """Escape text, and put each $ and \\ in an element of its own so that MathJax ignores it."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))


def _html_math(latex: str) -> str:
    """Mark up mathematics, in braces so that MathJax does not break it across lines."""
    return rf"\({{\displaystyle {html.escape(latex)}}}\)"


def _html_row(name: str, cells: str) -> str:
    return f'<tr class="{name}" style="background: none">{cells}</tr>'


def _html_wide(content: str) -> str:
    return f'<td colspan="2" style="{_CELL}left">{content}</td>'


def _latex_text(text: str) -> str:
    """Escape text, stepping out of \\text for the characters that mean something to LaTeX."""
    pieces = re.split(r"([\\^~<>$%&#_{}])", text)
    return "".join(
        _LATEX_ESCAPES.get(piece, "\\" + piece) + " " if index % 2 else rf"\text{{{piece}}}"
        for index, piece in enumerate(pieces)
        if piece
    )


@dataclass(frozen=True, repr=False)
class Derivation:
    """What `verify` and `derive` return: `start`, then `steps`, each equal to the one before."""

    start: Expr
    steps: tuple[Line, ...]
    positive: tuple[Expr, ...] = ()

    @property
    def proved(self) -> bool:
        """Whether every step was proved for all n and p."""
        return all(step.status == "proved" for step in self.steps)

    def _proviso(self, notation: Text) -> str:
        return ", ".join(f"{notation.write(given)} > 0" for given in self.positive)

    def _starts_alone(self) -> bool:
        return len(self.steps) > 1 and _width(TEXT.write(self.start)) > _LONGEST_START

    def __repr__(self) -> str:
        sides = [TEXT.write(step.expression) for step in self.steps]
        widest = max(map(_width, sides))
        lines = [TEXT.write(self.start)]
        for side, step in zip(sides, self.steps, strict=True):
            note = f"{step.reason} [{step.mark}]".strip()
            lines.append(f"  = {side}{' ' * (widest - _width(side))}    {note}")
        if self.positive:
            lines.append(f"provided that {self._proviso(TEXT)}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        """Lay out the steps. Slides and the site rely on the class names in docs/proofs.md."""
        start, rows = _html_math(LATEX.write(self.start)), []
        if self._starts_alone():
            rows.append(_html_row("mlr-start", _html_wide(start)))
            start = "&emsp;"
        # Notes of one width line up at the right, and drop below a formula that leaves no room.
        longest = max(max(_width(step.reason), 0.8 * len(step.mark) + 2) for step in self.steps)
        width = f"width: {min(longest / 2 + 1, 28):.0f}em; max-width: 55vw"
        for step in self.steps:
            cells = (
                f'<td class="mlr-left" style="{_CELL}right; white-space: nowrap">{start}</td>'
                f'<td style="{_CELL}left"><div style="{_WRAP}">'
                f'<div class="mlr-formula" style="white-space: nowrap; margin-right: 1.3em">'
                f"{_html_math('= ' + LATEX.write(step.expression))}</div>"
                f'<div class="mlr-note" style="font-size: 0.85em; {width}">'
                f'<div class="mlr-reason">{_html_text(step.reason)}</div>'
                f'<div class="mlr-verdict" style="font-size: 0.8em; opacity: 0.75">'
                f"{_SIGNS[step.status]}&nbsp;{step.mark}</div></div></div></td>"
            )
            rows.append(_html_row("mlr-step", cells))
            start = ""
        if self.positive:
            proviso = f"provided that {_html_math(self._proviso(LATEX))}"
            rows.append(_html_row("mlr-assumptions", _html_wide(proviso)))
        style = "font-size: 1.1em; table-layout: auto; border: none; margin: 0.3em 0"
        return "\n".join([f'<table class="mlr-derivation" style="{style}">', *rows, "</table>"])

    def _repr_latex_(self) -> str:
        start, rows = LATEX.write(self.start), []
        for step in self.steps:
            notes = textwrap.wrap(step.reason, _REASON_WIDTH)
            notes += textwrap.wrap(f"[{step.mark}]", _REASON_WIDTH)
            note = r" \\ & & ".join(map(_latex_text, notes))
            rows.append(rf"{start} & = {LATEX.write(step.expression)} & {note}")
            start = ""
        if self.positive:
            rows.append(rf" & \text{{provided that }} {self._proviso(LATEX)} & ")
        return "$$\\begin{array}{rll}\n" + " \\\\\n".join(rows) + "\n\\end{array}$$"
