"""One scene in the column of a chapter."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from statlearn_app.drawing.derivations import with_change_marked
from statlearn_app.lesson.scene import Scene
from statlearn_app.lesson.wording import worded
from statlearn_app.runtime import theme
from statlearn_app.teaching import ties
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.panel import ExercisePanel
from statlearn_app.teaching.noticing.card import TryCard
from statlearn_app.teaching.reading.passages import passage_at, passages_of
from statlearn_app.text import notes
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.layout import UNLIMITED, column, stack
from statlearn_app.widgets.typeset.face import NARROWEST
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_app.widgets.typeset.note import Note

TEXT = 1.07
_GAP = 9
_NARROWEST = 150  # pixels; Qt also asks for heights at widths that no note here ever gets


class Section(QWidget):
    """A scene's words in the column. They never shrink, since the reader may scroll back.

    Each of its passages has a note of its own. The question belongs to the one that ends the
    scene's note, and all that follows it to the last.

    Its notes have no height until `measure` is called, which should be once it has its width.
    Qt would otherwise have each of them laid out at about nine widths.
    """

    wanted = Signal(int)  # at this passage

    def __init__(self, scene: Scene, attempts: Attempts) -> None:
        super().__init__()
        self.setProperty(NARROWEST, UNLIMITED)
        self.written = self.scene = scene
        self.passages, self.in_hand = passages_of(scene), 0
        self.edits: dict[int, dict[str, Any]] = {}  # the student's, by passage, while it is active
        self.tied: dict[int, notes.Tied] = {}  # by passage
        self._asking = passage_at(scene, len(notes.breaks(worded(scene).note)))
        self.is_tied = ties.quoted_by(scene).asks
        self.notes = [Note() for _ in self.passages]
        self.passed, self.answered, self.active = 0, False, False
        self.title, self.asked, self.answer = RichLabel(), Note(), Note()
        self._card = column(self.asked, self.answer, margins=(12, 8, 10, 8), gap=8)
        self._card.setObjectName("card")
        self.panel = ExercisePanel(attempts, TEXT) if scene.exercise else None
        self.trying, self.invites = TryCard(), False
        parts = self.title, *self.notes, self._card, *filter(None, [self.panel]), self.trying
        stack(self, *parts, margins=(20, 2, 18, 4), gap=_GAP)
        if self.panel:
            self.panel.begin(scene, None)
            self.panel.task_changed.connect(self._show_words)
            self.panel.wanted.connect(self._want_exercise)
        self._show_words()

    @property
    def note(self) -> Note:
        """That of the passage in hand."""
        return self.notes[self.in_hand]

    @property
    def resting(self) -> list[int]:
        """The passages on show whose picture is not."""
        return [at for at in self.shown if not (self.active and at == self.in_hand)]

    @property
    def shown(self) -> list[int]:
        """The passages that have been reached."""
        return [
            at for at, one in enumerate(self.passages) if one.first <= self.passed or self.answered
        ]

    def measure(self) -> None:
        self.setProperty(NARROWEST, _NARROWEST)
        for part in self.findChildren(QWidget):
            part.updateGeometry()

    def quotes_numbers(self, passage: int) -> bool:
        return any("{{" in note.text for note in self._notes_of(passage)) or bool(self.panel)

    def span_of(self, passage: int) -> tuple[int, int]:
        """Give a passage's top and its end, which is the top of the next."""
        parts = [*self.notes, self._card, self.trying]
        tops = [
            next((one.y() - _GAP // 2 for one in parts[at:] if not one.isHidden()), self.height())
            for at in self.shown[1:]
        ]
        edges = [0, *tops, self.height()]
        at = min(passage, len(tops))
        return edges[at], edges[at + 1]

    def passage_of(self, part: QWidget) -> int:
        return next((at for at, note in enumerate(self.notes) if note is part), self.shown[-1])

    def take_in_hand(self, passage: int) -> None:
        if passage != self.in_hand:
            self._withdraw_caveat()
            self.in_hand = passage
            self.trying.show_reply(None)
            self.update()

    def tie(
        self,
        passage: int,
        tied: notes.Tied,
        light: Callable[[str], None] | None = None,
        is_outdated: bool = False,
    ) -> None:
        """Give a passage its numbers. Without `light`, its phrases light nothing.

        As on a slide, only the note and the question can be outdated by a change in the lab.
        A passage that ends in a "Try it" asks for a change, and its reply says what holds then.
        """
        is_outdated &= not (self.invites and passage == self.shown[-1])
        self.tied[passage] = tied
        if self.active and passage == self.in_hand:
            self.trying.show_reply(tied.reply)
        for note in self._notes_of(passage):
            own = replace(tied, is_outdated=is_outdated and note in (*self.notes, self.asked))
            note.tie(own, light or (lambda _target: None))

    def show_title(self, solved: bool) -> None:
        kind = tint("Exercise&nbsp; ", "accent") if self.scene.is_task else ""
        title = f"{kind}{escape(self._worded.title)}{tint(' ✓', 'good') if solved else ''}"
        self.title.show_markup(Markup(f"<big><b>{title}</b></big>"))
        self.title.setVisible(bool(self.scene.title))

    def carry_on(self, scene: Scene) -> None:
        """Take its scene as it is after what the student left in the one before."""
        if scene != self.scene:
            self.scene = scene
            self._show_words()

    def reveal(self, passed: int, answered: bool, invites: bool) -> bool:
        """Show the words up to this break, and what else is due. Say if that is more."""
        before = self.passed, self.answered, self.invites
        self.invites |= invites and bool(self.scene.invitation)
        self.passed = max(self.passed, min(passed, len(notes.breaks(self._worded.note))))
        self.answered |= answered and bool(self.scene.answer) and not self.panel
        if grew := (self.passed, self.answered, self.invites) != before:
            self._show_words()
        return grew

    def set_active(self, active: bool) -> None:
        self.active = active
        if not active:  # its lab has gone
            self._withdraw_caveat()
            self.trying.show_reply(None)
            self.edits = {}
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.active:
            return
        spans = {at: span for at in self.shown if (span := self.span_of(at))[0] < span[1]}
        marked = max((at for at in spans if at <= self.in_hand), default=0)  # it may have no words
        with QPainter(self) as painter:
            for at, (top, end) in spans.items():
                gap = 0 if end == self.height() else _GAP // 2
                colour = theme.colour("accent" if at == marked else "border")
                painter.fillRect(4, top, 3, end - top - gap, colour)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        above = [at for at in self.shown if self.span_of(at)[0] <= event.position().y()]
        self.wanted.emit(max(above, default=0))

    def _withdraw_caveat(self) -> None:
        """Fixed numbers cannot disagree with a picture that is no longer on screen."""
        if tied := self.tied.get(self.in_hand):
            for note in self._notes_of(self.in_hand):
                note.tie(tied)

    def _want_exercise(self) -> None:
        self.wanted.emit(0)

    def _notes_of(self, passage: int) -> list[Note]:
        owners = {note: at for at, note in enumerate(self.notes)} | {self.asked: self._asking}
        last = len(self.notes) - 1
        return [note for note in self.findChildren(Note) if owners.get(note, last) == passage]

    @property
    def _worded(self) -> Scene:
        return worded(self.scene, self.panel.tracker.numbers if self.panel else 0)

    def _show_words(self) -> None:
        scene = self._worded
        told = self.passed == len(notes.breaks(scene.note))
        marked = with_change_marked(scene.note, self.passed)
        ends = [one.last for one in self.passages if one.last < len(notes.breaks(marked))]
        parts = notes.told_apart(marked, ends, None if self.panel else self.passed)
        texts = {
            **dict(zip(self.notes, [*parts, Markdown("")], strict=False)),
            self.asked: self.panel.task
            if self.panel
            else (scene.question if told else Markdown("")),
            self.answer: scene.answer if self.answered else Markdown(""),
        }
        for note, text in texts.items():
            note.show_note(text, TEXT, pictures=scene.pictures)
            note.setVisible(bool(text.strip()))
        self._card.setVisible(bool(self.asked.text or self.answer.text))
        self.trying.invite(scene, TEXT, self.invites)
