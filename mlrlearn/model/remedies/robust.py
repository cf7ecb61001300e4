"""Choosing a sandwich for a fit, or saying why it has none (lectures 12 and 13)."""

from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from mlrlearn.errors import MlrError, unknown
from mlrlearn.formula.per_row import read_clusters
from mlrlearn.model.workings import Workings, refuse_ar1, refuse_perfect
from mlrlearn.theory.diagnostics import residual_share
from mlrlearn.theory.remedies.sandwich import INFLATIONS, Sandwich

AnyFit = TypeVar("AnyFit", bound=Workings)


def robust(fit: AnyFit, kind: str | None, cluster: Any) -> AnyFit:
    """Give the same fit with the sandwich for its covariance."""
    refuse_ar1(fit, "Its standard errors already allow for them. For robust ones, leave out ar1=.")
    refuse_perfect(fit)
    if kind is not None and (not isinstance(kind, str) or kind not in INFLATIONS):
        given = kind if isinstance(kind, str) else type(kind).__name__
        advice = "For clusters, write cluster=."
        raise unknown('"{name}" is not a kind of robust error.', given, INFLATIONS, advice)
    sandwich = _by_row(fit, kind or "HC3") if cluster is None else _by_cluster(fit, kind, cluster)
    covariance = sandwich.covariance(fit.solution)
    covariance.times_root(fit.solution.qr.inverse)  # refuses a standard error of 0 at once
    return replace(fit, covariance=covariance, sandwich=sandwich)


def _by_row(fit: Workings, kind: str) -> Sandwich:
    if kind in ("HC2", "HC3") and (alone := np.isnan(residual_share(fit.solution.leverage))).any():
        raise MlrError(
            f"Row {fit.design.frame.row_name(int(np.argmax(alone)))} has leverage 1, so its "
            f"residual is 0 whatever its variance, and {kind} would divide 0 by 0. If it is alone "
            "in its level of a factor, merge that level with another, or leave the row out."
        )
    return Sandwich.by_row(fit.solution, kind)


def _by_cluster(fit: Workings, kind: str | None, cluster: Any) -> Sandwich:
    if kind not in (None, "HC1"):
        raise MlrError(f'Clustered errors are of the kind HC1 only. Leave out "{kind}".')
    return Sandwich.by_cluster(
        fit.solution, *read_clusters(cluster, fit.design.table, fit.design.frame)
    )
