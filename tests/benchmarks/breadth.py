"""Every other function, plot, slider and command, from a class's size upwards."""

import io
import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from timing import heading, made_up, row, seconds, show

import mlrlearn as mlr
from mlrlearn.classroom.instructor.key import read_key
from mlrlearn.classroom.student.records import MEDIA_TYPE, Answer, Record, Stamp
from mlrlearn.classroom.student.table_json import table_from_json
from mlrlearn.exercises import Study
from mlrlearn.exercises.labs.cheddar import LAB

SIZES = [100, 1_000, 10_000, 100_000]
FORMULA = "y ~ x0 * g + x1 + poly(x2, 2) + log(w)"

# Each is given the table and a new fit of FORMULA, so that nothing is left over from the last run.
CALLS = {
    "lm, with a factor and an interaction": lambda data, fit: fit,
    "summary": lambda data, fit: str(fit.summary()),
    "t_test, f_test": lambda data, fit: (fit.t_test("x0 = x1"), fit.f_test("g")),
    "confint, confidence_region": lambda data, fit: (fit.confint(), fit.confidence_region()),
    "anova, both kinds": lambda data, fit: (fit.anova(), fit.anova("partial")),
    "prediction_interval at every row": lambda data, fit: fit.prediction_interval(data),
    "influence": lambda data, fit: fit.influence(),
    "dfbetas": lambda data, fit: fit.dfbetas(),
    "lm, weighted": lambda data, fit: mlr.lm(FORMULA, data, weights="w"),
    "breusch_pagan, durbin_watson": lambda data, fit: (fit.breusch_pagan(), fit.durbin_watson()),
    "box_cox": lambda data, fit: mlr.lm("w ~ x0 + g", data).box_cox(),
    "vif, standardized_coef": lambda data, fit: (fit.vif(), fit.standardized_coef()),
    "normality": lambda data, fit: fit.normality(),
    "compare": lambda data, fit: mlr.compare(fit, mlr.lm("y ~ x0 + g", data)),
    "all_subsets": lambda data, fit: mlr.all_subsets(FORMULA, data),
    "simulate, 500 draws": lambda data, fit: mlr.simulate(fit, 500),
}
PLOTS = {
    "pairs": lambda data, fit: mlr.plots.pairs(data[["y", "x0", "x1", "x2", "w"]]),
    "scatter": lambda data, fit: mlr.plots.scatter("x0", "y", data, by="g", line=True),
    "fitted_line": lambda data, fit: mlr.plots.fitted_line(fit, "x0"),
    "added_variable": lambda data, fit: mlr.plots.added_variable(fit, "x1"),
    "partial_residuals": lambda data, fit: mlr.plots.partial_residuals(fit, "x2"),
    "box_cox": lambda data, fit: mlr.plots.box_cox(mlr.lm("w ~ x0 + g", data)),
    "ellipse": lambda data, fit: mlr.plots.ellipse(fit, ["x0", "x1"]),
    "cloud": lambda data, fit: mlr.plots.cloud(mlr.lm("y ~ x0 + x1", data)),
    "plane": lambda data, fit: mlr.plots.plane(mlr.lm("y ~ x0 + x1", data)),
    **{
        name: lambda data, fit, name=name: getattr(mlr.plots, name)(fit)
        for name in [
            "coefficients",
            "residuals",
            "histogram",
            "pp",
            "qq",
            "influence",
            "diagnostics",
            "autocorrelation",
        ]
    },
}


def table_of(n):
    rng, (data, _) = np.random.default_rng(1), made_up(n, 3)
    return data.assign(g=rng.choice(list("abcd"), n), w=rng.exponential(size=n))


def library():
    tables = [table_of(n) for n in SIZES]

    def call(work, data):
        return work(data, mlr.lm(FORMULA, data))

    def draw(work, data):
        call(work, data).savefig(io.BytesIO(), format="png")

    heading("Call, with the fit included", *(f"n = {n:,}" for n in SIZES))
    for run, works, prefix in (call, CALLS, ""), (draw, PLOTS, "plots."):
        for name, work in works.items():
            times = (seconds(partial(run, work, data), budget=0.1)[0] for data in tables)
            row(prefix + name, *map(show, times))


def files(folder):
    heading("File", "read_table", "pandas.read_csv")
    for n in 100, 10_000, 2_400_000:
        path = folder / "table.csv"
        table_of(n).round(5).to_csv(path, index=False)
        times = (seconds(partial(read, path))[0] for read in (mlr.read_table, pd.read_csv))
        row(f"{n:,} rows, {path.stat().st_size / 1e6:.3g} MB", *map(show, times))


def sliders():
    heading("Explorer", "One move of a slider, to the finished PNG")
    for name in sorted(set(mlr.explore.__all__) - {"Explorer"}):
        explorer = getattr(mlr.explore, name)()
        slider = next(s for s in explorer.sliders.values() if hasattr(s, "max"))

        def move(slider=slider):
            slider.value = slider.min if slider.value == slider.max else slider.max

        row(name, show(seconds(move, budget=0.5)[0]))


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


def commands(folder):
    def run(*words):
        out = Path(tempfile.mkdtemp(dir=folder)) / "out"
        command = [sys.executable, "-c", "from mlrlearn.course.cli import main; main()"]
        subprocess.run([*command, *words, out], check=True, capture_output=True)
        return out

    heading("Command", "Time")
    for students in 30, 300:
        roster = folder / "roster.csv"
        pd.DataFrame({"id": range(1000, 1000 + students)}).to_csv(roster, index=False)
        taken, out = seconds(partial(run, "assign", "cheddar", roster, "--out"), least=1)
        row(f"assign cheddar, {students} students", show(taken))
        complete(out)
        taken, _ = seconds(partial(run, "grade", out, out / "students", "--out"), least=1)
        row(f"grade, {students} completed notebooks", show(taken))
    row("site", show(seconds(partial(run, "site"), least=1)[0]))


def main():
    library()
    sliders()
    with tempfile.TemporaryDirectory() as folder:
        files(Path(folder))
        commands(Path(folder))
