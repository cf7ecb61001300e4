"""The summary of a fit: what R's summary.lm shows, in R's order and words."""

from dataclasses import dataclass
from textwrap import wrap

import numpy as np

from mlrlearn.model import display
from mlrlearn.model.aliasing import Aliases
from mlrlearn.model.display import number, p_value
from mlrlearn.model.inference import overall_f_test
from mlrlearn.model.workings import Workings, arguments, error_notes
from mlrlearn.numerics.arrays import Array
from mlrlearn.theory.covariance import SingularError
from mlrlearn.theory.inference import Coefficients

_STARS = [(0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, ".")]
_CODES = "Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1"
_CENTRED = """Multiple R-squared: {},  Adjusted R-squared: {}
F-statistic: {} on {} and {} DF,  p-value: {}"""
_UNCENTRED = """Multiple R-squared (uncentred): {},  Adjusted R-squared (uncentred): {}
F-statistic (uncentred): {} on {} and {} DF,  p-value: {}"""
_RANDOM_WALK = (
    "The errors never die away, as in a random walk. The slopes rest on the changes from one time "
    "to the next, and the intercept and σ̂ mean little."
)
_NOISE = 1e-10  # a value this small beside its own scale is shown as 0


@dataclass(frozen=True, repr=False)
class Summary:
    """Text from `str()`, and tables in Jupyter.

    >>> fit.summary()
    Call:
    lm("taste ~ H2S + Lactic")
    <BLANKLINE>
                    Min      1Q  Median     3Q     Max
    Residuals:  -17.343  -6.530  -1.164  4.844  25.618
    <BLANKLINE>
    Coefficients:  Estimate  Std. Error  t value  Pr(>|t|)
    Intercept       -27.592       8.982   -3.072  0.004813  **
    H2S               3.946       1.136    3.475  0.001743  **
    Lactic           19.887       7.959    2.499   0.01885  *
    ---
    Signif. codes:  0 '***' 0.001 '**' 0.01 '*' 0.05 '.' 0.1 ' ' 1
    <BLANKLINE>
    Residual standard error: 9.942 on 27 degrees of freedom
    Multiple R-squared: 0.6517,  Adjusted R-squared: 0.6259
    F-statistic: 25.26 on 2 and 27 DF,  p-value: 6.551e-07
    """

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


def summarise(whole: Workings) -> Summary:
    """Write out the parts of the summary."""
    design, aliases, fit = whole.design, whole.aliases, whole.solution
    sigma, df, missing = fit.sigma2**0.5, fit.df_resid, design.frame.n_missing
    quartiles = _five_numbers(fit.residuals)
    quartiles[(np.abs(quartiles) < _NOISE * sigma) | fit.is_perfect] = 0
    heading = ["", "Min", "1Q", "Median", "3Q", "Max"]
    label = "Weighted residuals:" if design.weights else "Residuals:"
    label = "Whitened residuals:" if design.times else label
    residuals = [heading, [label, *_aligned(quartiles.tolist())]]

    notes = [f"Residual standard error: {number(sigma)} on {df} degrees of freedom"]
    if missing == 1:
        notes.append("  (1 observation deleted due to missingness)")
    elif missing:
        notes.append(f"  ({missing} observations deleted due to missingness)")
    if design.frame.n_weightless:
        notes.append(f"  (observations deleted for a weight of 0: {design.frame.n_weightless})")
    notes += _overall(whole)
    notes += error_notes(whole)
    if design.times and abs(whole.whitening.rho) ** np.ptp(design.times.values) > 0.9:
        notes += wrap(_RANDOM_WALK, 90)
    notes += [f"Not defined because of singularities: {equation}" for equation in aliases.equations]
    if caution := aliases.caution(whole.ordinary):
        notes += wrap(caution, 90)
    if fit.is_perfect:
        notes.append("The fit is perfect: standard errors, t and F are made of rounding error.")
    return Summary(_call(whole), residuals, _table(whole._coefficients, aliases), notes)


def _five_numbers(e: Array) -> Array:
    """Give the minimum, the quartiles and the maximum, sooner than np.quantile would."""
    return np.interp(np.arange(5) * (len(e) - 1) / 4, np.arange(len(e)), np.sort(e))


def _call(fit: Workings) -> str:
    fitting, robust = (
        [f"{name}=…" if value is None else f'{name}="{value}"' for name, value in given.items()]
        for given in arguments(fit)
    )
    call = ", ".join([f'"{fit.design.formula.text}"', *fitting])
    return f"lm({call}).robust({robust[0]})" if robust else f"lm({call})"


def _overall(fit: Workings) -> list[str]:
    """Write the lines of R² and of the overall F test."""
    split = fit._variation
    if not split.regression.df:
        return []
    r2_line, f_line = (_CENTRED if split.centred else _UNCENTRED).splitlines()
    r2_line = r2_line.format(_rounded(split.r2), _rounded(split.r2_adj(fit.solution.df_resid)))
    try:
        test = overall_f_test(fit)
    except SingularError:
        return [r2_line, "No F-statistic: these robust errors cannot test so many slopes at once."]
    slots = _rounded(test.statistic), split.regression.df, fit.covariance.df, p_value(test.p_value)
    return [r2_line, f_line.format(*slots)]


def _rounded(value: float) -> str:
    return number(round(float(value), 12))


def _aligned(values: list[float]) -> list[str]:
    return list(map(display.column_format(values), values))


def _table(coefficients: Coefficients, aliases: Aliases) -> list[list[str]]:
    estimate, se, t, p_values = (column.tolist() for column in coefficients)
    for j in np.flatnonzero(np.abs(t) < _NOISE):
        estimate[j] = t[j] = 0
    columns = [
        _aligned(estimate),
        _aligned(se),
        [f"{value:.3f}" if abs(value) < 1e6 else number(value) for value in t],
        [p_value(p) for p in p_values],
        [next((stars for limit, stars in _STARS if p < limit), "").ljust(3) for p in p_values],
    ]
    rows = dict(zip(aliases.kept, zip(*columns, strict=True), strict=True))
    dropped = ("NA", "NA", "NA", "NA", "")
    return [
        ["Coefficients:", "Estimate", "Std. Error", "t value", "Pr(>|t|)", ""],
        *([name, *rows.get(j, dropped)] for j, name in enumerate(aliases.names)),
    ]
