"""Tests, intervals and regions for the coefficients of a fit (lectures 6 and 7)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mlrlearn.errors import MlrError, listing
from mlrlearn.formula.hypotheses import Hypothesis, columns_named, read_hypothesis
from mlrlearn.model.display import Table
from mlrlearn.model.goodness import Goodness
from mlrlearn.model.results import ConfidenceRegion, HypothesisTest
from mlrlearn.numerics.arrays import Array, divide
from mlrlearn.theory import inference

_SIGNS = {"two-sided": "≠", "less": "<", "greater": ">"}


def f_result(words: tuple[str, str, str], ss: float, q: int, fit: Goodness) -> HypothesisTest:
    """Test a sum of squares on q degrees of freedom against a fit's σ̂²."""
    f = float(inference.f_statistic(ss, q, fit.sigma2))
    p_value = float(inference.f_p_value(f, q, fit.df_resid))
    return HypothesisTest(*words, f, (q, fit.df_resid), p_value)


class Inference(Goodness):
    """What the data say about β."""

    @property
    def t_values(self) -> pd.Series:
        """β̂ⱼ / se(β̂ⱼ), which tests βⱼ = 0 given all the other columns.

        >>> print(f"{fit.t_values['H2S']:.3f}")
        3.475
        """
        return self._by_column(divide(self.solution.coef, self.solution.se), "t")

    @property
    def p_values(self) -> pd.Series:
        """The two-sided p-values of `t_values`, on n − p degrees of freedom.

        >>> print(f"{fit.p_values['H2S']:.5f}")
        0.00174
        """
        t = divide(self.solution.coef, self.solution.se)
        return self._by_column(inference.t_p_value(t, self.df_resid), "p_value")

    def confint(self, level: float = 0.95) -> Table:
        """Give each coefficient's confidence interval, β̂ⱼ ± t × se(β̂ⱼ).

        >>> fit.confint()
                     lower   upper
        Intercept  -46.021  -9.163
        H2S          1.616   6.277
        Lactic       3.557  36.218
        """
        ends = inference.t_interval(self.solution.coef, self.solution.se, self.df_resid, level)
        return Table(self._widen(np.column_stack(ends)), self.design.names, ["lower", "upper"])

    def t_test(self, hypothesis: str, alternative: str = "two-sided") -> HypothesisTest:
        """Test one linear equation λᵀβ = c by t = (λᵀβ̂ − c) / (σ̂√(λᵀ(XᵀX)⁻¹λ)).

        `alternative` is "two-sided", or "less" or "greater" for the left side against the right.

        >>> round(fit.t_test("H2S = Lactic").statistic, 3)
        -1.825
        """
        null = read_hypothesis(hypothesis, self.design)
        if len(null.c) > 1:
            raise MlrError(
                f'"{hypothesis}" makes {len(null.c)} equations, and a t test takes one. Use f_test.'
            )
        L = self._estimable(null)
        se = np.sqrt(self.sigma2 * self.solution.leverage_at(L))
        t = float(divide(self.solution.predict(L) - null.c, se)[0])
        p_value = float(inference.t_p_value(t, self.df_resid, alternative))
        ((left, right),) = null.sides()
        words = f"{left} = {right}", f"{left} {_SIGNS[alternative]} {right}"
        return HypothesisTest(f"t test in {self.formula}", *words, t, self.df_resid, p_value)

    def f_test(self, hypothesis: str | None = None) -> HypothesisTest:
        """Test q linear equations Lβ = c at once by F = (rise in SSE / q) / σ̂².

        With no hypothesis, this is the overall test that no predictor matters. The name of a
        factor stands for all its coefficients.

        >>> fit.f_test()
        Overall F test of taste ~ H2S + Lactic
        H₀: the mean of taste is the same in every row
        H₁: it depends on at least one predictor
        F = 25.26 on 2 and 27 degrees of freedom, p-value = 6.551e-07
        >>> fit.f_test("H2S = 4, Lactic = 20").df
        (2, 27)
        """
        if hypothesis is None:
            return self._overall_f_test()
        null = read_hypothesis(hypothesis, self.design)
        L = self._estimable(null)
        root = inference.covariance_root(self.solution, L)
        ss = inference.hypothesis_ss(root, self.solution.predict(L) - null.c)
        equations = listing(f"{left} = {right}" for left, right in null.sides())
        otherwise = "at least one of these fails" if len(L) > 1 else equations.replace(" = ", " ≠ ")
        return f_result((f"F test in {self.formula}", equations, otherwise), ss, len(L), self)

    def confidence_region(
        self, terms: str | Sequence[str] | None = None, level: float = 0.95
    ) -> ConfidenceRegion:
        """Give the joint region {b : (b − β̂)ᵀXᵀX(b − β̂) ≤ p σ̂² F}, or that of some terms alone.

        It holds exactly the values that `f_test` would not reject.

        >>> fit.confidence_region().contains([-27, 4, 20])
        True
        """
        if isinstance(terms, float):
            raise MlrError(f"The terms come first. For a level, write level={terms}.")
        names = self.design.names if terms is None else np.atleast_1d(terms)
        columns = [j for name in names for j in columns_named(str(name), self.design)]
        if not 0 < len(columns) == len(set(columns)):
            raise MlrError(
                f"Name one or more terms, each once, from: {listing(self.design.names)}."
            )
        rows = np.eye(len(self.design.names))[columns]
        L = self._estimable(Hypothesis(rows, np.zeros(len(rows)), self.design.names))
        return ConfidenceRegion(
            tuple(self.design.names[j] for j in columns),
            level,
            float(inference.ellipsoid_bound(self.solution, len(L), level)),
            L @ self.solution.coef,
            inference.covariance_root(self.solution, L),
        )

    def _overall_f_test(self) -> HypothesisTest:
        if self._variation.df_model == 0:
            raise MlrError(f'"{self.formula}" has no predictor to test. Add one, or use t_test.')
        mean = "the same" if self.centred else "0"
        words = (
            f"Overall F test of {self.formula}" + ("" if self.centred else " (uncentred)"),
            f"the mean of {self.response} is {mean} in every row",
            "it depends on at least one predictor",
        )
        return f_result(words, self.ssr, self._variation.df_model, self)

    def _estimable(self, null: Hypothesis) -> Array:
        """Give L for the columns that are kept, if the data can speak to it."""
        if self.aliases:
            self.aliases.require_estimable(null.L, [left for left, _ in null.sides()], "The value")
        return null.L[:, self.kept]
