"""Asks which tasks go into a student copy."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from statlearn_app.lesson.scene import Scenes
from statlearn_app.lesson.wording import worded
from statlearn_app.teaching.exercises.tasks import varies
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import Switch
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import column, row, scrolling, size_dialog, stack
from statlearn_app.widgets.typeset.labels import RichLabel


def _about(scenes: Scenes) -> Markup:
    sentences = ["The copy has no speaker notes, and no solutions or answers to exercises."]
    if any(scene.answer and not scene.exercise for scene in scenes):
        sentences.append("Ordinary scenes keep their answers.")
    if any(scene.is_task for scene in scenes):
        sentences.append("Each student types a name, does the tasks, and hands the file back.")
    return Markup(" ".join(sentences))


class CopyDialog(QDialog):
    confirmed = Signal(object)  # the numbers of the scenes to keep

    def __init__(self, parent: QWidget, scenes: Scenes, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Student copy of “{name}”")
        size_dialog(self, 44, 40 if any(scene.is_task for scene in scenes) else 12)
        self._others = [at for at, scene in enumerate(scenes) if not scene.is_task]
        self.tasks: dict[int, Switch] = {}
        lines = []
        for at, scene in enumerate(scenes):
            if scene.is_task:
                self.tasks[at] = Switch(f"{at + 1}.  {worded(scene).title}".replace("&", "&&"))
                numbers = caption("own numbers" if varies(scene) else "")
                numbers.setEnabled(False)
                lines.append(row((self.tasks[at], 1), numbers, margins=(0, 0, 8, 0)))
        self.others = Switch(f"With the {counted(len(self._others), 'other scene')}")
        self.others.show_value(True)
        self.about, self.status = RichLabel(_about(scenes)), RichLabel()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.confirm = buttons.addButton("Save the copy…", QDialogButtonBox.ButtonRole.AcceptRole)
        self.all, self.none = (
            text_button(Action(self, text, partial(self._choose_all, text == "All")))
            for text in ("All", "None")
        )
        cancel = buttons.button(QDialogButtonBox.StandardButton.Cancel)
        for button in (self.all, self.none, cancel):
            button.setAutoDefault(False)
        self.confirm.setDefault(True)
        stack(
            self,
            self.about,
            row(self.all, self.none, None, self.others),
            (scrolling(column(*lines, None, gap=5)), 1),
            row((self.status, 1), buttons),
            margins=14,
            gap=10,
        )
        self.others.setVisible(bool(self._others))
        for button in (self.all, self.none):
            button.setVisible(bool(self.tasks))
        for switch in (*self.tasks.values(), self.others):
            switch.chosen.connect(self._follow)
        buttons.accepted.connect(self._confirm)
        buttons.rejected.connect(self.reject)
        self._choose_all(True)

    @property
    def kept(self) -> list[int]:
        tasks = [at for at, switch in self.tasks.items() if switch.isChecked()]
        return sorted(tasks + (self._others if self.others.isChecked() else []))

    def show_problem(self, problem: str) -> None:
        self.status.show_markup(tint(escape(problem), "bad"))

    def _confirm(self) -> None:
        self.confirmed.emit(self.kept)

    def _choose_all(self, chosen: bool) -> None:
        for switch in self.tasks.values():
            switch.show_value(chosen)
        self._follow()

    def _follow(self) -> None:
        chosen = sum(switch.isChecked() for switch in self.tasks.values())
        count = Markup(f"{chosen} of {counted(len(self.tasks), 'task')} chosen")
        self.status.show_markup(count if self.tasks else Markup("The lesson has no tasks."))
        self.confirm.setEnabled(bool(self.kept))
