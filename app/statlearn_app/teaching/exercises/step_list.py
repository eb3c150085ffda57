"""The steps of a proof, which a student puts in order with the mouse or the keyboard."""

from collections.abc import Sequence
from itertools import pairwise, product

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from statlearn_app.lesson.scene import Scene
from statlearn_app.lesson.steps import order_in
from statlearn_app.runtime import theme
from statlearn_app.runtime.motion import Move
from statlearn_app.teaching.exercises.rows import Row
from statlearn_app.text.markup import escape
from statlearn_app.widgets.layout import insert, stack
from statlearn_app.widgets.screen_reader import announce
from statlearn_app.widgets.typeset.labels import Hint

_GAP = 5
# The plain arrows turn the pages of a lesson.
_WAYS = {"Ctrl+Up": -1, "Ctrl+Down": 1}


def _keys() -> str:
    native = QKeySequence.SequenceFormat.NativeText
    return " or ".join(QKeySequence(name).toString(native) for name in _WAYS)


def _way_of(event: QEvent) -> int:
    if not isinstance(event, QKeyEvent):
        return 0
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return _WAYS.get(QKeySequence(modifiers.value | event.key()).toString(), 0)


class _Grip(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedWidth(14)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("muted"))
            for across, up in product((4, 9), (-5, 0, 5)):
                painter.drawEllipse(QPointF(across, self.height() / 2 + up), 1.3, 1.3)


class StepRow(Row):
    dragged = Signal(object, int)  # itself, and where its top is wanted in the list
    dropped = Signal()
    nudged = Signal(object, int)  # itself, and by how many places

    def __init__(self) -> None:
        super().__init__(grip := _Grip())
        self.grip = grip
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleDescription(f"{_keys()} moves this step.")
        self._held_at: int | None = None  # below its top
        self._is_dragged = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held_at = event.position().toPoint().y()
            self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held_at is not None:
            way = event.position().toPoint().y() - self._held_at
            self._is_dragged |= abs(way) >= QApplication.startDragDistance() / 2
            if self._is_dragged:
                self.dragged.emit(self, self.y() + way)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held_at, self._is_dragged = None, False
            self.setCursor(Qt.CursorShape.OpenHandCursor)
            self.dropped.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and _way_of(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if way := _way_of(event):
            self.nudged.emit(self, way)
        else:
            event.ignore()


class StepList(QWidget):
    """The order that it starts in is no answer. There is one as soon as a step has been moved."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[StepRow] = []  # as they stand, from the top
        self.given: tuple[int, ...] = ()  # the answer, as the steps' numbers in the scene
        self.moved: StepRow | None = None  # last
        self._early: StepRow | None = None
        self.advice = Hint()
        self.advice.show_markup(escape(f"Drag a step, or move it with {_keys()}."))
        self._made: list[StepRow] = []  # in the scene's order
        self._start: Sequence[int] = ()
        self._held: tuple[StepRow, int] | None = None  # with its top
        self._before_drag: list[StepRow] = []
        self._left: dict[StepRow, int] = {}  # the tops from which the rows glide to their places
        self._glide = Move(self, 150)
        self._glide.valueChanged.connect(self._place_rows)
        self._glide.finished.connect(self._place_rows)
        stack(self, self.advice, gap=_GAP)

    def ask(self, scene: Scene, start: Sequence[int], scale: float) -> None:
        """Show a scene's steps. `start` has their indices, in the order before any answer."""
        while len(self._made) < len(start):
            self._made.append(added := StepRow())
            added.dragged.connect(self._drag)
            added.dropped.connect(self._drop)
            added.nudged.connect(self._nudge)
            insert(self, 0, added)
        for at, line in enumerate(self._made):
            line.setVisible(at < len(start))
        for line, text in zip(self._made, scene.offered, strict=False):
            line.note.show_note(text, scale, pictures=scene.pictures)
            line.note.peers = [one.note for one in self._made[: len(start)]]
            line.set_scale(scale)
        self._start = start
        self.show_answer(())

    def show_answer(self, numbers: Sequence[object]) -> None:
        """Show the steps in this order, or as they start if it is no order of them."""
        order = order_in(numbers, len(self._start))
        self.given, self._held = tuple(at + 1 for at in order or ()), None
        self._arrange([self._made[at] for at in order or self._start], glides=False)

    def mark(self, is_right: bool, too_early: int | None) -> None:
        """Mark all steps as right, or the one in this place as standing too early."""
        self._early = None if too_early is None else self.rows[too_early]
        for place, line in enumerate(self.rows):
            line.show_state("right" if is_right else "early" if place == too_early else "")

    def spans(self) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        """Give where the step that stands too early comes to rest, and the one that was moved."""
        early, moved = (
            [
                (top := _top_after(self.rows[:place]), top + line.height())
                for place, line in enumerate(self.rows)
                if line is wanted
            ]
            for wanted in (self._early, self.moved)
        )
        return early, moved

    def height_at(self, width: int, share: float) -> int:
        advice = 0 if self.advice.isHidden() else self.advice.sizeHint().height()
        return advice + sum(line.height_at(width, share) for line in self.rows)

    def _nudge(self, line: StepRow, way: int) -> None:
        place = self.rows.index(line) + way
        if 0 <= place < len(self.rows) and not self._held:
            self._arrange(self._with(line, place))
            line.raise_()
            announce(self, f"Now step {place + 1} of {len(self.rows)}.")
            self._give(line)

    def _drag(self, line: StepRow, top: int) -> None:
        if line not in self.rows:  # another scene has come during the drag
            return
        if not self._held:
            self._before_drag = self.rows
            line.raise_()
        others = [one for one in self.rows if one is not line]
        tops = [_top_after(others[:place]) for place in range(len(self.rows))]
        self._held = line, min(max(top, 0), tops[-1])
        nearest = min(range(len(tops)), key=lambda place: abs(tops[place] - top))
        if nearest != self.rows.index(line):
            self._arrange(self._with(line, nearest))
        self._place_rows()

    def _drop(self) -> None:
        if self._held:
            line, self._held = self._held[0], None
            self._arrange(self.rows)
            if self.rows != self._before_drag:
                self._give(line)

    def _with(self, line: StepRow, place: int) -> list[StepRow]:
        others = [one for one in self.rows if one is not line]
        return [*others[:place], line, *others[place:]]

    def _give(self, moved: StepRow) -> None:
        self.moved = moved
        self.given = tuple(self._made.index(line) + 1 for line in self.rows)
        self.changed.emit()

    def _arrange(self, rows: list[StepRow], glides: bool = True) -> None:
        self._glide.stop()
        self.rows, self._left = rows, {line: line.y() for line in rows}
        layout = self.layout()
        assert layout
        for place, line in enumerate(rows):
            if layout.indexOf(line) != place:
                layout.removeWidget(line)
                insert(self, place, line)
            line.show_number(place + 1)
            line.setAccessibleName(line.spoken)
        for line, below in pairwise(rows):
            self.setTabOrder(line, below)
        layout.activate()
        if glides:
            self._glide.begin()
        self._place_rows()

    def _place_rows(self) -> None:
        for place, line in enumerate(self.rows):
            top = _top_after(self.rows[:place])
            top += round((1 - self._glide.done) * (self._left[line] - top))
            line.move(line.x(), self._held[1] if self._held and self._held[0] is line else top)


def _top_after(rows: Sequence[StepRow]) -> int:
    return sum(line.height() + _GAP for line in rows)
