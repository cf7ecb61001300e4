"""Files that real programs saved: trial.* and stray.ods by LibreOffice, survey.* by survey.R."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pyreadstat
import pytest

from mlrlearn import MlrError, read_table
from mlrlearn.lines import by_line

SAVED = Path(__file__).parent / "saved"


def values(column):
    return [None if pd.isna(value) else value for value in column]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_with_a_title_merged_cells_formulas_and_a_hidden_sheet(kind):
    table = read_table(SAVED / f"trial.{kind}")
    assert {name: values(column) for name, column in table.items()} == {
        "site": ["north", "north", "south", "west"],
        "δόση": [1, 2, 4, 8],
        "yield": [2.5, 3.25, None, 1020.125],
        "day": list(pd.to_datetime(["2024-01-31", "2024-02-01", "2024-02-02", "2024-02-05"])),
        "wet": [True, False, True, True],
        "twice": [2, 4, 8, 16],
        "note": [None, None, None, "high"],
    }
    assert list(by_line(table).index) == [4, 5, 6, 7]
    assert read_table(SAVED / f"trial.{kind}", sheet="Old").to_dict("list") == {"a": [1], "b": [2]}


def test_a_stray_cell_in_an_ods_file():
    with pytest.raises(MlrError, match="row 1,048,576 and column 26"):
        read_table(SAVED / "stray.ods")


@pytest.mark.parametrize("kind", ["sav", "zsav", "dta", "sas7bdat", "xpt", "txt", "csv"])
def test_a_survey_with_labels_and_declared_missing_values(kind):
    table = read_table(SAVED / f"survey.{kind}")
    assert values(table["y"]) == [2.5, None, 4.5, 7.75]
    assert values(table["town"]) == ["Αθήνα", "New York", None, "Rome"]
    assert values(table["liking"]) == [1, 4, 7, 5]  # only its ends have labels
    is_text = kind in ("txt", "csv")
    assert table["day"].iloc[1] == ("2024-02-01" if is_text else pd.Timestamp("2024-02-01"))
    assert list(table.index) == (["a b", "c", "d", "e"] if is_text else [1, 2, 3, 4])
    if kind in ("sav", "zsav", "dta"):
        assert values(table["soil"]) == ["clay", "sand", None, "clay"]
        assert list(table["soil"].cat.categories) == ["sand", "clay"]
    else:
        assert values(table["soil"]) == [2, 1, None, 2]


def test_a_sas_catalogue_beside_the_data_gives_the_labels(tmp_path, monkeypatch):
    # Only SAS itself can write a catalogue.
    catalogue = SimpleNamespace(value_labels={"SOIL": {1: "sand", 2: "clay"}})
    monkeypatch.setattr(pyreadstat, "read_sas7bcat", lambda path, encoding: (None, catalogue))
    (tmp_path / "formats.sas7bcat").touch()
    table = read_table(shutil.copy(SAVED / "survey.sas7bdat", tmp_path))
    assert values(table["soil"]) == ["clay", "sand", None, "clay"]


def test_the_arguments_that_apply_to_a_statistical_package():
    table = read_table(SAVED / "survey.sav", missing=[7, "sand", "Rome"], text="y")
    assert values(table["liking"]) == [1, 4, None, 5]
    assert values(table["soil"]) == ["clay", None, None, "clay"]
    assert values(table["town"]) == ["Αθήνα", "New York", None, None]
    assert list(table["y"].cat.categories) == ["2.5", "4.5", "7.75"]
    with pytest.raises(MlrError, match="takes only"):
        read_table(SAVED / "survey.sav", skip=[2])


@pytest.mark.parametrize("name", ["survey.sav", "survey.dta", "survey.sas7bdat", "trial.xls"])
def test_a_file_that_was_cut_short(read, name):
    with pytest.raises(MlrError, match="cannot be read"):
        read((SAVED / name).read_bytes()[:600])
