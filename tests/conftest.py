import os
import threading

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # so that presenting leaves the desktop alone

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("STATLEARN_EXAMPLES", "80")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the long sweeps as well")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("sweep")])
        items[:] = [item for item in items if not item.get_closest_marker("sweep")]


@pytest.fixture(scope="session")
def application(qapp):
    from statlearn_app.shell.application import prepare

    prepare(qapp)
    return qapp


@pytest.fixture
def user(application, qtbot, monkeypatch):
    """Someone in front of a fresh window of 1280×720. No worker may outlive that window."""
    from driver import User

    monkeypatch.setattr("statlearn_app.runtime.motion.Move.reduced", True)
    driver = User(qtbot)
    yield driver
    driver.leave()
    assert [t.name for t in threading.enumerate() if t.name.startswith("statlearn")] == []


@pytest.fixture
def other_user(user, qtbot):
    """The same person, in front of a second window."""
    from driver import User

    driver = User(qtbot)
    yield driver
    driver.leave()
