import json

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
