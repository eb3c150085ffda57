"""A chapter's text, as far as it has been read. It says which scene the reader is at."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QPushButton, QScrollArea, QSizePolicy, QWidget

from statlearn_app.lesson.scene import Scenes
from statlearn_app.runtime.motion import Move
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.reading.resting import RestingNumbers
from statlearn_app.teaching.reading.section import Section
from statlearn_app.widgets.layout import column, finish_layouts, insert, row, stack

_LANDING = 0.12  # where a scene's top comes to rest, as a share of the height
_BAND = 0.25, 0.55  # where the eye is
_SCROLL_REST_MS = 140
_FILLING_MS = 10  # between two scenes that are added out of sight
_CLEAR = 24  # pixels, between what is kept in sight and the edge


class _Text(QFrame):
    def sizeHint(self) -> QSize:
        """It has none, for which it would all be laid out at another width."""
        return QSize()


class Column(QScrollArea):
    turned = Signal(int, int)  # by scrolling or clicking, to the scene of this number, at this beat
    continued = Signal()
    added = Signal(object, int)  # a section, and its scene's number

    def __init__(self, attempts: Attempts) -> None:
        super().__init__(widgetResizable=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Or the text would be laid out both with the bar and without it.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("The chapter")
        self.setObjectName("chapter")
        self.sections: dict[int, Section] = {}
        self.number = self._last = -1
        self._attempts = attempts
        self._scenes: Scenes = ()
        self._chapter = range(0)
        self._aims_at = ""  # a part of the scene, until the reader scrolls
        self._scrolled_from = 0
        self._way = 0, 0
        self._is_arriving = False  # in the chapter, at a scene that should be there at once
        self.onward = QPushButton()
        self.onward.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._last_row = row(self.onward, None, margins=(20, 0, 18, 0))
        self._text, self._room = _Text(), QWidget()
        stack(self._text, gap=26)
        self._text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        page = column(self._text, self._last_row, self._room, None, margins=(6, 18, 0, 0), gap=14)
        page.setObjectName("paper")
        self.setWidget(page)
        self.numbers, self._move = RestingNumbers(self, attempts), Move(self, 350)
        self._rest = QTimer(self, singleShot=True, interval=_SCROLL_REST_MS)
        self._rest.timeout.connect(self._turn_to_what_is_read)
        self._filling = QTimer(self, singleShot=True, interval=_FILLING_MS)
        self._filling.timeout.connect(self._add_nearest)
        self._move.valueChanged.connect(self._glide)
        self._text.installEventFilter(self)
        self.onward.clicked.connect(self.continued)
        self.verticalScrollBar().actionTriggered.connect(self._follow_scrolling)
        self.verticalScrollBar().rangeChanged.connect(self._follow_range)
        self._follow_range()
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)

    @property
    def section(self) -> Section:
        return self.sections[self.number]

    @property
    def last(self) -> int:
        return self._last

    @property
    def busy(self) -> bool:
        is_waiting = self._rest.isActive() or self._filling.isActive()
        return self.numbers.busy or self._move.running or is_waiting

    def show_chapter(self, scenes: Scenes, chapter: range, number: int, last: int) -> None:
        """Show a chapter at least as far as the scene `last`, and the scenes before that whole.

        Those that are out of sight from scene `number` are added afterwards, one at a time.
        """
        if scenes is not self._scenes or chapter != self._chapter:
            self.clear()
            self._scenes, self._chapter = scenes, chapter
        self._last = max(self._last, last)
        for at in self.sections:
            self._reveal_if_passed(at)
        for at in (max(number - 1, chapter.start), number, self._last):
            self._add(at)
        room = self.viewport().height()
        for at in range(number + 1, self._last):
            if room > 0:
                room -= self._add(at).height()
        if self._missing:
            self._filling.start()

    def clear(self) -> None:
        self._aims_at = ""
        self._move.stop()
        self.numbers.forget()
        for section in self.sections.values():
            if section.panel:
                section.panel.end()
            section.hide()
            section.deleteLater()
        self.sections, self._scenes, self.number, self._last = {}, (), -1, -1
        self._filling.stop()
        self.verticalScrollBar().setValue(0)
        self._rest.stop()

    def turn_to(self, number: int) -> None:
        self._is_arriving = self.number < 0
        if self.number in self.sections:
            self.section.set_active(False)
        self.number = number
        self.section.set_active(True)

    def supply_numbers(self) -> None:
        self.numbers.supply([*self.sections.values()])

    def keep_in_sight(self, part: str) -> None:
        """Keep a part of the present scene in sight, also as the column grows.

        That is its "top", its "end", the "passage" in hand, the "reply" to its "Try it", or the
        "answer" to its exercise. A reply waits until the mouse has left the column.
        """
        self._aims_at = part
        self._rest.stop()
        self._aim()

    def offer(self, text: str, eagerly: bool) -> None:
        self.onward.setText(text.replace("&", "&&"))
        self.onward.setObjectName("onward" if eagerly else "")
        self.onward.style().polish(self.onward)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._room.setFixedHeight(round(self.viewport().height() * (1 - _BAND[1])))
        super().resizeEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        QTimer.singleShot(0, self, self._aim)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._text and event.type() == QEvent.Type.Resize:
            QTimer.singleShot(0, self, self._aim)  # once the scenes are in their places
        return super().eventFilter(watched, event)

    @property
    def _missing(self) -> list[int]:
        return [at for at in range(self._chapter.start, self._last) if at not in self.sections]

    def _add(self, number: int) -> Section:
        """Give a scene's section, which is put in its place if it is not there yet."""
        if number not in self.sections:
            section = Section(self._scenes[number], self._attempts)
            section.wanted.connect(partial(self._turn, number))
            self.sections = dict(sorted({**self.sections, number: section}.items()))
            self.added.emit(section, number)
            self._reveal_if_passed(number)
            insert(self._text, list(self.sections).index(number), section)
            section.show()
            finish_layouts()
            section.measure()
            finish_layouts()
        return self.sections[number]

    def _reveal_if_passed(self, number: int) -> None:
        if number < self._last:
            section = self.sections[number]
            is_open = bool(section.panel and section.panel.tracker.is_open)
            section.reveal(len(self._scenes[number].note), True, invites=not is_open)

    def _add_nearest(self) -> None:
        """What is in sight stays where it is."""
        if missing := self._missing:
            finish_layouts()
            bar = self.verticalScrollBar()
            top, scrolled = self._span(self.section)[0], bar.value()
            aim, self._aims_at = self._aims_at, ""
            self._add(min(missing, key=lambda at: abs(at - self.number)))
            self.supply_numbers()
            finish_layouts()
            shift = self._span(self.section)[0] - top
            self._way = self._way[0] + shift, self._way[1] + shift
            self._scrolled_from, self._aims_at = self._scrolled_from + shift, aim
            bar.setValue(scrolled + shift)
            self._filling.start()

    def _span(self, section: Section) -> tuple[int, int]:
        top = self._text.y() + section.y()
        return top, top + section.height()

    def _passage_span(self, number: int, passage: int) -> tuple[int, int]:
        section = self.sections[number]
        (top, _), (start, end) = self._span(section), section.span_of(passage)
        return top + start, top + end

    def _sought(self) -> list[tuple[int, int]]:
        """The spans to bring into sight. Where they do not all fit, the later ones win."""
        section = self.section
        top, end = self._span(section)
        if self._aims_at == "passage":
            return [self._passage_span(self.number, section.in_hand)]
        if self._aims_at == "reply":
            return [(top + section.trying.y(), end), (end - section.trying.reply.height(), end)]
        end += self._last_row.height() + 14 if self.number == self.last else 0
        spans = [(end, end)]
        if self._aims_at == "answer" and (panel := section.panel):
            top += panel.mapTo(section, QPoint()).y()
            spans += [(top + start, top + stop) for start, stop in panel.spans_to_show]
        return spans

    def _follow_range(self) -> None:
        bar = self.verticalScrollBar()
        bar.setEnabled(bar.maximum() > 0)
        self._aim()

    def _aim(self) -> None:
        if not self._aims_at or self.number not in self.sections:
            return
        if self._aims_at == "reply" and self.underMouse():
            return
        bar, height = self.verticalScrollBar(), self.viewport().height()
        if self._aims_at == "top":
            wanted = self._span(self.section)[0] - round(height * _LANDING)
        else:
            wanted = self._way[1] if self._move.running else bar.value()
            for top, end in self._sought():
                wanted = min(max(wanted, end + _CLEAR - height), top - _CLEAR)
        wanted = min(max(wanted, 0), bar.maximum())
        if wanted != (self._way[1] if self._move.running else bar.value()):
            self._move.stop()
            self._way = bar.value(), wanted
            if self._aims_at != "top" or not self._is_arriving:
                self._move.begin()
            self._glide()

    def _glide(self) -> None:
        start, end = self._way
        self.verticalScrollBar().setValue(round(start + (end - start) * self._move.done))

    def _follow_scrolling(self) -> None:
        if self.sections:
            self._aims_at = ""
            self._move.stop()
            if not self._rest.isActive():
                self._scrolled_from = self.verticalScrollBar().value()
            self._rest.start()

    def _turn_to_what_is_read(self) -> None:
        """The passage in hand stays while it can, and never gives way against the scrolling."""
        bar, height = self.verticalScrollBar(), self.viewport().height()
        upper, lower = (bar.value() + share * height for share in _BAND)

        def seen(place: tuple[int, int]) -> float:
            top, end = self._passage_span(*place)
            return min(end, lower) - max(top, upper)

        places = [(number, at) for number, one in self.sections.items() for at in one.shown]
        here, is_down = (self.number, self.section.in_hand), bar.value() > self._scrolled_from
        if bar.value() == 0:
            self._turn(*places[0])
        elif bar.value() == bar.maximum():
            self._turn(*places[-1])
        elif seen(here) <= 0:
            read = max(places, key=seen)
            if read[0] != self.number or (read > here) == is_down:
                self._turn(*read)

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if not (old and old.isVisible() and old.isEnabled()):  # Qt moved it, and not the reader
            return
        for number, section in list(self.sections.items()):
            if new and section.isAncestorOf(new):
                self._turn(number, section.passage_of(new))

    def _turn(self, number: int, passage: int) -> None:
        section = self.sections.get(number)
        if section and self.isVisible() and (number, passage) != (self.number, section.in_hand):
            self._aims_at = ""
            self._move.stop()  # or what was clicked would glide out of sight
            self.turned.emit(number, section.passages[passage].first)
