"""Recording answers in a notebook's outputs, and reading them back as `hand_in` and `grade` do."""

import json
from pathlib import Path

import numpy as np
import pytest

import mlrlearn as mlr
from mlrlearn.classroom.student import assignment, hand_in
from mlrlearn.classroom.student.records import MEDIA_TYPE
from mlrlearn.classroom.student.saved_notebook import read_work
from mlrlearn.classroom.student.table_json import table_to_json

NUMBER = {"kind": "Number"}
FORMS = {7: {"sigma2": NUMBER}, 13: {"point": NUMBER, "lower": NUMBER}}
SHEET = assignment.write_sheet(FORMS, table_to_json(mlr.load("cement")))


def opened(ticket="5e1f", lab="cheddar", sheet=SHEET):
    return mlr.assignment(lab=lab, student="007", ticket=ticket, sheet=sheet)


@pytest.fixture(autouse=True)
def cells(monkeypatch, tmp_path):
    """Whatever is displayed becomes the output of a new cell."""
    cells = []

    def display(bundle, raw):
        cells.append({"cell_type": "code", "outputs": [{"data": bundle}]})

    monkeypatch.setattr(assignment, "display", display)
    monkeypatch.chdir(tmp_path)
    return cells


def saved(cells, name="007.ipynb"):
    Path(name).write_text(json.dumps({"cells": cells}), encoding="utf-8")
    return read_work(Path(name).read_bytes())


def test_the_latest_answer_wins_across_restarts_and_moved_cells(cells):
    first = opened()
    first.check(13, point=1, lower=2)
    first.check(13, point=3)
    restarted = opened()
    restarted.check(13, lower=np.float32(4))
    restarted.check(13, point=..., lower=None)
    assert saved(cells).values(13) == saved(cells[::-1]).values(13) == {"point": 3, "lower": 4}


def test_a_stale_kernel_does_not_bring_back_an_old_answer(cells):
    stale = opened()
    stale.check(13, point=1)
    opened().check(13, point=2)
    stale.check(13, lower=3)
    assert saved(cells).values(13) == {"point": 2, "lower": 3}


def test_running_a_cell_again_keeps_the_parts_that_it_no_longer_gives(cells):
    lab = opened()
    lab.check(13, point=1)
    lab.check(13, point=..., lower=2)
    lab.check(13, point=..., lower=...)
    assert saved(cells[-1:]).values(13) == {"point": 1, "lower": 2}


def test_a_blank_after_a_restart_keeps_what_the_saved_notebook_held(cells, monkeypatch):
    opened().check(13, point=1, lower=2)
    saved(cells)
    monkeypatch.setenv("JPY_SESSION_NAME", "labs/007.ipynb")  # as JupyterLab tells its kernels
    opened().check(13, point=..., lower=3)
    assert saved(cells[-1:]).values(13) == {"point": 1, "lower": 3}
    opened(ticket="other").check(13, point=...)
    assert saved(cells[-1:]).values(13) == {}


def test_a_clock_that_stands_still(cells, monkeypatch):
    monkeypatch.setattr(assignment.time, "time_ns", lambda: 10**18)
    lab = opened()
    for value in range(3):
        lab.check(7, sigma2=value)
    assert saved(cells[::-1]).values(7) == {"sigma2": 2}


def test_a_cell_pasted_from_another_lab_is_no_answer(cells):
    opened().check(13, point=1)
    opened("other", lab="cement").check(7, sigma2=2)
    assert saved(cells).values(7) == {}


def test_the_form_is_confirmed_and_nothing_else(cells):
    lab = opened()
    receipt = lab.check(13, 5, point=print, lowr=2)
    for words in ("check the form", 'Did you mean "lower"', "Name each part", "not yet called"):
        assert words in str(receipt)
    assert "1 of 2 parts recorded" in str(lab.check(13, point=1))
    assert "<b>" not in lab.check(7, sigma2="<b>").html()
    assert not any(hasattr(lab, name) for name in ("hint", "solution"))
    assert not hasattr(receipt, "correct")
    with pytest.raises(mlr.MlrError, match="Its exercises are: 7, 13"):
        lab.check(8, r2=1)


@pytest.mark.parametrize("value", [np.nan, np.inf, 10**400, 1j, "\ud800", np.ones(10**5), object()])
def test_any_value_leaves_strict_json(cells, value):
    opened().check(7, sigma2=value)
    assert len(json.dumps(cells, allow_nan=False, ensure_ascii=False).encode()) < 3000
    assert list(saved(cells).values(7)) == ["sigma2"]


@pytest.mark.parametrize(
    ("sheet", "message"), [(SHEET[:-5], "has been changed"), ('{"version": 2}', "newer")]
)
def test_a_sheet_that_cannot_be_read(sheet, message):
    with pytest.raises(mlr.MlrError, match=message):
        opened(sheet=sheet)


def test_a_damaged_record_is_counted_and_a_newer_one_refused(cells):
    opened().check(7, sigma2=1)
    record = cells[0]["outputs"][0]["data"][MEDIA_TYPE]
    record["parts"]["sigma2"]["time"] = "now"
    assert saved(cells).damaged == 1
    record["version"] = 2
    with pytest.raises(mlr.MlrError, match="newer mlrlearn"):
        saved(cells)


@pytest.mark.parametrize(
    ("source", "unrun"),
    [
        ("lab.check(13, point=..., lower=...)", set()),
        ("lab.check(\n    13,\n    point=...,\n    lower = ... ,\n)", set()),
        ("# lab.check(13, point=1)", set()),
        ("x = 1\nr = lab.check(13, point=..., lower=x)", {13}),
    ],
)
def test_a_filled_check_with_no_output_is_noticed(source, unrun):
    assert saved([{"cell_type": "code", "source": source, "outputs": []}]).unrun == unrun


def test_hand_in_finds_a_renamed_file_and_lists_what_is_missing(cells, monkeypatch, tmp_path):
    lab = opened()
    opened("someone else's").check(13, point=1, lower=2)
    saved(cells, "theirs.ipynb")
    cells.clear()
    lab.check(7, sigma2=1)
    lab.check(13, point="ten")
    saved(cells, "my final [2].ipynb")
    Path("broken.ipynb").write_text("5e1f", encoding="utf-8")
    monkeypatch.chdir(tmp_path.parent)
    assert str(lab.hand_in()).splitlines()[:4] == [
        "my final [2].ipynb holds full answers to 1 of 2 exercises",
        "  ● Exercise 7. Will be graded: sigma2 = 1.",
        "  ? Exercise 13. Not in the form asked for: point. Missing: lower.",
        "  ○ No written conclusion: 7, 13.",
    ]


def test_hand_in_says_when_an_answer_is_not_saved(cells):
    lab = opened()
    lab.check(7, sigma2=1)
    assert "no saved copy" in str(lab.hand_in())
    saved(cells)
    lab.check(7, sigma2=1)
    assert "Not saved" not in str(lab.hand_in())
    lab.check(7, sigma2=2)
    assert lab.hand_in().headline.startswith("Not saved yet")
    saved(cells, "newer.ipynb")
    assert lab.hand_in().headline.startswith("newer.ipynb holds")
    assert "Older copies were not read: 007.ipynb" in str(lab.hand_in())
    assert lab.hand_in("007.ipynb").headline.startswith("Not saved yet")


def test_hand_in_warns_of_a_file_too_large_to_grade(cells, monkeypatch):
    monkeypatch.setattr(hand_in, "MOST_BYTES", 100)
    lab = opened()
    lab.check(7, sigma2=1)
    saved(cells)
    assert lab.hand_in().headline.startswith("Too large")
