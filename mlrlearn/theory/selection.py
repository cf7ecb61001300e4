"""The criteria for comparing models (lecture 10)."""

import numpy as np

from mlrlearn.numerics.arrays import Floats, divide
from mlrlearn.theory.least_squares import log_likelihood


def penalised(loglik: Floats, parameters: Floats, price: float) -> Floats:
    """Give −2 log L + price × parameters. AIC's price is 2, and BIC's is log n."""
    return -2 * loglik + price * parameters


def aic(sse: Floats, n: int, p: Floats) -> Floats:
    """Give AIC = −2 log L + 2(p + 1). As in R, σ counts as a parameter.

    >>> print(f"{aic(2668.97, n=30, p=3):.2f}")
    227.78
    """
    return penalised(log_likelihood(sse, n), p + 1, price=2)


def bic(sse: Floats, n: int, p: Floats) -> Floats:
    """Give BIC = −2 log L + (p + 1) log n. As in R, σ counts as a parameter.

    >>> print(f"{bic(2668.97, n=30, p=3):.2f}")
    233.39
    """
    return penalised(log_likelihood(sse, n), p + 1, price=np.log(n))


def mallows_cp(sse: Floats, n: int, p: Floats, sigma2_full: float) -> Floats:
    """Give Cp = SSE/σ̂² − n + 2p, with σ̂² from the largest model. Without bias it is near p.

    >>> print(f"{mallows_cp(2668.97, n=30, p=3, sigma2_full=102.63):.1f}")
    2.0
    """
    return divide(sse, sigma2_full) - n + 2 * p
