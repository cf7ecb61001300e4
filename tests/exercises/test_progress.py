"""Progress outlives the kernel, and only a student's own checks count."""

import json
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest

import mlrlearn as mlr
from mlrlearn.course.front_page import show_progress
from mlrlearn.exercises.catalogue import bundled_names, find_lab
from mlrlearn.exercises.judge import Result, Status
from mlrlearn.exercises.progress import Progress, forget, key_for
from mlrlearn.exercises.session import Session
from mlrlearn.paths import COURSE
from mlrlearn.storage import VARIABLE, Store


def cheddar():
    return str(mlr.lab("cheddar").progress())


def finish(name):
    lab = find_lab(name)
    for exercise in lab.exercises:
        right = dict.fromkeys(exercise.parts, Result(Status.RIGHT))
        Progress(lab, name).record(exercise.number, right)


def test_the_latest_result_of_each_part_is_there_in_a_new_sitting():
    mlr.lab("Cheddar").check(7, sigma2=102.6)
    mlr.lab("cheddar").check(13, point=24.02)
    again = mlr.lab("cheddar")
    again.check(7, sigma2=...)
    assert "1 of 15 exercises right" in cheddar() and "(1 of 3 parts right)" in cheddar()
    assert not again.latest[7].attempted
    again.check(7, sigma2=5)
    assert "0 of 15 exercises right" in cheddar()


def test_two_open_kernels_keep_each_others_results():
    first, second = mlr.lab("cheddar"), mlr.lab("cheddar")
    first.check(7, sigma2=102.6)
    second.check(8, r2=0.652)
    assert "2 of 15" in str(first.progress())


def test_version_1_holds_statuses_and_no_answers():
    mlr.lab("cheddar").check(13, point=24.02, lower=7)
    assert Store("progress", 1).read() == {"cheddar": {"13.point": "right", "13.lower": "wrong"}}


@pytest.mark.parametrize(
    "text", ["{", '{"cheddar": 3}', '{"gone": {}, "cheddar": {"7.sigma2": [], "99.x": "right"}}']
)
def test_a_damaged_or_outdated_file_counts_as_nothing_and_is_mended(text):
    path = Store("progress", 1).path
    path.parent.mkdir(parents=True)
    path.write_text(text, encoding="utf-8")
    assert "no exercise checked yet" in str(mlr.progress())
    mlr.lab("cheddar").check(7, sigma2=102.6)
    assert "1 of 15" in cheddar()


def test_where_nothing_can_be_saved_checks_go_on_and_progress_says_so(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(VARIABLE, str(tmp_path / "file" / "folder"))
    lab = mlr.lab("cheddar")
    assert lab.check(7, sigma2=102.6).correct
    assert "1 of 15" in str(lab.progress()) and "not being saved" in str(lab.progress())


@pytest.mark.parametrize(
    ("folder", "notebook", "counts"),
    [
        ("lectures", "00_start_here.ipynb", False),
        ("lectures", "00_start_here_old1.ipynb", False),
        ("lectures", None, False),
        ("labs/solutions", "01_cheddar.ipynb", False),
        ("lectures", "Untitled.ipynb", True),
        ("labs", None, True),
    ],
)
def test_a_demonstration_is_not_the_students_work(folder, notebook, counts, monkeypatch):
    mlr.lab("cheddar").check(7, sigma2=102.6)
    with monkeypatch.context() as there:
        there.chdir(COURSE / folder)
        there.delenv("JPY_SESSION_NAME", raising=False)
        if notebook:
            there.setenv("JPY_SESSION_NAME", str(COURSE / folder / notebook))
        mlr.lab("cheddar").check(7, sigma2=88.95)
    assert ("0 of 15" if counts else "1 of 15") in cheddar()


@pytest.mark.parametrize("teller", ["VS Code", "a server"])
@pytest.mark.parametrize(
    ("notebook", "counts"),
    [
        ("lectures/00_start_here.ipynb", False),
        ("lectures/00_start_here-jvsc-5e1f.ipynb", False),
        ("labs/solutions/01_cheddar.ipynb", False),
        ("labs/01_cheddar.ipynb", True),
        ("fileId=5e1f", True),
    ],
)
def test_progress_is_kept_wherever_the_kernel_runs(teller, notebook, counts, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as there:
        there.delenv("JPY_SESSION_NAME", raising=False)
        if teller == "VS Code":
            there.setattr("__main__.__vsc_ipynb_file__", notebook, raising=False)
        else:
            there.setenv("JPY_SESSION_NAME", notebook)
        mlr.lab("cheddar").check(7, sigma2=102.6)
    assert ("1 of 15" if counts else "0 of 15") in cheddar()


def test_another_lab_of_the_same_name_has_progress_of_its_own():
    own = find_lab("cheddar")
    Session(own, key_for("week3/cheddar.py", own)).check(7, sigma2=102.6)
    assert "0 of 15" in cheddar()
    assert "1 of 15" in str(Session(own, key_for("cheddar.py", own)).progress())


def test_forgetting_resets_one_lab_even_in_a_kernel_that_is_still_open():
    lab = mlr.lab("cheddar")
    lab.check(7, sigma2=102.6)
    finish("cement")
    for other in ("labs/solutions/01_cheddar.ipynb", "lectures/04.ipynb", "labs/02_scratch.ipynb"):
        assert not forget(Path(other))
    assert forget(Path("labs/01_cheddar.ipynb"))
    lab.check(8, r2=0.652)
    assert "1 of 15" in cheddar()
    assert "The cement lab: 8 of 8" in str(mlr.progress())


def test_a_fresh_copy_of_a_lab_resets_its_progress(mlrlearn, tmp_path):
    (tmp_path / "labs").mkdir()
    mlr.lab("cheddar").check(7, sigma2=102.6)
    assert "progress" not in mlrlearn("fresh", "cement", "--folder", tmp_path).output
    assert "1 of 15" in cheddar()
    assert "progress" in mlrlearn("fresh", "lab1", "--folder", tmp_path).output
    assert "0 of 15" in cheddar()


def test_what_comes_next_follows_the_student_through_the_course():
    assert "Next: lecture 1" in str(mlr.progress())
    mlr.lab("cement").check(1, df1=4)
    mlr.lab("cheddar").check(7, sigma2=102.6)
    assert "Next: exercise 1 of the cheddar lab" in str(mlr.progress())
    finish("cheddar")
    assert "Next: exercise 1 of the cement lab" in str(mlr.progress())
    finish("cement")
    assert "Next: exercise 1 of the scratch lab" in str(mlr.progress())
    for name in bundled_names():
        finish(name)
    assert "your own data" in str(mlr.progress())
    for line in mlr.progress().lines:
        assert (COURSE / "lectures" / line.link).is_file()


def test_the_front_page_is_stored_without_progress_and_opens_with_it():
    stored = nbformat.read(COURSE / "lectures" / "00_start_here.ipynb", as_version=4)
    assert "no exercise checked yet" in json.dumps(stored)
    opened = deepcopy(stored)
    show_progress(opened)
    assert opened == stored
    mlr.lab("cheddar").check(7, sigma2=102.6)
    show_progress(opened)
    nbformat.validate(nbformat.from_dict(opened))
    assert "1 of 15 exercises right" in json.dumps(opened)
    assert "no exercise checked yet" not in json.dumps(opened)
