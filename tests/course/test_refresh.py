import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

LAB = """
import pandas as pd
from mlrlearn.exercises import Count, Exercise, Lab
LAB = Lab("sums", None, pd.DataFrame, [Exercise(1, "", None, {"sum": Count()}, {"sum": 1235}, [])])
"""


def write(path, *cells):
    path.parent.mkdir(exist_ok=True)
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=cells), path)
    return path


def read(path):
    return nbformat.read(path, as_version=4)


def write_solution(path, question):
    heading = new_markdown_cell(f"## Exercise 1\n\n{question}", metadata={"tags": ["student"]})
    (path.parents[1] / "sums.py").write_text(LAB, encoding="utf-8")
    setup = 'import mlrlearn as mlr\nlab = mlr.lab("sums.py")'
    opening = new_code_cell(setup, metadata={"tags": ["student"]})
    return write(path, opening, heading, "lab.check(1, sum=1234 + 1)")


def test_outputs_are_the_same_each_time_and_keep_a_widgets_picture(tmp_path, mlrlearn):
    stored = []
    for _ in range(2):
        path = write(
            tmp_path / "Διάλεξη.ipynb",
            "import sys; print(sys.executable, flush=True); print('σ̂²')",
            "import ipywidgets\n"
            "bundle = ipywidgets.IntSlider()._repr_mimebundle_() | {'image/png': 'AAAA'}\n"
            "display(bundle, raw=True, metadata={'image/png': {'alt': 'A line.'}})",
            new_code_cell("1 / 0", metadata={"tags": ["raises-exception"]}),
            "pass",
            "pass",
        )
        assert mlrlearn("refresh", path).exit_code == 0
        stored.append(path.read_bytes())
    assert stored[0] == stored[1]
    notebook = read(path)
    printed, widget, error = (cell.outputs for cell in notebook.cells[:3])
    assert [output.text for output in printed] == [f"{sys.executable}\nσ̂²\n"]
    assert set(widget[0].data) == {"text/plain", "image/png"}
    assert widget[0].metadata == {"image/png": {"alt": "A line."}}
    assert error[0].traceback == ["ZeroDivisionError: division by zero"]
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert len({cell.id for cell in notebook.cells}) == 5


def test_a_failing_notebook_is_named_and_untouched_and_the_others_still_run(tmp_path, mlrlearn):
    bad = write(tmp_path / "bad.ipynb", "x = 1", "x + y")
    good = write(tmp_path / "good.ipynb", "6 * 7")
    before = bad.read_bytes()
    result = mlrlearn("refresh", bad, good)
    assert result.exit_code == 1
    assert f"Code cell 2 of {bad} failed" in result.output
    assert "NameError: name 'y' is not defined" in result.output
    assert bad.read_bytes() == before
    assert read(good).cells[0].outputs[0].data["text/plain"] == "42"


def test_a_students_copy_follows_its_solution_until_someone_works_in_it(tmp_path, mlrlearn):
    solution, copy = tmp_path / "solutions/sums.ipynb", tmp_path / "sums.ipynb"
    for question in ("Add them.", "Add them up."):
        assert mlrlearn("refresh", write_solution(solution, question)).exit_code == 0
        assert question in read(copy).cells[1].source
    assert read(solution).cells[2].outputs[0].data["text/plain"].startswith("Exercise 1: right")
    (blank,) = [output for cell in read(copy).cells for output in cell.get("outputs", [])]
    assert blank.data["text/plain"].startswith("Exercise 1: not attempted")

    worked = read(copy)
    worked.cells[2].source = "lab.check(1, sum=7)"
    nbformat.write(worked, copy)
    result = mlrlearn("refresh", solution)
    assert result.exit_code == 1
    assert "has been edited" in result.output
    assert read(copy) == worked


def test_an_unrelated_notebook_of_the_same_name_is_not_replaced(tmp_path, mlrlearn):
    mine = write(tmp_path / "sums.ipynb", "my_work = 1")
    assert mlrlearn("refresh", write_solution(tmp_path / "solutions/sums.ipynb", "")).exit_code == 1
    assert read(mine).cells[0].source == "my_work = 1"


@pytest.mark.parametrize("content", [b"", b"x = 1", b"[1]", b"{}", b'{"nbformat": 4}', b"\xff\xfe"])
def test_a_file_that_is_no_notebook_is_refused(content, tmp_path, mlrlearn):
    path = tmp_path / "odd.ipynb"
    path.write_bytes(content)
    assert "is not a Jupyter notebook" in mlrlearn("refresh", path).output
    assert path.read_bytes() == content


def test_printed_text_keeps_its_place_among_displays(tmp_path, mlrlearn):
    path = write(tmp_path / "order.ipynb", "print('A'); display(1); print('B'); display(2)")
    assert mlrlearn("refresh", path).exit_code == 0
    outputs = read(path).cells[0].outputs
    assert [output.get("text") for output in outputs] == ["A\n", None, "B\n", None]
