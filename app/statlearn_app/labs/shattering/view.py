"""The shattering lab's widgets."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from statlearn_app.labs.shattering import model, narration, picture
from statlearn_app.labs.shattering.examples import EXAMPLES
from statlearn_app.labs.shattering.gallery import Gallery
from statlearn_app.labs.shattering.model import MOST_IN_GALLERY, Result, State
from statlearn_app.values.text import Verdict
from statlearn_app.widgets.actions import Action, text_button
from statlearn_app.widgets.fields import Switch
from statlearn_app.widgets.form import Form
from statlearn_app.widgets.labels import FittedLabel
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.point_lab import PointLabView
from statlearn_core.hypotheses.base import labelling_of

_STEPS = {Qt.Key.Key_Right: 1, Qt.Key.Key_PageDown: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_PageUp: -1}


class View(PointLabView[State, Result]):
    def __init__(self) -> None:
        super().__init__(model, EXAMPLES)
        form = Form()
        form.add("Example", self.examples)
        self.filter = self.bind(Switch("Only the impossible"), "only_impossible", "Filter")
        self._impossible_steps = [
            Action(self, "Next impossible (N)", partial(self._step, 1, True), "N"),
            Action(self, "Previous impossible", partial(self._step, -1, True), "Shift+N"),
        ]
        self.gallery = Gallery()
        self.gallery.chosen.connect(self._choose)
        self.scope = FittedLabel(4)
        controls = row(self.filter, None, text_button(self._impossible_steps[0]))
        self.arrange_around_canvas(column(form, controls, (self.gallery, 1), self.scope))

    def present(self, state: State, result: Result | None) -> Verdict:
        witness = result and result.explanation.witness
        proof = picture.proof(state.points, result.explanation) if result else []
        self.draw(proof, named=witness.indices if witness else ())
        census = result.census if result else None
        for action in self._impossible_steps:
            action.setEnabled(bool(census and not census.found.shattered))
        if not len(state.points):
            self.gallery.show_message("Every labelling of your points will appear here.")
        elif len(state.points) > MOST_IN_GALLERY:
            self.gallery.show_message(
                f"The gallery shows up to {MOST_IN_GALLERY} points. To test a labelling of more, "
                "flip their labels, or step with ← and →."
            )
        elif census:
            current = labelling_of(state.points.labels)
            self.gallery.show_census(census, state.only_impossible, current)
        else:
            self.gallery.show_message("")
        self.scope.show_markup(narration.scope(state, result))
        return narration.verdict(state, result)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = _STEPS.get(Qt.Key(event.key()))
        if step:
            self._step(step, self.state.only_impossible)
        else:
            super().keyPressEvent(event)

    def _step(self, step: int, impossible: bool) -> None:
        census = self.lab.result.census if self.lab.result else None
        skipping = census.found if census and impossible else None
        self._relabel(model.stepped(self.state, step, skipping))

    def _choose(self, labelling: int) -> None:
        self._relabel(model.with_labelling(self.state, labelling))

    def _relabel(self, state: State) -> None:
        self.document.edit(state, "Choose labelling", gesture="labelling")
