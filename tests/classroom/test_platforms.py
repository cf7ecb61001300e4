"""A class goes from each platform's roster and zip to the files that it imports.

The files in exports/moodle came from Moodle 4.3. Those that start with "built-" were made after
reading the source of Canvas and Open eClass. All their people are made up.
"""

import csv
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from mlrlearn.classroom.instructor.assigning.roster import read_roster
from mlrlearn.classroom.instructor.key import read_key

EXPORTS = Path(__file__).with_name("exports")
NUMBERS = ["0001002", "0001003", "epsilon@example.org", "0001004", "0001006", "0001001"]
TEACHER = "teacher@example.org"
EMAILS = [f"{name}@example.org" for name in ("beta1", "beta2", "epsilon", "gamma", "zeta", "alpha")]
EXERCISES_DONE = {"alpha": 3, "beta1": 2, "beta2": 1, "gamma": 3, "epsilon": 0}
MARKS = {"alpha": 10, "beta1": 6.67, "beta2": 3.33, "gamma": 10, "epsilon": 0}


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def refilled(content, notebooks):
    """Put each student's notebook in the place of their placeholder, also in an inner zip."""
    with ZipFile(BytesIO(content)) as old, ZipFile(file := BytesIO(), "w") as new:
        for name in old.namelist():
            member = old.read(name)
            if name.endswith(".zip"):
                member = refilled(member, notebooks)
            elif name.endswith(".ipynb"):
                member = notebooks[re.search(rb"placeholder from (\w+)", member)[1].decode()]
            new.writestr(name, member)
    return file.getvalue()


@pytest.fixture
def through(mlrlearn, sit, grade, right):
    """Assign from a roster, have everyone use the class's notebook, and grade a platform's zip."""

    def through(roster, submissions, *options, copies=None):
        assign = mlrlearn(
            "assign", "cheddar", EXPORTS / roster, "--out", "a", "--exercises", "7,8,13"
        )
        assert assign.exit_code == 0, assign.output
        notebooks = {}
        for student in read_key(Path("a")).students:
            who = student.email.partition("@")[0] or student.username
            sitting = sit(student.id, "a", shared=True)
            sitting.check(7, sigma2=-1)
            for number, parts in [*right(sitting.data).items()][: EXERCISES_DONE.get(who, 0)]:
                sitting.check(number, **parts)
            notebooks[who] = sitting.content()
            for copier in (name for name, source in (copies or {}).items() if source == who):
                sitting.check(7, sigma2=1)
                notebooks[f"copy for {copier}"] = sitting.content()
        notebooks |= {copier: notebooks[f"copy for {copier}"] for copier in copies or {}}
        Path("all.zip").write_bytes(refilled((EXPORTS / submissions).read_bytes(), notebooks))
        return grade("all.zip", *options, folder="a")

    return through


@pytest.mark.parametrize(
    ("file", "ids", "name"),
    [
        ("moodle/gradebook.csv", NUMBERS, "Φοιτήτρια Άλφα"),
        ("moodle/participants-idnumber.csv", [*NUMBERS, TEACHER], "Φοιτήτρια Άλφα"),
        ("moodle/participants.csv", [*EMAILS, TEACHER], "Φοιτήτρια Άλφα"),
        ("moodle/participants.xlsx", [*EMAILS, TEACHER], "Φοιτήτρια Άλφα"),
        ("moodle/worksheet.csv", EMAILS, "Φοιτήτρια Άλφα"),
        ("moodle/worksheet-idnumber.csv", NUMBERS, "Φοιτήτρια Άλφα"),
        ("canvas/built-gradebook.csv", [*NUMBERS[:2], "epsilon", *NUMBERS[3:]], "Άλφα, Φοιτήτρια"),
        (
            "eclass/built-users.xlsx",
            ["9990001003", TEACHER, NUMBERS[0], *NUMBERS[2:]],
            "Φοιτήτρια Άλφα",
        ),
        (
            "eclass/built-users-3x.csv",
            ["9990001003", TEACHER, NUMBERS[0], *NUMBERS[2:]],
            "Φοιτήτρια Άλφα",
        ),
    ],
)
def test_rosters_as_exported(file, ids, name):
    people = read_roster(EXPORTS / file).people
    assert sorted(people) == sorted(ids)
    alpha = people.get("0001001") or people["alpha@example.org"]
    assert alpha.name == name and (alpha.email == "alpha@example.org" or "canvas" in file)


def test_the_columns_are_named_and_can_be_overridden(course, mlrlearn):
    def assign(file, *options):
        return mlrlearn("assign", "cheddar", EXPORTS / file, "--exercises", "7", *options).output

    output = assign("moodle/gradebook.csv", "--out", "a")
    assert '"ID number", "Email address"' in output and '"First name", "Last name"' in output
    assign("canvas/built-gradebook.csv", "--out", "b", "--id-column", "sis login id")
    assert Path("b/students/alpha.ipynb").exists()
    assert 'Did you mean "SIS User ID"' in assign(
        "canvas/built-gradebook.csv", "--out", "c", "--id-column", "SIS User"
    )
    assert "--id-column" in assign("moodle/worksheet-blind.csv", "--out", "c")


def test_a_rerun_enrols_nobody_twice(course, mlrlearn):
    def assign(file):
        return mlrlearn("assign", "cheddar", file, "--out", "a", "--exercises", "7").output

    assign(EXPORTS / "moodle/gradebook.csv")
    output = assign(EXPORTS / "moodle/participants.csv")
    assert re.findall("Added: .*", output) == [f"Added: Teacher Placeholder ({TEACHER})."]
    assert output.count("They keep the id that they had") == 5
    Path("stripped.csv").write_text("id\n1001\n", encoding="utf-8")
    assert '"0001001" and "1001" differ only in the zeros' in assign("stripped.csv")


@pytest.mark.parametrize(
    ("roster", "submissions", "worksheet", "participants"),
    [
        ("gradebook", "folders", "worksheet", [3, 6, 1, 2, 4]),
        ("participants", "flat", "worksheet-graded", [3, 6, 1, 2, 4]),
        ("participants-idnumber", "flat", "worksheet-idnumber", [3, 6, 1, 2, 4]),
        ("gradebook", "folders-blind", "worksheet-blind", [8, 12, 10, 11, 7]),
        ("participants", "flat-blind", "worksheet-blind", [8, 12, 10, 11, 7]),
    ],
)
def test_moodle(through, roster, submissions, worksheet, participants):
    worksheet = EXPORTS / f"moodle/{worksheet}.csv"
    report = through(
        f"moodle/{roster}.csv", f"moodle/submissions-{submissions}.zip", "--gradebook", worksheet
    )
    filled = {row["Identifier"]: row for row in rows(report.out / "moodle-worksheet.csv")}
    expected = dict(zip(participants, MARKS.values(), strict=True))
    assert {name: row["Grade"] for name, row in filled.items()} == {
        f"Participant {number}": str(mark) for number, mark in expected.items()
    }
    for row in rows(worksheet):
        if new := filled.get(row["Identifier"]):
            assert new["Last modified (grade)"] == row["Last modified (grade)"]
            assert "Feedback comments" not in new
    with ZipFile(report.out / "moodle-feedback.zip") as archive:
        pattern = r"[^_.]+_(\d+)_assignsubmission_file/feedback\.html"
        pages = {
            int(re.fullmatch(pattern, one)[1]): archive.read(one) for one in archive.namelist()
        }
    for number, mark in expected.items():
        assert f"<strong>{mark} out of 10".encode() in pages[number]


def test_a_worksheet_in_greek_with_decimal_commas(through):
    text = (EXPORTS / "moodle/worksheet.csv").read_text(encoding="utf-8-sig").partition("\n")[2]
    text = text.replace("Participant", "Συμμετέχων").replace("10.00", '"20,00"')
    text = text.replace("January", "Ιανουαρίου").replace('Jr."', 'Jr\\"')
    header = (
        "Κωδικός,Όνομα,Διεύθυνση,Κατάσταση,Βαθμός,Μέγιστος,Αλλάζει,Υποβολή,Βαθμολόγηση,Σχόλια\n"
    )
    Path("el.csv").write_text(header + text, encoding="utf-8")
    report = through("moodle/gradebook.csv", "moodle/submissions-flat.zip", "--gradebook", "el.csv")
    filled = rows(report.out / "moodle-worksheet.csv")
    assert [row["Βαθμός"] for row in filled] == ["20", "13.33", "6.67", "20", "0"]
    assert filled[0]["Κωδικός"] == "Συμμετέχων 3" and filled[0]["Βαθμολόγηση"] == "-"
    assert "Σχόλια" not in filled[0] and "\\" not in filled[4]["Όνομα"]


@pytest.mark.parametrize(
    ("gradebook", "submissions", "upload"),
    [
        ("moodle/worksheet-idnumber.csv", "moodle/submissions-flat.zip", "moodle-worksheet.csv"),
        ("canvas/built-gradebook.csv", "canvas/built-submissions.zip", "canvas-grades.csv"),
    ],
)
def test_a_file_that_a_spreadsheet_has_saved_again(through, gradebook, submissions, upload):
    with (EXPORTS / gradebook).open(encoding="utf-8-sig", newline="") as file:
        cells = [[cell.removesuffix(".00").lstrip("0") for cell in row] for row in csv.reader(file)]
    with Path("saved.csv").open("w", encoding="cp1253", newline="") as file:
        csv.writer(file, delimiter=";").writerows(cells)
    report = through(gradebook, submissions, "--gradebook", "saved.csv", "--encoding", "cp1253")
    marks = [row.get("Grade") or row["Lab 1 (501)"] for row in rows(report.out / upload)]
    assert sorted(map(float, marks)) == sorted(MARKS.values())


@pytest.mark.parametrize(
    ("submissions", "marks"),
    [
        ("submissions", {"102": "6.67", "103": "3.33", "105": "0", "104": "10", "101": "10"}),
        ("submissions-anonymous", {"103": "3.33", "101": "10"}),
    ],
)
def test_canvas(through, submissions, marks):
    gradebook = "canvas/built-gradebook.csv"
    report = through(
        gradebook, f"canvas/built-{submissions}.zip", "--gradebook", EXPORTS / gradebook
    )
    filled = rows(report.out / "canvas-grades.csv")
    assert ",".join(filled[0]) == "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (501)"
    assert {row["ID"]: row["Lab 1 (501)"] for row in filled} == marks


def test_canvas_with_two_assignments_and_an_excused_student(through, mlrlearn):
    Path("two.csv").write_text(
        "LastName;FirstName;ID;SIS Login ID;Section;Lab 1 (501);Lab 2 (502)\n"
        "    Points Possible;;;;;10,00;20,00\nBeta;Student;102;beta1;A;;EX\nΆλφα;Φ;101;alpha;A;;\n",
        encoding="utf-8",
    )
    options = ["--gradebook", "two.csv", "--column", "Lab 2"]
    report = through("canvas/built-gradebook.csv", "canvas/built-submissions.zip", *options)
    assert [[*row.values()] for row in rows(report.out / "canvas-grades.csv")] == [
        ["Φ Άλφα", "101", "alpha", "A", "20"]
    ]
    assert "cannot hold the score of Beta, Student (0001002)" in report.output
    assert "--column" in mlrlearn("grade", "a", "all.zip", "--out", "r", *options[:2]).output


@pytest.mark.parametrize("users", ["built-users.xlsx", "built-users-3x.csv"])
def test_eclass(through, users):
    Path("marks.csv").write_text("id,override\n0001006,5\n", encoding="utf-8")
    options = ["--gradebook", EXPORTS / "eclass" / users, "--max", "10", "--marks", "marks.csv"]
    report = through(f"eclass/{users}", "eclass/built-submissions.zip", *options)
    sheet = openpyxl.load_workbook(report.out / "eclass-grades.xlsx").active
    assert dict(sheet.values) == {name.replace("gamma", "o.gamma"): MARKS[name] for name in MARKS}
    assert "cannot hold the score of Absent Zeta (0001006)" in report.output


@pytest.mark.parametrize(
    ("roster", "submissions", "gradebook"),
    [
        ("moodle/gradebook.csv", "moodle/submissions-folders.zip", None),
        ("moodle/gradebook.csv", "moodle/submissions-flat.zip", "moodle/worksheet.csv"),
        ("moodle/gradebook.csv", "canvas/built-submissions.zip", None),
        ("canvas/built-gradebook.csv", "canvas/built-submissions.zip", None),
        ("eclass/built-users.xlsx", "eclass/built-submissions.zip", None),
    ],
)
def test_handing_in_a_classmates_notebook_changes_nothing_for_them(
    through, roster, submissions, gradebook
):
    options = ["--gradebook", EXPORTS / gradebook] if gradebook else []
    report = through(roster, submissions, "--max", "10", *options, copies={"gamma": "alpha"})
    assert report.of("0001001") == ("10", "graded")
    assert report.of("0001004") == ("", "someone else's")
    assert "(0001001)" in report.rows["0001004"]["note"]
    assert "0001001" not in report.page("feedback/0001004")


@pytest.mark.parametrize(("zip", "sheet"), [("flat-blind", "worksheet-blind"), ("flat", None)])
def test_accounts_that_cannot_be_told_apart_leave_the_choice_to_the_instructor(
    through, grade, zip, sheet
):
    options = ["--gradebook", EXPORTS / f"moodle/{sheet}.csv"] if sheet else ["--max", "10"]
    report = through(
        "moodle/gradebook.csv", f"moodle/submissions-{zip}.zip", *options, copies={"beta2": "beta1"}
    )
    assert report.of("0001002") == ("", "conflict")
    [own] = [name for name in report.files if re.search(r"_(6|12)_.*ipynb", name)]
    Path("marks.csv").write_text(f"id,use_file\n0001002,{own}\n", encoding="utf-8")
    settled = grade("all.zip", *options, "--marks", "marks.csv", folder="a")
    assert settled.of("0001002") == ("6.6667", "graded")
    if sheet:
        before, after = (rows(one.out / "moodle-worksheet.csv") for one in (report, settled))
        assert [row["Identifier"] for row in after if row not in before] == ["Participant 12"]


def test_someone_who_is_not_on_the_roster_cannot_hand_in_for_a_student(set_lab, sit, grade):
    set_lab("cheddar", {"0001006": "Absent Zeta"}, "a", "7,8,13")
    sit("0001006", "a").answer().save("Student Beta_6_assignsubmission_file/lab.ipynb")
    report = grade("inbox", "--gradebook", EXPORTS / "moodle/worksheet-idnumber.csv", folder="a")
    assert report.of("0001006") == ("", "missing") and "someone else's" in report.output
    assert rows(report.out / "moodle-worksheet.csv") == []


@pytest.mark.parametrize(
    ("gradebook", "options", "message"),
    [
        ("moodle/gradebook.csv", [], "the grading worksheet"),
        ("moodle/worksheet.csv", ["--max", "20"], "out of 10, and --max is 20"),
        ("moodle/worksheet-blind.csv", [], "from the same assignment"),
        ("eclass/built-users.xlsx", [], "--max 10"),
        ("canvas/built-gradebook.csv", ["--column", "Lab 9"], "Lab 1 (501)"),
    ],
)
def test_an_upload_that_would_go_wrong_is_refused(course, mlrlearn, gradebook, options, message):
    submissions = EXPORTS / "moodle/submissions-flat.zip"
    options = ["--out", "r", "--gradebook", EXPORTS / gradebook, *options]
    assert message in mlrlearn("grade", "set", submissions, *options).output
    assert not Path("r").exists()
