import threading
import time
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QObject

from statlearn_app.labs.shattering.lab import LAB
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.runtime.pulse import Pulse
from statlearn_core.progress import report


@pytest.fixture
def jobs(application):
    owner = QObject()
    runner = JobRunner(owner)
    runner.seen = []
    runner.delivered.connect(runner.seen.append)
    yield runner
    runner.close()


def until(event):
    while not event.is_set():
        report(0.5)
        time.sleep(0.001)


def test_a_result_for_an_older_request_is_dropped(jobs, qtbot):
    started, release = threading.Event(), threading.Event()

    def deaf_to_cancelling():
        started.set()
        release.wait()
        yield "old"

    jobs.submit(deaf_to_cancelling)
    started.wait()
    jobs.submit(lambda: ["new"])
    release.set()
    qtbot.waitUntil(lambda: not jobs.busy)
    assert jobs.seen == ["new"]


def test_the_quick_part_arrives_while_the_rest_is_running(jobs, qtbot):
    release = threading.Event()

    def staged():
        yield "proof"
        until(release)
        yield "run"

    jobs.submit(staged)
    qtbot.waitUntil(lambda: jobs.seen == ["proof"] and jobs.fraction == 0.5)
    release.set()
    qtbot.waitUntil(lambda: jobs.seen == ["proof", "run"])


def test_slow_work_can_be_stopped_and_resumed(user, qtbot, monkeypatch):
    view, release, analyse = user.open("shattering"), threading.Event(), LAB.analyse

    def slow(state, previous):
        until(release)
        yield from analyse(state, previous)

    monkeypatch.setattr(LAB, "analyse", slow)
    user.click((0, 1))
    qtbot.waitUntil(view.banner.button.isVisible)
    user.push(view.banner.button)
    assert user.verdict.startswith("Stopped")
    release.set()
    user.push(view.banner.button)
    assert "14 of 16" in user.verdict


def test_a_failed_analysis_is_shown_and_the_work_is_kept(user, qtbot, monkeypatch):
    user.open("shattering")
    monkeypatch.setattr(LAB, "analyse", lambda *_: 1 / 0)
    with qtbot.captureExceptions() as raised:
        user.click((0, 1))
        assert "ZeroDivisionError" in user.verdict
    assert len(raised) == 1 and len(user.points) == 4


def test_no_frame_waits_for_work_that_is_known_to_be_slow(jobs, qtbot):
    jobs.submit(lambda: ["fits"], is_slow=True)
    assert jobs.busy and not jobs.seen
    qtbot.waitUntil(lambda: jobs.seen == ["fits"] and not jobs.busy)


def test_a_job_rests_while_the_window_is_in_a_long_turn(jobs, qtbot, monkeypatch):
    monkeypatch.setattr(Pulse, "is_late", True)
    begun = threading.Event()
    jobs.submit(lambda: [begun.set()], wait=False)
    assert not begun.wait(0.05)
    monkeypatch.setattr(Pulse, "is_late", False)
    qtbot.waitUntil(begun.is_set)


@pytest.mark.parametrize(("away", "is_late"), [(0.005, False), (0.05, True), (1, False)])
def test_a_window_that_stays_away_does_not_hold_a_job_up(application, monkeypatch, away, is_late):
    owner, clock = QObject(), SimpleNamespace(perf_counter=lambda: 0)
    monkeypatch.setattr("statlearn_app.runtime.pulse.time", clock)
    (pulse := Pulse(owner)).start()
    clock.perf_counter = lambda: away
    assert pulse.is_late == is_late
    pulse.stop()
    assert not pulse.is_late
