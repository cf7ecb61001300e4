"""A server started by the real command."""

import json
import os
import shutil
import socket
import subprocess
import sysconfig
from contextlib import contextmanager

from tests.browser.readers import wait_for


@contextmanager
def serving(home, *arguments):
    """Run the command for a user whose files are in `home`, and give its address and token."""
    command = shutil.which("mlrlearn", path=sysconfig.get_path("scripts"))
    runtime = home / "runtime"
    environment = os.environ | {
        "MLRLEARN_FOLDER": str(home / "course"),
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(runtime),
    }
    server = subprocess.Popen(
        [command, *arguments, "--no-browser", "--port=0"],
        cwd=home,
        env=environment,
        stdin=subprocess.DEVNULL,
    )

    def announcement():
        assert server.poll() is None, "the server stopped while starting"
        return next((file.read_bytes() for file in runtime.glob("jpserver-*.json")), None)

    try:
        about = json.loads(wait_for(announcement, "the server"))
        wait_for(lambda: listens(about["port"]), "the server's port")  # it opens a little later
        yield about["url"], about["token"]
    finally:
        server.terminate()
        server.wait()


def listens(port):
    with socket.socket() as line:
        return line.connect_ex(("127.0.0.1", port)) == 0
