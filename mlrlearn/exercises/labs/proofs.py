"""The proof lab. It has no data, and its goals, facts and hints are in its solution notebook."""

import pandas as pd

from mlrlearn.exercises import Lab, from_notebook
from mlrlearn.paths import COURSE

SOLUTION = COURSE / "labs" / "solutions" / "06_proofs.ipynb"

LAB = Lab("proofs", SOLUTION, pd.DataFrame, from_notebook(SOLUTION, {}))
