"""How JupyterLab opens and saves notebooks, so that they are still right on the next visit."""

import asyncio
from copy import deepcopy
from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from mlrlearn.course.front_page import show_progress
from mlrlearn.notebooks import WIDGET_VIEW

Model = dict[str, Any]


class CourseContents(AsyncLargeFileManager):
    """JupyterLab's usual access to files, less what belongs to one kernel or one Python."""

    async def get(self, *arguments: Any, **options: Any) -> Model:
        model = await super().get(*arguments, **options)
        if notebook := _notebook_in(model):
            _pictures_for_sliders(notebook)
            _name_this_python(notebook)
            await asyncio.to_thread(show_progress, notebook)
        return model

    async def save(self, model: Model, path: str = "") -> Model:
        if notebook := _notebook_in(model):
            _pictures_for_sliders(notebook)
        return await super().save(model, path)


def _notebook_in(model: Model) -> Model | None:
    return model.get("content") if model.get("type") == "notebook" else None


def _pictures_for_sliders(notebook: Model) -> None:
    """A widget ends with its kernel, and JupyterLab would show an error in place of its picture."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output["data"].pop(WIDGET_VIEW, None)


def _name_this_python(notebook: Model) -> None:
    """Say what the kernel is about to say, or JupyterLab would take its word for a change."""
    from ipykernel.ipkernel import IPythonKernel

    metadata = notebook["metadata"]
    if metadata.get("language_info", {}).get("name", "python") == "python":  # a hub may serve R
        metadata["language_info"] = deepcopy(IPythonKernel.language_info)
