"""What lies beyond the sample of a long file is judged as strictly as the sample."""

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

from mlrlearn import MlrError
from mlrlearn.tables import reader

FILLER = "".join(f"{n % 7};{'ab'[n % 2]};{n % 5}\n" for n in range(reader.SAMPLE + 10))
LATE = reader.SAMPLE + 12


def outcome(read, text, **options):
    try:
        return read(text, **options)
    except MlrError as error:
        return str(error)


@pytest.mark.parametrize("sep", ";,\t ")
@pytest.mark.parametrize(
    "late",
    [
        "1;a", "1", "1;a;2;3", "1;a;2;", ";;", "", "NA;NA;NA", "1;a;", "lost;a;2", "TRUE;a;2",
        "1.5;a;2", '"1,5";a;2', "1.234;a;2", '"1,234";a;2', "−1;a;2", "inf;a;2", "1;a;n/a ",
        "9007199254740993;a;2\n", "1" + "0" * 30 + ";a;2", '1;"a\nb";2', '1;"a\nb"', '1;"a;2',
        '1;";2\n1;";2', "y;g;x", "Total;;9", "1;007;2", "---;---;---", "0x10;a;1_0",
        "# 1;a;2", "#wet", "#1;a;2", "#N/A;a;2", '1;"a;b"', '1;"a;b";', "1;a\r1;a;2",
    ],
)  # fmt: skip
def test_a_late_oddity_is_treated_as_in_a_short_file(read, monkeypatch, late, sep):
    text = f"y;g;x\n{FILLER}{late}\n3;b;4\n".replace(";", sep)
    late_in_file = outcome(read, text)
    monkeypatch.setattr(reader, "SAMPLE", 10_000)
    in_sample = outcome(read, text)
    assert type(late_in_file) is type(in_sample)
    if isinstance(late_in_file, str):
        assert late_in_file == in_sample
    else:
        assert_frame_equal(late_in_file, in_sample, check_exact=True)


def test_late_lines_are_named_and_can_be_skipped(read):
    text = f"y;g;x\n{FILLER}1;a\n3;b;4\nThe end\n"
    with pytest.raises(MlrError, match=f"Line {LATE} "):
        read(text)
    with pytest.raises(MlrError, match=f"Line {LATE + 2} "):
        read(text, skip=[2, LATE])
    assert len(read(text, skip=[2, LATE, LATE + 2])) == reader.SAMPLE + 10


@pytest.mark.parametrize("mark", ".,")
def test_every_float_comes_back_exactly(read, mark):
    rng = np.random.default_rng(0)
    values = (rng.normal(size=3000) * 10.0 ** rng.integers(-30, 12, size=3000)).tolist()
    text = "x;n\n" + "".join(f"{value!r};1\n" for value in values)
    assert list(read(text.replace(".", mark))["x"]) == values


def test_subtotals_are_found_among_thousands_of_names(read):
    lines = ["name,y"]
    for school in "ABC":
        marks = [n * 7 % 11 for n in range(1200)]
        lines += [f"{school}{n},{mark}" for n, mark in enumerate(marks)]
        lines += [f"Total of school {school},{sum(marks)}"]
    with pytest.raises(MlrError, match=r"skip=\[1202, 2403, 3604\]"):
        read("\n".join(lines))


def test_a_column_of_ids_keeps_its_repeats_and_gaps(read):
    ids = [f"S{n}" for n in range(reader.SAMPLE)] + [" S1", "NA", "S1 ", "S2"]
    table = read("id,y\n" + "".join(f"{one},{n % 7}\n" for n, one in enumerate(ids)))
    assert list(table["id"].fillna("gap")[-4:]) == ["S1", "gap", "S1", "S2"]
