"""What a page of the experiments shows, read from its parts without a window."""

from labs.judging import result_of
from statlearn_app.contract import parts as ui
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.experiments.common.cells import Finding
from statlearn_app.labs.experiments.lab import LAB
from statlearn_app.labs.experiments.state import State


class Shown:
    def __init__(self, **fields):
        state = State(**fields)
        page, now = LAB.page_of(state), Showing(state, result_of("experiments", state))
        self.verdict, self._parts = page.verdict(now), list(page.picture(now).within())

    def _only(self, kind):
        (part,) = (part for part in self._parts if isinstance(part, kind))
        return part

    @property
    def charts(self):
        return {part.name: part.spec for part in self._parts if isinstance(part, ui.Chart)}

    @property
    def findings(self):
        rows = self._only(ui.Table).rows
        return [Finding(*(cell.text for cell in rows.cells(at))) for at in range(rows.count)]

    @property
    def words(self):
        """All those around the pictures."""
        labels = (part for part in self._parts if isinstance(part, ui.Label | ui.Paragraph))
        return " ".join(label.markup or "" for label in labels)

    @property
    def picture(self):
        part = self._only(ui.Sketch | ui.Panel)
        return part.picture if isinstance(part, ui.Sketch) else part.values[0]
