import json

import numpy as np
import pandas as pd
import pytest

from mlrlearn.classroom.student.table_json import table_from_json, table_to_json
from mlrlearn.errors import MlrError


def round_trip(table):
    return table_from_json(json.loads(json.dumps(table_to_json(table))))


def test_numbers_come_back_to_the_last_bit():
    values = np.random.default_rng(0).integers(0, 2**64, 1000, dtype=np.uint64).view(float)
    values = np.append(values[~np.isnan(values)], [-0.0, 5e-324, np.inf])
    assert round_trip(pd.DataFrame({"x": values})).x.to_numpy().tobytes() == values.tobytes()


@pytest.mark.parametrize("index", [[3, 1, 1], ["a", "b", "c"], pd.RangeIndex(1, 4, name="Case")])
def test_every_usual_column_keeps_its_type_and_its_gaps(index):
    table = pd.DataFrame(
        {
            "count": [2**62 + 1, 2, 3],
            "gappy": [0.1, None, 3],
            "single": np.float32([0.1, 0.2, 0.3]),
            "nullable": pd.array([1, None, 3], "Int64"),
            "truth": [True, False, True],
            "κείμενο": ["007", np.nan, '"""\\'],
            "factor": pd.Categorical(["low", None, "high"], ["low", "mid", "high"], ordered=True),
            "day": pd.to_datetime(["1973-05-01", None, "1973-05-03"]),
        }
    ).set_axis(index)
    pd.testing.assert_frame_equal(round_trip(table), table, check_exact=True)


@pytest.mark.parametrize(
    "table",
    [pd.DataFrame({"z": [1j]}), pd.DataFrame({"x": [1]}, pd.MultiIndex.from_tuples([(1, 2)]))],
)
def test_what_cannot_be_kept_is_refused(table):
    with pytest.raises(MlrError, match="cannot hold"):
        table_to_json(table)
