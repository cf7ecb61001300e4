"""The file to double-click, when it cannot start. `.ci/start.py` runs it when it can."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FILE = "start-windows.bat" if os.name == "nt" else "start-macos.command"


@pytest.mark.parametrize(
    ("beside", "message"),
    [([], b"needs the rest of the course"), (["pyproject.toml"], b"needs the network, and Python")],
)
def test_it_names_the_cause_and_waits_to_be_read(beside, message, tmp_path):
    folder = tmp_path / "Μάθημα 1"
    folder.mkdir()
    for name in (FILE, *beside):
        shutil.copy(ROOT / name, folder)
    no_network = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([folder / FILE], env=os.environ | no_network, **pipes) as window:
        said = b""
        while b"stopped with an error" not in said and (line := window.stdout.readline()):
            said += line
        assert message in said
        with pytest.raises(subprocess.TimeoutExpired):
            window.wait(0.2)
        window.communicate(b"\n")
    assert window.returncode == 1
