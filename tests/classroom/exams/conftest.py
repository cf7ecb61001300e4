import re
from pathlib import Path

import pytest

AWKWARD = r"""
from mlrlearn.exercises import Mistake
from mlrlearn.exercises.problems import Scatter


@kind("Costs in $ & <b>€</b> 1/2", "t_test", minutes=2)
def awkward(draw):
    slip = Mistake("a} #1 ~ b", "If x<y & *z* costs $5 or $6, {a}~b \\", {"cost": -2.5})
    return Question(
        r"It costs \$5 or \$6, 100% <script>alert(1)</script> \input{secret} & $a<b$."
        "\n\n> So say [the notes](https://example.org/a_b) and <https://example.org>.",
        [Part("cost", 1, "How much?", "So much."), Part("which", 2, "Which?", "That.")],
        by_hand({"cost": 1e-5}, slip, hint="Think.")
        + draw.options("which", r"$\frac{a}{b}$ #1 ~ 2", {"=x<y &": slip}),
        figure=Scatter([1, 2], [1, 0], "x", "y", "Costs on (0, 1]"),
    )
"""


@pytest.fixture
def own_kinds(tmp_path):
    """The file that the manual shows, and a kind whose text is full of markup."""
    manual = (Path(__file__).parents[3] / "docs" / "exams.md").read_text(encoding="utf-8")
    path = tmp_path / "τα δικά μου.py"
    path.write_text(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[-1] + AWKWARD, "utf-8")
    return path
