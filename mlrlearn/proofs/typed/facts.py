"""The facts that a step may cite, and the kind of fact that an unjustified step lacks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations

from sympy import Expr, S, preorder_traversal

from mlrlearn.proofs.claims.judging import Setting
from mlrlearn.proofs.expressions import nodes as ex
from mlrlearn.proofs.expressions.notation import TEXT
from mlrlearn.proofs.expressions.symbols import parts_of
from mlrlearn.proofs.forms.letters import LetterProver
from mlrlearn.proofs.forms.prover import Pair
from mlrlearn.proofs.forms.words import SYMMETRIC
from mlrlearn.proofs.model import LinearModel
from mlrlearn.proofs.refusals import Budget, ProofError

MISSING = {
    "missing_symmetry": "It uses a fact about the transpose of {0}, which must be cited.",
    "missing_idempotence": "It uses a fact about the square of {0}, which must be cited.",
    "missing_definition": "It uses the definition of {0}, or a fact that comes from it. To "
    "algebra, {0} is just a letter.",
    "missing_variance": "It uses a fact about the variance or a covariance of {0}.",
    "missing_mean": "It uses a fact about the mean of {0}.",
    "missing_fact": "It uses more facts about {0}. Cite them, or take smaller steps.",
}
_MOST_TO_TRY = 8
_m = LinearModel()
_RESIDUALS = _m.Y - _m.X * _m.beta_hat
SECOND_SPELLINGS = [  # of definitions
    (_m.e, _RESIDUALS),
    (_m.SSE, _RESIDUALS.T * _RESIDUALS),
    (_m.P, _m.X * _m.C),
    (_m.beta_hat, _m.C * _m.Y),
    (_m.X.T * _m.X * _m.beta_hat, _m.X.T * _m.Y),
]


def written(fact: Pair) -> str:
    """Write an equation as text."""
    return " = ".join(map(TEXT.write, fact))


def symbols_of(*expressions: Expr) -> list[Expr]:
    """List the matrices and named things that show in some expressions."""
    parts = (part for expression in expressions for part in preorder_traversal(expression))
    return list(dict.fromkeys(part for part in parts if isinstance(part, ex.Leaf | ex.Call)))


def definition_of(symbol: Expr) -> Pair | None:
    """Give the equation that defines a symbol, if it has one that can be typed."""
    if not isinstance(symbol, ex.Named | ex.Call):
        return None
    is_hidden = any(part.name.startswith("_") for part in symbols_of(symbol.definition))
    return None if is_hidden else (symbol, symbol.definition)


def definitions(*expressions: Expr) -> list[Pair]:
    """List the definitions of the symbols in some expressions."""
    return list(filter(None, map(definition_of, symbols_of(*expressions))))


@cache
def _model_assumptions() -> list[Pair]:
    E, Var, variance = _m.E, _m.Var, _m.sigma**2
    return [
        (E(_m.epsilon), S.Zero),
        (Var(_m.epsilon), variance * _m.I),
        (E(_m.epsilon * _m.epsilon.T), variance * _m.I),
        (E(_m.Y), _m.X * _m.beta),
        (Var(_m.Y), variance * _m.I),
        (E(_m.epsilon0), S.Zero),
        (Var(_m.epsilon0), variance),
        (E(_m.Y0), _m.x0.T * _m.beta),
        (Var(_m.Y0), variance),
        *((_m.Cov(new, old), S.Zero) for new in (_m.epsilon0, _m.Y0) for old in (_m.epsilon, _m.Y)),
        (_m.D * _m.X, S.Zero),
    ]


def assumptions(declared: Sequence[Expr]) -> list[Pair]:
    """List the model's assumptions, and what the declarations of some symbols say."""
    found, random = list(_model_assumptions()), [_m.epsilon, _m.Y]
    for symbol in declared:
        if isinstance(symbol, ex.RandomVector):
            mean, error = symbol.definition.args
            found += [(_m.E(symbol), mean), (_m.Var(symbol), error.variance)]
            found += [(_m.Cov(symbol, other), S.Zero) for other in random]
            random.append(symbol)
        elif isinstance(symbol, ex.Letter):
            if symbol.kind in SYMMETRIC:
                found.append((symbol.T, symbol))
            if symbol.kind == "projection":
                found.append((symbol * symbol, symbol))
    return found


def is_independence(fact: Pair) -> bool:
    """Say whether a fact is Cov(U, V) = 0 for a U and a V that have no error in common."""
    covariance, zero = fact if fact[0] != 0 else fact[::-1]
    if not isinstance(covariance, ex.Covariance) or zero != 0:
        return False
    first, second = (set(parts_of(side)) for side in covariance.args)
    return not any(isinstance(part, ex.Letter) and part.is_random for part in first & second)


def fewest(
    goal: Pair,
    pool: Sequence[Pair],
    algebra: LetterProver,
    budget: Budget,
    cited: Sequence[Pair] = (),
) -> list[Pair] | None:
    """Find one or two facts from which, with those `cited`, an equation follows.

    It tries the few whose subjects are nearest to the equation's, as `algebra` sees them.
    """
    about = {
        fact: {*algebra.subjects(*fact)}
        | {(symbol, "value") for symbol in symbols_of(*fact) if not algebra.is_random(symbol)}
        for fact in [goal, *pool]
    }

    def distance(group: Sequence[Pair]) -> int:
        return len(about[goal] ^ {subject for fact in group for subject in about[fact]})

    for size in (1, 2):
        for group in sorted(combinations(dict.fromkeys(pool), size), key=distance)[:_MOST_TO_TRY]:
            if LetterProver([*cited, *group], budget).proves(*goal):
                return list(group)
    return None


def _candidates(symbols: Sequence[Expr]) -> Iterator[tuple[str, Expr, Pair]]:
    squares = [a for a in symbols if a.rows == a.cols != 1]
    yield from (("missing_symmetry", a, (a.T, a)) for a in squares)
    yield from (("missing_idempotence", a, (a * a, a)) for a in squares)
    for fact in assumptions(symbols):
        kinds = {ex.Expectation: "missing_mean", ex.Variance: "missing_variance"}
        if type(fact[0]) in kinds and fact[0].args[0] in symbols:
            yield kinds[type(fact[0])], fact[0].args[0], fact
    yield from (("missing_definition", fact[0], fact) for fact in definitions(*symbols))


def _lack(step: Pair, cited: Sequence[Pair], setting: Setting, budget: Budget) -> tuple[str, str]:
    origins = LetterProver(cited, budget).subjects(*step)
    symbols = symbols_of(*step, *(side for fact in cited for side in fact))
    for kind, symbol, fact in _candidates(symbols):
        if LetterProver([*cited, fact], budget).proves(*step) and setting.prover(budget).proves(
            *fact
        ):
            return kind, TEXT.write(symbol)
    for which in ("variance", "mean"):
        if found := [symbol for symbol, role in origins if role == which]:
            return f"missing_{which}", ", ".join(map(TEXT.write, found))
    special = [a for a in symbols if not isinstance(a, ex.Letter) or a.kind != "any"]
    return "missing_fact", ", ".join(map(TEXT.write, special or step))


def unjustified(step: Pair, cited: Sequence[Pair], setting: Setting) -> ProofError:
    """Make the refusal of a true step that does not follow from its reasons."""
    kind, about = "missing_fact", TEXT.write(step[0])
    with suppress(ProofError):
        kind, about = _lack(step, cited, setting, Budget(10_000))
    sentence = (
        "{} is true, but does not follow from {}."
        if cited
        else "{} is true, but not by algebra alone."
    )
    opening = sentence.format(written(step), ", ".join(map(written, cited)))
    return ProofError(f"{opening} {MISSING[kind].format(about)}", "unjustified", mistake=kind)
