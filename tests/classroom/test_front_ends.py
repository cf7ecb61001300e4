"""No answer is lost in a front end that lacks our extension, or keeps the notebook elsewhere."""

import json
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from mlrlearn.classroom.student.saved_notebook import read_work


def as_colab_saves(editor):
    """Keep less than Colab does: no metadata of ours, no cell ids and no media type of ours."""
    notebook = json.loads(editor.content()) | {"metadata": {"colab": {}}, "nbformat_minor": 0}
    for place, cell in enumerate(notebook["cells"]):
        del cell["id"]
        cell["metadata"] = {"id": f"x{place}"}
        for output in cell.get("outputs", []):
            text = output.get("data", {}).get("text/plain", "")
            output["data"] = {"text/plain": text.splitlines(keepends=True)}
    return notebook


@pytest.fixture
def colab(monkeypatch):
    messages = SimpleNamespace(MessageError=ConnectionError)
    monkeypatch.setitem(sys.modules, "google.colab._message", messages)
    return messages


@pytest.mark.parametrize("shared", [False, True])
def test_answers_outlive_colabs_machine(sit, grade, colab, monkeypatch, shared):
    colab.blocking_request = lambda _: None
    sitting = sit("007", shared=shared).answer().conclude(7, "It is large.")
    colab.blocking_request = {"get_ipynb": {"ipynb": as_colab_saves(sitting)}}.get

    monkeypatch.setenv("MLRLEARN_STORAGE", str(Path("a new machine").absolute()))
    sitting.restart()
    for cell in sitting.notebook.cells:
        cell.outputs = []
    sitting.open("007" if shared else None)
    assert "full answers to 3 of 3" in sitting.names["lab"].hand_in().headline

    Path("inbox/mine.ipynb").write_text(json.dumps(as_colab_saves(sitting)), encoding="utf-8")
    report = grade()
    assert report.of("007") == ("3", "graded") and "It is large." in report.page("conclusions")


def test_colabs_notebook_gives_nothing_to_another_id_and_its_failure_stops_nothing(sit, colab):
    def fail(_):
        raise colab.MessageError

    colab.blocking_request = fail
    reply = {"ipynb": as_colab_saves(sit("007", shared=True).answer())}
    colab.blocking_request = lambda _: reply
    assert read_work(sit("008", shared=True).content()).answers == {}


def test_a_check_that_fails_still_carries_the_answers(course, run, monkeypatch):
    """Its earlier output is erased, and the opening cell's may not have been kept up to date."""
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    notebook = nbformat.read(shutil.copy("set/students/007.ipynb", course), as_version=4)
    opening = next(cell for cell in notebook.cells if "mlr.assignment(" in cell.source)
    slips = ["lab.check(7, sigma2=undefined)", "lab.check(7, sigma2=", "undefined"]
    failing = [new_code_cell(slip, metadata={"tags": ["raises-exception"]}) for slip in slips]
    notebook.cells = [opening, opening.copy(), new_code_cell("lab.check(7, sigma2=1.5)"), *failing]
    notebook.cells[1].id = "again"
    *checks, other = run(notebook).cells[-3:]
    assert len(other.outputs) == 1
    for cell in checks:
        assert len(cell.outputs) == 2
        notebook.cells = [cell]
        assert read_work(json.dumps(notebook).encode()).values(7) == {"sigma2": 1.5}
