"""Start the last commit as a student does: from a ZIP, in a folder with spaces and Greek.

First by the README's line, and then, with a changed file and no downloads, by a double click.
It needs only Python and git, and leaves the user's own files alone.
"""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
WINDOWS = os.name == "nt"
DOUBLE_CLICK = ".\\start-windows.bat" if WINDOWS else "sh start-macos.command"
PATIENCE = 1200  # seconds
visit = build_opener(ProxyHandler({})).open


def readme_line() -> list[str]:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (line,) = re.findall(r"^python3 .* mlrlearn$", readme, re.MULTILINE)
    if WINDOWS:
        return ["powershell", "-Command", line.replace("python3", "py") + " --no-browser"]
    return ["sh", "-c", f"{line} --no-browser"]


def served(command: str | list[str], course: Path, file: str, **variables: str) -> str:
    """Start the course, read one file of the work folder through JupyterLab, and shut it down."""
    home = course.parent
    variables |= {"MLRLEARN_FOLDER": str(home / "work"), "JUPYTER_DATA_DIR": str(home / "jupyter")}
    process = subprocess.Popen(
        command,
        shell=isinstance(command, str),
        cwd=course,
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
    )
    url, token = address(process, home / "jupyter" / "runtime")
    try:
        assert b"JupyterLab" in visit(f"{url}lab?token={token}").read()
        return json.load(visit(f"{url}api/contents/{file}?token={token}"))["content"]
    finally:
        visit(f"{url}api/shutdown?token={token}", data=b"")
        assert process.wait(PATIENCE) == 0


def address(process: subprocess.Popen, runtime: Path) -> tuple[str, str]:
    for _ in range(PATIENCE):
        assert process.poll() is None, "The course stopped while starting."
        if any(runtime.glob("jpserver-*-open.html")):  # written after the file that is read here
            about = json.loads(next(runtime.glob("jpserver-*.json")).read_text(encoding="utf-8"))
            return about["url"], about["token"]
        time.sleep(1)
    raise TimeoutError("The course did not start.")


with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
    download, course = Path(scratch, "course.zip"), Path(scratch, "Γραμμικά μοντέλα (1)")
    subprocess.run(["git", "archive", "-o", download, "HEAD"], cwd=ROOT, check=True)
    shutil.unpack_archive(download, course)
    assert "taste" in served(readme_line(), course, "data/cheddar.csv")
    assert not list(course.glob(".venv/**/*mlrlearn*.pth")), "The installation is editable."

    (course / "data" / "README.md").write_text("A newer edition.", encoding="utf-8")
    again = f"{DOUBLE_CLICK} --no-browser"
    edition = served(again, course, "data/README.md", UV_OFFLINE="1", PIP_NO_INDEX="1")
    assert edition == "A newer edition."
    print("The course started both ways.")
