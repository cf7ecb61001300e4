"""How much of the variation a fit accounts for, and which terms do it (lectures 7 and 10)."""

from functools import cached_property

import numpy as np

from mlrlearn.errors import MlrError, unknown
from mlrlearn.formula.terms import Term, term_label
from mlrlearn.model.display import Table
from mlrlearn.model.estimates import Estimates
from mlrlearn.numerics.arrays import divide
from mlrlearn.theory import diagnostics, selection
from mlrlearn.theory.inference import f_p_value, f_statistic
from mlrlearn.theory.least_squares import log_likelihood
from mlrlearn.theory.variation import (
    Variation,
    adjusted_r_squared,
    extra_ss,
    extra_ss_and_rank,
    sequential_ss,
    split_variation,
)


class Goodness(Estimates):
    """Sums of squares, R², the criteria for choosing a model, and the ANOVA table."""

    @cached_property
    def _variation(self) -> Variation:
        return split_variation(self.solution)

    @property
    def centred(self) -> bool:
        """Whether X spans the constant. If not, SSR, SST, R² and F are about zero instead of Ȳ.

        >>> fit.centred, mlr.lm("taste ~ H2S - 1", cheddar).centred
        (True, False)
        """
        return self._variation.centred

    @property
    def ssr(self) -> float:
        """The regression sum of squares, SSR = Σ(Ŷᵢ − Ȳ)².

        >>> round(fit.ssr, 2)
        4993.92
        """
        return float(self._variation.ssr)

    @property
    def sst(self) -> float:
        """The total sum of squares, SST = Σ(Yᵢ − Ȳ)² = SSR + SSE.

        >>> round(fit.sst, 2)
        7662.89
        """
        return float(self._variation.sst)

    @property
    def r2(self) -> float:
        """The share of the sample's variation that the fit accounts for, R² = SSR/SST.

        >>> round(fit.r2, 4)
        0.6517
        """
        return float(self._variation.r2)

    @property
    def r2_adj(self) -> float:
        """Adjusted R², 1 − [SSE/(n − p)] / [SST/(n − 1)].

        >>> round(fit.r2_adj, 4)
        0.6259
        """
        return adjusted_r_squared(self.sse, self.sst, self.df_resid, self.n - self.centred)

    @property
    def loglik(self) -> float:
        """The maximised log-likelihood, −(n/2)(log(2πσ̃²) + 1).

        >>> round(fit.loglik, 2)
        -109.89
        """
        return float(log_likelihood(self.sse, self.n))

    @property
    def aic(self) -> float:
        """AIC = −2 log L + 2(p + 1). As in R, σ counts as a parameter.

        >>> round(fit.aic, 2)
        227.78
        """
        return float(selection.aic(self.sse, self.n, self.p))

    @property
    def bic(self) -> float:
        """BIC = −2 log L + (p + 1) log n. As in R, σ counts as a parameter.

        >>> round(fit.bic, 2)
        233.39
        """
        return float(selection.bic(self.sse, self.n, self.p))

    @property
    def press(self) -> float:
        """The leave-one-out sum of squares, PRESS = Σ(eᵢ/(1 − pᵢᵢ))².

        >>> round(fit.press, 1)
        3135.4
        """
        return diagnostics.press(self.solution.residuals, self.solution.leverage)

    def anova(self, kind: str = "sequential") -> Table:
        """Test each term by the fall in SSE that it brings: F = (SS/df) / σ̂².

        "sequential" adds each term to those before it, as R's anova does, so order matters.
        "partial" adds it to all the others except the interactions that contain it (type II).

        >>> fit.anova()
                   df       ss       ms       f   p_value
        H2S         1  4376.75  4376.75  44.276 3.851e-07
        Lactic      1   617.18   617.18   6.244   0.01885
        Residuals  27  2668.97    98.85     NaN       NaN
        """
        if isinstance(kind, Estimates):
            raise MlrError("To test one model against another, use mlr.compare(small, big).")
        if kind not in ("sequential", "partial"):
            raise unknown('There is no kind of ANOVA "{name}".', kind, ["sequential", "partial"])
        place = {column: j for j, column in enumerate(self.kept)}
        rows = {}
        for term, span in self.design.spans.items():
            if columns := [place[j] for j in span if j in place]:
                sequential = sequential_ss(self.solution, columns), len(columns)
                rows[term_label(term)] = sequential if kind == "sequential" else self._partial(term)
        ss, df = map(np.array, zip(*rows.values(), (self.sse, self.df_resid), strict=True))
        f = np.append(f_statistic(ss[:-1], df[:-1], self.sigma2), np.nan)
        p_value = f_p_value(f, df, self.df_resid)
        table = {"df": df, "ss": ss, "ms": divide(ss, df), "f": f, "p_value": p_value}
        return Table(table, index=[*rows, "Residuals"])

    def _partial(self, term: Term) -> tuple[float, int]:
        """Give a term's sum of squares and degrees of freedom, after all that do not contain it."""
        spans = self.design.spans
        containing = [other for other in spans if len(other) > len(term) and {*term} < {*other}]
        above = [j for other in containing for j in spans[other]]
        if self.aliases:
            return extra_ss_and_rank(self.design.X, self.design.y, spans[term], above)
        return extra_ss(self.solution, spans[term], above), len(spans[term])
