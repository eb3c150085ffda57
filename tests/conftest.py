"""The fixtures that all tests share, and the choice between the quick run and the whole one."""

import gc
import os
import sys
import threading
from collections import defaultdict
from hashlib import sha256

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

from statlearn_app.runtime import process

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # so that presenting leaves the desktop alone
for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):  # each core has a worker already
    os.environ.setdefault(name, "1")
process.import_qt()  # as the app does, which makes every later import quicker

QUICK_EXAMPLES, ALL_EXAMPLES = 24, 80  # for each property test


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the long sweeps as well")


def is_quick(config):
    """Whether the sweeps are left out. A test that is chosen by name or by marker always runs."""
    choices = "all", "file_or_dir", "keyword", "markexpr", "lf"
    return not any(config.getoption(name, default=None) for name in choices)


def pytest_configure(config):
    usual = QUICK_EXAMPLES if is_quick(config) else ALL_EXAMPLES
    settings.register_profile(
        "seeded",
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=int(os.environ.get("STATLEARN_EXAMPLES", usual)),
        suppress_health_check=list(HealthCheck),
    )
    settings.load_profile("seeded")


def beyond_their_samples(items):
    """The cases that a test marked `sample(count)` has beyond that many, the same in each run."""
    cases = defaultdict(list)
    for item in items:
        if marker := item.get_closest_marker("sample"):
            cases[item.path, item.originalname, *marker.args].append(item)
    for (*_, count), group in cases.items():
        yield from sorted(group, key=lambda item: sha256(item.name.encode()).digest())[count:]


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(config, items):
    for item in beyond_their_samples(items):
        item.add_marker("sweep")
    if is_quick(config):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("sweep")])
        items[:] = [item for item in items if not item.get_closest_marker("sweep")]
    else:  # so that `-m sweep` gives them the examples that the quick run left out
        for item in items:
            if is_hypothesis_test(item.obj):
                item.add_marker("sweep")


def pytest_collection_finish():
    """What has been imported stays for good, so no search for garbage need look at it."""
    gc.freeze()
    gc.enable()


@pytest.fixture(scope="session")
def application(qapp):
    from statlearn_app.shell.application import prepare

    prepare(qapp)
    return qapp


@pytest.fixture(autouse=True)
def closed_windows_are_deleted():
    """A command that is run in this process leaves its closed window behind, and every later
    change of theme would restyle it."""
    yield
    if driver := sys.modules.get("driver"):
        driver.delete_closed_windows()


@pytest.fixture(autouse=True)
def a_lone_widget_has_the_usual_look(request):
    """Whatever theme the test before it chose. A user sees to that on arriving."""
    if "application" in request.fixturenames and "user" not in request.fixturenames:
        from statlearn_app.runtime import theme

        request.getfixturevalue("application")
        if theme.current() != theme.THEMES["light"]:
            theme.apply("light")


@pytest.fixture(autouse=True)
def digits_are_usual_again():
    yield
    if precision := sys.modules.get("statlearn_app.runtime.precision"):
        precision.chosen.decimals = 0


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
