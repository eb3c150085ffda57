"""What is left undone for speed must not show."""

import hashlib
import os
import subprocess
import sys
import weakref

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid
from sklearn.svm import SVC

from statlearn_app.drawing.frame import thinned
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.kernels.lab import LAB as KERNELS
from statlearn_app.labs.kernels.svm.analysis import rbf_surface
from statlearn_app.runtime import theme
from statlearn_app.runtime.motion import Move
from statlearn_app.shell.files.reading import LessonFile
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.plot.plot import Layer
from statlearn_core import svm
from statlearn_core.kernels import Rbf


@pytest.mark.sweep
def test_a_lab_that_was_away_looks_like_one_that_saw_the_new_theme(user):
    def picture():
        user.wait()
        return user.view.grab().toImage()

    user.window.setFixedSize(1280, 720)
    margins = user.open("margins")
    light = picture()
    theme.choose("dark")
    dark = picture()
    theme.choose("projector")
    user.open("shattering")
    for name, expected in ("dark", dark), ("light", light):
        theme.choose(name)
        assert not user.window.isAncestorOf(margins)
        user.open("margins")
        assert picture() == expected
        user.open("shattering")


@pytest.mark.sweep
@pytest.mark.parametrize("lab", ["pac", "perceptron", "kernels"])
def test_pages_that_were_put_away_come_back_as_they_were_and_in_the_new_theme(user, lab):
    def pictures():
        for page in pages:
            view.open_page(page)
            user.wait()
            view.clearFocus()
            yield page.title, view.grab().toImage()

    user.window.setFixedSize(1280, 720)
    theme.choose("dark")
    view = user.open(lab)
    pages = view.model.pages
    list(pictures())  # a page may set fields that the others then show
    expected, built = dict(pictures()), len(view.findChildren(QWidget))
    view.open_page(pages[0])
    theme.choose("light")
    assert len(view.findChildren(QWidget)) < built
    user.wait()
    theme.choose("dark")
    assert [title for title, picture in pictures() if picture != expected[title]] == []


def test_a_page_is_first_painted_where_it_stays(user, monkeypatch):
    view, sizes, paint = user.open("shattering"), [], Layer.paint

    def noting(layer, *arguments):
        sizes.append(view.canvas.size())
        paint(layer, *arguments)

    monkeypatch.setattr(Layer, "paint", noting)
    before = view.canvas.size()
    user.turn_to("Rademacher")
    assert sizes and all(size == view.canvas.size() != before for size in sizes)


@pytest.mark.sweep
def test_the_other_labs_are_imported_after_the_launch_and_not_under_a_held_mouse():
    script = """
import sys
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from statlearn_app.runtime.waiting import wait_while
from statlearn_app.shell.cli.unattended import settle, unattended_window

def loaded():
    return [name in sys.modules for name in ("statlearn_app.labs.kernels.lab", "scipy.special")]

with unattended_window(None, "light") as window:
    settle(window)
    window.preloading.start()
    QTest.mousePress(window.windowHandle(), Qt.MouseButton.LeftButton)
    QTest.qWait(1500)
    held = loaded()
    QTest.mouseRelease(window.windowHandle(), Qt.MouseButton.LeftButton)
    wait_while(lambda: window.preloading.busy, lambda: None)
    print(held, loaded())
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, timeout=120)
    assert printed.strip() == "[False, False] [True, True]"


def test_a_window_without_settings_leaves_motion_as_it_is(user):
    assert user.window.menus.reduce_motion.isChecked() and Move.reduced


def test_a_lab_that_is_away_ends_with_its_window(user):
    margins = user.open("margins")
    user.open("shattering")
    theme.choose("dark")
    user.leave()
    user.arrive()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not isValid(margins)


def test_a_table_on_screen_keeps_up_with_a_drag(user):
    user.open("margins")
    table = user.part(Table, "Margins").viewport()

    def on_screen():
        user.wait()
        corner, window = table.mapTo(user.window, table.rect().topLeft()), user.window
        return window.screen().grabWindow(window.winId(), *corner.toTuple(), 400, 100).toImage()

    before, place = on_screen(), user.points.xy[0]
    user.drag(place, place + np.array([0, 0.3]))
    after = on_screen()
    table.update()
    assert before != after == on_screen()


@pytest.mark.parametrize("roughness", [0, 0.05, 0.3, 20])
def test_a_thinned_curve_stays_within_a_fifth_of_a_pixel(roughness):
    x = np.linspace(0, 800, 401)
    y = 100 * np.sin(x / 150) + np.random.default_rng(1).normal(0, roughness, 401)
    curve = np.column_stack([x, y])
    thin = thinned(curve)
    starts, steps = thin[:-1], np.diff(thin, axis=0)
    along = (((curve[:, None] - starts) * steps).sum(2) / (steps**2).sum(1)).clip(0, 1)
    away = np.linalg.norm(curve[:, None] - starts - along[..., None] * steps, axis=2)
    assert away.min(axis=1).max() <= 0.2 and (roughness or len(thin) < 100)


def test_thinning_keeps_breaks_and_turns_back():
    curve = np.column_stack([np.r_[0:50, 48:0:-1], np.zeros(98)])
    curve[21] = np.nan
    thin = thinned(curve)
    gap = np.flatnonzero(np.isnan(thin[:, 0]))[0]
    assert thin[[0, gap - 1, gap + 1, -1], 0].tolist() == [0, 20, 22, 1] and 49 in thin


def test_the_rbf_surface_is_the_sum_over_the_points():
    xy = np.random.default_rng(1).normal(size=(40, 2)) * (1, 2) + (300, -70)
    labels = np.where((xy[:, 0] - 300) * (xy[:, 1] + 70) > 0, 1, -1)
    machine = svm.fit(xy, labels, Rbf(0.7), C=5)
    xs, ys = np.linspace(270, 304, 35), np.linspace(-75, -65, 9)
    expected = [
        [machine.alpha * labels @ np.exp(-0.7 * ((xy - (x, y)) ** 2).sum(1)) for x in xs]
        for y in ys
    ]
    assert rbf_surface(machine, xs, ys) == pytest.approx(np.add(expected, machine.b), abs=1e-9)


@pytest.mark.sweep
def test_a_lab_out_of_sight_shows_and_saves_the_lesson_opened_meanwhile(user, tmp_path):
    path = tmp_path / "two.statlearn"
    user.open("margins")
    user.place([[0, 0], [0, 4]], [1, -1])
    user.open("shattering")
    assert user.window.lessons.save_to(path)
    user.open("margins")
    user.place([[7, 7]], [1])
    user.open("pac", delta=0.25)
    user.window.files.open(path)
    user.wait()
    labs = user.window.workspace.as_lesson().labs
    assert labs["margins"].state.points.xy.tolist() == [[0, 0], [0, 4]] and "pac" not in labs
    assert user.open("margins").state == labs["margins"].state
    assert user.open("pac").state.delta != 0.25 and not user.window.isWindowModified()


@pytest.mark.sweep
def test_a_scene_that_waits_behind_the_labs_comes_back_as_it_was(user):
    workspace = user.window.workspace
    user.window.setFixedSize(1280, 720)
    user.open("margins")
    workspace.present()
    user.wait()
    before = workspace.stage.shown.grab().toImage()
    user.open("pac")
    workspace.resume()
    user.wait()
    shown = workspace.stage.shown
    assert shown.isVisible() and shown.grab().toImage() == before


def test_a_large_lesson_is_hashed_again_only_once_it_has_been_touched(tmp_path, monkeypatch):
    path, content, hashed = tmp_path / "large", bytes(5 * 1024**2), []
    path.write_bytes(content)
    file, digest = LessonFile.holding(path, content), hashlib.file_digest
    monkeypatch.setattr(hashlib, "file_digest", lambda *what: hashed.append(1) or digest(*what))
    assert (file.fate(), hashed) == ("", [])
    for moment, written, fate in (1, content, ""), (2, b"1" + content[1:], "changed"):
        path.write_bytes(written)
        os.utime(path, (moment, moment))
        assert file.fate() == fate
    path.unlink()
    assert file.fate() == "removed"


def test_a_dragged_svm_is_solved_once_and_is_still_libsvm_s():
    xy = np.random.default_rng(1).normal(size=(80, 2))
    labels = np.where(xy[:, 0] * xy[:, 1] > 0, 1, -1)
    state = replace(KERNELS.initial(), points=PointSet.of(xy, labels), held_out=0)
    *_, before = KERNELS.analyse(state, None)
    moved = replace(state, points=state.points.placed([0], xy[0] + 0.4))
    (fit,) = KERNELS.analyse(moved, before)
    rival = SVC(C=state.C, gamma=state.gamma, tol=1e-10).fit(moved.points.xy, labels)
    assert fit.machine.support.tolist() == sorted(rival.support_)
    assert fit.machine.decision_function(xy) == pytest.approx(rival.decision_function(xy), abs=1e-5)


@pytest.mark.sample(1)
@pytest.mark.parametrize("lab", ["shattering", "perceptron", "margins", "kernels", "overfitting"])
def test_points_that_a_drag_has_left_behind_are_freed_at_once(user, lab):
    view, left = user.open(lab), []
    view.load(PointSet.of([(0, 0), (1, 2), (2, 1)], [1, -1, 1]), "Set up")
    for step in range(1, 11):
        points = view.state.points.placed([0], (-step, 0))
        view.document.edit(replace(view.state, points=points), "Move point", gesture=1)
        user.wait()
        left.append(weakref.ref(points))
    assert [points() for points in left[:5]] == [None] * 5
