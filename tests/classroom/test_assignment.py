"""Recording answers in a notebook's outputs, and reading them back as `hand_in` and `grade` do."""

import json
from pathlib import Path

import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

import mlrlearn as mlr
from mlrlearn.classroom.student import assignment, hand_in, ledger
from mlrlearn.classroom.student.records import MEDIA_TYPE
from mlrlearn.classroom.student.saved_notebook import read_work
from mlrlearn.classroom.student.table_json import table_to_json

NUMBER = {"kind": "Number"}
FORMS = {7: {"sigma2": NUMBER}, 13: {"point": NUMBER, "lower": NUMBER}}
SHEET = json.dumps({"version": 1, "forms": FORMS, "data": table_to_json(mlr.load("cement"))})


def opened(ticket="5e1f", lab="cheddar", sheet=SHEET):
    return mlr.assignment(lab=lab, student="007", ticket=ticket, sheet=sheet)


@pytest.fixture(autouse=True)
def cells(monkeypatch, tmp_path):
    """Whatever is displayed becomes the output of a new cell."""
    cells = []

    def display(bundle, raw, display_id=None, update=False, metadata=None):
        if not update:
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


def test_a_blank_keeps_what_a_notebook_from_another_computer_held(cells, monkeypatch):
    opened().check(13, point=1, lower=2)
    saved(cells)
    monkeypatch.setenv("MLRLEARN_STORAGE", "another computer")
    opened().check(13, point=..., lower=3)
    assert saved(cells[-1:]).values(13) == {"point": 1, "lower": 3}
    opened(ticket="other").check(13, point=...)
    assert saved(cells[-1:]).values(13) == {}


def test_a_clock_that_stands_still(cells, monkeypatch):
    monkeypatch.setattr(ledger.time, "time_ns", lambda: 10**18)
    lab = opened()
    for value in range(3):
        lab.check(7, sigma2=value)
    assert saved(cells[::-1]).values(7) == {"sigma2": 2}


@pytest.mark.parametrize("shared", [False, True])
def test_a_cell_pasted_from_another_weeks_assignment_is_no_answer(set_lab, sit, shared):
    set_lab("cheddar", {"007": ""}, "other", "7")
    own, other = sit("007", shared=shared), sit("007", "other", shared=shared)
    own.check(13, point=1)
    other.check(7, sigma2=2)
    own.notebook.cells.append(other.notebook.cells[-1])
    work = read_work(own.content())
    assert (work.values(7), work.values(13)) == ({}, {"point": 1})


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
    assert len(json.dumps(cells, allow_nan=False, ensure_ascii=False).encode()) < 6000
    assert list(saved(cells).values(7)) == ["sigma2"]


@pytest.mark.parametrize(
    ("sheet", "message"), [(SHEET[:-5], "has been changed"), ('{"version": 3}', "newer")]
)
def test_a_sheet_that_cannot_be_read(sheet, message):
    with pytest.raises(mlr.MlrError, match=message):
        opened(sheet=sheet)


def test_a_damaged_record_is_counted_and_a_newer_one_refused(cells):
    opened().check(7, sigma2=1)
    data = cells[1]["outputs"][0]["data"]
    record = data[MEDIA_TYPE]
    record["answers"]["7"]["sigma2"]["time"] = "now"
    assert saved(cells).damaged == 0 and saved(cells).values(7) == {"sigma2": 1}
    data["text/plain"] = data["text/plain"][:-9]
    assert saved(cells).damaged == 1
    record["version"] = 3
    with pytest.raises(mlr.MlrError, match="newer mlrlearn"):
        saved(cells)


@pytest.mark.parametrize(
    ("source", "lacking"),
    [
        ("lab.check(13, point=..., lower=...)", []),
        ("lab.check(\n    13,\n    point=...,\n    lower = ... ,\n)", []),
        ("# lab.check(13, point=1)", []),
        ("lab.check(13, point=(..., ...), lower=None)  # point=1", []),
        ("lab.check(13, pont=1)", [13]),
        ("lab.check(13, **found)", [13]),
        ("lab.check(13, point=f(1, 2", [13]),
        ("x = 1\nr = lab.check(13, point=..., lower=x)", [13]),
    ],
)
def test_a_filled_check_with_no_answer_is_noticed(source, lacking):
    assert (
        saved([{"cell_type": "code", "source": source, "outputs": []}]).unrecorded(FORMS) == lacking
    )


def test_hand_in_lists_what_is_missing_and_finds_the_conclusions_of_a_renamed_file(cells):
    lab = opened()
    lab.check(7, sigma2=1)
    lab.check(13, point="ten")
    listed = [
        "The id 007 has full answers to 1 of 2 exercises",
        "  ● Exercise 7. Will be graded: sigma2 = 1.",
        "  ? Exercise 13. Not in the form asked for: point. Missing: lower.",
    ]
    assert str(lab.hand_in()).splitlines()[:-1] == listed
    saved([*cells, {"source": "**Your conclusion for exercise 7:** Yes."}], "my final [2].ipynb")
    Path("broken.ipynb").write_text("5e1f", encoding="utf-8")
    *_, unwritten, advice = str(lab.hand_in()).splitlines()
    assert unwritten.endswith("my final [2].ipynb was last saved: 13.") and "zip" in advice


def test_hand_in_warns_of_a_file_too_large_to_grade(cells, monkeypatch):
    monkeypatch.setattr(hand_in, "MOST_BYTES", 100)
    lab = opened()
    lab.check(7, sigma2=1)
    assert "Too large" not in str(lab.hand_in())
    saved(cells)
    assert "Too large" in str(lab.hand_in())


def test_a_value_in_the_wrong_form_does_not_replace_an_answer(cells):
    lab = opened()
    lab.check(7, sigma2=1)
    assert "your earlier answer, 1, stays. Give one number." in str(lab.check(7, sigma2=np.nan))
    assert saved(cells).values(7) == {"sigma2": 1}


def test_a_value_in_the_wrong_form_is_not_counted_as_answered(cells):
    opened().check(13, point="<0.9", lower=2)
    opened()
    assert "Parts answered so far: 1 of 3." in cells[-1]["outputs"][0]["data"]["text/plain"]


def test_a_coarse_rounding_is_recorded_with_a_warning(cells):
    assert "three significant digits" in str(opened().check(7, sigma2=0.95))
    assert saved(cells).values(7) == {"sigma2": 0.95}
    assert "digits" not in str(opened().check(7, sigma2=0.951))


def test_a_long_answer_is_not_repeated_under_every_check(cells):
    lab = opened()
    lab.check(7, sigma2=np.linspace(0, 1, 9000))
    lab.check(13, point=1)
    assert len(json.dumps(cells[-1])) < 3000
    lab.hand_in()
    assert len(saved(cells[-1:]).values(7)["sigma2"]) == 9000


def test_a_computer_that_can_store_nothing_says_so_and_still_records(cells, monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("MLRLEARN_STORAGE", "file")
    opened().check(7, sigma2=1)
    assert "cannot keep a spare copy" in cells[0]["outputs"][0]["data"]["text/plain"]
    saved(cells)
    opened().check(13, point=2)
    assert saved(cells[-1:]).values(7) == {"sigma2": 1}


@pytest.mark.parametrize(
    ("new", "written"),
    [
        (new_markdown_cell("## Mine\nIt fits."), "## Mine\nIt fits."),
        (new_code_cell("Το μοντέλο είναι καλό."), "Το μοντέλο είναι καλό."),
        (new_code_cell("# It fits."), "# It fits."),
        (new_code_cell("fit.summary()"), None),
    ],
)
def test_a_conclusion_in_a_new_cell_under_its_prompt(sit, new, written):
    sitting = sit("007")
    cells = sitting.notebook.cells
    for number in (7, 13):
        cells.insert(cells.index(sitting.cell(f"conclusion for exercise {number}:")) + 1, new)
    expected = {7: written, 13: written} if written else {}
    assert read_work(sitting.content()).written == expected


def test_without_the_cells_ids_a_conclusion_ends_at_the_next_heading(sit):
    sitting = sit("007")
    cells = sitting.notebook.cells
    cells.insert(cells.index(sitting.cell("for exercise 7:")) + 1, new_markdown_cell("It fits."))
    for cell in cells:
        del cell["id"]
    assert read_work(sitting.content()).written == {7: "It fits."}
