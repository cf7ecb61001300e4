"""The summary of a fit: what R's summary.lm shows, in R's order and words."""

from dataclasses import dataclass

import numpy as np

from mlrlearn.model import display
from mlrlearn.model.display import number, p_value
from mlrlearn.model.inference import Inference
from mlrlearn.numerics.arrays import divide
from mlrlearn.theory.inference import t_p_value

_STARS = [(0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, ".")]
_CODES = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"
_NOISE = 1e-10  # a value this small beside its own scale is shown as 0


@dataclass(frozen=True, repr=False)
class Summary:
    """Text from `str()`, and tables in Jupyter."""

    call: str
    residuals: list[list[str]]
    coefficients: list[list[str]]
    notes: list[str]

    def __repr__(self) -> str:
        parts = [
            f"Call:\n{self.call}",
            display.text_table(self.residuals),
            f"{display.text_table(self.coefficients)}\n---\n{_CODES}",
            "\n".join(self.notes),
        ]
        return "\n\n".join(parts)

    def _repr_html_(self) -> str:
        return display.html_block(
            display.html_lines([f"Call: {self.call}"]),
            display.html_table(self.residuals),
            display.html_table(self.coefficients),
            display.html_lines([_CODES, *self.notes]),
        )


def summarise(fit: Inference) -> Summary:
    """Gather the parts of the summary."""
    quartiles = np.quantile(fit.solution.residuals, [0, 0.25, 0.5, 0.75, 1])
    quartiles[(np.abs(quartiles) < _NOISE * fit.sigma) | fit.solution.is_perfect] = 0
    residuals = [
        ["", "Min", "1Q", "Median", "3Q", "Max"],
        ["Residuals:", *_aligned(quartiles.tolist())],
    ]
    return Summary(f'lm("{fit.formula}")', residuals, _coefficients(fit), _notes(fit))


def _aligned(values: list[float]) -> list[str]:
    return list(map(display.column_format(values), values))


def _coefficients(fit: Inference) -> list[list[str]]:
    coef, se = fit.solution.coef, fit.solution.se
    coef = np.where(np.abs(coef) < _NOISE * se, 0, coef)
    t = divide(coef, se)
    p_values = t_p_value(t, fit.df_resid).tolist()
    columns = [
        _aligned(coef.tolist()),
        _aligned(se.tolist()),
        [f"{value:.3f}" if abs(value) < 1e6 else number(value) for value in t.tolist()],
        [p_value(p) for p in p_values],
        [next((stars for limit, stars in _STARS if p < limit), "").ljust(3) for p in p_values],
    ]
    rows = dict(zip(fit.kept, zip(*columns, strict=True), strict=True))
    aliased = ("NA", "NA", "NA", "NA", "")
    return [
        ["Coefficients:", "Estimate", "Std. Error", "t value", "Pr(>|t|)", ""],
        *([name, *rows.get(j, aliased)] for j, name in enumerate(fit.design.names)),
    ]


def _notes(fit: Inference) -> list[str]:
    notes = [f"Residual standard error: {number(fit.sigma)} on {fit.df_resid} degrees of freedom"]
    if fit.n_missing:
        rows = "observation" if fit.n_missing == 1 else "observations"
        notes.append(f"  ({fit.n_missing} {rows} deleted due to missingness)")
    if fit.p > fit.centred:
        test, kind = fit.f_test(), "" if fit.centred else " (uncentred)"
        r2, adjusted = (number(round(value, 12)) for value in (fit.r2, fit.r2_adj))
        notes += [
            f"Multiple R-squared{kind}: {r2},  Adjusted R-squared{kind}: {adjusted}",
            f"F-statistic{kind}: {number(round(test.statistic, 12))} on {fit.p - fit.centred} and "
            f"{fit.df_resid} DF,  p-value: {p_value(test.p_value)}",
        ]
    if fit.aliases:
        equations = map(fit.aliases.equation, range(len(fit.aliases.dropped)))
        notes += [f"Not defined because of singularities: {equation}" for equation in equations]
    if fit.solution.is_perfect:
        notes.append("The fit is perfect: standard errors, t and F are made of rounding error.")
    return notes
