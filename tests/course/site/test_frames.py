"""The values at which sliders stop on the site, and the pictures drawn for them."""

import json
from math import prod
from statistics import mean

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import mlrlearn as mlr
from mlrlearn import notebooks
from mlrlearn.course.site import frames
from mlrlearn.course.site.notebook_pages import Page
from mlrlearn.course.site.stops import choose_stops

# What each lecture's "Try it" tells the reader to set, read from its text.
NAMED = {
    "01": {"height": [24.5], "h2s": [3.9, 5.8], "lactic": [0, 20]},
    "02": {"sigma1": [1], "sigma2": [1], "rho": [0, 0.95]},
    "03": {"beta0": [-10], "beta1": [5.8]},
    "04": {"n": [12, 80], "p": [6]},
    "05": {"errors": ["normal"], "n": [5, 100]},
    "06": {"level": [0.95, 0.99], "n": [20, 80]},
    "07": {"correlation": [0.9, 0, -0.9], "b1": [0, 1.7], "b2": [0, -0.25]},
    "08": {"h2s": [9.5], "lactic": [1, 1.8]},
    "09": {"x": [5, 20], "y": [8, 15, 17]},
    "10": {"added": [0, 6, 7, 19, 20]},
    "11": {"correlation": [0, 0.99]},
    "12": {"spread": [0.5, 3], "rows": [10, 50]},
    "13": {"rho": [-0.5, 0.8], "n": [50, 200]},
    "16": {"groups": [2, 10], "method": ["Tukey"]},
    "17": {"candidates": [10, 500], "kept": [10]},
    "18": {"penalty": [0.3, 0.6, 1.2], "correlation": [0, 0.9]},
    "primer_simple": {"slope": [0, 35], "height": [3730, 4030]},
}


@pytest.fixture(scope="module")
def stops():
    """Each explorer's lecture and stops, as a full build chooses them."""
    books = {path: notebooks.read(path) for path in notebooks.bundled("lectures")}
    found = [
        (path, book.cells, place)
        for path, book in books.items()
        for place, _ in frames.explorer_outputs(book)
    ]
    share = frames.FRAMES // len(found)

    def choose(path, cells, place):
        sliders = frames.run_explorer(path, cells, place).sliders
        return choose_stops(sliders, frames.section_text(cells, place), share)

    return [(path.name, choose(path, cells, place)) for path, cells, place in found]


@pytest.mark.parametrize("lecture", NAMED)
def test_sliders_stop_at_the_values_that_the_text_names(stops, lecture):
    chosen = next(chosen for file, chosen in stops if file.startswith(lecture))
    for name, values in NAMED[lecture].items():
        assert set(values) <= set(chosen[name]), name


def test_with_all_its_frames_the_site_stays_under_100_mb(stops, site):
    sizes = {path: path.stat().st_size for path in site.rglob("*") if path.is_file()}
    frame = mean(size for path, size in sizes.items() if path.parent.name == "frames")
    count = sum(prod(map(len, chosen.values())) for _, chosen in stops)
    assert sum(sizes.values()) + count * frame < 100e6


def shown(source):
    stored = new_output("execute_result", {"text/plain": "<Explorer: as it was stored>"})
    return new_code_cell(source, outputs=[stored])


def test_an_explorer_of_a_new_notebook_may_use_the_cells_above_it(tmp_path):
    cells = [
        new_code_cell("from mlrlearn import explore\nrows = 30"),
        new_markdown_cell("## Try it\n\nTry 77 rows."),
        shown("explore.variance().set(n=rows)"),
    ]
    page = Page(new_notebook(cells=cells), "new.ipynb", "new.ipynb")
    frames.add_sliders([page], tmp_path, tmp_path, frames=1)
    html = BeautifulSoup(page.notebook.cells[-1].outputs[0].data["text/html"], "html.parser")
    assert json.loads(html.label["data-stops"]) == ["30", "77"]
    assert "(n − p)/n = 0.83" in html.img["alt"]
    assert (tmp_path / html.img["src"]).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("source", ["mlr.explore.variance()\n1", "nothing.variance()", "%time 1"])
def test_an_explorer_that_cannot_be_drawn_names_its_notebook(tmp_path, source):
    with pytest.raises(mlr.MlrError, match=r"cell 1 of .*new\.ipynb"):
        frames.run_explorer(tmp_path / "new.ipynb", [shown(source)], 0)
