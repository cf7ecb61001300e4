"""How a lecture's section begins, as HTML that needs no network, for a report to link to."""

import json
from functools import cache

import mistune
from math_core import LatexToMathML
from mistune.plugins.math import math, math_in_list, math_in_quote

from mlrlearn.exercises.sections import LECTURES, Section
from mlrlearn.paths import COURSE

_BREAK = "\n\f\n"  # between cells
_MATHML = LatexToMathML(allow_unreliable_rendering=True, continue_on_error=True)


class _Excerpt(mistune.HTMLRenderer):
    """Write formulas as MathML, and leave only the words of a link to another notebook."""

    def inline_math(self, text: str) -> str:
        return _MATHML.convert_with_local_state(text, displaystyle=False)

    def block_math(self, text: str) -> str:
        return _MATHML.convert_with_local_state(text, displaystyle=True)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text


_to_html = mistune.create_markdown(
    renderer=_Excerpt(), plugins=[math, math_in_list, math_in_quote, "table"]
)


@cache
def beginning(section: Section) -> str:
    """Give a section's first cell of prose, or nothing if its lecture has no such heading.

    >>> beginning(Section(4, "The unbiased estimator"))[:3], beginning(Section(4, "Cheese"))
    ('<p>', '')
    """
    _, _, rest = _prose(section.lecture).partition(f"\n## {section.heading}\n")
    return str(_to_html(rest.lstrip().partition(_BREAK)[0]))


@cache
def inline(markdown: str) -> str:
    """Give a line of a lab's own words, such as an option, with its code and formulas set."""
    return str(_to_html(markdown)).strip().removeprefix("<p>").removesuffix("</p>")


@cache
def _prose(lecture: int) -> str:
    # Importing nbformat would take longer than all the reading.
    notebook = json.loads((COURSE / "lectures" / f"{LECTURES[lecture]}.ipynb").read_bytes())
    cells = ["".join(one["source"]) for one in notebook["cells"] if one["cell_type"] == "markdown"]
    return "".join(f"{source}{_BREAK}" for source in cells)
