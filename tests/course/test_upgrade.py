"""Starting a newer course on an older work folder."""

import json
import shutil
from pathlib import Path

import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from mlrlearn import notebooks
from mlrlearn.course import jupyterlab, workspace

FRONT, LAB, DATA = "lectures/00_start_here.ipynb", "labs/01_cheddar.ipynb", "data/cheddar.csv"
NEW, NEWS, RECORD = "lectures/12_weights.ipynb", "whats_new.md", ".mlrlearn/editions.json"


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Put a file in a small course, which the command takes for the real one."""

    def put(name, text):
        cells = [new_markdown_cell(text), new_code_cell("answer = ...")]
        path = tmp_path / "course" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".ipynb":
            notebooks.write(new_notebook(cells=cells), path)
        else:
            path.write_bytes(text.encode())
        return path.read_bytes()

    for module in (workspace, notebooks):
        monkeypatch.setattr(module, "COURSE", tmp_path / "course")
    for name in (FRONT, LAB, DATA):
        put(name, "First edition.")
    return put


@pytest.fixture
def work(user):
    return user / "mlrlearn-course"


@pytest.fixture
def start(publish, mlrlearn, monkeypatch):
    """Start the course, and return the file that JupyterLab would open."""
    opened = []
    monkeypatch.setattr(jupyterlab, "study", lambda _, file, __: opened.append(file.as_posix()))

    def command(*arguments):
        assert mlrlearn("start", *arguments).exit_code == 0
        return opened.pop()

    return command


def change(path, how):
    notebook = notebooks.read(path)
    how(notebook)
    notebooks.write(notebook, path)
    return path.read_bytes()


def run_and_autosave(notebook):
    notebook.metadata.language_info = {"name": "python", "version": "3.14.0"}
    for cell in notebook.cells:
        cell.metadata.update(editable=True, tags=[])
        cell.metadata.setdefault("slideshow", {"slide_type": ""})
        if cell.cell_type == "code":
            cell.update(execution_count=7, outputs=[new_output("stream", text="My result")])
    notebook.cells.append(new_code_cell(""))


def answer(notebook):
    notebook.cells[1].source = "answer = 42"


def section(work, heading):
    return (work / NEWS).read_text(encoding="utf-8").split(f"## {heading}")[1].split("## ")[0]


def test_with_nothing_new_a_start_changes_nothing_and_tells_nothing(start, work):
    assert start() == FRONT
    mine = {FRONT: change(work / FRONT, run_and_autosave), LAB: change(work / LAB, answer)}
    (work / DATA).unlink()
    assert start() == FRONT
    assert {name: (work / name).read_bytes() for name in mine} == mine
    assert not (work / NEWS).exists()


def test_files_that_were_only_run_are_renewed_and_the_news_is_shown_once(
    start, publish, work, user
):
    start()
    as_run = change(work / FRONT, run_and_autosave)
    newer = {name: publish(name, "Second edition.") for name in (FRONT, DATA, NEW)}
    assert [start(), start()] == [NEWS, FRONT]
    assert {name: (work / name).read_bytes() for name in newer} == newer
    assert NEW in section(work, "New")
    assert FRONT in section(work, "Renewed")
    assert LAB not in (work / NEWS).read_text(encoding="utf-8")
    assert (work / ".mlrlearn/replaced/lectures/00_start_here_old1.ipynb").read_bytes() == as_run
    with NotebookNotary(data_dir=str(user / "jupyter")) as notary:
        assert notary.check_signature(notebooks.read(work / FRONT))


@pytest.mark.parametrize(
    "how",
    [
        answer,
        lambda notebook: notebook.cells.append(new_markdown_cell("My note.")),
        lambda notebook: notebook.cells.pop(),
        lambda notebook: notebook.cells.reverse(),
        lambda notebook: notebook.cells[0].metadata.update(slideshow={"slide_type": "skip"}),
    ],
)
def test_a_changed_notebook_is_kept_and_each_newer_edition_is_told_once(how, start, publish, work):
    start()
    mine = change(work / LAB, how)
    for edition in ("Second edition.", "Third edition."):
        publish(LAB, edition)
        assert [start(), start()] == [NEWS, FRONT]
        assert (work / LAB).read_bytes() == mine
        assert f"mlrlearn fresh {LAB}" in section(work, "Yours")


@pytest.mark.parametrize("name", [LAB, DATA, NEW])
@pytest.mark.parametrize("mine", [b"", b"\xff mine", b'{"cells": [{}], "nbformat": 4}'])
def test_any_other_file_is_kept_until_the_advised_command(
    name, mine, start, publish, work, mlrlearn
):
    start()
    (work / name).write_bytes(mine)
    newer = publish(name, "Second edition.")
    assert f"mlrlearn fresh {name}" in mlrlearn().output
    assert (work / name).read_bytes() == mine
    mlrlearn("fresh", name)
    assert (work / name).read_bytes() == newer
    assert (work / name).with_stem(f"{Path(name).stem}_old1").read_bytes() == mine
    newest = publish(name, "Third edition.")
    start()
    assert (work / name).read_bytes() == newest


@pytest.mark.parametrize("written_in", [False, True])
def test_a_folder_of_the_first_release_needs_no_record(written_in, start, publish, work):
    shutil.copytree(Path(__file__).with_name("first_release"), work)
    mine = change(work / FRONT, answer if written_in else run_and_autosave)
    newer = {name: publish(name, "Second edition.") for name in (FRONT, NEW)}
    assert start() == NEWS
    assert (work / FRONT).read_bytes() == (mine if written_in else newer[FRONT])
    assert FRONT in section(work, "Yours" if written_in else "Renewed")
    assert NEW in section(work, "New")


def test_news_waits_if_another_command_did_the_upgrade(start, publish, work):
    start()
    publish(NEW, "Weights.")
    workspace.fill(work)
    assert start() == NEWS


@pytest.mark.parametrize("record", [b"", b"{}", b"\xff"])
def test_a_damaged_record_costs_no_work(record, start, publish, work):
    start()
    mine = change(work / LAB, answer)
    (work / RECORD).write_bytes(record)
    publish(LAB, "Second edition.")
    start()
    assert (work / LAB).read_bytes() == mine


def test_a_record_of_a_later_version_is_refused(start, work, mlrlearn):
    start()
    (work / RECORD).write_text(json.dumps({"version": 2}), encoding="utf-8")
    assert "newer release" in mlrlearn().output
    assert json.loads((work / RECORD).read_bytes()) == {"version": 2}


def test_the_courses_own_folder_is_left_alone(start, tmp_path):
    before = set((tmp_path / "course").rglob("*"))
    assert start(tmp_path / "course") == FRONT
    assert set((tmp_path / "course").rglob("*")) == before
