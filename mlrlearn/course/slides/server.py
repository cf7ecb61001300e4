"""A Jupyter server that shows notebooks as slides, and has no way to save one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Template
from jupyter_server.base.handlers import FileFindHandler, JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web
from traitlets.config import Config

from mlrlearn import fonts, notebooks
from mlrlearn.course.server_settings import SERVER_SETTINGS
from mlrlearn.course.slides import deck
from mlrlearn.course.slides.relay import KernelRelay
from mlrlearn.errors import MlrError

_PAGE = Path(__file__).with_name("page")


class SlideServer(ServerApp):
    # Of the usual services, "contents" is the one that writes.
    default_services = ("auth", "files")  # type: ignore[assignment]

    def load_config_file(self, *_: Any, **__: Any) -> None:
        """Read none: the user's could open the server to the network, or turn its token off."""


class _Slides(JupyterHandler):
    """A notebook's address gives its slides, and any other gives the file, such as a picture."""

    @property
    def content_security_policy(self) -> str:
        return "script-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'self'"

    @web.authenticated
    def get(self, name: str) -> None:
        root = Path(self.contents_manager.root_dir)
        if name.startswith(("/", "\\")) or ".." in Path(name).parts or Path(name).drive:
            raise web.HTTPError(404)
        if not name.endswith(".ipynb") and name != self.settings["lecture"]:
            return self.redirect(url_path_join(self.base_url, "files", quote(name)))
        try:
            notebook = notebooks.read(root / name)
        except (MlrError, OSError) as error:
            raise web.HTTPError(404, "%s", error) from error
        assets = url_path_join(self.base_url, "page")
        page = Template((_PAGE / "slides.html").read_text(encoding="utf-8"), autoescape=True)
        self.set_header("Cache-Control", "no-store")
        self.finish(
            page.render(
                title=Path(name).stem,
                assets=assets,
                fonts=fonts.css(lambda path: f"{assets}/{path.name}"),
                kernel=url_path_join(self.base_url, "kernel", quote(name)),
                run=name == self.settings["lecture"],  # a link alone runs no other notebook
                slides=deck.slides(notebook),
            )
        )


def present(folder: Path, file: Path, options: Sequence[str]) -> None:
    """Serve a notebook of a folder until Ctrl+C. Options on the command line have the last word."""
    settings = {
        **SERVER_SETTINGS,
        "root_dir": str(folder),
        "default_url": f"/slides/{quote(file.as_posix())}",
        "open_browser": True,
        "answer_yes": True,  # there is nothing to lose by stopping
        "tornado_settings": {"lecture": file.as_posix()},
    }
    kernels = {"autorestart": False, "transport_encryption": "auto"}
    config = Config(ServerApp=settings, ServerKernelManager=kernels)
    server = SlideServer.instance(config=config)
    server.initialize(list(options), find_extensions=False)
    assets = [str(_PAGE), *{str(face.path.parent) for face in fonts.FACES}]
    routes = [
        (url_path_join(server.base_url, "slides/(.+)"), _Slides),
        (url_path_join(server.base_url, "kernel/(.+)"), KernelRelay),
        (url_path_join(server.base_url, "page/(.+)"), FileFindHandler, {"path": assets}),
    ]
    server.web_app.add_handlers(".*", routes)
    server.start()
