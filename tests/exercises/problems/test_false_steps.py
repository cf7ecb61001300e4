"""The proof checker reads each printed derivation, and finds its false step."""

import re
from functools import cache

import pytest

from mlrlearn.exercises.problems.kinds.proofs import latex, read
from mlrlearn.proofs import ProofError, prove
from tests.exercises.problems.reading import check_kind

GIVEN = "let A be p×p\nlet u, v be p×1\nlet G = (X'X)^-1\n"
CLAIMS = [claim for pool in read("false_steps").values() for claim in pool]


@cache
def verdict(text):
    try:
        prove(GIVEN + text)
    except ProofError as error:
        return error.verdict
    return "accepted"


def solve(shown):
    start = shown.find(r"Start from \$([^$]+)\$")
    steps = re.findall(r"(?m)^\d\. \$= ([^$]+)\$, by (.*)\.$", shown.source)
    befores = [start, *(line for line, _ in steps)]
    verdicts = [
        verdict(f"{before} = {line} by {reason.replace('$', '')}")
        for before, (line, reason) in zip(befores, steps, strict=False)
    ]
    assert sorted(verdicts) == ["accepted"] * 4 + ["false"], (steps, verdicts)
    (claim,) = (one for one in CLAIMS if latex(one["start"]) == start)
    value = latex(claim["proof"][-1].partition(" by ")[0])
    assert verdict(f"{start} = {befores[-1]}") == "false"
    return {"step": f"Step {verdicts.index('false') + 1}.", "value": f"${value}$"}


def false_step_residuals(shown):
    return solve(shown)


def false_step_estimator(shown):
    return solve(shown)


@pytest.mark.parametrize("solver", [false_step_residuals, false_step_estimator])
def test_one_step_is_false_and_the_others_follow(solver):
    check_kind(solver)


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim["start"])
def test_the_mended_proof_holds_and_the_other_values_are_false(claim):
    assert verdict("\n= ".join([claim["start"], *claim["proof"]])) == "accepted"
    assert {verdict(f"{claim['start']} = {other}") for other in claim["other"]} == {"false"}
