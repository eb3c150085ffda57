"""The widget of the wall, which lays it out for its size and lets wrong experts fade."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from statlearn_app.drawing.charts import Axis
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.labs.perceptron.halving import picture, playing
from statlearn_app.labs.perceptron.halving.game import Moment, Now
from statlearn_app.labs.perceptron.halving.wall import Look, Wall
from statlearn_app.runtime import theme
from statlearn_app.runtime.motion import Move
from statlearn_app.widgets.plot.plot import Plot


class WallPlot(Plot):
    def __init__(self, view: AnyLabView) -> None:
        self.wall: Wall | None = None
        super().__init__()
        self._view, self.fading = view, Move(self)
        self.fading.valueChanged.connect(self.refresh)
        self.fading.finished.connect(self.refresh)
        self.setAccessibleName("The wall of experts")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def is_waiting(self) -> bool:
        return self.fading.running

    def present(self, now: Now, moment: Moment | None) -> None:
        last = self.wall.moment if self.wall else None
        if moment is None:
            self.wall = None
        else:
            chosen = picture.chosen_expert(now, moment)
            on_a_line = picture.is_on_a_line(now.state)
            shows_bound = "bound" not in now.presentation.omitted
            self.wall = Wall(moment, self._look, on_a_line, chosen, shows_bound)
            # A drag can make the game a round longer too, but then with other experts.
            are_same = last and last.game.experts.source == moment.game.experts.source
            if last and are_same and moment.label and moment.rounds == last.rounds + 1:
                self.fading.stop()
                self.fading.begin()
        self.refresh()

    @property
    def _look(self) -> Look:
        return Look(*self.box_size, theme.em(1), theme.current().stroke)

    def refresh(self) -> None:
        width, height = self.box_size
        self.set_axes(Axis("", 0, width, "bare"), Axis("", height, 0, "bare"), gaps=(4, 2.2))
        if self.wall:
            self.wall = replace(self.wall, look=self._look, done=self.fading.done)
        self.draw(self.wall.picture() if self.wall else [])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click asks about a column of a table, or else shows the rule of a tile."""
        wall, (x, y) = self.wall, self.box_position(event.position())
        if wall is None or event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif (column := wall.column_at(x)) is not None:
            self._view.perform(playing.ask(column))
        elif (expert := wall.expert_at(x, y)) is not None:
            picture.choose_expert(self._view.now, wall.moment, expert)
            self._view.redraw()
        else:
            event.ignore()
