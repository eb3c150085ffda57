"""Asks how a handout is to be printed, and remembers the answers."""

from typing import NamedTuple

from PySide6.QtCore import QLocale, QSettings
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from statlearn_app.lesson.scene import Lesson
from statlearn_app.runtime import theme
from statlearn_app.teaching.handout.paper import SIZES, TEXT_POINTS, Paper, usual_size
from statlearn_app.teaching.publishing.edition import has_tasks, may_have_answers
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import Range
from statlearn_app.widgets.controls.fields import Choice, NumberField
from statlearn_app.widgets.controls.form import Form
from statlearn_app.widgets.layout import stack
from statlearn_app.widgets.typeset.labels import RichLabel

PLAIN, SOLVED, SHEETS = "plain", "solved", "sheets"
_CONTENTS = {
    PLAIN: "The lesson, without answers",
    SOLVED: "The lesson, with answers",
    SHEETS: "Sheets of the tasks, and a key",
}
_ABOUT = {
    PLAIN: "Each task has room to write its answer. Speaker notes are left out.",
    SOLVED: "Each task is followed by its solution. Speaker notes are left out.",
    SHEETS: "Where a task varies, each sheet has numbers of its own. The key is a second PDF.",
}
_SHEETS, _USUAL_SHEETS = Range("The number of sheets", 1, 500, whole=True), 20


class Choices(NamedTuple):
    paper: Paper
    content: str = PLAIN
    sheets: int = _USUAL_SHEETS


def remembered(settings: QSettings | None) -> Choices:
    """What is missing or damaged is as usual, and the usual paper is that of the user's country."""

    def stored(key: str) -> str:
        return str(settings.value(f"handout/{key}", "")) if settings else ""

    size, scenes, content, sheets = map(stored, ("paper", "scenes", "content", "sheets"))
    country = QLocale.territoryToCode(QLocale.system().territory())
    paper = Paper(
        size if size in SIZES else usual_size(country),
        {str(one): one for one in TEXT_POINTS}.get(scenes, Paper().scenes),
    )
    is_count = sheets.isdecimal() and len(sheets) < 9 and _SHEETS.holds(int(sheets))
    count = int(sheets) if is_count else _USUAL_SHEETS
    return Choices(paper, content if content in _CONTENTS else PLAIN, count)


class HandoutDialog(QDialog):
    def __init__(self, parent: QWidget, lesson: Lesson, settings: QSettings | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Handout")
        self._lesson, self._settings = lesson, settings
        before = remembered(settings)
        self.content = Choice("Print", _CONTENTS, 26)
        self.sheets = NumberField(_SHEETS)
        self.paper = Choice("Paper", {name: name for name in SIZES})
        self.scenes = Choice("Scenes a page", {count: str(count) for count in TEXT_POINTS})
        self.content.show_value(before.content if may_have_answers(lesson) else PLAIN)
        self.sheets.show_value(before.sheets)
        self.paper.show_value(before.paper.name)
        self.scenes.show_value(before.paper.scenes)
        rows = {"Print": self.content, "Sheets": self.sheets, "Paper": self.paper}
        self._form = Form({**rows, "Scenes a page": self.scenes})
        self.about = RichLabel(colour="muted")
        self.about.setMinimumHeight(theme.em(3))
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.confirm = buttons.addButton("Save as PDF…", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self.confirm.setDefault(True)
        stack(self, self._form, self.about, None, buttons, margins=14, gap=12)
        self.setMinimumWidth(theme.em(30))
        self._form.rows["Print"].set_shown(may_have_answers(lesson))
        self.content.chosen.connect(self._follow)
        self.sheets.problem_changed.connect(self._follow)
        buttons.accepted.connect(self._confirm)
        buttons.rejected.connect(self.reject)
        self._follow()

    @property
    def choices(self) -> Choices:
        paper = Paper(self.paper.value, self.scenes.value)
        return Choices(paper, self.content.value, int(self.sheets.value))

    def _follow(self) -> None:
        has_sheets = self.content.value == SHEETS
        self._form.rows["Sheets"].set_shown(has_sheets)
        self.confirm.setEnabled(not (has_sheets and self.sheets.problem))
        if may_have_answers(self._lesson):
            about = _ABOUT[self.content.value]
        elif has_tasks(self._lesson.scenes):
            about = "It has your name and your own numbers. Your answers are not printed."
        else:
            about = "It has every view of each scene. Speaker notes are left out."
        self.about.show_markup(Markup(about))

    def _confirm(self) -> None:
        paper, content, sheets = self.choices
        chosen: dict[str, object] = {"paper": paper.name, "scenes": paper.scenes, "sheets": sheets}
        chosen |= {"content": content} if may_have_answers(self._lesson) else {}
        for key, value in chosen.items():
            if self._settings:
                self._settings.setValue(f"handout/{key}", value)
        self.accept()
