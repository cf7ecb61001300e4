"""A table, saved in the ways that people save it, comes back the same."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import mlrlearn as mlr
from mlrlearn.lines import by_line, row_name
from mlrlearn.tables.errors import EncodingError
from mlrlearn.tables.reader import SAMPLE, read_cells

NAMES = ["y", "x", "site", "δόση"]
ROWS = [
    ["12.3", "1", "north", "4.543"],
    ["-0.5", "20", "None", "NA"],
    ["1500.25", "3", "south", "5.366"],
    ["39", "-4", "north", "5.759"],
    ["7.125", "5", "south", "4.663"],
]
EXPECTED = pd.DataFrame(
    {
        "y": [12.3, -0.5, 1500.25, 39, 7.125],
        "x": [1, 20, 3, -4, 5],
        "site": ["north", "None", "south", "north", "south"],
        "δόση": [4.543, np.nan, 5.366, 5.759, 4.663],
    }
)


def commas(text):
    return text.replace(".", ",")


def each_line(pattern, text):
    return "".join(pattern.format(line) + "\n" for line in text.splitlines())


def quoted(text):
    return re.sub(r"[^;\n]+", r'"\g<0>"', text)


def numbered(text, corner, label, start=1):
    header, *rows = text.splitlines()
    rows = [label.format(number) + row for number, row in enumerate(rows, start)]
    return "\n".join([corner + header, *rows, ""])


def aligned(text):
    return "".join("{:>9}{:>5}{:>8}{:>8}\n".format(*line.split(";")) for line in text.splitlines())


def markdown(text):
    return each_line("| {} |", text.replace(";", " | ")).replace("\n", "\n|---|--:|---|---|\n", 1)


# Each starts from the table with semicolons and decimal points.
SAVINGS = {
    "semicolons": lambda t: t,
    "commas": lambda t: t.replace(";", ","),
    "tabs": lambda t: t.replace(";", "\t"),
    "spaces": lambda t: t.replace(";", " "),
    "aligned": aligned,
    "aligned under a title": lambda t: "Yield at two sites\n\n" + aligned(t),
    "aligned by tabs": lambda t: t.replace(";", "\t").replace("39\t", "39\t\t"),
    "markdown": markdown,
    "code fence": lambda t: f"```csv\n{t}```\n",
    "decimal commas": commas,
    "decimal commas, tabs": lambda t: commas(t).replace(";", "\t"),
    "decimal commas, spaces": lambda t: commas(t).replace(";", " "),
    "quoted decimal commas": lambda t: commas(quoted(t)).replace(";", ","),
    "thousands commas": lambda t: t.replace("1500", '"1,500').replace(".25", '.25"'),
    "thousands points": lambda t: commas(t).replace("1500", "1.500"),
    "thousands spaces": lambda t: commas(t).replace("1500", "1\u202f500"),
    "currency": lambda t: re.sub(r"(?m)^([-\d,]+);", "\\1\u00a0€;", commas(t)),
    "unicode minus": lambda t: t.replace("-", "−"),
    "exponents": lambda t: t.replace("12.3", "1.23E+01"),
    "whole numbers with a point": lambda t: t.replace(";20;", ";20.0;"),
    "byte-order mark": lambda t: t.encode("utf-8-sig"),
    "Excel's Unicode text": lambda t: t.replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda t: ("\ufeff" + t).encode("utf-16be"),
    "old Mac lines": lambda t: t.replace("\n", "\r"),
    "old Mac lines, one empty": lambda t: t.replace("\n39", "\n\n39").replace("\n", "\r"),
    "doubled line ends": lambda t: t.replace("\n", "\r\r\n"),
    "no last line end": str.rstrip,
    "sep line": lambda t: "sep=;\n" + commas(t),
    "title": lambda t: "Yield, by site\n" + t.replace(";", ","),
    "padded title": lambda t: "Trial 2;;;\n;;;\n" + t,
    "export details": lambda t: "Source;lab\nRows;5\n\n" + t,
    "group names": lambda t: "Response;Predictors;;\n" + t,
    "comments": lambda t: "# one; two; three\n# four\n" + t,
    "comments among the rows": lambda t: "#a; b\n" + t.replace("\n39", "\n# 1;2;x;4\n#wet\n39"),
    "tabs and spaces": lambda t: t.replace(";", "  ", 3).replace(";", "  \t"),
    "savetxt header": lambda t: "# " + t.replace(";", " "),
    "starts in C3": lambda t: ";;;;;\n;;;;;\n" + each_line(";;{}", t),
    "empty rows": lambda t: "\n\n" + t.replace("\n39", "\n;;;\n  \n\n39") + ";;;\n\n",
    "trailing separators": lambda t: each_line("{};;", t),
    "trailing separators on the rows": lambda t: each_line("{};", t).replace(";\n", "\n", 1),
    "trailing separator on the header": lambda t: t.replace("\n", ";\n", 1),
    "trailing separator on the last row": lambda t: t.rstrip() + ";\n",
    "empty column": lambda t: re.sub(r"(?m)^([^;]*);", r"\1;;", t),
    "spaces around": lambda t: each_line(" {} ", t.replace(";", " , ")),
    "no-break spaces": lambda t: t.replace(";", "\u00a0;"),
    "decomposed accents": lambda t: t.replace("ό", "ο\u0301"),
    "n/a": lambda t: t.replace("NA", "n/a"),
    "empty cell": lambda t: t.replace("NA", ""),
    "Excel's #N/A": lambda t: t.replace("NA", "#N/A"),
    "write.csv": lambda t: numbered(quoted(t).replace(";", ","), '"",', '"{}",'),
    "write.csv2": lambda t: numbered(commas(t), '"";', '"{}";'),
    "write.table": lambda t: numbered(quoted(t).replace(";", " "), "", '"{}" '),
    "write.table, commas": lambda t: numbered(t.replace(";", ","), "", '"{}",'),
    "write.table, decimal commas": lambda t: numbered(commas(t).replace(";", " "), "", '"{}" '),
    "write.table, unquoted": lambda t: numbered(t.replace(";", "\t"), "", "{}\t"),
    "write.table, unquoted, spaces": lambda t: numbered(t.replace(";", " "), "", "{} "),
    "printed by R": lambda t: numbered(aligned(t), "    ", "{:<4}"),
    "to_csv": lambda t: numbered(t.replace(";", ","), ",", "{},", start=0),
}


@pytest.mark.parametrize("copies", [1, SAMPLE // 4], ids=["short", "long"])
@pytest.mark.parametrize("saving", SAVINGS)
def test_each_saving_gives_the_same_table(read, saving, copies):
    text = "".join(";".join(row) + "\n" for row in [NAMES, *ROWS * copies])
    expected = pd.concat([EXPECTED] * copies).set_axis(pd.RangeIndex(1, 5 * copies + 1))
    assert_frame_equal(read(SAVINGS[saving](text)), expected, check_exact=True)


CASES = Path(__file__).parents[1] / "reference" / "cases.json"
CSV_CASES = [case for case in json.loads(CASES.read_text(encoding="utf-8")) if "csv" in case]


@pytest.mark.parametrize("case", CSV_CASES, ids=lambda case: case["id"])
def test_the_reference_cases(read, case):
    assert read(case["csv"]).to_dict("list") == case["data"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x\n1.5\n2\n", {"x": [1.5, 2]}),
        ("x\n1,5\n2,5\n", {"x": [1.5, 2.5]}),
        ("x\n1,5\n2\n3\n", {"x": [1.5, 2, 3]}),
        ("x;\n1,5;\n2,5;\n", {"x": [1.5, 2.5]}),
        ("Trial\n\ncrop yield\n1\n2\n", {"crop yield": [1, 2]}),
        ("crop yield\n1,5\n2,5\n", {"crop yield": [1.5, 2.5]}),
        ("name\nAda King\nEmmy Noether\n", {"name": ["Ada King", "Emmy Noether"]}),
        ('name\n"King, Ada"\n"Noether, E"\n', {"name": ["King, Ada", "Noether, E"]}),
        ("y,x\n1,5\n2,5\n", {"y": [1, 2], "x": [5, 5]}),
        ("y,x\n1,5\n", {"y": [1], "x": [5]}),
        ("a,b\nu,v\nw,z\n", {"a": ["u", "w"], "b": ["v", "z"]}),
        ("Class list\na,b\nu1,v\nw2,z\n", {"a": ["u1", "w2"], "b": ["v", "z"]}),
        ("Source,lab\nYear,2024\n\ny,x\n1,2\n3,4\n5,7\n", {"y": [1, 3, 5], "x": [2, 4, 7]}),
        ("mass, kg;x, m\n1,5;2,5\n", {"mass, kg": [1.5], "x, m": [2.5]}),
        ("Harvest, 2024\ng,y\na,1\nb,2\n", {"g": ["a", "b"], "y": [1, 2]}),
        ("site name\ty\nT 1\t8\nT 2\t3\n", {"site name": ["T 1", "T 2"], "y": [8, 3]}),
        ("#,y\n1,2\n2,5\n", {"#": [1, 2], "y": [2, 5]}),
        ("# y,x\n1,2\n3,5\n", {"y": [1, 3], "x": [2, 5]}),
        ("id,y\n#1,2\n#ff,5\n", {"id": ["#1", "#ff"], "y": [2, 5]}),
        (
            "y,treatment\n1,control\n2,treatment\n",
            {"y": [1, 2], "treatment": ["control", "treatment"]},
        ),
        ("Trial 2,\nBy the lab,\ng,y\na,1\nb,2\nc,7\n", {"g": ["a", "b", "c"], "y": [1, 2, 7]}),
        ("# of rooms,y\n1,2\n3,5\n", {"# of rooms": [1, 3], "y": [2, 5]}),
        ("   size mass\n1      58  115\n2      59  117\n", {"size": [58, 59], "mass": [115, 117]}),
        ("y,tags\n1,a;b\n2,c;d\n", {"y": [1, 2], "tags": ["a;b", "c;d"]}),
        ("city  y 2\nNew York  8\nRome  3\n", {"city": ["New York", "Rome"], "y 2": [8, 3]}),
        ('"y\n(kg)",g\n1,"a\nb"\n2,5" nail\n', {"y (kg)": [1, 2], "g": ["a\nb", '5" nail']}),
        ("y,2020\n1.5,2\n3,4\n", {"y": [1.5, 3], "2020": [2, 4]}),
        (",y,x\na,lost,1\nb,2,2\nc,3,4\n", {"y": ["lost", "2", "3"], "x": [1, 2, 4]}),
    ],
)
def test_narrow_and_wordy_tables(read, text, expected):
    assert read(text).to_dict("list") == expected


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ('"","mpg"\n"Mazda RX4",21\n"Valiant",18.1\n', ["Mazda RX4", "Valiant"]),
        ('"mpg"\n"Mazda RX4" 21\n"Valiant" 18.1\n', ["Mazda RX4", "Valiant"]),
        ("mpg\nMazda RX4\t21\nValiant\t18.1\n", ["Mazda RX4", "Valiant"]),
        ("mpg\nFiat 21\nValiant 18.1\n", ["Fiat", "Valiant"]),
        ('"","mpg"\n"4",21\n"7",18.1\n', [4, 7]),
    ],
)
def test_row_names_become_the_index(read, text, labels):
    assert_frame_equal(read(text), pd.DataFrame({"mpg": [21, 18.1]}, index=labels))


def test_unquoted_row_names_before_a_column_of_words(read):
    table = read("type y\nbaker bc 62\npilot prof 72\n")
    assert table.to_dict("index") == {
        "baker": {"type": "bc", "y": 62},
        "pilot": {"type": "prof", "y": 72},
    }


@pytest.mark.parametrize("text", [True, "id", ["id"]])
def test_ids_stay_as_typed(read, text):
    ids = ["007", "1e5", "NA", "1.50", "1,234", "TRUE", "12345678901234567890123"]
    roster = read("id;name\n" + "".join(f" {id};Ada\n" for id in ids), text=text)
    assert list(roster["id"]) == ids


def test_a_title_over_a_table_whose_second_column_is_mostly_empty(read):
    table = read('Trial;\n"y";"note"\n"7";\n"3";"wet"\n"5";\n"9";\n')
    assert list(table.columns) == ["y", "note"]
    assert list(table["y"]) == [7, 3, 5, 9]


def test_a_roster_may_start_with_an_odd_id_and_lack_names(read):
    roster = read("id,name\nguest,Ada\n001,\n002,\n003,\n", text=True)
    assert list(roster["id"]) == ["guest", "001", "002", "003"]
    assert list(roster["name"].isna()) == [False, True, True, True]


def test_a_column_named_in_text_is_a_factor(read):
    table = read("y,cyl\n1,4\n2,6\n4,8\n3,4\n5,6\n9,8\n", text="cyl")
    assert list(mlr.lm("y ~ cyl", table).coef) == pytest.approx([2, 1.5, 4.5])


def test_rows_count_from_one_and_know_their_lines(read):
    table = read('Trial\n\ny,g\nkg,\n1,"a\nb"\n\n# wet\n2,c\n4,d\n', skip=[4])
    assert list(table.index) == [1, 2, 3]
    assert list(by_line(table).index) == [5, 8, 9]
    assert (
        row_name(table[table["y"] > 1].sort_values("y", ascending=False), 2)
        == "2 (line 8 of the file)"
    )
    assert row_name(table.reset_index(drop=True), 2) == row_name(table.set_index("y"), 2) == "2"


def test_read_cells_keeps_every_row_as_text(tmp_path):
    path = tmp_path / "grades.csv"
    path.write_text("name,id,lab\n  Points Possible,,10.00\n#Ada,007,-\n\nSum,NA\n", "utf-16")
    assert read_cells(path).to_dict("index") == {
        2: {"name": "Points Possible", "id": "", "lab": "10.00"},
        3: {"name": "#Ada", "id": "007", "lab": "-"},
        5: {"name": "Sum", "id": "NA", "lab": ""},
    }
    path.write_text("name\nΆλφα\n", "cp1253")
    with pytest.raises(EncodingError) as refusal:
        read_cells(path)
    assert "encoding=" in refusal.value.advice
    assert "encoding=" not in refusal.value.problem
