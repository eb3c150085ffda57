"""The table with its shattered points marked, and beside it its text and its growth function."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from statlearn_app.labs.shattering import growth_tables
from statlearn_app.labs.shattering.model import Result, State
from statlearn_app.labs.shattering.table import study
from statlearn_app.labs.shattering.table.editor import TableEditor
from statlearn_app.labs.shattering.table.grid import Grid
from statlearn_app.labs.shattering.table.study import TableStudy
from statlearn_app.text.markup import Markup, escape
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.typeset.labels import FittedLabel, RichLabel


class TablePage:
    def __init__(
        self,
        presets: QWidget,
        editor: TableEditor,
        buttons: QWidget,
        setting: Callable[[QWidget], QWidget],
    ) -> None:
        self.grid, self.growth = Grid(), Table("Growth function")
        self.caption, self.problem = FittedLabel(colour="muted"), RichLabel(colour="bad")
        self._advice = RichLabel(study.HOW_TO_TYPE)
        self.picture = column(
            (self.grid, 1), (self._advice, 1), self.caption, margins=(20, 4, 14, 6)
        )
        self._copying = setting(row(*growth_tables.copy_buttons(self.growth), None))
        self.widget = column(
            presets,
            (setting(editor), 1),
            self.problem,
            setting(buttons),
            (self.growth, 1),
            self._copying,
            margins=(0, 6, 0, 0),
            gap=4,
        )
        editor.refused.connect(self._show_problem)

    def show(self, state: State, result: Result | None) -> None:
        outcome = result.table if result else None
        self._show_problem(outcome if isinstance(outcome, str) and state.table_text.strip() else "")
        self.grid.setVisible(not isinstance(outcome, str))
        self._advice.setVisible(isinstance(outcome, str))
        found = outcome if isinstance(outcome, TableStudy) else None
        self._copying.setEnabled(found is not None)
        self.grid.show_study(found)
        self.caption.show_markup(study.caption(found) if found else Markup(""))
        if found:
            growth_tables.fill(self.growth, growth_tables.of_table(found.found))
        else:
            self.growth.clear_rows()

    def _show_problem(self, problem: str) -> None:
        self.problem.show_markup(escape(problem))
        self.problem.setVisible(bool(problem))
