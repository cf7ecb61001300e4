"""Settings for every test run that pyproject.toml cannot hold."""

import atexit
import os
from compileall import compile_dir
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest

# The workers already fill the cores. This must be said before numpy is imported.
for library in ("OMP", "OPENBLAS", "MKL"):
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")

USE_THE_SITE = ("tests/course/site/", "tests/browser/test_site.py")
collect_ignore = [
    "mlrlearn/exercises/authoring/template",
    "tests/course/first_release",  # data for the upgrade tests, with that release's own outputs
]


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    config.option.nbval_sanitize_with = config.rootpath / "tests" / "nbval.cfg"
    storage = TemporaryDirectory(ignore_cleanup_errors=True)
    atexit.register(storage.cleanup)  # after IPython has closed its history there
    os.environ["MLRLEARN_STORAGE"] = str(Path(storage.name, "collection"))
    os.environ["IPYTHONDIR"] = storage.name  # not the user's history and start-up files
    if not hasattr(config, "workerinput"):  # a worker inherits these
        compile_dir(config.rootpath / "mlrlearn", quiet=2)
        paths = [str(config.rootpath / "tests" / "startup"), os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a worker often waits for a browser or a kernel."""
    return (yield) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep on one worker the tests that share set-up: a file's, a notebook's, and the site's."""
    items.sort(key=lambda item: not item.nodeid.startswith(USE_THE_SITE))  # the longest goes first
    for item in items:
        if item.nodeid.startswith(USE_THE_SITE):
            item.add_marker(pytest.mark.xdist_group("site"))
        elif not item.get_closest_marker("any_worker"):
            item.add_marker(pytest.mark.xdist_group(item.nodeid.partition("::")[0]))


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
