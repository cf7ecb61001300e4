"""What the benchmarks share: a stopwatch, R, made-up data and a Markdown table."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose

from mlrlearn.formula.terms import read_formula

WALL = "--wall" in sys.argv


def clock():
    """Give the processor time of this process and its finished children, or the wall's time."""
    used = os.times()
    return time.perf_counter() if WALL else time.process_time() + sum(used[2:4])


def seconds(work, budget=0.6, least=3):
    """Give the median time of repeated runs after one to warm up, and the work's result."""
    result, times = work(), []
    while len(times) < least or (sum(times) < budget and len(times) < 500):
        start = clock()
        work()
        times.append(clock() - start)
    return float(np.median(times)), result


def race(work, ours, peers, rtol=1e-6):
    """`peers` maps a name to its (seconds, answer), or to None if it is not installed."""

    def afresh():
        read_formula.cache_clear()  # as if the formula were new
        return ours()

    own, answer = seconds(afresh, least=7)
    cells = []
    for name, timed in peers.items():
        if timed is not None:
            assert_allclose(np.ravel(answer)[: np.size(timed[1])], np.ravel(timed[1]), rtol=rtol)
            cells.append(f"{name} {show(timed[0])} ({timed[0] / own:,.1f}×)")
    row(work, show(own), ", ".join(cells))


def in_r(data, code, repeats=1, package="stats", setup=""):
    """Time R code on the table `d`, leaving out R's start-up and the reading of the data."""
    numbers = data.select_dtypes("number")
    parts = "3" if WALL else "1:2"  # elapsed, or user and system
    script = f"""
        if (!require({package}, quietly = TRUE)) quit(status = 3)
        d <- as.data.frame(matrix(readBin("d.bin", "double", {numbers.size}), {len(data)}))
        names(d) <- strsplit("{" ".join(numbers)}", " ")[[1]]
        if (file.exists("text.csv")) d <- cbind(d, read.csv("text.csv"))
        {setup}
        work <- function() {{ {code} }}
        answer <- work()
        times <- replicate(3, sum(system.time(for (i in 1:{repeats}) work())[{parts}]))
        writeBin(c(median(times) / {repeats}, answer), "out.bin")"""
    if not shutil.which("Rscript"):
        return None
    with tempfile.TemporaryDirectory() as folder:
        numbers.to_numpy(float).T.tofile(Path(folder, "d.bin"))
        if numbers.size < data.size:
            data.drop(columns=list(numbers)).to_csv(Path(folder, "text.csv"), index=False)
        Path(folder, "work.R").write_text(script, encoding="utf-8")
        done = subprocess.run(["Rscript", "work.R"], cwd=folder, capture_output=True)
        if done.returncode == 3:
            return None
        done.check_returncode()
        out = np.fromfile(Path(folder, "out.bin"))
    return out[0], out[1:]


def peak_memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def show(duration):
    return f"{duration:.2f} s" if duration >= 0.9995 else f"{1000 * duration:.3g} ms"


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def made_up(n, k, seed=0):
    """Give a table with predictors x0, x1, … and a response y, and its formula."""
    rng = np.random.default_rng(seed)
    data = pd.DataFrame({f"x{j}": rng.normal(size=n) for j in range(k)})
    formula = "y ~ " + " + ".join(data)
    return data.assign(y=1 + data @ rng.normal(size=k) + rng.normal(size=n)), formula
