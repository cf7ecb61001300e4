"""Settings for every test run that pyproject.toml cannot hold."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest

collect_ignore = [
    "mlrlearn/exercises/authoring/template",
    "tests/course/first_release",  # data for the upgrade tests, with that release's own outputs
]


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    config.option.nbval_sanitize_with = config.rootpath / "tests" / "nbval.cfg"
    storage = TemporaryDirectory()
    config.add_cleanup(storage.cleanup)
    os.environ["MLRLEARN_STORAGE"] = str(Path(storage.name, "collection"))
    # The cells of a notebook share a kernel, so with -n they must stay on one worker.
    if getattr(config.option, "dist", "no") == "load":
        config.option.dist = "loadscope"


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup():
    """Give each test storage of its own, never the user's. Notebooks could not use a fixture."""
    os.environ["MLRLEARN_STORAGE"] = str(
        Path(os.environ["MLRLEARN_STORAGE"]).with_name(uuid4().hex)
    )


@pytest.fixture(scope="session", autouse=True)
def _names_in_doctests(doctest_namespace):
    import mlrlearn as mlr

    cheddar = mlr.load("cheddar")
    doctest_namespace.update(mlr=mlr, cheddar=cheddar, fit=mlr.lm("taste ~ H2S + Lactic", cheddar))
