"""The slips that the diabetes lab invites. Its recipes are tested against R with the others."""

import pytest
import statsmodels.formula.api as smf

import mlrlearn as mlr
from mlrlearn.exercises.judge import Status

DATA, MAIN = mlr.load("diabetes"), "progression ~ ."


def test_forgetting_the_folds_is_named_and_not_blamed_on_rounding():
    pilot = DATA.head(40)
    answers = {
        3: {"main": mlr.cross_validate(MAIN, DATA).rmse},
        5: {"winner": mlr.cross_validate(mlr.stepwise(MAIN, pilot).fit.formula, pilot).rmse},
        8: {"penalty": mlr.lasso(MAIN, DATA, rule="1se").penalty},
    }
    for number, answer in answers.items():
        mistakes = mlr.lab("diabetes").check(number, **answer).verdict.mistakes
        assert [mistake.id for mistake in mistakes] == ["other_folds"], number


@pytest.mark.parametrize("steps", [1, 2, 3, 4])
def test_only_the_last_step_of_the_search_gives_the_fall_in_aic(steps):
    def aic(dropped):
        kept = DATA.columns.drop(["progression", *dropped])
        return smf.ols(f"progression ~ {' + '.join(kept)}", DATA).fit().aic

    fall = aic([]) - aic(["age", "hdl", "glu", "tch"][:steps])
    status = mlr.lab("diabetes").check(4, fall=fall).verdict.parts["fall"].status
    assert (status is Status.RIGHT) == (steps == 4)
