"""Problems that ask for a proof, from the pools in identities/. Drawing one needs no sympy."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from mlrlearn.exercises import Proof
from mlrlearn.exercises.problems import Draw, Part, Question, by_hand, kind
from mlrlearn.exercises.problems.wording import marks

_DESIGN = r"The matrix $X$ is fixed and $n \times p$, with rank $p$ and a first column of ones."
_LATEX = {
    "sigma2_hat": r"\hat\sigma^2",
    "beta_hat": r"\hat\beta ",
    "Y0_hat": r"\hat Y_0",
    "Y_hat": r"\hat Y",
    "eps": r"\varepsilon ",
    "11'": r"\mathbf{1}\mathbf{1}^\top ",
    "'": r"^\top ",
    "^-1": "^{-1}",
    "E[": r"\operatorname{E}[",
    **{name: rf"\{name} " for name in ("beta", "sigma", "lambda")},
    **{name: rf"\operatorname{{{name}}}" for name in ("Var", "Cov", "tr")},
    **{name: rf"\mathrm{{{name}}}" for name in ("SSE", "SSR", "SST")},
    **{f"{letter}0": f"{letter}_0" for letter in "Yxh"},
}
_SPELLING = re.compile("|".join(map(re.escape, _LATEX)))
_NAME = re.compile(r"\w+?_hat|SS[ERT](?:_1)?|Var|Cov|eps|beta|[A-Za-z](?:0|_1)?")


def latex(typed: str) -> str:
    r"""Write in LaTeX a formula that is typed for the proof checker.

    >>> print(latex("Var(e) = (I - P)'(X'X)^-1"))
    \operatorname{Var}(e) = (I - P)^\top (X^\top X)^{-1}
    """
    return " ".join(_SPELLING.sub(lambda found: _LATEX[found[0]], typed).split())


def typeset(text: str) -> str:
    """Write in LaTeX each typed formula between dollar signs."""
    return re.sub(r"\$([^$]+)\$", lambda found: f"${latex(found[1])}$", text)


@cache
def read(name: str) -> dict[str, Any]:
    """Read a file of identities/."""
    return tomllib.loads((Path(__file__).parent / "identities" / f"{name}.toml").read_text("utf-8"))


def introduction(text: str) -> list[str]:
    """Give the sentences that define the symbols of a text, and the symbols of those sentences."""
    sentences: list[str] = []
    for symbol, sentence in reversed(read("symbols").items()):
        if symbol in _NAME.findall(" ".join(" ".join([text, *sentences]).split("$")[1::2])):
            sentences.insert(0, sentence)
    return [_DESIGN, *sentences]


def _prove(draw: Draw, name: str) -> Question:
    pool = read(name)
    identity = draw.pick(pool["identity"])
    goal, facts, steps = identity["goal"], identity.get("facts", []), identity["steps"]
    setup, given = (
        [one[key] for one in (pool, identity) if key in one] for key in ("setup", "given")
    )
    start = goal.partition(" = ")[0]

    defined = introduction(" ".join([*setup, *(f"${one}$" for one in [goal, *facts])]))
    citable = ", ".join(f"${fact}$" for fact in facts if f"${fact}$" not in " ".join(defined))
    text = f"{' '.join(defined + setup)}\n\nBesides this, you may use {pool['rules']}."
    if citable:
        text += f" You may also cite: {citable}."
    lines = (
        f"{number}. $= {line}$. *Reason:* {words}. *({marks(worth)})*"
        for number, (line, _, worth, words) in enumerate(steps, 1)
    )
    working = (
        f"Start from ${start}$.\n\n" + "\n".join(lines) + "\n\nA step earns its marks if it is "
        "right and has its reason. Steps may be merged, and any other valid route earns all the "
        "marks. A step that cites the result, or a fact neither given nor proved, earns none."
    )
    ask = f"Prove that ${goal}$. Give a reason for each step."
    typed = "\n".join([start, *(f"= {line}    by {reason}" for line, reason, _, _ in steps)])
    form = Proof(goal, facts, "\n".join(given), f"{start}\n= ...    by ...", len(steps) - 1)
    return Question(
        typeset(text),
        [Part("proof", sum(step[2] for step in steps), typeset(ask), typeset(working))],
        by_hand({"proof": typed}, hint=identity["hint"], proof=form),
    )


@kind("Prove an identity for the response", "design_matrix", minutes=10, proof=True)
def prove_response(draw: Draw) -> Question:
    """Find a moment of Y from those of the errors."""
    return _prove(draw, "response")


@kind("Prove an identity of least squares", "hat_matrix", minutes=10, proof=True)
def prove_projection(draw: Draw) -> Question:
    """Use orthogonality, or the definition of P."""
    return _prove(draw, "projection")


@kind("Prove an identity for the residuals", "expected_sse", minutes=10, proof=True)
def prove_residuals(draw: Draw) -> Question:
    """Take a step on the way to E SSE = σ²(n − p)."""
    return _prove(draw, "residuals")


@kind("Prove an identity for the estimator", "moments", minutes=10, proof=True)
def prove_estimator(draw: Draw) -> Question:
    """Find the variance or covariance of linear maps of Y."""
    return _prove(draw, "estimator")


@kind("Prove an identity for sums of squares", "splitting_variation", minutes=10, proof=True)
def prove_variation(draw: Draw) -> Question:
    """Multiply out nested projections."""
    return _prove(draw, "variation")


@kind("Prove an identity for a prediction", "new_response", minutes=10, proof=True)
def prove_prediction(draw: Draw) -> Question:
    """Find a moment of the prediction at a new point."""
    return _prove(draw, "prediction")


@kind("Prove an identity of weighted least squares", "weighted", minutes=10, proof=True)
def prove_weights(draw: Draw) -> Question:
    """Take a step on the way to Aitken's theorem."""
    return _prove(draw, "weights")


@kind("Prove an identity of ridge regression", "ridge", minutes=10, proof=True)
def prove_ridge(draw: Draw) -> Question:
    """Add and subtract λI."""
    return _prove(draw, "ridge")
