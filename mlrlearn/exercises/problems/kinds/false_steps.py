"""Problems that show a derivation with one false step, from identities/false_steps.toml."""

from mlrlearn.exercises import Choice, known
from mlrlearn.exercises.problems import Draw, Part, Question, by_hand, kind
from mlrlearn.exercises.problems.kinds.proofs import introduction, read, typeset

_DEFINITION = "the definition of "


def _reason(typed: str) -> str:
    if typed.startswith(_DEFINITION):
        return f"{_DEFINITION}${typed.removeprefix(_DEFINITION)}$"
    return typed if typed == "algebra" else f"${typed}$"


def _numbered(start: str, steps: list[str]) -> str:
    lines = [f"Start from ${start}$.\n"]
    for number, step in enumerate(steps, 1):
        line, reasons = step.split(" by ")
        lines.append(
            f"{number}. $= {line}$, by {' and '.join(map(_reason, reasons.split(' and ')))}."
        )
    return "\n".join(lines)


def _find_the_false_step(draw: Draw, name: str) -> Question:
    claim = draw.pick(read("false_steps")[name])
    chain, start = draw.pick(claim["chain"]), claim["start"]
    shown, mended = _numbered(start, chain["steps"]), _numbered(start, claim["proof"])
    setup = [claim["setup"]] if "setup" in claim else []
    letters = "abcde"
    faulty, value = letters[chain["false"] - 1], claim["proof"][-1].partition(" by ")[0]
    return Question(
        typeset(
            f"{' '.join(introduction(shown) + setup)}\n\nIn this derivation every equation that is "
            "cited is true, but exactly one step is false. Algebra includes the rules of trace, "
            f"mean and variance. {shown}"
        ),
        [
            Part(
                "step",
                2,
                "Which step does not follow from the line before it?",
                typeset(f"Step {chain['false']} is false. {chain['why']}"),
            ),
            Part("value", 2, typeset(f"What does ${start}$ really equal?"), typeset(mended)),
        ],
        by_hand(
            {"step": faulty},
            *(known("sound_step_blamed", {"step": one}) for one in letters if one != faulty),
            hint="Compare each line with the one before it, and name the rule that joins them.",
            step=Choice([*letters], [f"Step {number}." for number in range(1, 6)]),
        )
        + draw.options(
            "value",
            typeset(f"${value}$"),
            {typeset(f"${one}$"): "derivation_not_mended" for one in claim["other"]},
        ),
    )


@kind("Find the false step: residuals", "expected_sse", minutes=6)
def false_step_residuals(draw: Draw) -> Question:
    """Mend a derivation that uses traces and the hat matrix."""
    return _find_the_false_step(draw, "residuals")


@kind("Find the false step: the estimator", "moments", minutes=6)
def false_step_estimator(draw: Draw) -> Question:
    """Mend a derivation of a moment of β̂."""
    return _find_the_false_step(draw, "estimator")
