import openpyxl
import pytest

from mlrlearn.classroom.instructor.assigning.roster import MOST_STUDENTS, read_roster
from mlrlearn.errors import MlrError


def names(path, **options):
    return {id: person.name for id, person in read_roster(path, **options).people.items()}


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", **options):
        (tmp_path / "roster.csv").write_bytes(text.encode(saved_as))
        return names(tmp_path / "roster.csv", **options)

    return read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id\n007\n", {"007": ""}),
        ("id\n007\n7\n7.0\n1e3\nNA\n", dict.fromkeys(["007", "7", "7.0", "1e3", "NA"], "")),
        ("id\nab\ncd\n", {"ab": "", "cd": ""}),
        ("id\nab c\nde f\n", {"ab c": "", "de f": ""}),
        ("name,id\nA,1\nB,2\nSum,3\n", {"1": "A", "2": "B", "3": "Sum"}),
        ("My class\n\nid,name\n1,A\n2,B\n", {"1": "A", "2": "B"}),
        ("\ufeffName;ID;Group\r\nΑ, Β;01;x\r\n;02;y\r\n", {"01": "Α, Β", "02": ""}),
        ('id,name\n 01 ,"Two\nlines"\n\n02\n', {"01": "Two lines", "02": ""}),
        ("id,name\na@b.gr,=1+1\nΑΜ12,None\n", {"a@b.gr": "=1+1", "ΑΜ12": "None"}),
    ],
)
def test_ids_and_names_stay_as_typed(read, text, expected):
    assert read(text) == expected


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [("id", "name"), ("007", "Ελένη"), (1115202000123, None)]:
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    assert names(tmp_path / "roster.xlsx") == {"007": "Ελένη", "1115202000123": ""}


def test_another_encoding_is_asked_for_as_an_option(read):
    with pytest.raises(MlrError, match="--encoding cp1253"):
        read("id,name\n1,Ελένη\n", "cp1253")
    assert read("id,name\n1,Ελένη\n", "cp1253", encoding="cp1253") == {"1": "Ελένη"}


@pytest.mark.parametrize(
    "student",
    [
        "../x",
        "a/b",
        "a\\b",
        "c:",
        "a?",
        "a*",
        "a|b",
        "<a>",
        "..",
        ".a",
        "a.",
        "x" * 101,
        "a\x07b",
        "CON",
        "nul",
        "Com1",
        "lpt9.txt",
        "aux .x",
        "COM²",
    ],
)
def test_an_id_that_cannot_be_a_file_name(read, student):
    with pytest.raises(MlrError, match="cannot be a file name"):
        read(f"id,name\n1,A\n{student},B\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,name\n1,A\n1,B\n", '"1" is a duplicate'),
        ("id\nab\nAB\n", "same file"),
        ("id\nΟΔΟΣ\nοδος\n", "same file"),
        ("id\n\u00e9\ne\u0301\n", "same file|duplicate"),
        ("id,name\n1,A\n,B\n", "lines have none: 3"),
        ("id,name\n1,A\n2,B,C\n3,D\n", "Line 3"),
        ("number,name\n1,A\n", "--id-column. Its columns are: number, name"),
        ("id,name\n", "no rows|no students|no data"),
        ("id\n" + "\n".join(map(str, range(MOST_STUDENTS + 1))), "limit is 5,000"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(read, text, message):
    with pytest.raises(MlrError, match=message):
        read(text)


def test_ids_that_differ_only_in_leading_zeros_are_refused_at_once(course, mlrlearn):
    (course / "roster.csv").write_text("id\n0412\n77\n412\n", encoding="utf-8")
    result = mlrlearn("assign", "cheddar", "roster.csv", "--out", "new")
    assert result.exit_code == 1 and '"0412" and "412"' in result.output
    assert not (course / "new").exists()
