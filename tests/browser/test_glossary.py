"""The glossary in JupyterLab."""

import pytest
from playwright.sync_api import expect

from mlrlearn import notebooks
from mlrlearn.paths import COURSE
from tests.browser import chromium


@pytest.fixture(scope="module")
def browser(playwright, tmp_path_factory):
    """One with DejaVu, which is wider than other systems' fonts, whatever this machine has."""
    files = [f"DejaVuSans{kind}.ttf" for kind in ("", "-Bold", "-Oblique", "Mono")]
    folder = tmp_path_factory.mktemp("fonts")
    return chromium.launch_with_fonts(playwright, folder, files, "DejaVu Sans")


def test_every_table_fits_beside_the_file_list_on_a_small_laptop(page, mlrlearn):
    cells = notebooks.read(COURSE / "lectures/glossary.ipynb").cells
    page.set_viewport_size({"width": 1200, "height": 16000})  # so tall that every cell is drawn
    with mlrlearn("start", notebook="lectures/glossary.ipynb"):
        tables = page.locator(".jp-RenderedMarkdown table:visible")
        expect(tables).to_have_count(sum(cell.source.count("\n|:--") for cell in cells))
        excess = "table => table.parentElement.scrollWidth - table.parentElement.clientWidth"
        widths = [(table.evaluate(excess), table.inner_text()) for table in tables.all()]
        assert [(pixels, text) for pixels, text in widths if pixels] == []
