"""Turning a notebook into a page, for a reader who has no JupyterLab.

A cell tagged `jupyter-only` is left out, and so are words in `<span class="jupyter-only">`, and
the places where a lab's student would type.
"""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass

from nbformat import NotebookNode

_JUPYTER_TAG = re.compile(r"jupyter-only|conclusion-\d+")
_JUPYTER_WORDS = re.compile(r' ?<span class="jupyter-only">.*?</span>', re.DOTALL)
_BLANK_CODE = re.compile(r"(#[^\n]*\n)*(#[^\n]*|lab\.check\(.*=\.\.\..*\))?\s*", re.DOTALL)
_BEGUN_PROOF = re.compile(r'lab\.check\(\d+, \w+=r"""(\n.*\.\.\..*)"""\)', re.DOTALL)
_FILE = r"(?!\w+:)(?P<file>[\w./-]+\.\w+)"
_MARKDOWN_LINK = re.compile(rf"\[(?P<words>[^\[\]]*)\]\({_FILE}(?P<anchor>#[^)]*)?\)")
_HTML_LINK = re.compile(rf'(?<=href="){_FILE}')


@dataclass(frozen=True)
class Page:
    """A notebook, with its path in the course and its path on the site."""

    notebook: NotebookNode
    origin: str
    address: str


def leave_out_jupyter(notebook: NotebookNode) -> None:
    """Remove the cells and the words that only apply in JupyterLab."""
    notebook.cells = [cell for cell in notebook.cells if not _only_for_jupyter(cell)]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _JUPYTER_WORDS.sub("", cell.source)
        elif begun := _BEGUN_PROOF.fullmatch(cell.source):  # its gaps are part of the question
            cell.update(cell_type="markdown", source=f"```text{begun[1]}```")
            del cell["outputs"], cell["execution_count"]


def _only_for_jupyter(cell: NotebookNode) -> bool:
    tagged = any(map(_JUPYTER_TAG.fullmatch, cell.metadata.get("tags", [])))
    return tagged or (cell.cell_type == "code" and bool(_BLANK_CODE.fullmatch(cell.source)))


def relink(page: Page, addresses: Mapping[str, str]) -> None:
    """Point each link at its file's address, or leave only its words if that is not on the site."""

    def target(link: re.Match[str]) -> str | None:
        file = posixpath.normpath(posixpath.join(posixpath.dirname(page.origin), link["file"]))
        if file not in addresses:
            return None
        return posixpath.relpath(f"/{addresses[file]}", f"/{posixpath.dirname(page.address)}")

    def in_markdown(link: re.Match[str]) -> str:
        file = target(link)
        return f"[{link['words']}]({file}{link['anchor'] or ''})" if file else link["words"]

    def in_html(link: re.Match[str]) -> str:
        return target(link) or link[0]

    for cell in page.notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _HTML_LINK.sub(in_html, _MARKDOWN_LINK.sub(in_markdown, cell.source))
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "text/html" in data:
                data["text/html"] = _HTML_LINK.sub(in_html, data["text/html"])
