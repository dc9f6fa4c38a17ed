import fcntl
import logging
import os
import shutil
import signal

import pytest
from helpers import STORED, build
from hypothesis import HealthCheck, settings

from pipeline.core.kernel_cache import cache_root

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# A test that moves the home folder must still find the compiled kernels.
os.environ["NUMBA_CACHE_DIR"] = str(cache_root())


@pytest.fixture(autouse=True)
def _forget_log_settings():
    yield
    logging.getLogger("pipeline").handlers.clear()
    logging.getLogger("pipeline").setLevel(logging.NOTSET)


@pytest.fixture
def western_windows(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1252")


@pytest.fixture
def here(tmp_path, monkeypatch):
    """The current folder, with a catalogue in `pack` and the home folder in `home`."""
    shutil.copytree(STORED / "catalogue", tmp_path / "pack")
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def folder(tmp_path):
    """A folder whose `out` holds the first release's catalogue, for a build to replace."""
    shutil.copytree(STORED / "catalogue", tmp_path / "out")
    return tmp_path


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """The catalogue of configs/small.toml, built once for all workers. Tests must not change it."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    folder = shared / "small-build"
    with (shared / "small-build.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "out" / "manifest.json").exists():
            assert build(folder).exit_code == 0
    return folder / "out"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test that needs a browser is slow."""
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
