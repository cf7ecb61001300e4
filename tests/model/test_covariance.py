"""Every standard error, test and interval comes from the fit's one covariance."""

import numpy as np
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

import mlrlearn as mlr

FORMULA = "taste ~ Acetic + H2S + Lactic"
CHEDDAR = mlr.load("cheddar")
NEW = CHEDDAR.head(3)


def test_swapping_the_root_changes_every_standard_error_test_and_interval():
    usual = mlr.lm(FORMULA, CHEDDAR)
    fit = usual.robust("HC0")
    peer = smf.ols(FORMULA, CHEDDAR).fit(cov_type="HC0", use_t=True)

    assert not np.isclose(fit.se, usual.se).any()
    assert_allclose(fit.se, peer.bse)
    assert_allclose(fit.cov, peer.cov_params())
    assert_allclose(fit.t_values, peer.tvalues)
    assert_allclose(fit.p_values, peer.pvalues)
    assert_allclose(fit.confint(), peer.conf_int())
    assert_allclose(fit.t_test("H2S = Lactic").p_value, peer.t_test("H2S = Lactic").pvalue)
    assert_allclose(fit.f_test().statistic, peer.fvalue)
    both = peer.f_test("Acetic = 0, Lactic = 0")
    assert_allclose(fit.f_test("Acetic, Lactic").statistic, both.fvalue)
    assert_allclose(mlr.compare(mlr.lm("taste ~ H2S", CHEDDAR), fit).statistic, both.fvalue)
    assert_allclose(fit.anova("partial")["f"].iloc[:3], peer.tvalues.iloc[1:] ** 2)
    assert_allclose(fit.anova()["f"]["Lactic"], peer.tvalues["Lactic"] ** 2)
    assert not np.isclose(fit.anova()["f"], usual.anova()["f"]).any()

    bands = peer.get_prediction(NEW)
    assert_allclose(fit.mean_interval(NEW)[["lower", "upper"]], bands.conf_int())
    h2s, lactic = fit.confidence_region(["H2S", "Lactic"]).boundary().iloc[17]
    assert_allclose(peer.f_test((np.eye(4)[2:], [h2s, lactic])).pvalue, 0.05)
    assert f"{peer.bse['H2S']:.4f}" in str(fit.summary())
    assert f"F-statistic: {peer.fvalue:.4g}" in str(fit.summary())
