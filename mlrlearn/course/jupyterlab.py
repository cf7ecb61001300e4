"""Running JupyterLab.

It runs on a configuration of its own, so the user's cannot open it to the network, turn its
token off or choose another kernel. Options on the command line still have the last word.
"""

import json
import os
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from jupyter_server import serverapp
from jupyterlab.labapp import LabApp
from traitlets.config.loader import KVArgParseConfigLoader

from mlrlearn.course.server_settings import SERVER_SETTINGS
from mlrlearn.errors import MlrError, listing

STUDY_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {
        "defaultViewers": {"markdown": "Markdown Preview"},
        "autosaveInterval": 15,  # seconds of work that a closed terminal can cost
    },
    # Opening a data file that is not UTF-8 shows an error, as if its upload had failed.
    "@jupyterlab/filebrowser-extension:browser": {"autoOpenUploads": False},
}
# Asking whether JupyterLab needs to be rebuilt runs yarn.
NO_BUILD = {"buildCheck": False, "buildAvailable": False}


def split_arguments(arguments: Sequence[str]) -> tuple[Path | None, list[str]]:
    """Tell the work folder, if one is named, from JupyterLab's options and their values.

    >>> folder, options = split_arguments(["--port", "8890", "--no-browser", "week1"])
    >>> folder.name, options
    ('week1', ['--port', '8890', '--no-browser'])
    """
    options = list(arguments)
    parser = KVArgParseConfigLoader(
        options, aliases=serverapp.aliases | LabApp.aliases, flags=serverapp.flags | LabApp.flags
    )
    parser.load_config()
    if not parser.extra_args:
        return None, options
    if len(parser.extra_args) > 1:
        raise MlrError(
            f"Name one folder, not several: {listing(parser.extra_args)}. "
            "If its name has spaces, put it in quotation marks."
        )
    options.remove(parser.extra_args[0])
    return Path(parser.extra_args[0]).expanduser().resolve(), options


def study(folder: Path, file: Path, options: Sequence[str]) -> None:
    """Open a notebook of a work folder, which remembers the student's settings and open tabs."""
    memory = folder / ".jupyterlab"
    # These two are for `mlrlearn fresh` in JupyterLab's terminal.
    os.environ["MLRLEARN_FOLDER"] = str(folder)
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    configuration = {
        "ServerApp": {
            **SERVER_SETTINGS,
            "root_dir": str(folder),
            "contents_manager_class": "mlrlearn.course.contents.CourseContents",
            "terminado_settings": {"shell_command": [_shell()]},
            "tornado_settings": {"page_config_data": NO_BUILD},
        },
        "ServerKernelManager": {"transport_encryption": "auto"},
        "LanguageServerManager": {"autodetect": False},  # the search runs R and npm
        "LabApp": {
            "default_url": f"/lab/tree/{quote(file.as_posix())}",
            "user_settings_dir": str(memory / "settings"),
            "workspaces_dir": str(memory / "workspaces"),
            "extra_labextensions_path": [str(Path(__file__).with_name("extension"))],
            "extension_manager": "readonly",  # the usual one asks PyPI for its list
        },
    }
    files = {
        "jupyter_server_config.json": json.dumps(configuration),
        "labconfig/default_setting_overrides.json": json.dumps(STUDY_SETTINGS),
    }
    with TemporaryDirectory() as config_folder:
        for name, text in files.items():
            path = Path(config_folder, name)
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
        os.environ["JUPYTER_CONFIG_DIR"] = config_folder
        LabApp.launch_instance(list(options))


def _shell() -> str:
    """Name the terminal's shell. Left to itself, JupyterLab may log in again, which resets PATH."""
    return "powershell.exe" if os.name == "nt" else os.environ.get("SHELL") or "sh"
