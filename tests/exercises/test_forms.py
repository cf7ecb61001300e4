"""The forms that students use, passed live and read back from an assignment's JSON."""

import json

import pandas as pd
import pytest

import mlrlearn as mlr
from mlrlearn.exercises import (
    Choice,
    Count,
    Exercise,
    Interval,
    Intervals,
    Labelled,
    Names,
    Number,
    Proportion,
    Proportions,
    Study,
    Vector,
)
from mlrlearn.exercises.judge import Status, judge

DATA = mlr.load("cheddar")
FULL, SMALL = mlr.lm("taste ~ .", DATA), mlr.lm("taste ~ H2S + Lactic", DATA)
PAIR, THREE = ["H2S", "Lactic"], ["Acetic", "H2S", "Lactic"]
P, ENDS = FULL.p_values, SMALL.confint()
SLOPES = ENDS.loc[PAIR]
SHARES = Proportions(["full", "reduced"]), [0.6116, 0.6259]
SIGNIFICANT = Names(THREE), ["H2S"]
ALL_ENDS, SLOPE_ENDS = (Intervals(["Intercept", *PAIR]), ENDS), (Intervals(PAIR), SLOPES)

RIGHT = [
    (Number(), 3.28, "3,28"),
    (Number(), -0.652, "−0,652"),
    (Number(), 102.631, "102,631"),
    (Number(), 2668.41, "2,668"),
    (Number(), 2668.41, "2.668,41"),
    (Number(), 2668.41, "2,668.41"),
    (Number(), 3.81e-6, "3,81e-06"),
    (Count(), 1020, "1,020"),
    (Proportion(), 0.6518, "65,18 %"),
    (Interval(), (1.78, 6.04), ("1,78", "6,04")),
    (Interval(), (1.78, 6.04), "(1.78, 6.04)"),
    (Interval(), (1.78, 6.04), "[1,78; 6,04]"),
    (Interval(), SLOPES.loc["H2S"], (SLOPES["lower"][:1], SLOPES["upper"][:1])),
    (*SHARES, {"full": "61.2%", "reduced": "62,6%"}),
    (*SHARES, {"reduced": 62.59, "full": 61.16}),
    (*SHARES, {"full": "61.2%", "reduced": 0.626}),
    (Proportions(THREE), P[THREE], 100 * P),
    (Proportions(THREE), P[THREE], P.reindex([*THREE, "Residuals"])),
    (
        Labelled(PAIR),
        SMALL.standardized_coef(),
        mlr.lm("scale(taste) ~ scale(H2S) + scale(Lactic)", DATA).coef,
    ),
    (Labelled(THREE), [0.5495, 0.7558, 0.7042], DATA.corr()["taste"]),
    (Labelled(THREE), [0.5495, 0.7558, 0.7042], DATA.corr()[["taste"]]),
    (Labelled(THREE), [0.5495, 0.7558, 0.7042], DATA.corr().loc[["taste"]]),
    (Labelled(THREE), [22.548, 20.92, 5.196], FULL.anova()["f"]),
    (Labelled(THREE), [22.548, 20.92, 5.196], FULL.anova()["f"].astype("Float64")),
    (Labelled(["x", "scale(x)"]), [1, 2], {"scale(x)": 2, "x": 1}),
    (Labelled(["x"]), [1], {"x": 1, "scale(x)": 2}),
    (*SIGNIFICANT, P[P < 0.01]),
    (*SIGNIFICANT, P < 0.01),
    (*SIGNIFICANT, P.where(P < 0.01)),
    (*SIGNIFICANT, P[P < 0.01].to_frame()),
    (*SIGNIFICANT, P.index[P < 0.01]),
    (*SIGNIFICANT, P.index.to_series(index=range(4))[(P < 0.01).to_numpy()]),
    (*SIGNIFICANT, SMALL.p_values[SMALL.p_values < 0.01]),  # with the intercept
    (Names(THREE), [], P[P < 1e-9]),
    (Names(THREE), [], P < 1e-9),
    (Names(["3", "15", "28"]), ["3", "28"], "3,28"),
    (Names(["3", "15", "28"]), ["3", "28"], [28, 3]),
    (*ALL_ENDS, (ENDS["lower"], ENDS["upper"][::-1])),
    (*ALL_ENDS, (ENDS["lower"].to_numpy(), ENDS["upper"].to_numpy())),
    (*ALL_ENDS, ENDS.T),
    (*SLOPE_ENDS, (SLOPES["lower"], SLOPES["upper"])),
    (*SLOPE_ENDS, (ENDS["lower"], ENDS["upper"])),
    (*SLOPE_ENDS, {"lower": list(SLOPES["lower"]), "upper": list(SLOPES["upper"])}),
    (*SLOPE_ENDS, SLOPES.to_numpy()),
    (Vector(), SMALL.fitted, SMALL.fitted.reindex(range(1, 35))),
    (Choice(["ναι", "όχι"]), "όχι", "ΟΧΙ"),
    (Choice(["πότε", "ποτέ"]), "ποτέ", "ΠΟΤΈ"),
]
NOT_RIGHT = [
    (Number(), 328, "3,28"),
    (Number(), 0.652, "652"),
    (Number(), 652, "0,652"),
    (Number(), 1.23, "1,2,3"),
    (*SHARES, {"full": "0.612%", "reduced": "0.626%"}),
    (Labelled(PAIR), [0.516, 0.371], [51.6, 37.1]),
    (Labelled(PAIR), [1, 2], {"log(H2S)": 1, "Lactic": 2}),
    (Labelled(THREE), [0.5495, 0.7558, 0.7042], DATA.corr()["H2S"]),
    (Labelled(PAIR), SMALL.coef, FULL.coef),
    (*SIGNIFICANT, P),
    (*SIGNIFICANT, P > 0.01),
    (*ALL_ENDS, (SLOPES["lower"], SLOPES["upper"])),
    (Vector(), SMALL.fitted, SMALL.fitted.mask(SMALL.fitted.index == 3)),
    (Choice(["πότε", "ποτέ"]), "ποτέ", "ΠΟΤΕ"),
]


def statuses(form, right, given):
    exercise = Exercise(1, "", None, {"part": form}, {"part": right}, [])
    recorded = json.loads(json.dumps(form.capture(given), sort_keys=True, allow_nan=False))
    study = Study(pd.DataFrame())
    return {judge(exercise, study, {"part": one}).parts["part"].status for one in (given, recorded)}


@pytest.mark.parametrize(("form", "right", "given"), RIGHT)
def test_it_is_right(form, right, given):
    assert statuses(form, right, given) == {Status.RIGHT}


@pytest.mark.parametrize(("form", "right", "given"), NOT_RIGHT)
def test_it_is_not_right(form, right, given):
    assert Status.RIGHT not in statuses(form, right, given)


@pytest.mark.parametrize("bound", ["<0.01", "0.001 < p < 0.002", "≥ 5%"])
def test_a_bound_from_a_printed_table_is_told_what_to_give(bound):
    with pytest.raises(mlr.MlrError, match="the number itself, and not a bound"):
        Proportion().read(bound)
