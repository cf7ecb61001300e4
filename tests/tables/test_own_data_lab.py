"""Lab 5, and a student's copy of it from release 0.1.0, on a file of the student's own."""

import json
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from mlrlearn import MlrError, notebooks

ROOT = Path(__file__).parents[2]
LAB = notebooks.read(ROOT / "labs" / "05_your_own_data.ipynb")
TODAY = [cell.source for cell in LAB.cells if cell.cell_type == "code"]
RELEASED = json.loads((ROOT / "tests" / "release_1" / "own_data.json").read_text("utf-8"))

# The outlier is the 12th observation, on line 16.
ROWS = [f"{n + n % 3},5;{n};{'abc'[n % 4 % 3]}" for n in range(1, 12)]
TEXT = "\n".join(["Trial 2;;", ";;", "y;x;soil", *ROWS, ";;", "90,5;12;a", "14,5;13;b", ""])


def run(cells, path, text):
    path.write_text(text, encoding="utf-8")
    names = {"FILE": path, "FORMULA": "log(y) ~ x + soil", "NEW": {"x": 4, "soil": "a"}}
    try:
        for code in cells[1:]:  # the first holds the settings
            exec(code, names)
    finally:
        plt.close("all")
    return names


@pytest.mark.parametrize(("cells", "row"), [(TODAY, 16), (RELEASED, 12)], ids=["today", "released"])
def test_the_lab_runs_and_names_the_outlier(cells, row, tmp_path):
    assert run(cells, tmp_path / "mine.csv", TEXT)["row"] == row


@pytest.mark.parametrize(
    ("cells", "row"),
    [(TODAY, "row 16"), (RELEASED, r"row 12 \(line 16")],
    ids=["today", "released"],
)
def test_a_bad_cell_can_be_found_in_the_spreadsheet(cells, row, tmp_path):
    with pytest.raises(MlrError, match=row):
        run(cells, tmp_path / "mine.csv", TEXT.replace("90,5;12", "90,5;lost"))


REMEDIES = re.findall(r"`(final = .*?)` \|", "".join(cell.source for cell in LAB.cells))


def test_each_remedy_in_the_table_changes_the_intervals_and_runs_to_the_end(tmp_path):
    rows = [
        f"{n + n * n % 7},{n},{'abc'[n % 3]},{1 + n % 4},{1990 + n},g{n // 3}" for n in range(1, 25)
    ]
    text = "\n".join(["y,x,soil,count,year,group", *rows])
    assert len(REMEDIES) == 4
    for remedy in REMEDIES:
        cells = [remedy if code.startswith("final = ") else code for code in TODAY]
        # The plots are slow, and come before the remedy.
        names = run([code for code in cells if "plots" not in code], tmp_path / "mine.csv", text)
        usual = names["fit"].mean_interval(names["NEW"])
        assert not names["intervals"]["the mean"]["upper"].equals(usual["upper"]), remedy
