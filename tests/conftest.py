import logging

import pytest
from helpers import build
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _forget_log_settings():
    yield
    logging.getLogger("pipeline").handlers.clear()
    logging.getLogger("pipeline").setLevel(logging.NOTSET)


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """The catalogue of configs/small.toml, from an unbroken run. Tests must not change it."""
    folder = tmp_path_factory.mktemp("small")
    assert build(folder).exit_code == 0
    return folder / "out"
