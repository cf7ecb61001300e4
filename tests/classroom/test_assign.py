import json
import re
import shutil
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import mlrlearn as mlr
from mlrlearn.classroom.instructor.key import read_key
from mlrlearn.classroom.student.records import TEXT_MARK
from mlrlearn.classroom.student.table_json import table_from_json

PRIVATE_LAB = """
from pathlib import Path
import pandas as pd
from mlrlearn.exercises import Exercise, Lab, Mistake, Number, Section

LAB = Lab(
    "own",
    Path(__file__).parent / "solution.ipynb",
    lambda: pd.DataFrame({"y": [1.0, 2.0, 4.0]}),
    [
        Exercise(
            1, "SECRET title", Section(1, "The model"), {"total": Number()},
            right=lambda study: {"total": study.data.y.sum()},
            hints=["SECRET hint"],
            mistakes=[Mistake("SECRET <i>slip</i>", "SECRET reason", {"total": 424242})],
        )
    ],
    vary=lambda data, rng: data + rng.normal(size=(3, 1)),
    story={"SECRET claim": lambda study: True},
)
"""


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture
def assign(course, mlrlearn):
    def assign(lab, ids, out, *options):
        Path("roster.csv").write_text(f"id,name\n{ids}\n", encoding="utf-8")
        return mlrlearn("assign", lab, "roster.csv", "--out", out, *options)

    return assign


@pytest.fixture
def private(course):
    Path("mine").mkdir()
    Path("mine/own.py").write_text(PRIVATE_LAB, encoding="utf-8")
    cells = [
        new_code_cell(
            "import mlrlearn as mlr; lab = mlr.lab('own.py')", metadata={"tags": ["practice"]}
        ),
        new_markdown_cell("## Exercise 1\n\nAdd up `y`.", metadata={"tags": ["student"]}),
        new_code_cell("lab.check(1, total=lab.data.y.sum())  # SECRET"),
        new_markdown_cell("**Conclusion.** SECRET"),
    ]
    nbformat.write(new_notebook(cells=cells, metadata={"note": "SECRET"}), "mine/solution.ipynb")
    return Path("mine/own.py")


def test_each_notebook_has_its_own_data_and_they_are_the_keys(sit):
    key = read_key(Path("set"))
    assert sorted(path.name for path in Path("set/students").iterdir()) == [
        *("007.ipynb", "008.ipynb", "009.ipynb", "010.ipynb")
    ]
    tastes = {tuple(mlr.load("cheddar").taste)}
    for student in key.students:
        sitting = sit(student.id)
        nbformat.validate(sitting.notebook)
        pd.testing.assert_frame_equal(sitting.data, table_from_json(student.data), check_exact=True)
        tastes.add(tuple(sitting.data.taste))
        text = nbformat.writes(sitting.notebook)
        assert [one.id for one in key.students if one.ticket in text] == [student.id]
        assert "Exercise 13" in text and "Exercise 12" not in text and "lab.hint" not in text
    assert len(tastes) == 5


def test_the_data_do_not_follow_from_the_id(assign, sit):
    for out in ("a", "b"):
        assign("cheddar", "1,A", out, "--exercises", "7")
    assert not sit("1", "a").data.equals(sit("1", "b").data)


def test_a_name_is_not_markup(assign, sit):
    assign("cheddar", "o'x,<b>$a$` {student}", "a", "--exercises", "7")
    assert "`<b>$a$' {student} (o'x)`" in sit("o'x", "a").notebook.cells[1].source


@pytest.mark.parametrize("ids", ["011,Late", "008,Second\n011,Late\n007,Ελένη"])
def test_a_late_student_changes_nobody_else(assign, grade, ids):
    Path("set/students/007.ipynb").write_text("the instructor's edit", encoding="utf-8")
    before, key = contents("set/students"), read_key(Path("set"))
    output = assign("cheddar", ids, "set").output
    assert re.findall("Added: .*", output) == ["Added: Late (011)."] and "ipynb again" in output
    after = contents("set/students")
    assert b"Exercise 12" not in after.pop(Path("set/students/011.ipynb"))
    assert after == before
    assert read_key(Path("set")).students[:4] == key.students
    assert list(grade().rows) == ["007", "008", "009", "010", "011"]


def test_a_lost_notebook_is_written_again_as_it_was(assign):
    before = contents("set")
    Path("set/students/008.ipynb").unlink()
    assign("cheddar", "008,Second", "set")
    assert contents("set") == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("scratch", "1,A", "new"), "practice only"),
        (("chedar", "1,A", "new"), 'Did you mean "cheddar"'),
        (("cheddar", "1,A\nnul,B", "new"), "file name"),
        (("cheddar", "1,A", "new", "--exercises", "1-16"), "no exercise 16"),
        (("cheddar", "1,A", "new", "--exercises", "6-1"), "numbers and ranges"),
        (("cheddar", "1,A", "new", "--exercises", ""), "numbers and ranges"),
        (("cheddar", "1,A", "set", "--exercises", "1-6"), "sets the exercises 7, 8, 13"),
        (("mine/own.py", "1,A", "set"), "of the cheddar lab"),
    ],
)
def test_a_refusal_writes_nothing(assign, private, arguments, message):
    before = contents("set")
    result = assign(*arguments)
    assert result.exit_code == 1 and message in result.output
    assert contents("set") == before and not Path("new").exists()


def test_an_own_lab_is_not_taken_for_the_bundled_one_of_its_name(assign):
    Path("copy.py").write_text("from mlrlearn.exercises.labs.cheddar import LAB", encoding="utf-8")
    assert "was set from cheddar" in assign("copy.py", "1,A", "set").output


def test_a_late_id_may_not_differ_only_in_case(assign):
    assign("cheddar", "ab,A", "set")
    assert "same file" in assign("cheddar", "AB,B", "set").output


def test_notebooks_whose_key_is_lost_are_not_replaced(assign):
    Path("set/key.json").unlink()
    before = contents("set")
    assert "nothing is overwritten" in assign("cheddar", "1,A\n007,B", "set").output
    assert contents("set") == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lambda study: True", "lambda study: False", "none of 200 variants"),
        ("rng.normal(size=(3, 1))", "1", "already in use"),
        ('{"total": Number()}', '{"sum": Number()}', "exactly these parts: sum"),
    ],
)
def test_a_faulty_lab_is_refused_and_writes_nothing(assign, private, old, new, message):
    private.write_text(PRIVATE_LAB.replace(old, new), encoding="utf-8")
    assert message in assign(private, "1,A\n2,B", "new").output
    assert not Path("new").exists()


def test_a_private_lab_reaches_students_without_its_answers(assign, private, sit):
    assign(private, "1,A", "new")
    shutil.rmtree("mine")
    sitting = sit("1", "new")
    text, total = nbformat.writes(sitting.notebook), sitting.data.y.sum()
    assert "Add up" in text
    assert not any(word in text for word in ("SECRET", "424242", "own.py", repr(float(total))[:9]))
    for value in (total, total + 1, 424242):
        sitting.check(1, total=value)
        shown = sitting.notebook.cells[-1].outputs[0].data["text/plain"].partition(TEXT_MARK)[0]
        assert shown == f"Exercise 1: recorded\n  ● total: {value:.6g}"


def test_a_private_lab_is_found_after_any_move(assign, private, sit, grade, mlrlearn):
    assign(private, "1,A\n2,B", "mine/new")
    for student, slip in (("1", False), ("2", True)):
        sitting = sit(student, "mine/new")
        sitting.check(1, total=424242 if slip else sum(sitting.data.y))
        sitting.save()
    shutil.copytree("mine/new", "alone")
    assert grade(folder="alone").of("1") == ("1", "graded")
    shutil.move("mine", "together")
    assert "&lt;i&gt;slip" in grade(folder="together/new").page("feedback/2")
    assert "--lab" in mlrlearn("grade", "alone", "inbox", "--out", "none").output
    assert grade("inbox", "--lab", "together/own.py", folder="alone").of("1") == ("1", "graded")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "newer mlrlearn"),
        ({"students": [{"id": "1"}]}, "damaged"),
        ({"students": [{"id": "1", "name": "", "ticket": "a", "data": {}}]}, "damaged"),
        ({"forms": {"7": {"other": {}}}}, "Exercise 7 has changed"),
    ],
)
def test_a_key_that_cannot_be_used(course, mlrlearn, change, message):
    key = Path("set/key.json")
    key.write_text(json.dumps(json.loads(key.read_bytes()) | change), encoding="utf-8")
    assert message in mlrlearn("grade", "set", "inbox", "--out", "report").output
    assert not Path("report").exists()
