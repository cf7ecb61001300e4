"""A Sphinx extension that makes formulas and links work as they do in JupyterLab."""

import html
import re

from docutils import nodes
from math_core import LatexError
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger
from sphinx.writers.html5 import HTML5Translator

from mlrlearn.course.site.formulas import mathml
from mlrlearn.text import anchor

# Tags are matched only to be passed over, so that a $ in an alt text stays as it is.
_TAG_OR_FORMULA = re.compile(
    r"<(pre|code|style)\b.*?</\1>|<[^>]*>"
    r"|\$\$(?P<block>[^<$]+)\$\$|\$(?P<dollars>[^<$]+)\$|\\\((?P<brackets>[^<]+?)\\\)",
    re.DOTALL,
)
_OUTPUT = '<div class="output text_html">'
_LINK_TO_NOTEBOOK = re.compile(r'(href="[\w./-]+)\.ipynb')


def _mathml(latex: str, node: nodes.Node, *, block: bool) -> str:
    try:
        return mathml(latex, block=block)
    except LatexError as error:
        getLogger(__name__).warning(f"cannot typeset {latex}: {error}", location=node)
        return f"<code>{html.escape(latex)}</code>"


def _write_formula(writer: HTML5Translator, node: nodes.Element) -> None:
    writer.body.append(_mathml(node.astext(), node, block=isinstance(node, nodes.math_block)))
    raise nodes.SkipNode


def _adapt_html(node: nodes.raw) -> None:
    """Typeset and relink HTML that Sphinx only passes on: outputs, and HTML within Markdown."""

    def typeset(found: re.Match[str]) -> str:
        latex = found["block"] or found["dollars"] or found["brackets"]
        return (
            _mathml(html.unescape(latex), node, block=bool(found["block"])) if latex else found[0]
        )

    text = _LINK_TO_NOTEBOOK.sub(r"\1.html", node.astext())
    if "mathjax_ignore" not in text:
        text = _TAG_OR_FORMULA.sub(typeset, text)
    node[:] = [nodes.Text(text)]


def _keep_punctuation(formula: nodes.math) -> None:
    """Keep a full stop from starting a line, as a browser lets it after a formula."""
    parent, after = formula.parent, formula.next_node(descend=False, siblings=True)
    if isinstance(after, nodes.Text) and (marks := re.match(r"[.,;:?!)]+", after)):
        place = parent.index(formula)
        together = nodes.inline("", "", formula, nodes.Text(marks[0]), classes=["mlr-unbroken"])
        parent[place : place + 2] = [together, nodes.Text(after[marks.end() :])]


def _as_html_output(paragraph: nodes.Element) -> None:
    """Give a derivation the frame of an HTML output, which is fitted to a narrow screen."""
    start, end = (nodes.raw("", tag, format="html") for tag in (_OUTPUT, "</div>"))
    paragraph.replace_self([start, *paragraph.children, end])


def _adapt_page(_app: Sphinx, page: nodes.document, _name: str) -> None:
    for node in list(page.findall(nodes.raw)):
        _adapt_html(node)
        if isinstance(node.parent, nodes.paragraph) and "mlr-derivation" in node.astext():
            _as_html_output(node.parent)
    for formula in list(page.findall(nodes.math)):
        _keep_punctuation(formula)
    for section in page.findall(nodes.section):
        name = anchor(section[0].astext())
        if name not in section["ids"]:
            section["ids"].append(name)


def _escape_bars(
    _app: Sphinx, _kind: str, _name: str, _item: object, _options: object, lines: list[str]
) -> None:
    """In a docstring's prose |t| is an absolute value, which Sphinx would take for markup."""
    prose, prompt, examples = "\n".join(lines).partition(">>>")
    lines[:] = (prose.replace("|", r"\|") + prompt + examples).split("\n")


def setup(app: Sphinx) -> None:
    """Register the extension. Sphinx calls this."""
    app.add_html_math_renderer("mathml", (_write_formula, None), (_write_formula, None))
    app.connect("doctree-resolved", _adapt_page)
    app.connect("autodoc-process-docstring", _escape_bars)
