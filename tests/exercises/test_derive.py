import json
from copy import deepcopy

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from mlrlearn import MlrError
from mlrlearn.exercises.authoring.conclusions import written_answers
from mlrlearn.exercises.authoring.student_copy import assignment_copy, student_copy


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def code(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def sources(notebook):
    return [cell.source for cell in notebook.cells]


@pytest.fixture
def solution():
    starter = code("def f(x): ...", "student")
    starter.outputs = [new_output("stream", text="SECRET")]
    starter.metadata.note = "SECRET"
    question = text("## Exercise 2: Two\n![](attachment:a.png)", "student")
    question.attachments = {"a.png": {"image/png": "AAAA"}, "old.png": {"image/png": "SECRET"}}
    cells = [
        text("# Title", "student"),
        text("SECRET note to self"),
        code("lab = mlr.lab('x')", "practice"),
        code("data = lab.data", "student"),
        text("## Exercise 1: One\nSee [lecture 4](../../lectures/04.ipynb#A-b).", "student"),
        starter,
        code("lab.check(1, b='SECRET')"),
        text("## SECRET discussion", "studnet"),
        code("%time SECRET = 1\nif True:\n    lab.check(1, a=SECRET,  # SECRET\n b=2)"),
        question,
        code("lab.check(2, c='SECRET')\nlab.check(1, z='SECRET')"),
        text("**Conclusion.** SECRET"),
        text("## The end", "practice"),
    ]
    return new_notebook(cells=cells, metadata={"widgets": "SECRET"})


def test_nothing_untagged_reaches_students(solution):
    before = deepcopy(solution)
    for copy in (student_copy(solution), assignment_copy(solution, [1, 2], [], [])):
        nbformat.validate(copy)
        assert "SECRET" not in json.dumps(copy)
        assert "AAAA" in json.dumps(copy)
    assert solution == before


def test_each_exercise_gains_a_blank_check_and_a_place_to_write(solution):
    copy = student_copy(solution)
    assert [source.splitlines()[-1] for source in sources(copy)] == [
        "# Title",
        "lab = mlr.lab('x')",
        "data = lab.data",
        "See [lecture 4](../lectures/04.ipynb#A-b).",
        "def f(x): ...",
        "# Your code for exercise 1",
        "lab.check(1, a=..., b=...)",
        "*Double-click here and write a sentence or two.*",
        "![](attachment:a.png)",
        "# Your code for exercise 2",
        "lab.check(2, c=...)",
        "*Double-click here and write a sentence or two.*",
        "## The end",
    ]
    assert copy == student_copy(solution)


def test_an_assignment_has_the_chosen_exercises_between_its_own_cells(solution):
    copy = assignment_copy(solution, [1], [code("OPEN")], [code("CLOSE")])
    assert sources(copy)[:4] == [
        "# Title",
        "OPEN",
        "data = lab.data",
        "## Exercise 1: One\nSee lecture 4.",
    ]
    assert sources(copy)[-1] == "CLOSE"
    assert "Exercise 2" not in json.dumps(copy)
    with pytest.raises(MlrError, match='no exercise "3"'):
        assignment_copy(solution, [3], [], [])


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([text("## Exercise 1"), code("lab.check(1, a=1)")], "give that cell the tag"),
        ([text("## Exercise 1\n## Exercise 2", "student")], "a cell of its own"),
        ([text("## Exercise 1", "student"), code("lab.check(1, a=1)", "student")], "Remove its"),
        ([text("## Exercise 1", "student"), code("x = 1")], "needs an untagged code cell"),
        ([text("## Exercise 1", "student"), code("lab.check(1, **all)")], "naming each part"),
        ([text("## Exercise 1", "student"), code("lab.check(1, a=)")], "not Python"),
        ([text("## Exercise 1", "student"), text("## Exercise 1", "student")], "each number once"),
        ([text("# No questions", "student")], r"numbers are \[\]"),
    ],
)
def test_a_faulty_solution_is_refused(cells, message):
    with pytest.raises(MlrError, match=message):
        student_copy(new_notebook(cells=cells))


def test_writing_is_found_by_its_tag_or_by_its_prompt(solution):
    copy = student_copy(solution)
    assert written_answers(copy.cells) == {}
    first, second = (cell for cell in copy.cells if "Your conclusion" in cell.source)
    first.source = "I replaced everything."
    second.metadata.tags = []
    second.source += "\nI wrote underneath."
    copy.cells.reverse()
    assert written_answers(copy.cells) == {1: "I replaced everything.", 2: "I wrote underneath."}
