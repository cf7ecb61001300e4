"""The made-up studies that problems speak of, from settings.toml."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mlrlearn.exercises.problems.writing.printing import rounded


@dataclass(frozen=True)
class Variable:
    """What is measured, its usual size and spread, and for a predictor its slope's usual sign."""

    name: str
    unit: str
    mean: float
    sd: float
    sign: int = 1

    def __str__(self) -> str:
        return f"{self.name} ({self.unit})"


@dataclass(frozen=True)
class Setting:
    """What a row is, the response, the predictors, and a factor with five levels."""

    case: str
    cases: str
    response: Variable
    predictors: Sequence[Variable]
    factor: str
    levels: Sequence[str]

    def slope_error(self, predictor: Variable, n: int, noise: float) -> float:
        """Give a likely standard error, to three digits, if σ is this share of the spread of y."""
        return rounded(noise * self.response.sd / (predictor.sd * n**0.5), 3)

    def story(self, n: int) -> str:
        """Introduce a fit of y to x₁, x₂, …, or to x if there is one predictor."""
        symbols = [f"x_{j}" for j in range(1, len(self.predictors) + 1)]
        named = zip(symbols if len(symbols) > 1 else ["x"], self.predictors, strict=True)
        predictors = "; ".join(f"${symbol}$, {one}" for symbol, one in named)
        return (
            f"For $n = {n}$ {self.cases}, the response $y$ is {self.response}. It is regressed, "
            f"with an intercept, on {predictors}."
        )


@cache
def settings() -> list[Setting]:
    """Read the settings."""
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["setting"]
    for entry in entries:
        entry["response"] = Variable(*entry["response"])
        entry["predictors"] = [Variable(*one) for one in entry["predictors"]]
    return [Setting(**entry) for entry in entries]
