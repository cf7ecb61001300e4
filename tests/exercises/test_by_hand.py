"""Cheddar worked with a calculator, from printed summaries and a printed t table."""

import re

import numpy as np
import pytest
from scipy import stats

import mlrlearn as mlr
from mlrlearn.exercises import Study
from mlrlearn.exercises.catalogue import find_lab
from mlrlearn.exercises.judge import Status, judge

LAB = find_lab("cheddar")


class Printed:
    """The numbers that a student can read off a summary."""

    def __init__(self, formula, data):
        text = str(mlr.lm(formula, data).summary())
        rows = re.findall(r"^(Intercept|Acetic|H2S|Lactic) +(\S+) +(\S+) +(\S+) +(\S+)", text, re.M)
        self.b, self.se, self.t, self.p = (
            {row[0]: float(row[at]) for row in rows} for at in range(1, 5)
        )
        self.sigma, self.df, self.r2, self.r2_adj, self.f, self.f_p = (
            float(re.search(rf"{label} ([\d.e-]+)", text)[1])
            for label in (
                "error:",
                r"\d on",
                "e R-squared:",
                "d R-squared:",
                "statistic:",
                "value:",
            )
        )

    def intervals(self, level, places):
        t = round(stats.t.ppf((1 + level) / 2, self.df), places)
        return {x: (b - t * self.se[x], b + t * self.se[x]) for x, b in self.b.items()}


def by_hand(data, places):
    alone, full, small = (Printed(f"taste ~ {x}", data) for x in ("Acetic", ".", "H2S + Lactic"))
    b, sd = small.b, data.std().round(4)
    point = b["Intercept"] + 3 * b["H2S"] + 2 * b["Lactic"]
    row = mlr.lm("taste ~ H2S + Lactic", data).mean_interval({"H2S": 3, "Lactic": 2})
    t = round(stats.t.ppf(0.975, 27), places)
    margin = t * small.sigma * np.sqrt(1 + round(row["leverage"].item(), 4))
    return {
        1: {"slope": alone.b["Acetic"], "p_value": alone.p["Acetic"], "r2": alone.r2},
        3: {"coef": full.b, "sigma": full.sigma, "df": full.df},
        4: {
            "intervals": full.intervals(0.95, places),
            "h2s_90": full.intervals(0.90, places)["H2S"],
        },
        5: {"p_values": full.p, "significant": [x for x, p in full.p.items() if p < 0.01]},
        6: {"f": full.r2 / 3 / ((1 - full.r2) / 26), "df1": 3, "df2": 26, "p_value": full.f_p},
        7: {"sigma2": full.sigma**2},
        8: {"r2": 3 * full.f / (3 * full.f + 26)},
        9: {
            "f": (full.b["Acetic"] / full.se["Acetic"]) ** 2,
            "p_value": full.p["Acetic"],
            "r2_adj": [1 - (1 - one.r2) * 29 / one.df for one in (full, small)],
        },
        10: {"coef": b, "intervals": small.intervals(0.95, places)},
        11: {"slopes": {x: b[x] * sd[x] / sd["taste"] for x in ("H2S", "Lactic")}},
        12: {"fitted": b["Intercept"] + b["H2S"] * data["H2S"] + b["Lactic"] * data["Lactic"]},
        13: {"point": point, "lower": point - margin, "upper": point + margin},
    }


@pytest.mark.parametrize("places", [2, 3])
@pytest.mark.parametrize("seed", [None, *range(6)])
def test_every_answer_is_right_on_the_real_data_and_on_a_students_own(seed, places):
    data = LAB.data() if seed is None else LAB.variant(np.random.default_rng(seed))
    study = Study(data)
    for number, answer in by_hand(data, places).items():
        parts = judge(LAB.exercise(number), study, answer).parts
        assert [name for name in answer if parts[name].status is not Status.RIGHT] == [], number


@pytest.mark.parametrize(
    ("f", "status"),
    [
        (0.073**2, Status.RIGHT),
        ((2668.97 - 2668.41) / 102.63, Status.RIGHT),
        (0.0055, Status.NEAR),
        (0.073, Status.WRONG),
    ],
)
def test_a_small_f_may_come_from_a_printed_t_or_from_printed_sums_of_squares(f, status):
    assert mlr.lab("cheddar").check(9, f=f).verdict.parts["f"].status is status


def test_squaring_the_printed_t_is_right_on_any_students_data():
    for seed in range(25):
        data = LAB.variant(np.random.default_rng(seed))
        answer = {"f": Printed("taste ~ .", data).t["Acetic"] ** 2}
        assert judge(LAB.exercise(9), Study(data), answer).parts["f"].status is Status.RIGHT
