import json
from functools import partial

import matplotlib
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from mlrlearn.course.cli import main


@pytest.fixture
def user(tmp_path, monkeypatch):
    """A user with a home of their own, whose "python3" kernel is another Python, long gone."""
    home = tmp_path / "home"
    kernel = home / "jupyter/kernels/python3/kernel.json"
    kernel.parent.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    kernel.write_text(json.dumps(spec), encoding="utf-8")
    monkeypatch.setenv("MPLCONFIGDIR", matplotlib.get_cachedir())  # or it lists every font anew
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    for name in ("JUPYTER_PATH", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(home / "jupyter"))
    monkeypatch.delenv("MLRLEARN_FOLDER", raising=False)
    return home


@pytest.fixture
def mlrlearn(user):
    """Run the command in this process."""
    return lambda *words: CliRunner().invoke(main, [*map(str, words)], catch_exceptions=False)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the site, which the command builds once for all tests, with few frames."""
    from mlrlearn.course.site import build

    out = tmp_path_factory.mktemp("public").resolve() / "course"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "build", partial(build.build, frames=130))
        result = CliRunner().invoke(main, ["site", str(out)], catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (0, "")
    return out


@pytest.fixture
def table():
    rng = np.random.default_rng(7)
    x, z = rng.uniform(1, 9, 36).round(2), rng.normal(size=36).round(2)
    g, h = np.tile(["a", "b", "c"], 12), rng.choice(["u", "v"], 36)
    y = (5 + x - 2 * z + (g == "b") + rng.normal(size=36)).round(2)
    return pd.DataFrame({"y": y, "x": x, "z": z, "g": g, "h": h}, index=range(101, 137))
