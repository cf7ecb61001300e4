"""Practice, exams and quizzes, at a class's size and beyond."""

import subprocess
import sys
import tempfile
from functools import partial
from statistics import median

from commands import run
from timing import heading, row, seconds, show

import mlrlearn as mlr
from mlrlearn.exercises.problems.bank import bundled


def main():
    heading("Problems", "Time")
    times = [seconds(partial(mlr.practice, kind=id), budget=0.05)[0] for id in bundled()]
    row("practice, the median kind and the slowest", f"{show(median(times))}, {show(max(times))}")
    mlr.lab("cheddar").check(7, sigma2=88.95)
    row("practice, choosing by progress", show(seconds(mlr.practice)[0]))
    row("mock_exam", show(seconds(lambda: mlr.mock_exam().start())[0]))
    fresh = [sys.executable, "-c", "import mlrlearn; print(mlrlearn.practice(6))"]
    row(
        "a new process to a first problem", show(seconds(lambda: subprocess.check_output(fresh))[0])
    )
    with tempfile.TemporaryDirectory() as folder:
        for versions in "4", "26":
            options = "--lectures", "1-18", "--versions", versions, "--out", versions
            run(f"exam, {versions} versions", folder, "exam", *options)
        for lectures, variants in ("1-18", 2), ("1-18", 19), ("8", 334), ("1-18", 90):
            options = (
                "--lectures",
                lectures,
                "--variants",
                str(variants),
                "--out",
                f"{variants}.xml",
            )
            run(f"quiz, {variants} variants for lectures {lectures}", folder, "quiz", *options)
