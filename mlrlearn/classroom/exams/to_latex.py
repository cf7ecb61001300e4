"""Markdown as LaTeX, by mistletoe, in which text stays text and any engine can set the symbols."""

import re
import unicodedata

from mistletoe.base_renderer import BaseRenderer
from mistletoe.block_token import BlockCode, Document, Heading, Quote, Table
from mistletoe.latex_renderer import LaTeXRenderer
from mistletoe.span_token import AutoLink, Image, InlineCode, Link, RawText, Strikethrough

from mlrlearn.classroom.exams.formulas import Math

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "$#{}&_%"}
    | {character: f"{{{character}}}" for character in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
    }
)
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_GREEK = {
    letter: "\\" + (str.title if letter.isupper() else str.lower)(name).replace("amda", "ambda")
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
    for name in unicodedata.name(letter).split()[-1:]
}
_SIGNS = {"−": "-", "×": r"\times", "±": r"\pm", "√": r"\surd", "‖": r"\|", "∞": r"\infty"}
_SIGNS |= {"≤": r"\le", "≥": r"\ge", "≈": r"\approx", "≠": r"\ne", "∼": r"\sim", "→": r"\to"}
_ACCENTS = {"\u0302": r"\hat", "\u0303": r"\tilde", "\u0304": r"\bar"}
_ACCENTED = {"ŷ": "y\u0302", "Ŷ": "Y\u0302", "ȳ": "y\u0304", "Ȳ": "Y\u0304"}
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀᵏⁿ", "₀₁₂₃₄₅₆₇₈₉₋₊ᵢⱼₖₙₚₜₓ"
_PIECE = re.compile(f"([{_RAISED}]+)|([{_LOWERED}]+)|(.)([{''.join(_ACCENTS)}]?)")
_GREEK_WORD = re.compile("[Ά-ώ]{3}")


def text(words: str) -> str:
    r"""Escape plain text, and turn its mathematical symbols into formulas.

    >>> print(text("50% of σ̂² − pᵢᵢ"))
    50\% of $\hat{\sigma}^{2}$ $-$ p$_{ii}$
    """
    symbols = "".join([*_SIGNS, _RAISED, _LOWERED, *([] if _GREEK_WORD.search(words) else _GREEK)])
    run = rf"(?:[A-Za-zα-ω][{''.join(_ACCENTS)}]|[{symbols}])+"
    composed = unicodedata.normalize("NFC", words).translate(str.maketrans(_ACCENTED))
    escaped = _LIGATURE.sub(r"\1{}", composed.translate(_ESCAPES))
    return re.sub(run, lambda found: f"${_PIECE.sub(_piece, found[0]).strip()}$", escaped)


def _piece(found: re.Match[str]) -> str:
    raised, lowered, character, accent = found.groups()
    if script := raised or lowered:
        plain = unicodedata.normalize("NFKC", script).replace("−", "-").replace("T", r"\top")
        return f"{'^' if raised else '_'}{{{plain}}}"
    symbol = (_GREEK | _SIGNS).get(character, character)
    return f"{_ACCENTS[accent]}{{{symbol}}}" if accent else f"{symbol} "


class Latex(LaTeXRenderer):
    """The body of a document, whose preamble is in templates/paper.tex."""

    def __init__(self) -> None:
        BaseRenderer.__init__(self, Math)  # in place of mistletoe's own, which misreads \$
        self.packages: dict[str, list[str]] = {}

    def render_math(self, token: Math) -> str:
        return rf"\[{token.latex}\]" if token.displayed else token.content

    def render_document(self, token: Document) -> str:
        return self.render_inner(token).strip()

    def render_raw_text(self, token: RawText, escape: bool = True) -> str:
        return text(token.content)

    def render_inline_code(self, token: InlineCode) -> str:
        return rf"\texttt{{{self.render_inner(token)}}}"

    def render_block_code(self, token: BlockCode) -> str:
        lines = (rf"\mbox{{{text(line).replace(' ', '~')}}}" for line in token.content.splitlines())
        return "\n\\begin{flushleft}\\ttfamily\n" + "\\\\\n".join(lines) + "\n\\end{flushleft}\n"

    def render_quote(self, token: Quote) -> str:
        return f"\n\\begin{{quote}}{self.render_inner(token)}\\end{{quote}}\n"

    def render_link(self, token: Link | AutoLink) -> str:
        return self.render_inner(token)  # on paper, only its words are of use

    render_auto_link = render_link

    def render_strikethrough(self, token: Strikethrough) -> str:
        return f"{text('~~')}{self.render_inner(token)}{text('~~')}"  # it would need a package

    def render_heading(self, token: Heading) -> str:
        return f"\n\\subsection*{{{self.render_inner(token)}}}\n"

    def render_table(self, token: Table) -> str:
        return f"\n\\nopagebreak\\begin{{center}}\n{super().render_table(token)}\\end{{center}}\n"

    def render_image(self, token: Image) -> str:
        return (
            rf"\begin{{center}}\includegraphics[width=0.7\linewidth]{{{token.src}}}\end{{center}}"
        )
