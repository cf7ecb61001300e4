"""A checked derivation, shown as aligned mathematics with a reason beside each step.

It is a table within Markdown, because VS Code and Colab typeset no formula in an HTML output.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from sympy import Expr

from mlrlearn.proofs.claims.premises import Premise
from mlrlearn.proofs.expressions.notation import LATEX, TEXT, Text

_LONGEST_START = 12  # characters; a longer left side gets a line to itself
PROVED = "proved for all n and p"
PROVED_IF_NORMAL = "proved for all n and p, using normality"
_SIGNS = {"proved": "✓", "defined": "✓", "checked": "○", "cited": "§"}
_RELATIONS = {"=": "=", "≥": r"\geq", "∼": r"\sim", "⫫": r"\perp\!\!\!\perp"}
_CELL = "border: none; padding: 0.25em 0.15em; vertical-align: baseline; text-align: "
_WRAP = "display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between"
_FORMULA = "white-space: nowrap; margin-right: 1.3em; width: auto"  # VS Code's default is 100%
_PREMISES = "font-size: 0.85em; width: 0; min-width: 100%; white-space: normal"
# Markdown reads no formula in a block that starts with a table, and VS Code none right after a
# start tag. An empty element in between is enough for both.
_NOTHING = "<span></span>"
_MARKUP = re.compile(r"[\\$&<>*_`~\[\]|@:\n\r]|\.(?=\w)")  # the stop, as in www.example.org
_MATH_MARKUP = str.maketrans({"<": r"\lt ", ">": r"\gt ", "$": "", "`": "", "\n": " ", "\r": " "})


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


def _text(text: str) -> str:
    """Escape text, each sign in an element of its own so that MathJax finds no formula in it."""
    return _MARKUP.sub(lambda sign: f"<span>&#{ord(sign[0])};</span>", text)


def _math(latex: str) -> str:
    """Mark up mathematics, in braces so that it is not broken across lines."""
    return rf"{_NOTHING}${{\displaystyle {latex.translate(_MATH_MARKUP)}}}${_NOTHING}"


def _row(name: str, cells: str) -> str:
    return f'<tr class="{name}" style="background: none">{cells}</tr>'


def _wide(content: str) -> str:
    return f'<td colspan="2" style="{_CELL}left">{content}</td>'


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

    def _repr_markdown_(self) -> str:
        """Lay out the steps. Slides and the site rely on the class names in docs/proofs.md."""
        # Notes of one width line up at the right, and drop below a formula that leaves no room.
        longest = max(max(_width(step.reason), 0.8 * len(step.mark) + 2) for step in self.steps)
        width, rows = f"width: {min(longest / 2 + 1, 28):.0f}em; max-width: 55vw", []
        for left, step in zip(self._lefts(), self.steps, strict=True):
            start = "" if left is None else _math(LATEX.write(left))
            if start and len(self.steps) > 1 and _width(TEXT.write(left)) > _LONGEST_START:
                rows.append(_row("mlr-start", _wide(start)))
                start = "&emsp;"
            cells = (
                f'<td class="mlr-left" style="{_CELL}right; white-space: nowrap">{start}</td>'
                f'<td style="{_CELL}left"><div style="{_WRAP}">'
                f'<div class="mlr-formula" style="{_FORMULA}">{_math(_formula(step))}</div>'
                f'<div class="mlr-note" style="font-size: 0.85em; {width}">'
                f'<div class="mlr-reason">{_text(step.reason)}</div>'
                f'<div class="mlr-verdict" style="font-size: 0.8em; opacity: 0.75">'
                f"{_SIGNS[step.status]}&nbsp;{step.mark}</div></div></div></td>"
            )
            rows.append(_row("mlr-step", cells))
        if self.premises:
            sentences = (
                _sentence(each, LATEX, _text, _math) + ("<br>" if each.is_proviso else "")
                for each in self.premises
            )
            # With no width of its own, the text wraps to that of the steps.
            block = f'<div style="{_PREMISES}">{" ".join(sentences)}</div>'
            rows.append(_row("mlr-assumptions", _wide(block)))
        style = "font-size: 1.1em; table-layout: auto; border: none; margin: 0.3em 0"
        return f'{_NOTHING}<table class="mlr-derivation" style="{style}">{"".join(rows)}</table>'
