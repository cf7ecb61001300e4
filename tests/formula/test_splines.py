"""What ns and bs refuse. Their values are held against R in tests/model/groups/."""

import pytest

import mlrlearn as mlr


@pytest.mark.parametrize(
    ("term", "message"),
    [
        ("ns(year, 0)", "whole number from 1"),
        ("ns(year, 2.5)", "whole number from 1"),
        ("ns(year, level)", "whole number from 1"),
        ("ns(year, 1e9)", "to 200"),
        ("bs(year, 2)", "whole number from 3"),
        ("bs(year, 4, degree=0)", "degree must"),
        ("ns(year, 3, knots=1900)", "not both"),
        ("ns(year, knots=c(1900, 2000))", "strictly between"),
        ("ns(year, knots=c('a'))", "Knots are numbers"),
        ("ns(year, knots=year)", "Knots are numbers"),
        ("ns(year, 3, Boundary.knots=1900)", "two different"),
        ("ns(year * 0, 3)", "two different"),
        ("ns(year * (year > 1950), 3)", "Lower df"),
        ("log(ns(year, 3))", "term by itself"),
    ],
)
def test_refusals(term, message):
    with pytest.raises(mlr.MlrError, match=message):
        mlr.lm(f"level ~ {term}", mlr.load("huron"))
