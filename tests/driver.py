"""Works the real window with mouse and key events."""

import gc
from contextlib import contextmanager
from itertools import pairwise
from unittest.mock import patch

import numpy as np
from msgspec.structs import asdict, replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QPushButton

from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.copying import as_text
from statlearn_app.runtime import theme
from statlearn_app.runtime.workers import wait_for_closed
from statlearn_app.shell.cli.unattended import settle
from statlearn_app.shell.window.main_window import MainWindow
from statlearn_app.widgets.controls.fields import number_field_of
from statlearn_app.widgets.describing import parts_of

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT, ALT = (getattr(Qt.KeyboardModifier, f"{n}Modifier") for n in ("No", "Shift", "Alt"))


def delete_closed_windows():
    for window in QApplication.topLevelWidgets():
        if isinstance(window, MainWindow) and not window.isVisible():
            assert wait_for_closed(60)
            window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class User:
    usual_look = None

    def __init__(self, qtbot):
        self.qtbot, self.settings = qtbot, None
        self.arrive()

    def arrive(self):
        if (theme.active.chosen, theme.current()) != User.usual_look:  # restyling is slow
            theme.choose("light")
            theme.resize_text(0)
            User.usual_look = theme.active.chosen, theme.current()
        self._window = None

    @property
    def window(self):
        return self._window or self._start(None)

    def _start(self, lab):
        """On the lab that is first asked for, which spares building another."""
        self._window = MainWindow(lab, self.settings)
        self._window.show()
        self._window.activateWindow()
        self.qtbot.waitUntil(self._window.isActiveWindow)
        return self._window

    def leave(self, killed=False):
        """Without being asked. One who is killed leaves the autosave behind."""
        if self._window is None:
            return
        self.window.lessons.autosave.end(keep=killed)
        self.window.close()
        assert wait_for_closed(60)
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect(0)

    @property
    def view(self):
        return self.window.view

    @property
    def points(self):
        return self.view.state.points

    @property
    def verdict(self):
        self.wait()
        return self.view.banner.verdict.text

    @property
    def outcome(self):
        """Even where the headline has not come to it yet."""
        self.wait()
        return self.view.outcome().text

    def wait(self):
        settle(self.window)

    def open(self, lab, **fields):
        view = (self._window or self._start(lab)).labs.open(lab)
        if fields:
            view.document.edit(replace(view.state, **fields), "Set up", reframe=True)
        self.wait()
        return view

    def open_initial(self, lab, **fields):
        """From the defaults of a saved scene, and not from the example of the lab's first page."""
        return self.open(lab, **{**asdict(self.open(lab).model.initial()), **fields})

    def place(self, xy, labels=None):
        self.view.load(PointSet.of(xy, labels), "Set up")
        self.wait()

    def pixel(self, xy):
        return self.view.canvas.widget_position(xy).toPoint()

    def click(self, xy, button=LEFT, modifier=PLAIN):
        QTest.mouseClick(self.view.canvas, button, modifier, self.pixel(xy))

    def drag(self, *places, modifier=PLAIN, release=True):
        self.drag_pixels(
            self.view.canvas, *map(self.pixel, places), modifier=modifier, release=release
        )

    def drag_pixels(self, widget, *pixels, modifier=PLAIN, release=True):
        QTest.mousePress(widget, LEFT, modifier, pixels[0])
        for start, end in pairwise(pixels):
            for x, y in np.linspace(start.toTuple(), end.toTuple(), 5)[1:]:
                QTest.mouseMove(widget, QPoint(round(x), round(y)))
        if release:
            QTest.mouseRelease(widget, LEFT, modifier, pixels[-1])
        else:
            self.wait()  # the points follow when their result is ready

    def press(self, *keys):
        for key in keys:
            window = self.window
            if not QApplication.activeWindow():  # as a desktop does once a progress dialog has gone
                window.activateWindow()
                QApplication.processEvents()
            QTest.keySequence(QApplication.focusWidget() or window, QKeySequence(key))
            QApplication.processEvents()
            window.lessons.finish_save()
            window.lessons.autosave.writer.finish()

    def push(self, button):
        QTest.mouseClick(button, LEFT)
        self.wait()

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        self.press("Return")
        self.wait()

    def choose(self, choice, text):
        index = choice.findText(text)  # a whole title, or else its beginning
        index = index if index >= 0 else choice.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert index >= 0, text
        choice.showPopup()
        choice.view().setCurrentIndex(choice.model().index(index, 0))
        QTest.keyClick(choice.view(), Qt.Key.Key_Return)
        self.window.activateWindow()
        self.wait()

    def turn_to(self, page):
        """By a click on this title in the row of pages."""
        tabs = self.view.page_row.tabs
        at = [tabs.tabText(at) for at in range(tabs.count())].index(page)
        QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(at).center())
        self.wait()

    def parts(self, kind, name=None):
        """The lab's widgets of that kind that are in sight, in the order of reading."""
        self.wait()
        view = self.view
        found = (part for part in view.findChildren(kind) if part.isVisible())
        found = (part for part in found if name in (None, part.accessibleName()))
        return sorted(found, key=lambda part: part.mapTo(view, QPoint()).toTuple()[::-1])

    def part(self, kind, name=None):
        (found,) = self.parts(kind, name)
        return found

    def control(self, field):
        self.wait()
        return self.view.controls[field]

    def field(self, name):
        """Where the number of that control is typed."""
        return number_field_of(self.control(name))

    def button(self, text):
        (found,) = (one for one in self.parts(QPushButton) if one.text().startswith(text))
        return found

    @property
    def words(self):
        """All that the lab shows in words."""
        self.wait()
        return as_text(parts_of(self.view))

    def type_points(self, rows, first_row=0):
        """Into the table, cell by cell."""
        self.view.tools.table.setChecked(True)
        table = self.view.point_table.table
        table.setFocus()
        table.setCurrentIndex(table.model().index(first_row, 1))
        for cell in (cell for row in rows for cell in row):
            for key in cell:
                QTest.keyClicks(QApplication.focusWidget(), key)
            self.press("Tab")
        self.view.setFocus()
        self.wait()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")
        self.wait()

    def confirm_preview(self):
        self.push(self.window.files.preview.confirm)
        self.window.activateWindow()
        self.wait()

    def answering(self, path):
        """The next save dialog is answered with this path."""
        return patch.object(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))

    @contextmanager
    def replying(self, *buttons):
        """Exactly these questions come, and these buttons are pressed. Gives the questions."""
        asked = []

        def reply(box):
            asked.append(box.text())
            next(b for b in box.buttons() if b.text() == buttons[len(asked) - 1]).click()

        with patch.object(QMessageBox, "exec", reply):
            yield asked
            self.wait()
        assert len(asked) == len(buttons), asked

    def present(self, *scenes):
        self.window.setFixedSize(1280, 720)
        self.window.workspace.document.show(scenes)
        self.press("F5")
        self.wait()
        return self.window.workspace.stage

    def open_file(self, path):
        self.window.files.open(path)
        self.wait()

    def save_as(self, path):
        with self.answering(path):
            self.press("Ctrl+Shift+S")

    def export(self, words, path):
        action = next(a for a in self.view.menu_actions["Export"] if words in a.text())
        with self.answering(path):
            action.trigger()
        return path

    def example(self, title):
        self.choose(self.view.controls["points"].choice, title)

    def shapes(self, kind, **fields):
        self.wait()
        return [
            shape
            for shape in self.view.canvas.picture
            if isinstance(shape, kind) and all(getattr(shape, k) == v for k, v in fields.items())
        ]
