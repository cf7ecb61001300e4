"""A row worked out from the others is refused, in any language. An observation is not."""

import pytest

from mlrlearn.tables.errors import LayoutError

# The sums are 22.1 and 28.1, the means 4.42 and 5.62, and the sds 1.903 and 2.729.
ROWS = "a,2.1,4.3\nb,3.4,5.1\nc,7.2,9.9\nd,4.4,2.6\ne,5.0,6.2\n"
GROUPS = "N,1,3\nN,2,5\n{0},3,8\nS,4,1\nS,5,7\n{1},9,8\n"


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (ROWS + "Class average,4.42,5.62\n", [7]),
        (ROWS + "ΜΟ,4.4,5.6\n", [7]),
        (ROWS + "Promedio,4.4,5.6\n", [7]),
        (ROWS + "Durchschnitt,4.42,\n", [7]),
        (ROWS + "Σ,22.1,28.1\n", [7]),
        (ROWS + "Σ,22.1,5.62\n", [7]),
        (ROWS + ",4.4,5.6\n", [7]),
        (ROWS + "\n,4.42,5.62\n,1.90,2.73\n", [8, 9]),
        (ROWS + "\n,5,5\n,4.42,5.62\n", [8, 9]),
        ("Ελλάδα,22.1,28.1\n" + ROWS, [2]),
        (ROWS + "Total,66.3,84.3\n" + ROWS * 2, [7]),
        (ROWS + "Mean,4.42,5.62\n" + ROWS * 2, [7]),
        (ROWS * 4000 + "Promedio,4.42,5.62\n", [20_002]),
        (GROUPS.format("Total", "Total"), [4, 7]),
        (GROUPS.format("Toplam", "Toplam"), [4, 7]),
        (GROUPS.format("", ""), [4, 7]),
        (GROUPS.format("N total", "S total") + ROWS * 2, [4, 7]),
        ("N,1,2\nN,3,6\nMean,2,4\nS,4,1\nS,6,5\nMean,5,3\n", [4, 7]),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_summary_is_refused_with_its_lines(read, body, lines):
    with pytest.raises(LayoutError) as refusal:
        read("name,y,x\n" + body)
    assert f"skip={lines}" in refusal.value.advice
    assert len(read("name,y,x\n" + body, keep=lines)) == len(
        read("name,y,x\n" + body, skip=lines)
    ) + len(lines)


@pytest.mark.parametrize(
    "text",
    [
        "name,y,x\na,2,4\nb,4,6\nc,6,8\nd,4,6\n",
        "name,y,x\nAnna,2.5,4.1\nBob,4.5,6.1\nCarl,6.5,8.1\nDora,4.5,6.1\n",
        "y,x\n1,10\n2,20\n3,30\n4,40\n5,50\n3,30\n",
        "name,y,x\n" + ROWS + "SD,4.4,7.7\n" + ROWS * 2,
        "y\n2\n4\n6\n4\n",
        "name,y,x\n" + ROWS + "f,4.42,7.7\n",
        "a,b,y\n1,1,3.1\n1,2,4.7\n2,1,5.2\n2,2,8.9\n1.5,1.5,6.1\n",  # a design's centre
        "y,kind\n1,partial\n5,total\n3,partial\n4,partial\n9,total\n2,total\n",
    ],
)
def test_an_observation_at_the_mean_is_read(read, text):
    assert len(read(text)) == text.count("\n") - 1
