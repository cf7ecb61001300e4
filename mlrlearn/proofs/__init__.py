"""Derivations in the linear model, checked for every n and p.

>>> m = linear_model()
>>> verify(m.tr(m.I - m.P), m.n - m.p)
tr(I − P)
  = n − p    [proved for all n and p]
"""

from mlrlearn.proofs.arguments.distributions import follows
from mlrlearn.proofs.arguments.independence import independent
from mlrlearn.proofs.arguments.inequalities import at_least
from mlrlearn.proofs.claims.display import Derivation
from mlrlearn.proofs.claims.steps import checked, cited, derive, verify
from mlrlearn.proofs.model import linear_model
from mlrlearn.proofs.refusals import ProofError
from mlrlearn.proofs.typed import magic
from mlrlearn.proofs.typed.checking import prove
from mlrlearn.proofs.typed.tasks import Judgement, Task

__all__ = [
    "Derivation",
    "Judgement",
    "ProofError",
    "Task",
    "at_least",
    "checked",
    "cited",
    "derive",
    "follows",
    "independent",
    "linear_model",
    "prove",
    "verify",
]

magic.register()
