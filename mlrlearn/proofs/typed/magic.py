"""The %%prove cell magic."""

import sys
from typing import Any

from mlrlearn.proofs.refusals import ProofError
from mlrlearn.proofs.typed.checking import Check, check_text
from mlrlearn.proofs.typed.declarations import Given


def _prove_cell(line: str, cell: str) -> Any:
    """Check a proof typed as on paper. Each step is followed by "by" and its reason."""
    from IPython.display import display

    check = Check(Given())
    try:
        check_text(check, f"{line}\n{cell}")  # so that lines are numbered as in the cell
    except ProofError:
        if accepted := check.derivation():
            display(accepted)
        raise
    return check.derivation()


def register() -> None:
    """Add %%prove to the notebook that is running, if there is one."""
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        shell.register_magic_function(_prove_cell, "cell", "prove")
