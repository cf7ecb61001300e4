import nbformat

from mlrlearn import notebooks
from mlrlearn.course.site.notebook_pages import leave_out_jupyter
from mlrlearn.paths import COURSE


def test_the_proof_labs_page_shows_the_gaps_and_no_blank_check():
    notebook = notebooks.read(COURSE / "labs" / "06_proofs.ipynb")
    leave_out_jupyter(notebook)
    nbformat.validate(notebook)
    assert "not attempted" not in str(notebook)
    assert any(cell.source.startswith("```text\nP'\n= (X") for cell in notebook.cells)
