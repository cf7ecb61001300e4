"""Print the benchmarks as Markdown: python tests/benchmarks/run.py [--wall] [PART ...]

Times are processor times on one thread. With --wall, they are wall times on every core.
"""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version
from tempfile import TemporaryDirectory

PARTS = ["peers", "remedies", "choosing", "checker", "breadth", "commands", "problems"]

if __name__ == "__main__":
    if "--wall" not in sys.argv:
        os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", POLARS_MAX_THREADS="1")
    packages = ["numpy", "scipy", "pandas", "statsmodels", "scikit-learn", "polars-ds"]
    print(f"Python {platform.python_version()},", ", ".join(f"{p} {version(p)}" for p in packages))
    with TemporaryDirectory() as os.environ["MLRLEARN_STORAGE"]:  # not the user's own progress
        for part in [word for word in sys.argv[1:] if word != "--wall"] or PARTS:
            import_module(part).main()
