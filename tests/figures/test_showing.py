"""Which figures a cell shows, in a real kernel. Each plot's title is a letter."""

import gc
import re
import weakref

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from mlrlearn import notebooks
from mlrlearn.course.refresh import refresh
from mlrlearn.figures import plots

OPENING = """\
import mlrlearn as mlr
def plot(title, ax=None):
    return mlr.plots.scatter([1, 2], [3, 4], alt=f"[{title}]", ax=ax)
"""
PANELS = "left, right = mlr.plots.panels(2)\n"
PYPLOT = "import matplotlib.pyplot as plt\nfigure, ax = plt.subplots()\n"
# They run in this order. A figure with no letter is a "?".
CELLS = {
    "plot('a')": "a",
    "plot('a')\nplot('b')\nplot('c')": "a b c",
    "plot('a')\nplot('b')\nprint()": "a b",
    "for title in 'abc':\n    plot(title)": "a b c",
    "[plot('a'), plot('b')]": "a b",
    "figure = plot('a')\nfigure": "a",
    "figure": "a",
    "a, b = plot('a'), plot('b')\ndisplay(b)\ndisplay(a)": "b a",
    "plot('a').savefig('a.png')": "a",
    "figure = plot('a')\nfigure.savefig('a.pdf')\nfigure": "a",
    "figure = plot('a')\nfigure.alt = '[b]'": "b",
    PANELS + "plot('a', left)\nplot('b', right)": "ab",
    PANELS + "plot('a', left)\nplot('b', right)\nleft.set_xlim(0, 9)": "ab",
    PANELS: "",
    "plot('a', left);": "a",
    "plot('a')\n1 / 0": "a",
    "mlr.plots.scatter([1, 2], [3])": "",
    "%%capture\nplot('a')": "",
    "mlr.plots.diagnostics(mlr.lm('taste ~ H2S', mlr.load('cheddar')))\npass": "?",
    "mlr.explore.variance()": "?",
    "explorer = mlr.explore.variance().set(n=20)\nplot('a')": "? a",
    "explorer.sliders['n'].value = 30": "",
    PYPLOT + "plot('a', ax)": "?",
    PYPLOT + "plot('a', ax)\nplt.title('Mine')": "?",
    PYPLOT + "plot('a', ax)\nplt.show()": "?",
    "plot('b')\nplot('c')": "b c",
    "pass": "",
}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    path = tmp_path_factory.mktemp("showing") / "cells.ipynb"
    may_fail = {"tags": ["raises-exception"]}
    cells = [new_code_cell(source, metadata=may_fail) for source in (OPENING, *CELLS)]
    notebooks.write(new_notebook(cells=cells), path)
    refresh(path)
    return {cell.source: cell.outputs for cell in notebooks.read(path).cells}


@pytest.mark.parametrize("source", CELLS)
def test_each_figure_appears_once_and_in_order(source, outputs):
    figures = [one.data for one in outputs[source] if "image/png" in one.get("data", {})]
    letters = ["".join(re.findall(r"\[(\w)\]", one["text/plain"])) or "?" for one in figures]
    assert " ".join(letters) == CELLS[source]


def test_outside_a_notebook_a_figure_is_neither_shown_nor_kept(capsys):
    figure = weakref.ref(plots.scatter([1, 2], [3, 4]))
    gc.collect()
    assert (figure(), capsys.readouterr().out) == (None, "")
