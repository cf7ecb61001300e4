"""Answers in the forms that students use earn the same as exact ones in an assignment."""

import statsmodels.formula.api as smf


def test_students_forms_and_hand_calculations_get_full_credit(course, set_lab, sit, grade):
    set_lab("cheddar", {"007": "Ελένη"}, "forms", "2,5,7,9,10,11", seed=1)
    sitting = sit("007", "forms")
    data = sitting.data
    full = smf.ols("taste ~ Acetic + H2S + Lactic", data).fit()
    small = smf.ols("taste ~ H2S + Lactic", data).fit()
    scaled = smf.ols("scale(taste) ~ scale(H2S) + scale(Lactic)", data).fit()
    margin = 2.052 * small.bse.round(3)  # from a printed t table
    shares = {"full": f"{full.rsquared_adj:.1%}", "reduced": 100 * small.rsquared_adj}

    sitting.check(2, correlations=data.corr()["taste"])
    sitting.check(5, p_values=100 * full.pvalues, significant=full.pvalues[full.pvalues < 0.01])
    sitting.check(7, sigma2=round(full.scale**0.5, 2) ** 2)
    sitting.check(9, f=f"{full.tvalues['Acetic'] ** 2:.4g}".replace(".", ","), r2_adj=shares)
    sitting.check(10, intervals=(small.params - margin, small.params + margin))
    sitting.check(11, slopes=scaled.params)
    sitting.save()

    row = grade(folder="forms").rows["007"]
    earned = {2: 1 / 2, 5: 2 / 3, 7: 1, 9: 2 / 4, 10: 1 / 3, 11: 1 / 3}  # of the parts answered
    for number, share in earned.items():
        assert round(float(row[f"exercise_{number}"]), 2) == round(share, 2), number
