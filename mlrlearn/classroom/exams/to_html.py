"""Markdown as HTML, by mistletoe: with MathML for a printer, or with TeX for Moodle's MathJax."""

import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape

from math_core import LatexError, LatexToMathML
from mistletoe.block_token import Document, Table
from mistletoe.html_renderer import HtmlRenderer
from mistletoe.span_token import Image

from mlrlearn.classroom.exams.formulas import Math
from mlrlearn.errors import MlrError
from mlrlearn.exercises.problems.writing import scatter

# A browser would break the line between a formula and its comma.
_PUNCTUATED = re.compile(r"<math>(?:(?!</math>).)*</math>[,.;:?)]+")


class _Html(HtmlRenderer):
    """Markdown with formulas and figures, in which any HTML is just text."""

    def __init__(self) -> None:
        super().__init__(Math, process_html_tokens=False)

    def render_image(self, token: Image) -> str:
        alt, address = self.render_to_plain(token), self.address(token.src)
        return f'<img alt="{alt}" width="{scatter.WIDTH}" src="{escape(address)}">'

    def address(self, file: str) -> str:
        """Say where the page finds a figure."""
        return file


class Printable(_Html):
    """HTML that needs no script, no network and no other file."""

    def __init__(self, figures: Mapping[str, bytes]) -> None:
        super().__init__()
        self._figures = figures
        self._typesetter = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)

    def render_math(self, token: Math) -> str:
        latex, block = token.latex, token.displayed
        try:
            return self._typesetter.convert_with_local_state(latex, displaystyle=block)
        except LatexError as error:
            raise MlrError(f"The formula {token.content} cannot be typeset: {error}") from error

    def render_document(self, token: Document) -> str:
        return _PUNCTUATED.sub(
            r'<span class="unbroken">\g<0></span>', super().render_document(token)
        )

    def address(self, file: str) -> str:
        if file not in self._figures:
            raise MlrError(f"A question shows the picture {file}. Give it a Scatter instead.")
        return f"data:image/png;base64,{b64encode(self._figures[file]).decode()}"


class ForMoodle(_Html):
    """HTML for a question's text, which cannot have a style sheet."""

    def render_math(self, token: Math) -> str:
        latex = escape(token.latex, quote=False)
        return rf"\[{latex}\]" if token.displayed else rf"\({latex}\)"

    def render_table(self, token: Table) -> str:
        plain = super().render_table(token)
        return plain.replace("<table>", '<table class="table table-sm" style="width: auto">', 1)
