"""Explorers for lectures 1 to 4: the model, and estimating β and σ²."""

import numpy as np

from mlrlearn.figures import marks
from mlrlearn.figures.explore.explorer import Explorer, slider, stage
from mlrlearn.figures.picture import name_axes
from mlrlearn.figures.plots.geometry import Box
from mlrlearn.figures.plots.laws import draw_contours
from mlrlearn.figures.style import BLUE, GREEN, GREY, INK, RED, styled
from mlrlearn.figures.wording import decimals, number
from mlrlearn.model.lm import lm
from mlrlearn.numerics.arrays import sum_of_squares
from mlrlearn.tables.bundled import load
from mlrlearn.theory.least_squares import least_squares, log_likelihood
from mlrlearn.theory.normal import MultivariateNormal
from mlrlearn.theory.simulation import generator


@styled
def plane() -> Explorer:
    """Tilt a plane through the cheddar data, and watch the sum of squares (lecture 1).

    `height` is the plane's height above the mean of the predictors, so it tilts about its middle.

    >>> plane().set(height=24.5, h2s=3.9, lactic=20).readout
    'taste = −27.5 + 3.9 H2S + 20.0 Lactic has SSE = 2,669. The least is 2,669.'
    """
    fit = lm("taste ~ H2S + Lactic", load("cheddar"))
    X, y, box = fit.X.to_numpy(), fit.y.to_numpy(), Box(fit)
    space, gauge = axes = stage(6, 1)
    box.draw_frame(space)
    space.set(xlim=(-0.35, 1.8), ylim=(-0.42, 1.5))
    gauge.set(xlim=(-1, 1), ylim=(0, 15_000), xticks=[], ylabel="SSE")
    marks.horizontals(gauge, {"least SSE": fit.sse})

    def draw(height: float, h2s: float, lactic: float) -> str:
        beta = np.array([height - X[:, 1:].mean(axis=0) @ [h2s, lactic], h2s, lactic])
        sse = sum_of_squares(y - X @ beta)
        box.draw_plane(space, beta)
        marks.box(gauge, (-0.6, 0.6), (0, sse), GREEN, facecolor=(GREEN, 0.4), linestyle="-")
        terms = f"{decimals(beta[0], 1)} + {decimals(h2s, 1)} H2S + {decimals(lactic, 1)} Lactic"
        return (
            f"taste = {terms.replace('+ −', '− ')} has SSE = {number(sse)}. "
            f"The least is {number(fit.sse)}."
        )

    return Explorer(
        axes,
        draw,
        "A plane through the cheeses, each joined to it by its residual, and a bar for the SSE.",
        height=slider("height", 24.5, 15, 35, 0.5),
        h2s=slider("H2S slope", 0, -1, 8, 0.1),
        lactic=slider("Lactic slope", 0, -5, 40, 0.5),
    )


@styled
def normal() -> Explorer:
    """Change a bivariate normal's σ₁, σ₂ and ρ, and watch its contours and a sample (lecture 2).

    >>> normal().set(sigma1=1, sigma2=1, rho=0.6).readout
    'Covariance 0.60. Given z₁ = 2, z₂ has mean 1.20 and standard deviation 0.80.'
    """
    joint, section = axes = stage(1, 1)
    joint.set(xlim=(-8, 8), ylim=(-5.5, 5.5), aspect="equal")
    joint.axvline(2, color=GREEN, linewidth=1)
    section.set(xlim=(-6, 6), ylim=(0, 1.9))
    name_axes(joint, "z₁", "z₂")
    name_axes(section, "z₂", "density")
    z = np.linspace(-6, 6, 401)

    def draw(sigma1: float, sigma2: float, rho: float) -> str:
        covariance = rho * sigma1 * sigma2
        law = MultivariateNormal([0, 0], [[sigma1**2, covariance], [covariance, sigma2**2]])
        given = law.conditional({0: 2})
        draw_contours(joint, law, law.sample(300))
        section.plot(z, law.marginal([1]).density(z), "--", color=BLUE, label="z₂ alone", zorder=3)
        section.plot(z, given.density(z), color=GREEN, label="z₂ given z₁ = 2")
        return (
            f"Covariance {decimals(covariance)}. Given z₁ = 2, z₂ has mean "
            f"{decimals(given.mean[0])} and standard deviation {decimals(given.cov[0, 0] ** 0.5)}."
        )

    return Explorer(
        axes,
        draw,
        "A bivariate normal's contours over a sample, beside z₂'s density alone and given z₁.",
        sigma1=slider("σ₁", 1.5, 0.8, 2, 0.1),
        sigma2=slider("σ₂", 1, 0.7, 2, 0.1),
        rho=slider("ρ", 0.6, -0.95, 0.95, 0.05),
    )


@styled
def likelihood() -> Explorer:
    """Move a candidate b over the likelihood of taste ~ H2S, and watch its line (lecture 3).

    σ² is held at its maximum likelihood estimate, so log L falls exactly as Q(b) rises.

    >>> likelihood().set(beta0=-10, beta1=5.8).readout
    'Q(b) = 3,286 (least 3,286), and log L = −113.0 (greatest −113.0).'
    """
    fit = lm("taste ~ H2S", load("cheddar"))
    x, y = fit.X["H2S"].to_numpy(), fit.y.to_numpy()
    data, surface = axes = stage(1, 1)
    marks.points(data, x, y)
    data.set(xlim=(2.5, 10.7), ylim=(-30, 90))
    intercepts, slopes = np.meshgrid(np.linspace(-37, 17, 120), np.linspace(1.7, 9.8, 120))
    Q = ((y - intercepts[..., None] - slopes[..., None] * x) ** 2).sum(axis=-1)
    heights = log_likelihood(Q, fit.n, fit.sigma2_mle)
    levels = [-250, -180, -140, -120, -115, -113.5]
    lines = surface.contour(intercepts, slopes, heights, levels, colors=GREY, linewidths=0.8)
    lines.set_linestyle("-")
    surface.clabel(lines, levels[:4], fontsize=8)
    surface.plot(*fit.coef, "+", color=INK, markersize=9, label="maximum of log L")
    name_axes(data, "H2S", "taste")
    name_axes(surface, "intercept b₀", "slope b₁")

    def draw(beta0: float, beta1: float) -> str:
        line = beta0 + beta1 * x
        q = sum_of_squares(y - line)
        marks.segments(data, x, y, x, line, color=GREY, linewidth=0.8, label="residuals")
        data.axline((0, beta0), slope=beta1, color=RED, label="your line")
        marks.highlight(surface, beta0, beta1, "your b")
        return (
            f"Q(b) = {number(q)} (least {number(fit.sse)}), and log L = "
            f"{decimals(log_likelihood(q, fit.n, fit.sigma2_mle), 1)} "
            f"(greatest {decimals(fit.loglik, 1)})."
        )

    return Explorer(
        axes,
        draw,
        "A line through taste against H2S, beside its b on the contours of the log-likelihood.",
        beta0=slider("b₀", 10, -35, 15, 0.5),
        beta1=slider("b₁", 4, 2, 9.5, 0.1),
    )


@styled
def variance() -> Explorer:
    """Change n and p, and watch both estimators of σ² = 1 over 2,000 samples (lecture 4).

    >>> variance().set(n=12, p=6).readout
    'SSE/n averages 0.49, and (n − p)/n = 0.50. SSE/(n − p) averages 0.99.'
    """
    (ax,) = axes = stage(1)
    ax.set(xlim=(0, 2.5), ylim=(0, 3.6))
    name_axes(ax, "estimate of σ² (solid lines mark the means)", "density")
    rng = generator(0)
    X, errors = np.c_[np.ones(80), rng.normal(size=(80, 7))], rng.normal(size=(80, 2000))
    edges = np.linspace(0, 2.5, 51)

    def draw(n: int, p: int) -> str:
        # Not part of the background, where the unbiased estimator's mean would cover it.
        ax.axvline(1, color=INK, linestyle=(0, (3, 3)), linewidth=2.2, label="true σ²", zorder=3)
        fits = least_squares(X[:n, :p], errors[:n])
        for estimates, color, label in [
            (fits.sigma2_mle, RED, "SSE/n"),
            (fits.sigma2, BLUE, "SSE/(n − p)"),
        ]:
            marks.bars(ax, estimates, edges, color, label)
            ax.axvline(estimates.mean(), color=color, linewidth=1.4)
        return (
            f"SSE/n averages {decimals(fits.sigma2_mle.mean())}, and (n − p)/n = "
            f"{decimals((n - p) / n)}. SSE/(n − p) averages {decimals(fits.sigma2.mean())}."
        )

    return Explorer(
        axes,
        draw,
        "Histograms of two estimators of σ² = 1. SSE/n is centred below 1, and SSE/(n − p) on it.",
        n=slider("rows n", 15, 12, 80),
        p=slider("coefficients p", 5, 1, 8),
    )
