"""What release 0.1.0 showed still works. The files beside this one are its own, and never change.

examples.json has the code of its docs, labs.json that of its solutions, and jobs.* its sample lab.
"""

import json
import shutil
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

import mlrlearn as mlr
from mlrlearn import exercises
from mlrlearn.exercises.catalogue import find_lab
from mlrlearn.exercises.judge import judge

HERE = Path(__file__).parent
EXAMPLES = json.loads((HERE / "examples.json").read_text("utf-8"))
LABS = json.loads((HERE / "labs.json").read_text("utf-8"))


def run(cells):
    namespace = {}
    with np.printoptions():
        for code in cells:
            exec(code, namespace)
    plt.close("all")
    return namespace


def shown(path):
    cells = nbformat.read(path, as_version=4).cells
    return [output.data["text/plain"] for cell in cells for output in cell.get("outputs", [])]


@pytest.fixture
def jobs(tmp_path, monkeypatch):
    (tmp_path / "solutions").mkdir()
    shutil.copy(HERE / "jobs.txt", tmp_path / "jobs.py")
    shutil.copy(HERE / "jobs.json", tmp_path / "solutions" / "jobs.ipynb")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", EXAMPLES)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert len(run(EXAMPLES[page])) > 1


@pytest.mark.parametrize("name", LABS)
def test_a_finished_copy_of_a_lab_is_still_right(name):
    verdicts = run(LABS[name])["lab"].latest
    assert [number for number, verdict in verdicts.items() if not verdict.correct] == []


def test_the_names_for_writing_a_lab_are_where_they_were():
    names = (
        "Choice Count End Exercise Function Interval Intervals Lab Labelled Mistake Names Number"
    )
    names += " Proportion Section Simulation Step Study Trial Vector"
    assert [name for name in names.split() if not hasattr(exercises, name)] == []


def test_the_sample_lab_is_refreshed_and_assigned(jobs, mlrlearn):
    result = mlrlearn("refresh", "solutions/jobs.ipynb")
    assert result.exit_code == 0, result.output
    assert shown(jobs / "solutions" / "jobs.ipynb")[0].startswith("Exercise 1: right")
    assert shown(jobs / "jobs.ipynb")[0].startswith("Exercise 1: not attempted")
    assert "fit.sigma2" not in (jobs / "jobs.ipynb").read_text("utf-8")
    (jobs / "roster.csv").write_text("id\n101\n", encoding="utf-8")
    result = mlrlearn("assign", "jobs.py", "roster.csv", "--out", "homework")
    assert result.exit_code == 0, result.output
    assert (jobs / "homework" / "students" / "101.ipynb").is_file()


def test_the_sample_lab_checks_hints_and_shows_its_solution(jobs):
    lab = mlr.lab("jobs.py")
    assert lab.check(1, sigma2=0.431, units="Squared").correct  # R: 0.6566² on 14 df
    assert "SSE/n" in str(lab.check(1, sigma2=0.377))
    assert "How many" in str(lab.hint(1))
    assert "about 0.43" in str(lab.solution(1))


def test_the_sample_lab_varies_its_data_and_needs_no_solution(jobs):
    shutil.rmtree(jobs / "solutions")
    lab = find_lab(jobs / "jobs.py")
    study = exercises.Study(lab.variant(np.random.default_rng(0)))
    assert judge(lab.exercise(1), study, {"sigma2": 0.431, "units": "squared"}).score == 0.5
