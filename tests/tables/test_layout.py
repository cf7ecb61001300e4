"""What can be read in two ways is refused, and the argument that the message names settles it."""

import pytest

from mlrlearn import MlrError
from mlrlearn.tables.errors import LayoutError

YX = {"y": [1, 3, 6, 2], "x": [2, 4, 5, 9]}
BODY = "1,2\n3,4\n6,5\n2,9\n"


@pytest.mark.parametrize(
    ("text", "mentions", "options"),
    [
        ("y,x\nkg,cm\n" + BODY, ["Line 2", "kg", "units", "skip=[2]"], {"skip": [2]}),
        ("y,x\n-,-\n" + BODY, ["Line 2", "skip=[2]"], {"skip": [2]}),
        ("Crop yield\n" + BODY.replace(",", " "), ["title"], {"header": 1, "names": ["y", "x"]}),
        ("y,x\n,(cm)\n" + BODY, ["Line 2", "(cm)", "skip=[2]"], {"skip": [2]}),
        ("out,in\ny,x\n" + BODY, ["Line 2", "header=2"], {"header": 2}),
        ("y,y\n" + BODY, ["1, 2", '"y"', "names="], {"names": ["y", "x"]}),
        (" y,y \n" + BODY, ['"y"', "names="], {"names": ["y", "x"]}),
        ("y,\n" + BODY.replace("4", "4.0"), ["Line 2", "names="], {"names": ["y", "x"]}),
        (BODY, ["Line 1", "header=False"], {"header": False, "names": ["y", "x"]}),
        ("y,x\n" + BODY + "Total,20\n", ["Line 6", "Total", "skip=[6]"], {"skip": [6]}),
        ("y,x\n" + BODY + "ΣΎΝΟΛΟ:,20\n", ["Line 6", "skip=[6]"], {"skip": [6]}),
        ("y,x\n" + BODY + "12,20\n", ["Line 6", "sums", "skip=[6]"], {"skip": [6]}),
        ("y,x\n" + BODY + "Mean,5\nSD,2.9\n", ["Mean", "skip=[6, 7]"], {"skip": [6, 7]}),
        ("y,x\n" + BODY + "\nSource: lab\n", ["Line 7", "Source", "skip=[7]"], {"skip": [7]}),
        ("y,x\n" + BODY + "Source: lab,\n", ["Line 6", "note", "skip=[6]"], {"skip": [6]}),
        ("y,x\n1,2\n3,4\ny,x\n6,5\n2,9\n", ["Line 4", "repeats", "skip=[4]"], {"skip": [4]}),
        ("y,x\n1,2\n3,4\n7,7,5\n6,5\n2,9\n", ["Line 4", '"5"', "skip=[4]"], {"skip": [4]}),
        ("y,x\n1,2\n3,4\n7\n6,5\n2,9\n", ["Line 4", "1 of 2", "skip=[4]"], {"skip": [4]}),
        ("y,x,\n1,2,\n3,4,\n7,\n6,5,\n2,9,\n", ["Line 4", "skip=[4]"], {"skip": [4]}),
        ("y,x\n1,1,2\n2,3,4\n3,6,5\n4,2,9\n", ["Line 2", "row_names=True"], {"row_names": True}),
        ("y, x\n" + BODY, ['"y, x"', 'sep=","'], {"sep": ","}),
    ],
)
def test_the_message_names_the_line_and_the_argument(read, text, mentions, options):
    with pytest.raises(MlrError) as refusal:
        read(text)
    assert [word for word in mentions if word not in str(refusal.value)] == []
    assert read(text, **options).to_dict("list") == YX


@pytest.mark.parametrize(
    "first",
    ["A . 3", "A ? 3", "A NA NA", "A lost 3", "A . .", "Mortar setting times", "# Rat weight data",
     "Χρόνοι πήξης μπετόν", "SETTING TIMES DATA\n", "Setting times (minutes)", "Table 3 results"],
)  # fmt: skip
def test_neither_an_observation_nor_a_title_becomes_the_names(read, first):
    with pytest.raises(LayoutError, match="header=False"):
        read(f"{first}\nB 4 5\nC 6 7\nD 1 9\n")


@pytest.mark.parametrize(
    "text",
    [
        "north,clay\nsouth,sand\nnorth,sand\nsouth,clay\n",
        "Ada,yes\nEmmy,no\nSofia,yes\nMary,no\n",
        "Ada,Crete,yes\nEmmy,Paros,yes\nSofia,Naxos,no\nMary,Samos,no\n",
        "Ada,absent\nEmmy,7\nSofia,absent\nMary,9\nOlga,6\n",
        "Mortar Setting Times\n7\t26\t78.5\n1\t29\t74.3\n",
        "MORTAR SETTING TIMES\n  7   26   78.5\n  1   29   74.3\n",
        "Mortar Setting Times\n7           26          78.5\n1           29          74.3\n",
    ],
)
def test_a_first_row_of_words_that_may_be_no_header_is_refused(read, text):
    with pytest.raises(LayoutError, match="header=False"):
        read(text)
    assert len(read(text, header=1)) == text.count("\n") - 1


@pytest.mark.parametrize(
    "text",
    [
        "Girth Height Volume\n8.3 70 10.3\n8.6 65 10.3\n",
        "Girth Height Volume\n  8.3     70   10.3\n  8.6     65   10.3\n",
        "Girth Height Volume\n8.3   70     10.3\n8.6   65     10.3\n",
        "treatment y\ncontrol 3\ntreatment 5\ncontrol 4\n",
        "name\ttown\nAda\tLondon\nEmmy\tErlangen\n",
    ],
)
def test_a_header_of_plain_words_is_read(read, text):
    assert list(read(text)) == text.partition("\n")[0].split()


@pytest.mark.parametrize("rows_above", [1, 400])
@pytest.mark.parametrize(
    "row", ["Cd Ef   2.2         5.0", "Plot 7  2.2         5.0", "Cd Ef   2.2   5.0"]
)
def test_a_name_of_two_words_does_not_fill_a_blank_cell(read, row, rows_above):
    full = "Ab      1.2   3.0   4.0\n"
    with pytest.raises(LayoutError, match=f"Line {rows_above + 2} "):
        read(f"name      y    x1    x2\n{full * rows_above}{row}\n{full}")


def test_a_second_refusal_keeps_the_lines_already_skipped(read):
    with pytest.raises(MlrError, match=r"skip=\[2, 7\]"):
        read("y,x\nkg,cm\n" + BODY + "Total,20\n", skip=[2])


def test_keep_says_that_a_row_is_an_observation(read):
    assert list(read("y,x\n" + BODY + "12,20\n", keep=[6])["x"]) == [2, 4, 5, 9, 20]
    assert list(read("x\nlost\n1\n2\n", keep=[2])["x"]) == ["lost", "1", "2"]


def test_fill_pads_short_rows(read):
    table = read("y,x\n1,2\n3\n6,5\n", fill=True)
    assert list(table["y"]) == [1, 3, 6]
    assert list(table["x"].isna()) == [False, True, False]


def test_a_recurring_label_is_a_category(read):
    assert len(read("y,grade\n1,average\n3,good\n2,average\n")) == 3


def test_a_last_row_with_only_a_name_is_an_observation(read):
    assert list(read("name,y\na,1\nb,3\nc,2\nd,\n")["name"]) == ["a", "b", "c", "d"]


@pytest.mark.parametrize(
    "text",
    [
        "id,,group\nab,Ada,u\ncd,Emmy,v\nef,Sofia,w\n",  # not a title over a header "ab,Ada,u"
        "y,x,,w\nkg,cm,s,m\n1,2,3,4\n5,6,7,8\n2,4,3,1\n",  # nor over the units
        "city pop\nNew York 8\nSan Jose 1\n",  # "New" is not a row name
        "name\nKing, Ada\nNoether, Emmy\nGermain, Sophie\n",
        "full name\nAda King\nEmmy Noether\n",
        "y x\n1 2\n#3 4\n5 6\n7 9\n",  # a comment, or a label
        "a,b,c\n1,2,3\n4,5,6\n7,8,9\n\n" + "t,u,v,w,x,y,z\n" + "1,2,3,4,5,6,7\n" * 9,
        "y,x\n1,2\n\ny,x\n3,4\n5,7\n8,9\n",  # the first of two tables is not a title
        "y x z\n1 2 3\n4   6\n7 8 9\n",
        'y,g\n1,"a\n2,b\n3,c\n',
        'y,g\n1,"a\n2,b\n3,"c\n4,d\n',
        'y,g\n1,a\n2,"\n3,"\n4,d\n',  # ditto marks
        "",
        " \n,,\n",
        "y,x\n",
    ],
)
def test_nothing_is_lost_or_shifted_in_silence(read, text):
    with pytest.raises(MlrError):
        read(text)


@pytest.mark.parametrize(
    ("options", "mention"),
    [
        ({"decimal": ";"}, "decimal="),
        ({"sep": r"\s+"}, "sep="),
        ({"header": 0}, "counted from 1"),
        ({"header": 99}, "header=99"),
        ({"skip": 2}, r"\[2\]"),
        ({"keep": [0]}, "keep="),
        ({"row_names": "y"}, "set_index"),
        ({"names": ["a"]}, "2 columns"),
        ({"text": "Y"}, 'Did you mean "y"'),
        ({"sheet": "Data"}, "text file"),
        ({"encoding": "cp1235"}, "cp1253"),
    ],
)
def test_bad_arguments_are_named(read, options, mention):
    with pytest.raises(MlrError, match=mention):
        read("y,x\n" + BODY, **options)
