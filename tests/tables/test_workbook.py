import re
from datetime import date
from zipfile import ZipFile

import pytest
import python_calamine
from pandas.testing import assert_frame_equal

from mlrlearn import MlrError, lm, read_table

ROWS = [
    ["y", "n", "ok", "day", "site"],
    [1.234, 1, True, date(2024, 1, 31), "None"],
    [None, 2, False, date(2024, 2, 1), " north"],
    [5.678, 7, True, date(2024, 2, 2), "NA"],
]
CSV = "y,n,ok,day,site\n1.234,1,TRUE,2024-01-31,None\n,2,FALSE,2024-02-01,north\n"
CSV += "5.678,7,TRUE,2024-02-02,\n"


@pytest.mark.parametrize(
    "sheets",
    [
        {"Data": ROWS},
        {"Data": [["Trial 2"], [], *([None, None, *row] for row in ROWS)]},
        {"Data": [*ROWS[:2], [], *ROWS[2:]]},
        {"Notes": [["About"], ["Weighed dry."]], "Data": ROWS, "Empty": []},
    ],
)
def test_a_sheet_gives_the_table_that_its_csv_gives(workbook, read, sheets):
    expected = read(CSV).astype({"day": "datetime64[us]"})
    assert_frame_equal(read_table(workbook(**sheets)), expected, check_exact=True)


def test_one_of_several_tables_must_be_chosen(workbook):
    path = workbook(May=ROWS, June=[["z"], [5], [6]])
    with pytest.raises(MlrError, match=r"May, June.*sheet="):
        read_table(path)
    with pytest.raises(MlrError, match='Did you mean "June"'):
        read_table(path, sheet="june")
    assert read_table(path, sheet="June").to_dict("list") == {"z": [5, 6]}


def test_stored_numbers_and_typed_ones_share_a_column(workbook):
    assert list(read_table(workbook(Data=[["y"], [1.234], ["2,5"]]))["y"]) == [1.234, 2.5]


def test_an_error_cell_is_not_taken_for_a_missing_value(workbook):
    table = read_table(workbook(Data=[["y", "x"], [1.5, 1], ["#DIV/0!", "#N/A"], [2, 3]]))
    assert list(table["y"]) == ["1.5", "#DIV/0!", "2"]
    assert list(table["x"].isna()) == [False, True, False]


def test_ids_stay_as_typed(workbook):
    path = workbook(Class=[["id"], ["007"], [1115202400123], ["NA"]])
    assert list(read_table(path, text=True)["id"]) == ["007", "1115202400123", "NA"]


def test_a_merged_label_applies_to_all_its_rows(workbook):
    rows = [["site", "y"], ["north", 1], [None, 2], ["south", 4]]
    path = workbook(lambda book: book["Data"].merge_cells("A2:A3"), Data=rows)
    assert list(read_table(path)["site"]) == ["north", "north", "south"]


def test_messages_give_the_row_that_the_spreadsheet_shows(workbook):
    with pytest.raises(MlrError, match=r"skip=\[4\]"):
        read_table(workbook(Data=[[], [], ["y", "x"], ["kg", "m"], [1, 2], [3, 4]]))


@pytest.mark.parametrize(("row", "column"), [(20_000, 600), (1_048_576, 26), (1_048_576, 5)])
def test_a_stray_cell_is_refused_before_the_sheet_is_loaded(workbook, monkeypatch, row, column):
    path = workbook(lambda book: book["Data"].cell(row, column, "x"), Data=ROWS)
    monkeypatch.delattr(python_calamine.CalamineWorkbook, "get_sheet_by_name")
    with pytest.raises(MlrError, match=f"row {row:,} and column {column}"):
        read_table(path)


def test_dates_are_not_taken_for_a_factor(workbook):
    rows = [["y", "day"], *([n * n, date(2024, 1, 1 + n % 2)] for n in range(9))]
    with pytest.raises(MlrError, match="dates"):
        lm("y ~ day", read_table(workbook(Data=rows)))


@pytest.mark.parametrize("stored", [b"<v></v>", b"<v/>", b"", b"<v>0</v>"])
def test_a_formula_that_was_never_worked_out_is_refused(workbook, stored):
    path = workbook(Data=[["y", "x"], [1, 2], [3, "=A3*2"], [4, 9]])
    with ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, re.sub(rb"</f><v.*?</c>", b"</f>" + stored + b"</c>", xml))
    with pytest.raises(MlrError, match="Line 3 has a formula"):
        read_table(path)
    assert list(read_table(path, skip=[3])["x"]) == [2, 9]


def test_an_empty_workbook_is_refused(workbook):
    with pytest.raises(MlrError, match="empty"):
        read_table(workbook(Data=[]))
