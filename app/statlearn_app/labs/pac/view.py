"""The lab's view, which gives a derivation on the stage more room."""

from dataclasses import replace

from statlearn_app.contract.presentation import Presentation
from statlearn_app.labkit.view import LabView
from statlearn_app.labs.pac.calculator import steps
from statlearn_app.labs.pac.state import State


class View(LabView[State]):
    def show_as(self, presentation: Presentation) -> None:
        """A derivation that is shown line by line takes the room of the notes beside it."""
        is_stepped = steps.PAGE.is_open(self.state) and self.state.lines_shown is not None
        if is_stepped and not presentation.is_exercise:
            presentation = replace(presentation, hidden=(*presentation.hidden, "evidence"))
        super().show_as(presentation)
