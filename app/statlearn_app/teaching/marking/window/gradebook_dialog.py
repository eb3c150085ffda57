"""Asks which column of a gradebook takes the marks, and whose the unclear files are."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from statlearn_app.teaching.marking.gradebook.columns import Columns
from statlearn_app.teaching.marking.gradebook.filling import Filling, described
from statlearn_app.teaching.marking.gradebook.matching import NOBODY, choice_key
from statlearn_app.teaching.marking.gradebook.sheet import Sheet
from statlearn_app.teaching.marking.submission import Submission, printable
from statlearn_app.teaching.marking.window.book import Book
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.controls.fields import Choice
from statlearn_app.widgets.controls.form import Form
from statlearn_app.widgets.export.destination import export
from statlearn_app.widgets.layout import column, insert, row, scrolling, size_dialog, stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_core import InputError

_MOST_QUESTIONS, _MOST_LISTED = 60, 200


class GradebookDialog(QDialog):
    def __init__(self, parent: QWidget, book: Book, path: Path) -> None:
        """Raises InputError for a file that is no gradebook."""
        sheet = Sheet.at(path)
        columns = Columns(sheet)
        if not columns.fillable:
            raise InputError(f"{path.name} has no column for marks. Add one, with a heading.")
        super().__init__(parent)
        self.setWindowTitle(f"Fill in {path.name}")
        size_dialog(self, 66, 42)
        self._book, self._path, self._sheet, self._columns = book, path, sheet, columns
        self._filling: Filling | None = None
        self.outcome = ""  # once the sheet is saved
        self.questions: dict[Submission, Choice] = {}
        self.column = Choice("Column", {at: printable(sheet.header[at]) for at in columns.fillable})
        self.column.setPlaceholderText("Choose the column that takes the marks")
        self.column.show_value(columns.usual())
        self.report, self.problem, self._asking = RichLabel(), RichLabel(colour="bad"), column()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.confirm = buttons.addButton("Save the sheet…", QDialogButtonBox.ButtonRole.AcceptRole)
        body = scrolling(column(self._asking, self.report, None, margins=(0, 0, 8, 0), gap=12))
        bottom = row((self.problem, 1), buttons)
        stack(self, Form({"Column": self.column}), (body, 1), bottom, margins=14, gap=12)
        self.column.chosen.connect(self._follow)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        self._follow()

    def _follow(self) -> None:
        self.confirm.setEnabled(False)
        if self.column.currentIndex() < 0:
            return
        scores = self._book.scores
        filling = self._filling = Filling(scores, self._sheet, self._columns, self.column.value)
        unplaced = (file for file, match in filling.matches.items() if match.row is None)
        decided = (file for file in scores.submissions if choice_key(file) in scores.record.rows)
        for file in list(dict.fromkeys([*unplaced, *decided]))[:_MOST_QUESTIONS]:
            self._add_question(file)
        for file, choice in self.questions.items():
            self._offer_rows(file, choice, filling)
        paragraphs = (
            f"<p><b>{escape(sentence)}</b>{_lines(names)}</p>"
            for sentence, names in filling.report()
        )
        self.report.show_markup(Markup("".join(paragraphs)))
        self.problem.show_markup(escape(filling.objection))
        self.confirm.setEnabled(not filling.objection)

    def _add_question(self, file: Submission) -> None:
        if file not in self.questions:
            choice = self.questions[file] = Choice(f"The row of {described(file)}", {})
            choice.setPlaceholderText("Choose the student")
            choice.chosen.connect(partial(self._choose_row, file))
            question = RichLabel(
                Markup(f"{tint('Whose is', 'warning')} {escape(described(file))}?")
            )
            insert(self._asking, -1, row((question, 1), (choice, 1), gap=12))

    def _offer_rows(self, file: Submission, choice: Choice, filling: Filling) -> None:
        """The likely ones come first, and then all that no other file has."""
        taken = {match.row for other, match in filling.matches.items() if other is not file}
        rows = [
            *filling.matches[file].candidates,
            *(at for at in filling.labels if at not in taken),
        ]
        offered = {filling.labels[at]: printable(filling.labels[at]) for at in rows}
        choice.offer(offered | {NOBODY: "Nobody: leave this file out"})
        choice.show_value(self._book.scores.record.rows.get(choice_key(file)))

    def _choose_row(self, file: Submission, label: str, _gesture: object) -> None:
        scores = self._book.scores
        self._book.edit(scores.with_row(choice_key(file), label), "Choose a gradebook's row")
        self._follow()
        self.questions[file].setFocus()  # or an arrow key would change the column

    def _save(self) -> None:
        assert self._filling
        proposed = self._path.with_name(
            f"{self._path.stem} with marks{self._path.suffix or '.csv'}"
        )
        try:
            make = partial(self._book.if_up_to_date, self._filling.content)
            saved = export(self, str(proposed), make)
        except InputError as error:
            self.problem.show_markup(escape(str(error)))
            return
        if saved:
            marks, files = len(self._filling.totals), counted(len(self._filling.matches), "file")
            self.outcome = f"Saved {saved.name}, with a mark for {marks:,} of {files}."
            self.accept()


def _lines(names: list[str]) -> str:
    more = [f"and {len(names) - _MOST_LISTED:,} more"] if names[_MOST_LISTED:] else []
    return "".join(f"<br>{escape(name)}" for name in [*names[:_MOST_LISTED], *more])
