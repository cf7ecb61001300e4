"""The commands, each in a new process, for a class and for 10 and 100 times its students."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd
from timing import clock, heading, made_up, row, show

from mlrlearn.classroom.instructor.key import read_key
from mlrlearn.classroom.student.records import MEDIA_TYPE, Answer, Record, Stamp
from mlrlearn.classroom.student.table_json import table_from_json
from mlrlearn.exercises import Study
from mlrlearn.exercises.labs.cheddar import LAB


def complete(assignment):
    """Give each the class's notebook, with the solution's outputs and a quarter of it mistaken."""
    key = read_key(assignment)
    notebook = json.loads((assignment / f"{key.title}.ipynb").read_bytes())
    worked = json.loads(LAB.solution.read_bytes())["cells"]
    for i, student in enumerate(key.students):
        study, answers, outputs = Study(table_from_json(student.data)), {}, []
        for exercise in LAB.exercises:
            values = dict(exercise.expected(study))
            if (i + exercise.number) % 4 == 0:
                values |= exercise.expected(study, exercise.mistakes[i % len(exercise.mistakes)])
            for name, value in values.items():
                if order := student.orders.get(f"{exercise.number} {name}"):
                    values[name] = sorted(order)[order.index(value)]
            answers[exercise.number] = {name: Answer(one, time=1) for name, one in values.items()}
            record = Record(Stamp("cheddar", student.id, student.ticket), answers, 2, key.ticket)
            outputs.append({"data": {MEDIA_TYPE: record.to_json(), "text/plain": record.to_text()}})
        cells = [*notebook["cells"], *worked, {"cell_type": "code", "outputs": outputs}]
        text = json.dumps(notebook | {"cells": cells}, indent=1)
        (assignment / "students" / f"{student.id}.ipynb").write_text(text, encoding="utf-8")


def run(name, folder, *words):
    """Time one run, since each takes seconds."""
    command, start = [sys.executable, "-c", "from mlrlearn.course.cli import main; main()"], clock()
    subprocess.run([*command, *words], cwd=folder, check=True, capture_output=True)
    row(name, show(clock() - start))


def classroom(folder, students):
    pd.DataFrame({"id": range(1000, 1000 + students)}).to_csv(folder / "roster.csv", index=False)
    run(f"assign, {students:,} students", folder, "assign", "cheddar", "roster.csv", "--out", "lab")
    complete(folder / "lab")
    run(f"grade, {students:,} notebooks", folder, "grade", "lab", "lab/students", "--out", "grades")


def new_lab(folder, rows):
    data, formula = made_up(rows, 3)
    data.to_csv(folder / "mine.csv", index=False)
    run(f"new-lab, {rows:,} rows", folder, "new-lab", "soil", "mine.csv", formula)


def main():
    heading("Command", "Time")
    run("--help", ".", "--help")
    for work in classroom, new_lab:
        for size in 30, 300, 3000:
            with tempfile.TemporaryDirectory() as folder:
                work(Path(folder), size)
    with tempfile.TemporaryDirectory() as folder:
        run("copy", folder, "copy", "course")
        run("site", folder, "site", "site")
