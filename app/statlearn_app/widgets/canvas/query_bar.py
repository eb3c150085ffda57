"""The bar under a canvas in which a query is typed, and its score is worked out."""

import sys
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel

from statlearn_app.contract.query import Answer
from statlearn_app.drawing.points import COORDINATE
from statlearn_app.runtime import theme
from statlearn_app.text import digits
from statlearn_app.text.exact_numbers import Line
from statlearn_app.text.exports import latex_text
from statlearn_app.text.markup import Markup, escape, plain, tint
from statlearn_app.text.typed_forms import as_typed
from statlearn_app.text.worked_sums import ROOMY
from statlearn_app.widgets.controls.actions import Action, tool_button
from statlearn_app.widgets.controls.vector_field import VectorField
from statlearn_app.widgets.layout import insert, row, stack
from statlearn_app.widgets.screen_reader import Announcer
from statlearn_app.widgets.typeset.labels import FittedLabel

_TERMS = ROOMY, 10, 8, 6, 5, 4, 3  # in a sum: the first of these that there is room for
_SCALE = 1.05
_NARROW = 35  # ems
_FILLED = 0.95  # of a line's width, since lines break only between words


class _QueryField(VectorField):
    """Emptying it takes the query away. After Return it is ready for the next one."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.problem:
            self.selectAll()
            event.accept()

    def _parsed(self, text: str) -> Any:
        return super()._parsed(text) if text.strip() else None


def _text(line: Line) -> str:
    return plain(line) if isinstance(line, str) else line.text


class QueryBar(QFrame):
    """It keeps its height, so that the canvas is still. What is copied has every term."""

    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("footer")
        self.field = _QueryField(COORDINATE, 5.5)
        self.field.setAccessibleName("New point")
        self.conclusion, self.working = FittedLabel(1, 1.1), FittedLabel(2, _SCALE)
        self.close_button = tool_button(
            Action(self, "Remove the new point", self.closed.emit, icon="close"), 16
        )
        self._caption = QLabel()
        self._query: tuple[float, ...] = ()
        self._answer, self._lines = Answer(Markup("")), 0
        self._precision = digits.Precision()
        self._beside_field = row(self.conclusion)
        top = row(self._caption, self.field, (self._beside_field, 1), self.close_button, gap=8)
        stack(self, top, self.working, margins=(10, 4, 6, 3), gap=2)
        self._announcer = Announcer(self, lambda: [self.working, self.conclusion])
        self.field.problem_changed.connect(self._show_answer)
        self.hide()

    def show_query(self, query: tuple[float, ...], dimension: int, is_editable: bool) -> None:
        if dimension != self.field.dimension:
            self.field.dimension = dimension
            self.field.forget_typing()
        self._query = query
        self.field.show_value(query or None)
        names = ["x₁", "x₂", "x₃"][:dimension] + ["…"] * (dimension > 3)
        self.field.setPlaceholderText(", ".join(names) if dimension > 1 else "")
        self.field.setVisible(is_editable)
        self.close_button.setVisible(is_editable)
        self._caption.setText("New point x =" if is_editable else self._statement(4))

    def show_answer(self, answer: Answer, lines: int) -> None:
        self._answer, self._lines, self._precision = answer, lines, digits.present()
        self.working.set_lines(lines)
        self.working.setVisible(lines > 0)
        self._show_answer()

    def describe(self) -> list[str]:
        whole = map(_text, self._steps(sys.maxsize))
        lines = self._statement(sys.maxsize), *whole, plain(self._answer.conclusion)
        return [line for line in lines if line] if self._query else []

    def as_latex(self) -> str:
        """The formulas are in the running text, where LaTeX can break a long one."""
        steps = (
            latex_text(plain(line)) if isinstance(line, str) else rf"\( {line.latex} \)"
            for line in self._steps(sys.maxsize)
        )
        ends = map(latex_text, (self._statement(sys.maxsize), plain(self._answer.conclusion)))
        blocks = next(ends), *steps, next(ends)
        return "\n\n".join(filter(None, blocks)) if self._query else ""

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow bar the conclusion has a line of its own."""
        holder = self if self.width() < theme.em(_NARROW) else self._beside_field
        if self.conclusion.parent() is not holder:
            insert(holder, -1, self.conclusion)
        self._show_answer()

    def _steps(self, most: int) -> Sequence[Line]:
        with digits.following(self._precision):
            return self._answer.steps(most)

    def _statement(self, most: int) -> str:
        values = [*map(as_typed, self._query[:most]), *(["…"] if self._query[most:] else [])]
        place = ", ".join(values).replace("-", "−")
        return f"New point x = {place if len(values) == 1 else f'({place})'}"

    def _show_answer(self) -> None:
        problem = self.field.problem
        self.conclusion.show_markup(
            tint(escape(problem), "bad") if problem else self._answer.conclusion
        )
        lines = (s if isinstance(s, str) else escape(s.text) for s in self._fitting_steps())
        self.working.show_markup(Markup("" if problem else "<br>".join(lines)))
        self._announcer.announce_soon()

    def _fitting_steps(self) -> Sequence[Line]:
        metrics, width = QFontMetrics(theme.font(_SCALE)), _FILLED * max(self.width() - 16, 1)
        for most in _TERMS:
            steps = self._steps(most)
            if sum(1 + metrics.horizontalAdvance(_text(s)) // width for s in steps) <= self._lines:
                break
        return steps
