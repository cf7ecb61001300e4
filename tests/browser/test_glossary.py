"""The glossary in JupyterLab."""

from playwright.sync_api import expect

from mlrlearn import notebooks
from mlrlearn.paths import COURSE


def test_every_table_fits_beside_the_file_list_on_a_small_laptop(page, mlrlearn):
    cells = notebooks.read(COURSE / "lectures/glossary.ipynb").cells
    page.set_viewport_size({"width": 1200, "height": 16000})  # so tall that every cell is drawn
    with mlrlearn("start", notebook="lectures/glossary.ipynb"):
        tables = page.locator(".jp-RenderedMarkdown table:visible")
        expect(tables).to_have_count(sum(cell.source.count("\n|:--") for cell in cells))
        excess = "table => table.parentElement.scrollWidth - table.parentElement.clientWidth"
        assert [table.inner_text() for table in tables.all() if table.evaluate(excess)] == []
