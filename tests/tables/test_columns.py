import pytest

from mlrlearn import MlrError


def column(read, cells, other="1", sep=";", **options):
    text = f"x{sep}other\n" + "".join(f'"{cell}"{sep}"{other}"\n' for cell in cells)
    return read(text, **options)["x"]


@pytest.mark.parametrize("sep", ";\t,")
def test_a_comma_before_three_digits_needs_settling(read, sep):
    cells = ["950", "1,234"]
    with pytest.raises(MlrError, match=r'"1,234" on line 3, in column "x".*decimal='):
        column(read, cells, sep=sep)
    assert list(column(read, cells, sep=sep, decimal=".")) == [950, 1234]
    assert list(column(read, cells, sep=sep, decimal=",")) == [950, 1.234]
    assert list(column(read, cells, "1,000.5", sep)) == [950, 1234]
    assert list(column(read, cells, "2,5", sep)) == [950, 1.234]


@pytest.mark.parametrize(
    "text",
    [
        "code;x\n1.1;1,250\n1.2;1,375\n",
        "time\tx\n10.30\t1,250\n11.15\t1,375\n",
        "time;x\n10.30;1.250\n11.15;1.375\n",
        "code;x;z\n1.1;1,250;2,5\n1.2;1,375;3,5\n",
        "list;x\n1,2;1.250\n2,3;1.375\n",
        'code,x\n1.1,"1,250"\n1.2,"1,375"\n',
        "town  x\nA  67.877\nB  811\nC  1.204\n",
        "x;r\n67,877;1,5\n811;2,5\n12,001;3,1\n",
        "town,x,r\nA,67.877,1.5\nB,811,2.5\nC,12.001,3.1\n",
    ],
)
def test_what_another_column_cannot_settle(read, text):
    with pytest.raises(MlrError, match=r'column "x".*decimal='):
        read(text)


def test_thousands_in_another_column_settle_them(read):
    assert list(column(read, ["67.877", "811", "1.204"], other="1.020,5")) == [67877, 811, 1204]


def test_a_point_before_three_digits_is_decimal_only_in_a_comma_file(read):
    assert list(column(read, ["950", "1.234"], sep=",")) == [950, 1.234]
    with pytest.raises(MlrError, match="decimal="):
        column(read, ["950", "1.234"])


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "0,123"], [1.234, 0.123]),
        (["1,234", "1234,567"], [1.234, 1234.567]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1'234.5", "+.5", "１２"], [1234.5, 0.5, 12]),
        (["-$1,200.50", "$3"], [-1200.5, 3]),
        (["9007199254740993", "1"], [9007199254740993, 1]),
        (["Inf", "-inf"], [float("inf"), float("-inf")]),
    ],
)
def test_a_column_settles_its_own_numbers(read, cells, expected):
    assert list(column(read, cells)) == expected


def test_one_mistyped_cell_does_not_make_thousands_of_the_rest(read):
    with pytest.raises(MlrError, match=r"4\.543"):
        column(read, ["4.543", "5.159", "5,2", "5.366"], sep=",")


@pytest.mark.parametrize(
    "cells",
    [
        ["1,50", "lost", "2,5"],
        ["1.5", "#DIV/0!", "2"],
        ["1.5", "2,5", "3"],
        ["$1", "€2"],
        ["12%", "15%"],
        ["1_000", "2"],
        ["31.01.2024", "01.02.2024"],
    ],
)
def test_anything_else_stays_as_typed(read, cells):
    assert list(column(read, cells)) == cells


def test_more_words_can_mean_missing(read):
    values = column(read, ["1", "-", "-999", "NA", "2"], missing=["-", -999])
    assert list(values.fillna(0)) == [1, 0, 0, 0, 2]


def test_truth_values(read):
    assert column(read, ["TRUE", "false"]).to_numpy().tolist() == [True, False]
    assert column(read, ["TRUE", "NA", "False"]).dropna().to_dict() == {1: True, 3: False}


def test_a_row_of_missing_values_is_kept(read):
    assert list(read("y,x\n1,2\nNA,NA\n3,4\n")["y"].isna()) == [False, True, False]


@pytest.mark.parametrize("repeats", [1, 200])
@pytest.mark.parametrize(
    ("cell", "other", "code"), [("-999.0", "1.5", -999), ("-99,9", "1,5", -99.9), ("-9", "2", -9.0)]
)
def test_a_missing_code_is_matched_by_value(read, cell, other, code, repeats):
    values = column(read, [other, cell] * repeats, missing=code)
    assert values.isna().tolist() == [False, True] * repeats


def test_days_and_months_do_not_settle_a_comma(read):
    with pytest.raises(MlrError, match="decimal="):
        column(read, ["1,234", "1,310"], other="15.03")


def test_the_margin_of_a_pivot_table_is_no_observation(read):
    with pytest.raises(MlrError, match='"All"'):
        read("g,x\na,1.5\nb,2.5\nAll,2.1\n")
