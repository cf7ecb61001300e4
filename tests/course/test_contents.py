"""The contents manager, as a JupyterHub may use it for notebooks that are not the course's."""

import asyncio
import platform

import nbformat
import pytest

from mlrlearn.course.contents import CourseContents


@pytest.mark.parametrize(("name", "version"), [("python", platform.python_version()), ("R", "1")])
def test_only_a_python_notebook_is_told_of_this_python(name, version, tmp_path, user):
    metadata = {"language_info": {"name": name, "version": "1"}}
    nbformat.write(nbformat.v4.new_notebook(metadata=metadata), tmp_path / "one.ipynb")
    model = asyncio.run(CourseContents(root_dir=str(tmp_path)).get("one.ipynb"))
    language = model["content"].metadata.language_info
    assert (language["name"], language["version"]) == (name, version)
