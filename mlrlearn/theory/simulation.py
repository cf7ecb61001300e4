"""Repeating the study: the same X, new errors, and a new fit each time (lecture 5)."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from mlrlearn.errors import MlrError, unknown
from mlrlearn.numerics.arrays import Array, blocks, check_whole, finite_array
from mlrlearn.theory.least_squares import LeastSquares

ErrorLaw: TypeAlias = Callable[[np.random.Generator, tuple[int, int]], Array]

MAX_DRAWN = 200_000_000  # draws × n, which takes time
MAX_KEPT = 20_000_000  # draws × (p + 1), which takes memory

# Each has mean 0 and variance 1, so only the shape differs.
ERROR_LAWS: dict[str, ErrorLaw] = {
    "normal": lambda rng, shape: rng.standard_normal(shape),
    "t": lambda rng, shape: rng.standard_t(5, shape) * np.sqrt(3 / 5),
    "uniform": lambda rng, shape: rng.uniform(-np.sqrt(3), np.sqrt(3), shape),
    "exponential": lambda rng, shape: rng.standard_exponential(shape) - 1,
}


def generator(seed: int) -> np.random.Generator:
    """Start the stream of random numbers that belongs to a seed."""
    return np.random.default_rng(check_whole(seed, "seed", least=0))


def batches(draws: int, n: int) -> Iterator[int]:
    """Split the draws into batches that take little memory.

    >>> list(batches(50, n=100_000))
    [16, 16, 16, 2]
    """
    size = max(400_000 // n, min(16, 16_000_000 // n), 1)
    return (batch.stop - batch.start for batch in blocks(draws, size))


def check_draws(draws: int, n: int, p: int, most_drawn: int = MAX_DRAWN) -> None:
    """Refuse more draws than there is time or memory for."""
    if check_whole(draws, "draws") > (most := min(most_drawn // n, MAX_KEPT // (p + 1))):
        raise MlrError(
            f"{draws:,} draws are past the limit for {n:,} rows and {p:,} coefficients. "
            f"Ask for at most draws={most}."
        )


def refits(
    X: Array, mean: Array, sigma: float, errors: str | ErrorLaw, draws: int, seed: int
) -> Iterator[LeastSquares]:
    """Draw Y = mean + σε again and again, and fit each batch of responses at once."""
    (n, p), rng = X.shape, generator(seed)
    check_draws(draws, n, p)
    for size in batches(draws, n):
        Y = _draw(errors, rng, (size, n))
        Y *= sigma
        Y += mean
        yield LeastSquares.solve(X, Y.T)


def _draw(errors: str | ErrorLaw, rng: np.random.Generator, shape: tuple[int, int]) -> Array:
    if not callable(errors):
        if str(errors) not in ERROR_LAWS:
            raise unknown('"{name}" is not a law that the errors can have.', errors, ERROR_LAWS)
        return ERROR_LAWS[errors](rng, shape)
    try:
        drawn = errors(rng, shape)
    except TypeError as error:
        raise MlrError(
            f'errors(rng, shape) failed with "{error}". Write it like lambda rng, shape: '
            "rng.laplace(size=shape)."
        ) from error
    drawn = finite_array(drawn, "errors(rng, shape)")
    if drawn.shape != shape:
        raise MlrError(f"errors(rng, shape) must return shape {shape}, not {drawn.shape}.")
    return drawn
