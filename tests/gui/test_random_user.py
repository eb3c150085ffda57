"""A seeded user who clicks, drags and types at random in the real window."""

import os
import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QPushButton, QTabWidget

from driver import ALT, LEFT, PLAIN, SHIFT
from statlearn_app.labs import registry
from statlearn_app.lesson.format import decode, encode
from statlearn_app.runtime import theme
from statlearn_app.widgets.fields import Choice, NumberField
from statlearn_app.widgets.plot import Plot
from statlearn_app.widgets.slider import Slider

ACTIONS = int(os.environ.get("STATLEARN_ACTIONS", "60"))
KEYS = "1 1 2 3 4 5 6 A F G T H N 0 + - . Del Left Right Right Home End Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+A"
KEYS += " Alt+Up Ctrl+Left Ctrl+Backspace Esc"
TEXTS = ["0", "1", "2", "7", "-1", "0,5", "1e-9", "1e-300", "1e12", "1e400", "99%", "x", "30"]
LEAVES_THE_LAB = ("Save", "Test this", "Use in", "Show", "10,000", "1,000")


class RandomUser:
    def __init__(self, user, seed):
        self.user, self.random = user, random.Random(seed)

    def any(self, kind):
        found = [w for w in self.user.view.findChildren(kind) if w.isVisible() and w.isEnabled()]
        return self.random.choice(found) if found else None

    def spot(self, widget):
        return QPoint(self.random.randrange(widget.width()), self.random.randrange(widget.height()))

    def act(self):
        user, pick = self.user, self.random.choice
        kind = pick(
            [Plot] * 5
            + [None] * 5
            + [NumberField, Choice] * 2
            + [Slider, QCheckBox, QPushButton, QTabWidget]
        )
        widget = kind and self.any(kind)
        if widget is None:
            user.view.setFocus()
            user.press(pick(KEYS.split()))
        elif kind in (Plot, Slider):
            widget = pick([widget, getattr(user.view, "canvas", widget)])
            spots = [self.spot(widget) for _ in range(pick([1, 1, 2]))]
            user.drag_pixels(widget, *spots, modifier=pick([PLAIN] * 4 + [ALT, SHIFT]))
        elif kind is NumberField:
            widget.setFocus()
            widget.selectAll()
            QTest.keyClicks(widget, pick(TEXTS))
        elif kind is Choice:
            widget.setCurrentIndex(self.random.randrange(widget.count()))
            widget.activated.emit(widget.currentIndex())
        elif kind is QTabWidget:
            widget.setCurrentIndex(self.random.randrange(widget.count()))
        elif not widget.text().startswith(LEAVES_THE_LAB) or widget.text().startswith("Show "):
            QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        if self.random.random() < 0.01:
            user.window.choose_theme(pick(list(theme.THEMES)))
        if self.random.random() < 0.03 and hasattr(user.view, "canvas"):
            user.view.canvas.zoom(10.0 ** self.random.randint(-14, 14))


@pytest.mark.timeout(300 + ACTIONS)
@pytest.mark.parametrize("lab", registry.LABS)
def test_nothing_raises_and_the_work_can_always_be_saved(user, lab):
    view, visitor = user.open(lab), RandomUser(user, f"{lab}{ACTIONS}")
    for done in range(ACTIONS):
        visitor.act()
        if done % 3 == 0:
            user.wait()
            assert view.lab.error is None and "undefined" not in view.banner.verdict.text
            lesson = user.window.as_lesson()
            assert decode(encode(lesson, readable=False), registry) == lesson
