"""The examples in docs/proofs.md run, and it lists every id."""

import re
from pathlib import Path

from mlrlearn.proofs import prove
from mlrlearn.proofs.typed.facts import MISSING
from mlrlearn.proofs.typed.mistakes import MISTAKES

MANUAL = (Path(__file__).parents[2] / "docs" / "proofs.md").read_text(encoding="utf-8")


def test_the_examples_run():
    exec("\n".join(re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)), {})
    [typed] = re.findall(r"%%prove\n(.*?)```", MANUAL, re.DOTALL)
    assert prove(typed).proved


def test_every_mistake_is_listed():
    assert [name for name in MISTAKES | MISSING if f"`{name}`" not in MANUAL] == []
