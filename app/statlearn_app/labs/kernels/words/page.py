"""The fields for the words, the substrings behind an entry, and the sums that decide."""

from typing import Any

from statlearn_app.contract.timeline import Stops
from statlearn_app.labkit.lab_view import AnyLabView
from statlearn_app.labs.kernels.words import narration
from statlearn_app.labs.kernels.words.matrix import WordMatrix
from statlearn_app.labs.kernels.words.study import FIELDS, Entry, Study, read
from statlearn_app.text.markup import Cell
from statlearn_app.text.numbers import Range
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.layout import column
from statlearn_app.widgets.typeset.labels import FittedLabel, Hint

_SUM = "f = Σ α·y·K(word, new word) + b, without the terms that are 0"


class WordsField(NumberField):
    """Its value is a tuple of words, and its range says how many."""

    stage_keys = ()

    def _parsed(self, text: str) -> Any:
        return read(text, int(self.allowed.most))

    def _written(self, value: Any) -> str:
        return ", ".join(value)


class WordsPage:
    def __init__(self, view: AnyLabView) -> None:
        self._view, captions = view, view.lab.model.CONTROLS
        self.fields = {
            field: view.bind(WordsField(Range(captions[field], 0, most)), field, "Type words")
            for field, most in FIELDS.items()
        }
        self.p = view.slider("p", range(1, 7))
        self.entry, self.nothing = FittedLabel(1, 1.15), FittedLabel(1, colour="muted")
        self.shared = Table("Shared substrings")
        self.widget = column(
            view.form(*FIELDS, "p"),
            self.entry,
            self.nothing,
            (self.shared, 1),
            margins=(0, 8, 0, 0),
        )
        self.matrix, self.sums = WordMatrix(), [FittedLabel(2, 1.05), FittedLabel(2, 1.05)]
        self._formula = FittedLabel(1, 0.93, colour="muted")
        sums = column(self._formula, *self.sums, margins=(20, 0, 10, 2), gap=2)
        self.picture = column((self.matrix, 1), sums, gap=0)
        self.hint = Hint()
        self.hint.show_markup(
            "Point at an entry, or move with the arrow keys, to see the substrings behind it"
        )
        self.matrix.picked.connect(lambda entry: view.browse(entry=entry))
        self.matrix.hovered.connect(view.redraw)

    def show(self, study: Study | None, entry: Entry | None) -> None:
        self.matrix.show_study(study, entry)
        decisions = study.decisions if study and study.has_new else ()
        self._formula.show_markup(_SUM * bool(decisions))
        for at, label in enumerate(self.sums):
            label.show_markup(narration.deciding_sum(decisions[at]) if decisions else "")
        self._show_entry(self.matrix.study, self.matrix.entry)

    def clicker_stops(self) -> Stops | None:
        """Down the last column, whose entries go into the sums."""
        if not (study := self.matrix.study):
            return None
        last, (row, across) = len(study.words) - 1, self.matrix.entry
        at = row if self._view.state.entry and across == last else -1
        return Stops(at, len(study.labels) - 1, lambda to: self._view.browse(entry=(to, last)))

    def _show_entry(self, study: Study | None, entry: Entry) -> None:
        self.entry.show_markup(narration.about_entry(study, entry) if study else "")
        shared = study.shared(entry) if study else []
        self.nothing.show_markup(
            narration.nothing_shared(study, entry) if study and not shared else ""
        )
        self.nothing.setVisible(bool(self.nothing.markup))
        rows = [
            (part, str(first), str(second), str(first * second)) for part, first, second in shared
        ]
        headers = ["substring", "in first", "in second", "product"]
        self.shared.show_rows(headers, len(rows), lambda at: [*map(Cell, rows[at])])
