"""A notebook cut into slides, with each cell described to the page."""

import ast
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from nbformat import NotebookNode

from mlrlearn.course.slides import markup

SHOW_CODE = "show-code"  # the tag of a cell whose code is never hidden
_STARTS = ("slide", "subslide")
_UNSEEN = ("skip", "notes")
_HEADING = re.compile(r"\s*#{1,3} ")


def slides(notebook: NotebookNode) -> list[list[dict[str, Any]]]:
    """Describe each slide's cells. Code that no slide shows is there too, to be run."""
    converter = markup.typesetter()

    def describe(slide: list[NotebookNode]) -> Iterator[dict[str, Any]]:
        seen = [cell for cell in slide if _role(cell) not in _UNSEEN]
        only_code = all(cell.cell_type == "code" and not cell.outputs for cell in seen)
        for cell in slide:
            role = {"unseen": _role(cell) in _UNSEEN, "fragment": _role(cell) == "fragment"}
            if cell.cell_type == "code":
                # Hiding such code would leave a press with nothing to show.
                wanted = only_code or (role["fragment"] and not cell.outputs)
                yield from (role | part for part in _code_parts(cell, wanted=wanted))
            else:
                text = markup.markdown(cell.source, converter, cell.get("attachments", {}))
                yield role | {"html": text}

    return [list(describe(slide)) for slide in _cut(notebook)]


def _role(cell: NotebookNode) -> str:
    return cell.metadata.get("slideshow", {}).get("slide_type", "-")


def _cut(notebook: NotebookNode) -> list[list[NotebookNode]]:
    """Start a slide where the author says, or at each heading if the author says nowhere."""
    marked = any(_role(cell) in _STARTS for cell in notebook.cells)
    slides: list[list[NotebookNode]] = [[]]
    starts = False
    for cell in notebook.cells:
        if marked:
            starts |= _role(cell) in _STARTS
        else:
            starts |= cell.cell_type == "markdown" and bool(_HEADING.match(cell.source))
        if cell.cell_type == "raw" or not cell.source.strip():
            continue
        if starts and _role(cell) not in _UNSEEN:
            starts = False
            if any(_role(earlier) not in _UNSEEN for earlier in slides[-1]):
                slides.append([])
        slides[-1].append(cell)
    return slides


def _code_parts(cell: NotebookNode, *, wanted: bool) -> Iterator[dict[str, Any]]:
    """Describe a cell's code. Its opening imports become a cell of their own, to be hidden."""
    wanted |= SHOW_CODE in cell.metadata.get("tags", [])
    source = cell.source.replace("\r\n", "\n")
    imports, rest = ("", source) if wanted else _split_imports(source)
    if imports:
        yield {"code": markup.code(imports), "outputs": []}
    yield {
        "code": markup.code(rest),
        "outputs": [markup.output(output) for output in cell.outputs],
        "wanted": wanted,
        "collapsed": cell.metadata.get("jupyter", {}).get("source_hidden", False),
    }


def _split_imports(source: str) -> tuple[str, str]:
    r"""Part the opening imports from the rest, if there are both.

    >>> _split_imports("import os\n\nos.sep"), _split_imports("import os; os.sep")
    (('import os', 'os.sep'), ('', 'import os; os.sep'))
    """
    try:
        body = ast.parse(source).body
    except SyntaxError:  # as IPython's %magics are
        return "", source
    imports = list(takewhile(lambda line: isinstance(line, ast.Import | ast.ImportFrom), body))
    if not 0 < len(imports) < len(body) or imports[-1].end_lineno == body[len(imports)].lineno:
        return "", source
    lines, end = source.split("\n"), imports[-1].end_lineno
    return "\n".join(lines[:end]), "\n".join(lines[end:]).lstrip("\n")
