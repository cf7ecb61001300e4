"""The proof lab from assign to grades. Its record is the text, and its data are none."""

import json
from pathlib import Path

import pytest

from mlrlearn.classroom.student.records import MEDIA_TYPE

ROSTER = {"007": "Ελένη", "008": "Second", "009": "Third"}
SHORT = "PX = X by the definition of P"
LONG = r"""
Var((C+D)Y)
= σ²(C+D)(C+D)'                                        by Var(Y) = \sigma^2 I
= σ²((X'X)^-1 + (X'X)^-1X'D' + DX(X'X)^-1 + DD')       by the definition of C
= σ²(XᵀX)⁻¹ + σ²DD'                                    by DX = 0
= Var(β̂) + σ²DD'                                       by Var(β̂) = σ²(X'X)^-1
"""


@pytest.fixture
def start(course, set_lab, sit):
    set_lab("proofs", ROSTER, "proofs", "2,3,6,7,17", seed=1)
    return lambda student, **how: sit(student, "proofs", **how)


def said(sitting):
    return sitting.notebook.cells[-1].outputs[0].data["text/plain"].split("mlrlearn-record")[0]


def run_the_checks(sitting):
    for cell in sitting.notebook.cells:
        if "proof=r" in cell.source:
            assert sitting.run(cell)


def test_whole_proofs_are_graded_and_the_same_proofs_are_not_flagged(start, grade):
    for student in ROSTER:
        sitting = start(student, shared=student == "008")
        sitting.check(2, proof=SHORT)
        sitting.check(3, proof="PP = P by PP = P")
        sitting.check(6, proof="tr(P) = tr(X X^-1)")
        sitting.check(7, proof="Q(b) = SSE")
        sitting.check(17, proof=LONG)
        run_the_checks(sitting)  # the untouched starters replace nothing
        sitting.save()
    report = grade(folder="proofs")
    for student in ROSTER:
        assert report.of(student) == ("2", "graded")
        assert not report.rows[student]["possible_copying"]
    assert "the goal cited as a reason" in report.page("class")
    assert "by DX = 0" in report.page("feedback/007")


def test_starters_that_were_never_run_are_not_lost_answers(start, grade):
    sitting = start("007")
    sitting.check(2, proof=SHORT)
    sitting.save()
    assert grade(folder="proofs").of("007") == ("1", "graded")


def test_a_proof_that_was_typed_but_never_run_is_noticed(start, grade):
    sitting = start("007")
    sitting.check(2, proof=SHORT)
    sitting.cell("lab.check(3").source = 'lab.check(3, proof=r"""\nPP = (P by a, b\n""")'
    sitting.save()
    assert grade(folder="proofs").of("007") == ("1", "partly cleared")


def test_an_assignment_holds_no_worked_proof_and_promises_no_data(start):
    text = Path("proofs/students/007.ipynb").read_text("utf-8")
    assert "by DC' = 0" not in text
    assert "Your data are your own" not in text


def test_a_check_says_the_same_of_a_right_and_a_wrong_proof(start):
    sitting, receipts = start("007"), set()
    for proof in (SHORT, "PX = X", "PX = 2X", "PX = X^-1"):
        sitting.check(2, proof=proof)
        receipts.add(said(sitting).replace(proof, ""))
    [receipt] = receipts
    assert "Exercise 2: recorded" in receipt


@pytest.mark.parametrize(
    ("proof", "fault"),
    [
        ("PX = 2X\n= (X", "Line 2: It ends too soon"),
        ("PX = 2X\n= HX", "Line 2: H is not a symbol"),
        ("PX\n= ... by algebra", "gap"),
        ("PX = X\n" * 10**5, "at most 6,000 characters"),
    ],
    ids=["syntax", "name", "gap", "huge"],
)
def test_an_unreadable_proof_is_reported_and_replaces_nothing(start, grade, proof, fault):
    sitting = start("007")
    sitting.check(2, proof=SHORT)
    sitting.check(2, proof=proof)
    assert fault in said(sitting)
    sitting.save()
    assert grade(folder="proofs").of("007") == ("1", "graded")


@pytest.mark.parametrize(
    "text",
    [
        "PX = 2X # <script>alert(1)</script> `<script>` {{ 7 * 7 }}",
        "PX = X\n<script>alert(1)</script>",
        "__import__('pathlib').Path('ran').touch()",
        "(" * 150 + "P" + ")" * 150 + " = " + "(P + J + XD)^12" * 6,
        "\n".join(["(P + J + XD + P_1)^12 = 0"] * 60),
        "assume PX = X\nPX = X by PX = X",
        "x" * 1_000_000,
        "\ud800\x00\x1b[31m",
        {"a": ["<script>"]},
    ],
    ids=range(9),
)
def test_an_edited_record_earns_nothing_and_stays_text(start, grade, text):
    sitting = start("007")
    sitting.check(2, proof=SHORT)
    sitting.check(17, proof=LONG)
    notebook = json.loads(sitting.content())
    for output in (output for cell in notebook["cells"] for output in cell.get("outputs", [])):
        if answers := output["data"][MEDIA_TYPE]["answers"]:
            answers["2"]["proof"]["value"] = text
    Path("inbox/007.ipynb").write_text(json.dumps(notebook), "utf-8")
    report = grade(folder="proofs")
    assert report.of("007") == ("1", "graded")
    assert "<script>" not in report.page("feedback/007") + report.page("class")
    assert len(report.page("feedback/007")) < 500_000
    assert not Path("ran").exists()


def test_a_goal_that_has_changed_since_it_was_set_is_refused(start, mlrlearn):
    key = Path("proofs/key.json")
    key.write_text(key.read_text("utf-8").replace('"goal": "PP = P"', '"goal": "JJ = J"'), "utf-8")
    result = mlrlearn("grade", "proofs", "inbox", "--out", "report")
    assert "Exercise 3 has changed since it was set" in result.output
