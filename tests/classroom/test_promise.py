"""Only a later answer replaces a confirmed one, and what `hand_in` lists is what is graded."""

import random
import re
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell

from mlrlearn.classroom.student.saved_notebook import read_work

PARTS = {7: ["sigma2"], 8: ["r2"], 13: ["point", "lower", "upper"]}


class Wanderer:
    """A student who does things in any order. `confirmed` is what they were told is recorded."""

    def __init__(self, editor, rng, monkeypatch, student):
        self.editor, self.rng, self.monkeypatch, self.student = editor, rng, monkeypatch, student
        self.cells = {number: editor.cell(f"lab.check({number},") for number in PARTS}
        self.typed = {number: {} for number in PARTS}
        self.confirmed = {number: {} for number in PARTS}
        self.path = Path("work/mine.ipynb").absolute()
        self.path.parent.mkdir()
        self.save()

    def run(self, cell):
        worked = self.editor.run(cell)
        for number, check in self.cells.items():
            if worked and cell is check:
                self.confirmed[number] |= self.typed[number]
        return worked

    def check(self, broken=False):
        number = self.rng.choice(list(PARTS))
        names = [name for name in PARTS[number] if self.rng.random() < 0.6]
        self.typed[number] = typed = {name: self.rng.randrange(1, 1000) / 1000 for name in names}
        arguments = ", ".join(f"{name}={typed.get(name, '...')}" for name in PARTS[number])
        cell = self.cells[number]
        cell.cell_type = "code"
        cell.source = "undefined\n" * broken + f"lab.check({number}, {arguments})"
        self.run(cell)

    def error(self):
        self.check(broken=True)

    def restart(self):
        self.editor.restart()
        self.monkeypatch.chdir(self.rng.choice([self.path.parent, self.path.parent.parent]))

    def reopen(self):
        self.editor.open(self.student)

    def rename(self):
        self.path = self.path.rename(self.path.with_stem(f"copy {self.rng.random()}"))

    def move(self):
        folder = self.path.parent / "in"
        folder.mkdir()
        self.path = self.path.rename(folder / self.path.name)

    def clear(self):
        for cell in self.editor.notebook.cells:
            cell.outputs = []
        self.editor.displays.clear()

    def markdown(self):
        cell = self.rng.choice(list(self.cells.values()))
        cell.cell_type, cell.outputs = "markdown", []

    def run_all(self):
        self.clear()
        all(self.run(cell) for cell in self.editor.notebook.cells if cell.cell_type == "code")

    def save(self):
        self.path.write_bytes(self.editor.content())

    def graded(self):
        work = read_work(self.editor.content())
        return {number: work.values(number) for number in PARTS}, work


def keep_only_text(notebook):
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output["data"] = {"text/plain": output.get("data", {}).get("text/plain", "")}


@pytest.mark.parametrize("seed", range(40))
def test_random_sequences(sit, monkeypatch, seed):
    rng, shared = random.Random(seed), seed % 2 == 0
    editor = sit("007", shared=shared)
    student = Wanderer(editor, rng, monkeypatch, "007" if shared else None)
    steps = ["check"] * 5 + ["reopen", "error", "restart", "rename", "move", "clear", "markdown"]
    is_cleared = False
    for step in rng.choices([*steps, "run_all", "save"], k=30):
        getattr(student, step)()
        is_cleared = step == "clear" or (is_cleared and step not in ("reopen", "run_all"))
        if not is_cleared:  # so the file may be handed in at any moment, without hand_in()
            assert student.graded()[0] == student.confirmed, step

    if "lab" not in editor.names:
        student.reopen()
    student.clear()
    editor.run(last := editor.notebook.cells[-1])
    lines = re.findall(r"Exercise (\d+)\. (.*)", last.outputs[0].data["text/plain"])
    listed = {
        int(number): {name: float(value) for name, value in re.findall(r"(\w+) = (0\.\d+)", line)}
        for number, line in lines
    }
    if seed % 4 < 2:
        keep_only_text(editor.notebook)
    graded, work = student.graded()
    assert listed == graded == student.confirmed and work.owner.student == "007"


@pytest.mark.parametrize("slip", ["run after a restart", "made Markdown", "kept as text"])
def test_the_slips_that_once_scored_0(sit, grade, slip):
    sitting = sit("007").answer()
    last = sitting.notebook.cells[-1]
    if slip == "run after a restart":
        sitting.restart()
        assert not sitting.run(last)
    elif slip == "made Markdown":
        last.cell_type, last.outputs = "markdown", []
    else:
        keep_only_text(sitting.notebook)
    sitting.save()
    report = grade()
    assert report.of("007") == ("3", "graded")
    assert ("A check failed" in report.rows["007"]["note"]) == (slip == "run after a restart")


@pytest.mark.parametrize("kind", ["code", "markdown"])
def test_a_filled_part_that_left_no_answer_is_followed_up(sit, grade, right, kind):
    sitting = sit("007")
    sitting.check(13, point=right(sitting.data)[13]["point"])
    sitting.notebook.cells.append(
        cell := new_code_cell("lab.check(13, point=..., lower=row.lower)")
    )
    assert not sitting.run(cell)
    cell.cell_type = kind
    sitting.save()
    report = grade()
    assert report.of("007") == ("0.3333", "partly cleared")
    assert "To follow up: Ελένη (007)" in report.output and "exercises: 13" in report.page("class")
