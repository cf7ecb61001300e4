"""The line between a page of slides and its kernel, which lives as long as the page is open."""

import asyncio
import json
from contextlib import suppress
from posixpath import dirname
from queue import Empty
from typing import Any, cast

from jupyter_client.asynchronous import AsyncKernelClient
from jupyter_server.auth.decorator import ws_authenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import ApiPath
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from mlrlearn.course.slides import markup

_OUTPUTS = ("stream", "display_data", "update_display_data", "execute_result", "error")


class KernelRelay(WebSocketHandler, JupyterHandler):  # type: ignore[misc]
    """Pass Jupyter's messages both ways, adding the HTML for whatever the page has to show."""

    @ws_authenticated
    async def get(self, notebook: str) -> None:
        await super().get(notebook)

    async def open(self, notebook: str) -> None:
        folder = ApiPath(dirname(notebook))
        self._kernel_id = await self.kernel_manager.start_kernel(path=folder)
        self._kernel: Any = self.kernel_manager.get_kernel(self._kernel_id)
        self._client = cast(AsyncKernelClient, self._kernel.client())
        self._client.start_channels(stdin=False, hb=False, control=False)
        await self._client.wait_for_ready()
        self._listening = asyncio.create_task(self._listen())

    def on_message(self, message: str | bytes) -> None:
        asked = json.loads(message)
        request = self._client.session.msg(asked["type"], asked["content"])
        request["header"]["msg_id"] = asked["id"]
        self._client.shell_channel.send(request)

    async def _listen(self) -> None:
        try:
            while self.ws_connection and await self._kernel.is_alive():
                with suppress(Empty, WebSocketClosedError):
                    await self.write_message(_for_page(await self._client.get_iopub_msg(timeout=1)))
        finally:
            self.close()
            self._client.stop_channels()
            if not self._kernel.shutting_down:
                await self.kernel_manager.shutdown_kernel(self._kernel_id, now=True)


def _for_page(message: dict[str, Any]) -> dict[str, Any]:
    kind, content = message["msg_type"], message["content"]
    if kind in _OUTPUTS:
        content = markup.output(content | {"output_type": kind})
    elif kind == "execute_input":
        content = {"html": markup.code(content["code"])}
    elif kind in ("comm_open", "comm_msg"):
        state = content["data"].get("state", {})  # of a widget
        if "description" in state:
            state["description"] = markup.label(state["description"])
        if "outputs" in state:
            state["outputs"] = [markup.output(output) for output in state["outputs"]]
    return {"type": kind, "content": content, "request": message["parent_header"].get("msg_id")}
