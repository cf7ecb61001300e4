"""Print the benchmarks as Markdown: python tests/benchmarks/run.py [PART ...]

The parts are peers, remedies, choosing, checker and breadth.
"""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version
from tempfile import TemporaryDirectory

if __name__ == "__main__":
    packages = ["numpy", "scipy", "pandas", "statsmodels", "scikit-learn", "polars-ds"]
    print(f"Python {platform.python_version()},", ", ".join(f"{p} {version(p)}" for p in packages))
    with TemporaryDirectory() as os.environ["MLRLEARN_STORAGE"]:  # not the user's own progress
        for part in sys.argv[1:] or ["peers", "remedies", "choosing", "checker", "breadth"]:
            import_module(part).main()
