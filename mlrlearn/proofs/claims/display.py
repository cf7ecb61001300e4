"""A checked derivation, shown as aligned mathematics with a reason beside each step."""

import html
import re
import textwrap
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from sympy import Expr

from mlrlearn.proofs.claims.premises import Premise
from mlrlearn.proofs.expressions.notation import LATEX, TEXT, Text

_LONGEST_START = 12  # characters; a longer left side gets a line to itself
_REASON_WIDTH = 40  # characters
PROVED = "proved for all n and p"
PROVED_IF_NORMAL = "proved for all n and p, using normality"
_SIGNS = {"proved": "✓", "defined": "✓", "checked": "○", "cited": "§"}
_RELATIONS = {"=": "=", "≥": r"\geq", "∼": r"\sim", "⫫": r"\perp\!\!\!\perp"}
_CELL = "border: none; padding: 0.25em 0.15em; vertical-align: baseline; text-align: "
_WRAP = "display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between"
_PREMISES = "font-size: 0.85em; width: 0; min-width: 100%; white-space: normal"
_LATEX_ESCAPES = {"\\": r"\backslash", "^": r"\wedge", "~": r"\sim", "<": "<", ">": ">"}


@dataclass(frozen=True)
class Line:
    """One line. Its `status` is "proved", "defined", "checked" or "cited", as `mark` says.

    It relates its expression to the line before, or to `left` if it starts a new statement.
    """

    expression: Expr
    reason: str
    status: str
    mark: str
    relation: str = "="
    left: Expr | None = None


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


def _sentence(premise: Premise, notation: Text, text: Callable, math: Callable = str) -> str:
    """Write a premise. A stop is set with the formula before it, so no line starts with one."""
    first, *pieces = re.split(r"\{(\d)\}([.,]?)", premise.sentence)
    slots = zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
    return text(first) + "".join(
        math(notation.write(premise.slots[int(slot)]) + stop) + text(words)
        for slot, stop, words in slots
    )


def _formula(step: Line) -> str:
    return f"{_RELATIONS[step.relation]} {LATEX.write(step.expression)}"


@dataclass(frozen=True, repr=False)
class Derivation:
    """A checked claim, to display: `start`, then `steps`, and the `premises` that they rest on."""

    start: Expr
    steps: tuple[Line, ...]
    premises: tuple[Premise, ...] = ()

    @property
    def proved(self) -> bool:
        """Whether every step was proved for all n and p."""
        return all(step.status in ("proved", "defined") for step in self.steps)

    def _lefts(self) -> list[Expr | None]:
        return [self.start, *(step.left for step in self.steps[1:])]

    def __repr__(self) -> str:
        sides = [TEXT.write(step.expression) for step in self.steps]
        widest, lines = max(map(_width, sides)), []
        for left, side, step in zip(self._lefts(), sides, self.steps, strict=True):
            note = f"{step.reason} [{step.mark}]".strip()
            lines += [] if left is None else [TEXT.write(left)]
            lines.append(f"  {step.relation} {side}{' ' * (widest - _width(side))}    {note}")
        return "\n".join(lines + [_sentence(each, TEXT, str) for each in self.premises])

    def _repr_html_(self) -> str:
        """Lay out the steps. Slides and the site rely on the class names in docs/proofs.md."""
        # Notes of one width line up at the right, and drop below a formula that leaves no room.
        longest = max(max(_width(step.reason), 0.8 * len(step.mark) + 2) for step in self.steps)
        width, rows = f"width: {min(longest / 2 + 1, 28):.0f}em; max-width: 55vw", []
        for left, step in zip(self._lefts(), self.steps, strict=True):
            start = "" if left is None else _html_math(LATEX.write(left))
            if start and len(self.steps) > 1 and _width(TEXT.write(left)) > _LONGEST_START:
                rows.append(_html_row("mlr-start", _html_wide(start)))
                start = "&emsp;"
            cells = (
                f'<td class="mlr-left" style="{_CELL}right; white-space: nowrap">{start}</td>'
                f'<td style="{_CELL}left"><div style="{_WRAP}">'
                f'<div class="mlr-formula" style="white-space: nowrap; margin-right: 1.3em">'
                f"{_html_math(_formula(step))}</div>"
                f'<div class="mlr-note" style="font-size: 0.85em; {width}">'
                f'<div class="mlr-reason">{_html_text(step.reason)}</div>'
                f'<div class="mlr-verdict" style="font-size: 0.8em; opacity: 0.75">'
                f"{_SIGNS[step.status]}&nbsp;{step.mark}</div></div></div></td>"
            )
            rows.append(_html_row("mlr-step", cells))
        if self.premises:
            sentences = (
                _sentence(each, LATEX, _html_text, _html_math) + ("<br>" if each.is_proviso else "")
                for each in self.premises
            )
            # With no width of its own, the text wraps to that of the steps.
            block = f'<div style="{_PREMISES}">{" ".join(sentences)}</div>'
            rows.append(_html_row("mlr-assumptions", _html_wide(block)))
        style = "font-size: 1.1em; table-layout: auto; border: none; margin: 0.3em 0"
        return "\n".join([f'<table class="mlr-derivation" style="{style}">', *rows, "</table>"])

    def _repr_latex_(self) -> str:
        rows = []
        for left, step in zip(self._lefts(), self.steps, strict=True):
            notes = textwrap.wrap(step.reason, _REASON_WIDTH)
            notes += textwrap.wrap(f"[{step.mark}]", _REASON_WIDTH)
            note = r" \\ & & ".join(map(_latex_text, notes))
            rows.append(rf"{'' if left is None else LATEX.write(left)} & {_formula(step)} & {note}")
        rows += [f" & {_sentence(each, LATEX, _latex_text)} & " for each in self.premises]
        return "$$\\begin{array}{rll}\n" + " \\\\\n".join(rows) + "\n\\end{array}$$"
