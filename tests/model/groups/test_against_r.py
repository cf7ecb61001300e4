"""Splines, means, searches and shrinkage against R; tests/reference/groups.R makes the cases."""

import json
from pathlib import Path

import numpy as np
import pytest

import mlrlearn as mlr

CASES = json.loads((Path(__file__).parents[2] / "reference" / "groups_r.json").read_bytes())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["python"])
def test_as_in_r(case):
    got = eval(case["python"], {"mlr": mlr, "np": np, "d": mlr.load(case["data"])})
    np.testing.assert_allclose(np.ravel(got), case["expect"], case["rtol"], case["atol"])
