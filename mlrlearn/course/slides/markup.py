"""Markdown, formulas, code and outputs as HTML, read as JupyterLab reads them."""

import html
import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

import mistune
from math_core import LatexError, LatexToMathML
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer, TextLexer

_WIDGET = "application/vnd.jupyter.widget-view+json"
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[a-zA-Z]")
# Code and \$ are matched only to be passed over.
_MARKDOWN_FORMULA = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)|\\\$"
    r"|\$\$(?P<block>.+?)\$\$|\$(?P<inline>(?:\\.|(?!\n\s*\n)[^$\\])+)\$"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})",
    re.DOTALL,
)
_HTML_FORMULA = re.compile(
    r"<(pre|code|style|script)\b.*?</\1>|<[^>]*>"
    r"|(?:\$\$|\\\[)(?P<block>[^<$]+?)(?:\$\$|\\\])|(?:\$|\\\()(?P<inline>[^<$]+?)(?:\$|\\\))",
    re.DOTALL,
)
# A derivation is a table in a paragraph, which a browser would turn into two empty ones.
_WRAPPED_TABLE = re.compile(r"<p><span></span>(<table .*</table>)</p>")
_PLACEHOLDER = "\ue000"  # a private character, which Markdown leaves alone
# A browser would break the line between a formula and its comma.
_PUNCTUATED = re.compile(rf"\(?{_PLACEHOLDER}\d+{_PLACEHOLDER}[-,.;:?!)']+")


def typesetter() -> LatexToMathML:
    """Make a converter, which remembers the commands that earlier formulas define."""
    return LatexToMathML(allow_unreliable_rendering=True, global_group=True)


def _formula(latex: str, converter: LatexToMathML, *, block: bool) -> str:
    try:
        return converter.convert_with_global_state(latex, displaystyle=block)
    except LatexError:
        return f'<code class="error">{html.escape(latex)}</code>'


# Any address may stand in a link or a picture, since the page runs no script but its own.
_to_html = mistune.create_markdown(
    renderer=mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True),
    plugins=["table", "strikethrough"],
)


def markdown(source: str, converter: LatexToMathML, attachments: Mapping[str, Any]) -> str:
    """Write a Markdown cell. Its formulas are set aside first, or * and _ would be emphasis.

    >>> markdown("*Let* $a*b*c$", typesetter(), {}).count("<em>")
    1
    """
    formulas = []

    def set_aside(found: re.Match[str]) -> str:
        latex = found["block"] or found["environment"] or found["inline"]
        if not latex:
            return found[0]
        if source[: found.start()].rpartition("\n")[2].lstrip().startswith(">"):
            latex = re.sub(r"\n *>", "\n", latex)  # the marks of a quotation
        formulas.append(_formula(latex, converter, block=not found["inline"]))
        return f"{_PLACEHOLDER}{len(formulas) - 1}{_PLACEHOLDER}"

    text = str(_to_html(_MARKDOWN_FORMULA.sub(set_aside, source))).replace("\\$", "$")
    text = _WRAPPED_TABLE.sub(r"\1", text)
    for name, data in attachments.items():
        for written in (name, quote(name)):
            text = text.replace(f'"attachment:{written}"', f'"{_address(data)}"')
    text = _PUNCTUATED.sub(r'<span class="unbroken">\g<0></span>', text)
    return re.sub(rf"{_PLACEHOLDER}(\d+){_PLACEHOLDER}", lambda n: formulas[int(n[1])], text)


def code(source: str) -> str:
    """Colour code, and keep every character of it.

    >>> code("x < 1")
    '<span class="n">x</span> <span class="o">&lt;</span> <span class="mi">1</span>'
    """
    lexer = TextLexer if source.startswith("%%") else PythonLexer  # a cell magic is not Python
    coloured = highlight(f"{source}\n", lexer(stripnl=False), HtmlFormatter(nowrap=True))
    return coloured.removesuffix("\n")


def label(text: str) -> str:
    """Write plain text that may hold formulas, such as a slider's name."""
    return _with_formulas(html.escape(text))


def output(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Describe an output to the page: its `kind`, its `html`, and the ids that make it live."""
    if stored["output_type"] == "stream":
        return {"kind": "printed", "html": _plain(stored["text"])}
    if stored["output_type"] == "error":
        return {"kind": "error", "html": _plain(f"{stored['ename']}: {stored['evalue']}")}
    return {
        "kind": "shown",
        "html": _richest(stored["data"], stored.get("metadata") or {}),
        "widget": stored["data"].get(_WIDGET, {}).get("model_id"),
        "display": (stored.get("transient") or {}).get("display_id"),
    }


def _richest(data: Mapping[str, Any], metadata: Mapping[str, Any]) -> str:
    if page := data.get("text/html"):
        return page if "mathjax_ignore" in page else _with_formulas(page)
    if text := data.get("text/markdown") or data.get("text/latex"):
        return markdown(text, typesetter(), {})
    if address := _address(data):
        size = metadata.get("image/png") or metadata.get("image/jpeg") or {}
        width = f' width="{html.escape(str(size["width"]))}"' if "width" in size else ""
        return f'<img alt="{html.escape(data.get("text/plain", ""))}"{width} src="{address}">'
    return _plain(data.get("text/plain", ""))


def _with_formulas(page: str) -> str:
    converter = typesetter()

    def typeset(found: re.Match[str]) -> str:
        latex = html.unescape(found["block"] or found["inline"] or "")
        return _formula(latex, converter, block=bool(found["block"])) if latex else found[0]

    return _HTML_FORMULA.sub(typeset, page)


def _address(data: Mapping[str, Any]) -> str:
    """Give the first picture in a bundle as a data URL, or nothing if there is none."""
    kind = next((kind for kind in _PICTURES if kind in data), None)
    if kind == "image/svg+xml":
        return f"data:{kind},{quote(data[kind])}"
    return f"data:{kind};base64,{html.escape(data[kind])}" if kind else ""


def _plain(text: str) -> str:
    return f"<pre>{html.escape(_COLOUR_CODE.sub('', text))}</pre>"
