"""The commands up to the moment that JupyterLab starts. tests/browser takes it from there."""

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from mlrlearn import notebooks
from mlrlearn.course import jupyterlab
from mlrlearn.course.slides import server
from mlrlearn.paths import COURSE

LAB = "labs/01_cheddar.ipynb"


@pytest.fixture(autouse=True)
def opened(monkeypatch, tmp_path):
    calls = []
    monkeypatch.chdir(tmp_path)
    for module, name in ((jupyterlab, "study"), (server, "present")):
        monkeypatch.setattr(module, name, lambda *arguments: calls.append(arguments))
    return calls


def test_the_bare_command_copies_the_course_and_says_where(mlrlearn, user, opened):
    folder = user / "mlrlearn-course"
    assert str(folder) in mlrlearn().output
    for file in (LAB, "lectures/00_start_here.ipynb", "data/cheddar.csv"):
        assert (folder / file).read_bytes() == (COURSE / file).read_bytes()
    assert opened[0][1].name == "00_start_here.ipynb"


def test_starting_again_adds_what_is_missing_and_overwrites_nothing(mlrlearn, tmp_path):
    mlrlearn("start", "work")
    (tmp_path / "work" / LAB).write_bytes(b"my work")
    (tmp_path / "work/data/cement.csv").unlink()
    assert "files added: 1" in mlrlearn("start", "work").output
    assert (tmp_path / "work" / LAB).read_bytes() == b"my work"
    assert (tmp_path / "work/data/cement.csv").exists()


def test_copy_fills_a_folder_and_starts_nothing(mlrlearn, tmp_path, user, opened):
    assert "00_start_here.ipynb" in mlrlearn("copy", "My Drive/course").output
    lab = tmp_path / "My Drive/course" / LAB
    assert lab.read_bytes() == (COURSE / LAB).read_bytes()
    lab.write_bytes(b"my work")
    assert "files added: 0" in mlrlearn("copy", "--folder", "My Drive/course").output
    assert lab.read_bytes() == b"my work"
    mlrlearn("copy")
    assert (user / "mlrlearn-course" / LAB).exists() and not opened


def test_copies_are_trusted_but_other_notebooks_in_the_folder_are_not(mlrlearn, tmp_path, user):
    stranger = tmp_path / "work/labs/03_cement.ipynb"
    stranger.parent.mkdir(parents=True)
    nbformat.write(nbformat.v4.new_notebook(), stranger)
    mlrlearn("start", "work")
    notary = NotebookNotary(data_dir=str(user / "jupyter"))
    assert notary.check_signature(nbformat.read(tmp_path / "work" / LAB, as_version=4))
    assert not notary.check_signature(nbformat.read(stranger, as_version=4))
    notary.store.close()


@pytest.mark.parametrize(
    ("line", "folder", "options"),
    [
        ("start work --port 8890", "work", "--port 8890"),
        ("start --no-browser work", "work", "--no-browser"),
        ("start --port 8890", "mlrlearn-course", "--port 8890"),
        ("--ServerApp.port 8890 -y", "mlrlearn-course", "--ServerApp.port 8890 -y"),
        ("present 1 --folder work --port 8890", "work", "--port 8890"),
    ],
)
def test_jupyterlabs_options_pass_through(line, folder, options, mlrlearn, opened):
    mlrlearn(*line.split())
    assert (opened[0][0].name, " ".join(opened[0][2])) == (folder, options)


@pytest.mark.parametrize("name", ["cheddar", "01_cheddar", LAB, "lab1", "Lab 1", "lab_01"])
def test_a_fresh_copy_keeps_every_old_one(name, mlrlearn, tmp_path):
    mlrlearn("start", "work")
    lab = tmp_path / "work" / LAB
    for attempt in (b"first", b"second"):
        lab.write_bytes(attempt)
        mlrlearn("fresh", *name.split(), "--folder", "work")
    assert lab.read_bytes() == (COURSE / LAB).read_bytes()
    assert lab.with_name("01_cheddar_old1.ipynb").read_bytes() == b"first"
    assert lab.with_name("01_cheddar_old2.ipynb").read_bytes() == b"second"


def test_the_list_of_choices_gives_a_name_that_works_for_every_notebook(mlrlearn):
    listed = mlrlearn("fresh", "lab99").output.split("The choices are:")[1].split()
    found = [notebooks.find(name).as_posix() for name in listed[::2]]
    assert found == listed[1::2]
    every = [*COURSE.glob("l*/*.ipynb"), *COURSE.glob("labs/solutions/*.ipynb")]
    assert {COURSE / file for file in found} == set(every)


@pytest.mark.parametrize("name", ["4", "04", "lecture4", "estimating_the_variance"])
def test_a_lecture_is_presented_by_number_or_name(name, mlrlearn, opened):
    mlrlearn("present", name)
    assert opened[0][1].as_posix() == "lectures/04_estimating_the_variance.ipynb"


@pytest.mark.parametrize("name", ["simple_regression", "Simple regression"])
def test_the_lesson_before_lecture_1_is_presented_by_name(name, mlrlearn, opened):
    mlrlearn("present", name)
    assert opened[0][1].as_posix() == "lectures/primer_simple_regression.ipynb"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("start My Course", "put it in quotation marks"),
        ("start notes.txt", "notes.txt"),
        ("fresh cheddar", "is not a work folder"),
        ("fresh 01_chedar", 'Did you mean "01_cheddar"?'),
        ("present 99", 'There is no notebook "99"'),
        ("present notes.txt", "is not a Jupyter notebook"),
    ],
)
def test_a_mistake_gets_a_message_and_opens_nothing(line, message, mlrlearn, opened, tmp_path):
    (tmp_path / "notes.txt").write_bytes(b"notes")
    result = mlrlearn(*line.split())
    assert (result.exit_code, opened) == (1, [])
    assert message in result.output
