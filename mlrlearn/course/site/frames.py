"""Drawing a notebook's explorers ahead of time, as pictures for `sliders.js` to choose among."""

import ast
import builtins
import re
from base64 import b64decode
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stdout
from hashlib import sha256
from io import StringIO
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from jinja2 import Template
from nbformat import NotebookNode

from mlrlearn.course.site.notebook_pages import Page
from mlrlearn.course.site.stops import choose_stops
from mlrlearn.errors import MlrError
from mlrlearn.figures.explore import Explorer

FRAMES = 3300  # for the explorers to share; a frame takes about 25 ms and 22 kB
_HEADING = re.compile(r"^##? ", re.MULTILINE)


def add_sliders(pages: list[Page], course: Path, files: Path, frames: int) -> None:
    """Put sliders in place of each explorer's stored picture, and their frames among `files`."""
    found = [(page, *each) for page in pages for each in explorer_outputs(page.notebook)]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        jobs = [
            (output, pool.submit(_draw, page, place, course, files, frames // len(found)))
            for page, place, output in found
        ]
        for output, job in jobs:
            output.data, output.metadata = {"text/html": job.result()}, {}


def explorer_outputs(book: NotebookNode) -> list[tuple[int, NotebookNode]]:
    """Find the stored outputs that are explorers, each with the place of its cell."""
    return [
        (place, output)
        for place, cell in enumerate(book.cells)
        for output in cell.get("outputs", [])
        if output.get("data", {}).get("text/plain", "").startswith(f"<{Explorer.__name__}:")
    ]


def section_text(cells: list[NotebookNode], place: int) -> str:
    """Give the prose of the `##` section that holds a cell."""
    before, after = (
        _HEADING.split("\n".join(cell.source for cell in part if cell.cell_type == "markdown"))
        for part in (cells[:place], cells[place:])
    )
    return f"{before[-1]}\n{after[0]}"


def run_explorer(path: Path, cells: list[NotebookNode], place: int) -> Explorer:
    """Make the explorer that a cell shows, or say where it failed."""
    try:
        with chdir(path.parent), redirect_stdout(StringIO()):
            explorer = _last_value(cells[place], cells[:place])
    except Exception as error:
        raise MlrError(f"The sliders in cell {place + 1} of {path} failed: {error}") from error
    if not isinstance(explorer, Explorer):
        raise MlrError(f"The sliders in cell {place + 1} of {path} must be on its last line.")
    return explorer


def picture_name(explorer: Explorer) -> str:
    """Name an explorer's picture by its content, so that no browser keeps a stale one."""
    return f"{sha256(_png(explorer)).hexdigest()[:16]}.png"


def _last_value(cell: NotebookNode, above: list[NotebookNode]) -> object:
    """Run a cell, after the cells above it only if it uses a name of theirs."""
    code = ast.parse(cell.source)
    names: dict[str, Any] = {}
    exec("import mlrlearn as mlr", names)  # as every notebook begins
    used = {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}
    for other in above if used - {*names, *dir(builtins)} else []:
        if other.cell_type == "code" and all(out.output_type != "error" for out in other.outputs):
            exec(other.source, names)
    last = code.body.pop()
    exec(ast.unparse(code), names)
    return eval(ast.unparse(last.value), names) if isinstance(last, ast.Expr | ast.Assign) else None


def _draw(page: Page, place: int, course: Path, files: Path, frames: int) -> str:
    cells, folder = page.notebook.cells, (files / page.address).with_name("frames")
    folder.mkdir(parents=True, exist_ok=True)
    explorer = run_explorer(course / page.origin, cells, place)
    start, alt = explorer.values, explorer.figure.alt
    about = alt.removesuffix(explorer.readout)
    stops = choose_stops(explorer.sliders, section_text(cells, place), frames)
    drawn = {
        values: _save(explorer.set(**dict(zip(stops, values, strict=True))), folder)
        for values in product(*stops.values())
    }
    controls = [
        {
            "name": name,
            "label": control.description,
            "menu": hasattr(control, "options"),
            "stops": [_written(value, control) for value in stops[name]],
            "start": stops[name].index(start[name]),
        }
        for name, control in explorer.sliders.items()
    ]
    template = Path(__file__).with_name("explorer.html").read_text(encoding="utf-8")
    return Template(template, autoescape=True).render(
        controls=controls,
        frames=list(drawn.values()),
        first=drawn[tuple(start.values())],
        about=about,
        size=explorer.figure.screen_size,
    )


def _save(explorer: Explorer, folder: Path) -> tuple[str, str]:
    """Save the picture, and give its name and key numbers."""
    name = picture_name(explorer)
    (folder / name).write_bytes(_png(explorer))
    return name, explorer.readout


def _png(explorer: Explorer) -> bytes:
    return b64decode(explorer._repr_mimebundle_()[0]["image/png"])


def _written(value: Any, control: Any) -> str:
    if hasattr(control, "options"):
        return str(value)
    return format(value, control.readout_format).replace("-", "−")
