"""The proof lab: any valid route passes, no leap does, and the feedback points at the step."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import mlrlearn as mlr
from mlrlearn.errors import MlrError
from mlrlearn.exercises import Lab, Study, from_notebook
from mlrlearn.exercises.answers.capture import MOST_IN_A_TEXT
from mlrlearn.exercises.authoring.outline import outline
from mlrlearn.exercises.definition import FaultyLab
from mlrlearn.exercises.judge import Status, judge
from mlrlearn.exercises.labs.proofs import LAB
from mlrlearn.exercises.proof_mistakes import NAMES, UNREADABLE
from mlrlearn.paths import COURSE
from mlrlearn.proofs import prove
from mlrlearn.proofs.typed.facts import MISSING
from mlrlearn.proofs.typed.mistakes import MISTAKES
from mlrlearn.proofs.typed.parsing import LONGEST_TEXT

STRETCHES = outline(nbformat.read(LAB.solution, as_version=4))
ROUTES = Path(__file__).with_name("other_routes.txt").read_text("utf-8").split("# exercise ")[1:]
each_exercise = pytest.mark.parametrize("exercise", LAB.exercises, ids=lambda one: one.number)


def check(number, proof):
    return mlr.lab("proofs").check(number, proof=proof)


def fenced(source):
    return re.search(r"```text\n(.*?)```", source, re.DOTALL)[1]


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.split()[0])
def test_another_route_passes(route):
    number, proof = route.split("\n", 1)
    feedback = check(number, proof)
    assert feedback.verdict.parts["proof"].status is Status.RIGHT, str(feedback)


@each_exercise
def test_no_leap_passes(exercise):
    goal = exercise.parts["proof"].goal
    left, right = goal.split("=")
    for leap in (goal, f"{goal} by {goal}", f"{goal} by {right} = {left}", f"{left} = {left}"):
        assert check(exercise.number, leap).verdict.parts["proof"].status is Status.WRONG, leap


@pytest.mark.parametrize(
    ("number", "reason"),
    [
        (12, "E[eps eps'] = sigma^2 I"),
        (15, "definition of beta_hat and Var(Y) = sigma^2 I"),
        (18, "Var(beta_hat) = sigma^2 G"),
        (23, "E[beta_hat] = beta and Var(beta_hat) = sigma^2 (X'X)^-1"),
        (24, "definition of P"),
        (25, "E[Y] = X beta and definition of W"),
    ],
)
def test_the_goal_with_a_reason_is_no_proof_where_the_algebra_is_the_point(number, reason):
    form = LAB.exercises[number - 1].parts["proof"]
    line = f"{form.goal} by {reason}"
    for leap in (line, f"{line}\n{line}", f"{line}\n= {form.goal.split('=')[1]}"):
        assert form.judgement(leap).mistake == "too_few_steps", leap


@each_exercise
def test_the_starter_is_no_attempt_and_fits_the_worked_proof(exercise):
    starter = exercise.parts["proof"].starter
    assert not check(exercise.number, f"\n{starter}\n").verdict.attempted
    worked = exercise.expected(Study(LAB.data()))["proof"]
    pattern = ".+".join(map(re.escape, "".join(starter.split()).split("...")))
    assert re.search(pattern, "".join(worked.split()))


@pytest.mark.parametrize("exercise", [one for one in LAB.exercises if "fault" in one.parts])
def test_the_checker_stops_at_the_step_that_the_right_option_blames(exercise):
    [stretch] = [one for one in STRETCHES if one.number == exercise.number]
    faulty, form = fenced(stretch.cells[0].source), exercise.parts["fault"]
    line = faulty.splitlines()[exercise.parts["proof"].judgement(faulty).line - 1]
    right = form.texts[form.options.index(exercise.expected(Study(LAB.data()))["fault"])]
    assert right.lower().startswith(line.partition("# ")[2] + ":")


def test_the_opening_example_holds_and_its_definitions_can_be_cited():
    opening = "\n".join(cell.source for one in STRETCHES[:3] for cell in one.cells)
    assert prove(fenced(opening)).proved
    rows = re.findall(r"^\| `(\w+)` \| \$.*\$ \| (`.*`) \|$", opening, re.MULTILINE)
    assert len(rows) == 8
    for name, definitions in rows:
        for definition in re.findall("`(.*?)`", definitions):
            fact = f"{name} = {definition}"
            assert LAB.exercise(1).parts["proof"].judgement(f"{fact} by {fact}").line is None, fact


@pytest.mark.parametrize(
    ("number", "proof", "id"),
    [
        (2, "PX\n= X X^-1 (X')^-1 X'X by the definition of P", "inverting_x"),
        (15, "Var(CY)\n= C Var(Y)", "variance_of_map"),
        (11, "(I - P)'(I - P)\n= (I - P)(I - P)", "missing_symmetry"),
        (3, "PP\n= P by PP = P", "cites_goal"),
        (2, "PX\n= PPX by PP = P", "fact_not_given"),  # which is a later exercise
    ],
)
def test_a_mistake_is_named_and_its_line_is_quoted(number, proof, id):
    feedback = check(number, proof)
    assert [mistake.id for mistake in feedback.verdict.mistakes] == [id]
    assert NAMES[id] in str(feedback)
    assert f"2 ▸ {proof.splitlines()[1]}" in str(feedback)


def test_every_refusal_of_the_checker_has_a_name():
    sources = (path.read_text("utf-8") for path in (COURSE / "mlrlearn/proofs").rglob("*.py"))
    raised = {id for source in sources for id in re.findall(r'mistake="(\w+)"', source)}
    assert {*MISTAKES, *MISSING, *raised} <= {*NAMES, *UNREADABLE}


def test_the_steps_above_a_gap_are_checked_and_typeset_below_the_verdict():
    feedback = check(2, "PX\n= X(X'X)^-1 X'X by the definition of P\n= ... by ...")
    assert "Line 3: There is still a gap" in str(feedback)
    box, _, table = feedback._repr_markdown_().partition('<table class="mlr-derivation"')
    assert box.count("<div") == box.count("</div>")
    assert table.count('class="mlr-step"') == 1
    assert feedback._repr_html_() is None  # which every front end would prefer
    assert "Line 2" in str(check(2, "PX\n= 2X by algebra\n= ... by ..."))


def test_a_students_text_stays_text():
    html = check(2, "PX = X # <img src=x onerror=alert(1)> `a` $x$").html()
    assert "&lt;img src=x onerror=alert(1)&gt; `a` $x$" in html
    feedback = check(2, "PX\n= X(X'X)^-1 X'X by the definition of P\n\n= 2X # <img> *a* $x$")
    box, _, table = feedback._repr_markdown_().partition("\n\n")
    assert "&lt;img&gt; *a* &#36;x&#36;" in box
    assert box.endswith("</div>")
    assert "mlr-derivation" in table


def test_a_solution_shows_its_steps_typeset():
    assert "${\\displaystyle" in mlr.lab("proofs").solution(2)._repr_markdown_()


def test_a_proof_that_was_cut_is_never_accepted():
    assert MOST_IN_A_TEXT > LONGEST_TEXT
    proof = "PX = X by the definition of P"
    assert check(2, proof + "\n" * 1000).correct
    assert "at most 6,000 characters" in str(check(2, proof + "\n" * 10**6 + "= 0"))


def test_progress_and_the_other_labs_do_not_wait_for_sympy():
    code = (
        "import sys, mlrlearn as mlr; print('The proofs lab' in str(mlr.progress()));"
        "mlr.lab('cheddar').check(7, sigma2=1); mlr.lab('proofs').hint(1);"
        "print('sympy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"True", b"False"]


def own_lab(folder, goal, worked):
    cells = [
        new_markdown_cell("## Exercise 9", metadata={"tags": ["student"]}),
        new_markdown_cell(goal, metadata={"tags": ["proof"]}),
        new_code_cell(f'lab.check(9, proof=r"""{worked}""")'),
    ]
    nbformat.write(new_notebook(cells=cells), path := folder / "own.ipynb")
    return Lab("own", path, LAB.data, from_notebook(path, {})).exercise(9)


def test_the_manuals_example_works(tmp_path):
    manual = (COURSE / "docs" / "writing-a-lab.md").read_text("utf-8")
    goal = manual.split("````")[1].removeprefix("markdown")
    worked = fenced(goal).replace("...", "X - PX", 1).replace("...", "PX = X")
    assert judge(own_lab(tmp_path, goal, worked), Study(LAB.data()), {"proof": worked}).correct


def test_a_faulty_goal_is_the_authors_fault(tmp_path):
    with pytest.raises(MlrError, match="Mend the proof of exercise 9"):
        own_lab(tmp_path, "Show that `PP = P`.", "")
    with pytest.raises(FaultyLab, match=r"exercise 9.*false"):
        judge(own_lab(tmp_path, "`proof`: `P = I`", ""), Study(LAB.data()), {"proof": "P = P"})
