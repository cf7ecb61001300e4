"""What the benchmarks share: a stopwatch, made-up data and a Markdown table."""

import time

import numpy as np
import pandas as pd


def seconds(work, budget=1.5, least=3, clock=time.perf_counter):
    """Give the median time of repeated runs after one to warm up, and the work's result."""
    result, times = work(), []
    while len(times) < least or (sum(times) < budget and len(times) < 500):
        start = clock()
        work()
        times.append(clock() - start)
    return float(np.median(times)), result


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
