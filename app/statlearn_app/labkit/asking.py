"""Asking a page about a new point: its tool, its marker on the canvas, and the bar under it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec.structs import replace

from statlearn_app.contract.lab import TOOLS
from statlearn_app.contract.query import Answer, QueryState, Scoring, as_meant
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.drawing.shapes import Picture, query_marker
from statlearn_app.runtime.document import Document
from statlearn_app.text.markup import Markup, as_sentence, escape, tint
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.canvas.canvas import PointCanvas
from statlearn_app.widgets.canvas.query_bar import QueryBar
from statlearn_app.widgets.canvas.tools import CanvasTools
from statlearn_core import InputError
from statlearn_core.arrays import Floats

_ABOVE_THE_AXIS = 24  # pixels, for the x of a function


def _remark(text: str, *more: str) -> Answer:
    first, *rest = (tint(escape(line), "muted") for line in (text, *more))
    return Answer(first, lambda _most: rest)


class Asking:
    def __init__(
        self,
        canvas: PointCanvas,
        tools: CanvasTools,
        document: Document[Any],
        keep_in_view: Callable[[], None],
        redraw: Callable[[], None],
    ) -> None:
        self.bar = QueryBar()
        self._canvas, self._tools, self._document = canvas, tools, document
        self._keep_in_view, self._redraw = keep_in_view, redraw
        self._is_editable = self._is_typing = False
        self._shown: tuple[Answer, int] | None = None  # and the lines of room for its working
        canvas.query_moved.connect(self._move)
        tools.tool_changed.connect(self._follow_tool)
        self.bar.field.chosen.connect(self._type)
        self.bar.closed.connect(self._close)

    def work_out(
        self, scoring: Scoring[Any, Any] | None, now: AnyShowing, is_busy: bool
    ) -> Picture:
        """Answers the query for `show`, and gives what the canvas is to draw."""
        wanted = now.presentation
        may_ask = not now.on_stage or (TOOLS in wanted.controls and not wanted.is_exercise)
        self._is_editable = scoring is not None and may_ask
        self._canvas.query = self._shown = None
        is_asked = may_ask and (self._is_typing or self._canvas.tool == "ask")
        if scoring is None or not (is_asked or now.state.query):
            return []
        is_told = "verdict" not in wanted.hidden and (wanted.concealed or not wanted.withholds)
        is_silent = wanted.concealed or not is_told
        answer = Answer(Markup("")) if is_silent else self._answer(scoring, now, is_busy)
        self._shown = answer, scoring.lines(now.state) if is_told else 0
        if (place := self.place) is None:
            return []
        self._canvas.query = None if wanted.is_exercise else place
        return [*answer.picture, *query_marker(place)]

    def show(self) -> None:
        """Updates the tool and the bar. That may resize the canvas, so it follows the drawing."""
        self._tools.offer_asking(self._is_editable)
        if self._shown:
            self.bar.show_query(self._query, self._dimension, self._is_editable)
            self.bar.show_answer(*self._shown)
        self.bar.setVisible(self._shown is not None)

    @property
    def place(self) -> Floats | None:
        """Where the query's marker goes, if the canvas can show it."""
        query, canvas = self._query, self._canvas
        if len(query) != self._dimension or len(query) > 2:
            return None
        if canvas.labelled:
            return np.array([*query, 0][:2], dtype=float)
        frame = canvas.frame
        return np.array([query[0], frame.to_data(np.array([0, frame.height - _ABOVE_THE_AXIS]))[1]])

    def with_query(self, xy: Floats) -> Floats:
        """These places, and that of the query if they are to be seen together."""
        place = self.place
        if place is None or xy.shape[1] != 2 or not (self._canvas.labelled or len(xy)):
            return xy
        return np.vstack([xy, place if self._canvas.labelled else (place[0], xy[0, 1])])

    @property
    def _dimension(self) -> int:
        has_one = self._canvas.is_line or not self._canvas.labelled
        return 1 if has_one else int(self._document.state.points.dimension)

    @property
    def _query(self) -> tuple[float, ...]:
        """A number line shows its first coordinate, as it does of any point."""
        state = self._document.state
        query = state.query if isinstance(state, QueryState) else ()
        return query[:1] if self._canvas.is_line else query

    def _answer(self, scoring: Scoring[Any, Any], now: AnyShowing, is_busy: bool) -> Answer:
        query, dimension = self._query, self._dimension
        wanted = counted(dimension, "coordinate")
        if not query:
            typing = f"Type its {wanted if dimension > 1 else 'value'}"
            ways = f"{typing}." if self._canvas.isHidden() else f"{typing}, or click."
            return _remark(ways, "The working appears here. The new point is never learnt from.")
        if len(query) != dimension:
            return Answer(tint(f"Here x needs {wanted}, but this one has {len(query):,}.", "bad"))
        try:
            answer = scoring.answer(now, tuple(map(as_meant, query)))
        except (InputError, OverflowError) as error:
            cause = str(error) if isinstance(error, InputError) else "its numbers are too large"
            failure = tint("The score cannot be computed at this x.", "bad")
            return Answer(failure, lambda _most: [escape(as_sentence(cause))])
        return answer or _remark("Working…" if is_busy else "Nothing has been learnt to score it.")

    def _edit(self, query: tuple[float, ...], gesture: object = None) -> None:
        state = self._document.state
        text = "Remove" if not query else "Move" if state.query else "Place"
        self._document.edit(replace(state, query=query), f"{text} the new point", gesture)

    def _move(self, to: Floats | None, gesture: object) -> None:
        self.bar.field.forget_typing()
        self._edit(() if to is None else tuple((to[: self._dimension] + 0.0).tolist()), gesture)

    def _type(self, query: tuple[float, ...] | None, gesture: object) -> None:
        """An emptied field stays, with the tool that goes with it."""
        self._is_typing = True
        try:
            self._edit(query or (), gesture)
        finally:
            self._is_typing = False
        if query is None:
            self._tools.ask.trigger()
        elif self.place is not None:
            self._keep_in_view()

    def _follow_tool(self) -> None:
        if self._is_editable:
            self._redraw()
        if self._canvas.tool == "ask" and not self._query:
            self.bar.field.setFocus()

    def _close(self) -> None:
        self._canvas.setFocus()
        self.bar.field.forget_typing()
        self._tools.stop_asking()
        self._edit(())
        self._redraw()
