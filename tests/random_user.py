"""Someone who does anything at all to the real window, by a seed."""

import random
import time
from unittest.mock import patch

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QListWidget,
    QPlainTextEdit,
)

from driver import ALT, LEFT, PLAIN, SHIFT
from homework import load, save
from random_lecturer import Lecturer
from random_marker import Marker
from random_student import Student
from random_writer import Writer
from statlearn_app.labs.experiments.play.common.panel import Board
from statlearn_app.labs.registry import LABS
from statlearn_app.runtime import theme
from statlearn_app.shell.find.targets import MenuCommand
from statlearn_app.teaching import built_in
from statlearn_app.teaching.exercises.name_bar import NameBar
from statlearn_app.teaching.exercises.panel import ExercisePanel
from statlearn_app.teaching.exercises.rows import OptionRow
from statlearn_app.teaching.exercises.step_list import StepRow
from statlearn_app.teaching.handout.dialog import HandoutDialog
from statlearn_app.teaching.homework.copy_dialog import CopyDialog
from statlearn_app.teaching.homework.copying import student_copy
from statlearn_app.teaching.marking.window.dialog import MarksDialog
from statlearn_app.teaching.reading.column import Column
from statlearn_app.teaching.reading.contents import ChapterCard
from statlearn_app.widgets.controls.fields import Choice, NumberField
from statlearn_app.widgets.controls.slider import Slider
from statlearn_app.widgets.plot.plot import Plot
from statlearn_app.widgets.typeset.labels import Link
from statlearn_app.widgets.typeset.note import Note
from survival import Survival, work_in

LAB_KEYS = "1 1 2 3 4 5 6 7 A F G T H N 0 + - , Del Left Right Right Home End Space Esc Tab Alt+Up"
LAB_KEYS += " Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+A Ctrl+Left Ctrl+Backspace"
STAGE_KEYS = "PgDown PgDown PgDown Right Return PgUp PgUp Left R B Esc 2 Home J E O P L C"
LIST_KEYS = "Up Down Ctrl+Up Ctrl+Down Shift+Del Ctrl+Z Ctrl+Y Ctrl+U Return Ctrl+D Shift+Up Ctrl+M"
RARE_KEYS = "F5 Ctrl+= Ctrl+- Ctrl+0 F1 Ctrl+E Ctrl+Shift+C Ctrl+L Ctrl+N Ctrl+C Ctrl+Shift+L"
SOUGHT = "", "xor", "discs", "hoeffding", "kernel", "margin", "sine", "vc", "<b>qq"
TEXTS = [
    "0",
    "1",
    "2",
    "7",
    "30",
    "-1",
    "0,5",
    "1e-9",
    "1e-300",
    "1e12",
    "1e400",
    "99%",
    "1/3",
    "2^(2^40)",
    "C(20,3)",
    "x",
    "1, -2",
    "1e5",
    "x1 x2, (x1+1)^2",
    "1,x,x^2,x^3",
]
FILES = {
    "plain.csv": "x,y,label\n1,2,a\n2,1,b\n0,0,a\n",
    "wide ü.txt": "a;b;c;k\n1,5;2;3;u\n4;5;6;v\n7;8;9;w\n",
    "huge.svm": "+1 1:1e12 2:-1e12\n-1 1:1e-12\n-1 2:5\n",
    "pairs.tsv": "2000\t1.5\n2001\t2.5\n2002\t2.25\n2002\t9.1\n",
    "ragged.csv": "1,2,3\n4,5\n",
    "broken.statlearn": '{"format": "statlearn", "version": 1, "lab": 3}',
}


class RandomUser:
    def __init__(self, user, seed, folder):
        self.user, self.random = user, random.Random(seed)
        self.survival = Survival(user, self.random, folder)
        self.files = [self.survival.example, folder / "missing"]
        for name, content in FILES.items():
            self.files.append(folder / name)
            self.files[-1].write_text(content, "utf-8")
        exercises = built_in.scenes_of(built_in.EXERCISES)
        tasks = tuple(self.random.sample(exercises, 5))
        copy = save(folder / "in" / "copy.statlearn", student_copy(tasks))
        self.survival.on_disk[copy] = work_in(load(copy))
        lecturer, self.student = Lecturer(self, folder), Student(self)
        self.writer, self.marker = Writer(self, folder), Marker(self, folder)
        self.habits = {
            self.use_mouse: 26,
            self.press_key: 26,
            self.type_number: 10,
            self.type_table: 1,
            self.choose: 9,
            self.push_button: 9,
            self.student.turn_page: 8,
            self.student.ask: 2,
            self.change_lab: 4,
            self.work_on_scenes: 4,
            self.study: 2,
            self.read: 5,
            self.answer: 4,
            self.try_exercise: 2,
            self.do_homework: 0.5,
            self.marker.mark_homework: 0.6,
            self.writer.work_on_source: 0.8,
            lecturer.write_scene: 1.5,
            lecturer.import_slides: 0.7,
            lecturer.lecture: 1,
            lecturer.use_menu: 2,
            self.open_file: 1.5,
            self.survival.save: 1.5,
            self.survival.reopen: 1,
            self.survival.kill_and_restore: 0.6,
            self.cancel: 1.5,
            self.zoom_far: 1,
            self.press_rare_key: 0.7,
            self.change_theme: 0.2,
            self.close_during_a_job: 0.3,
        }

    @property
    def window(self):
        return self.user.window

    def act(self, habit=None):
        cancelled = dict.fromkeys(["getSaveFileName", "getOpenFileName"], lambda *_: ("", ""))
        with patch.multiple(QFileDialog, **cancelled):
            habit = habit or self.random.choices(list(self.habits), self.habits.values())[0]
            habit()
            QApplication.processEvents()
            self.answer_dialogs()
        return habit.__name__

    def rests(self, patience):
        """Whether the window came to rest in time."""
        deadline = time.monotonic() + patience
        # Behind a slide, the lab of the tab may still be at work.
        while (busy := self.window.busy or self.window.view.busy) and time.monotonic() < deadline:
            QApplication.processEvents()
            time.sleep(0.001)
        return not busy

    def any(self, kind, parent=None):
        if issubclass(kind, QDialog):  # which spares a search through thousands of widgets
            found = [one for one in QApplication.topLevelWidgets() if isinstance(one, kind)]
        else:
            found = (parent or self.window).findChildren(kind)
        usable = [widget for widget in found if widget.isVisible() and widget.isEnabled()]
        return self.random.choice(usable) if usable else None

    def spot(self, widget):
        return QPoint(*(self.random.randrange(max(size, 1)) for size in widget.size().toTuple()))

    def press(self, keys):
        self.user.press(self.random.choice(keys.split()))

    def use_mouse(self):
        if widget := self.any(self.random.choice([Plot] * 5 + [Slider, Board])):
            spots = [self.spot(widget) for _ in range(self.random.choice([1, 1, 2]))]
            if len(getattr(widget, "points", ())) and self.random.random() < 0.4:
                place = widget.widget_position(self.random.choice(widget.points.xy))
                spots[0] = place.toPoint() if place.manhattanLength() < 3000 else spots[0]
            modifier = self.random.choice([PLAIN] * 4 + [ALT, SHIFT])
            self.user.drag_pixels(widget, *spots, modifier=modifier)

    def press_key(self):
        if self.random.random() < 0.8:
            self.user.view.setFocus()
        self.press(
            self.random.choice([LAB_KEYS, STAGE_KEYS]) if self.window.workspace.stage else LAB_KEYS
        )

    def press_rare_key(self):
        self.press(RARE_KEYS)

    def type_number(self, parent=None):
        if field := self.any(NumberField, parent):
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, self.random.choice(TEXTS))

    def type_table(self):
        if editor := self.any(QPlainTextEdit, self.user.view):
            editor.setFocus()
            self.press("Ctrl+A Ctrl+End Ctrl+End")
            editor.insertPlainText(self.random.choice(["\n+ - + -", "1,0\n0,0", "<b>: +", "\t2"]))

    def choose(self, parent=None):
        if (choice := self.any(Choice, parent)) and choice.count():
            choice.setCurrentIndex(self.random.randrange(choice.count()))
            choice.activated.emit(choice.currentIndex())

    def push_button(self, parent=None):
        button = self.any(QAbstractButton, parent)
        if menu := getattr(button, "menu", lambda: None)():
            menu.aboutToShow.emit()
            if actions := [a for a in menu.actions() if a.isVisible() and a.isEnabled()]:
                self.random.choice(actions).trigger()
        elif button and (button.text() != "Present" or self.random.random() < 0.2):
            QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def change_lab(self):
        self.user.press(f"Ctrl+{self.random.choice([*range(1, len(LABS) + 1), 'F', 'F', 'F'])}")
        self.use_find()

    def work_on_scenes(self):
        scenes = self.any(QListWidget)
        if scenes is None or self.random.random() < 0.25:
            self.user.press("Ctrl+K")
        else:
            scenes.setFocus()
            self.press(LIST_KEYS)

    def study(self):
        workspace = self.window.workspace
        name = self.random.choice([*built_in.TITLES, "exercises", "course", None])
        workspace.study_built_in(name) if name else workspace.study()
        workspace.stage.go_to(self.random.randrange(len(workspace.stage.scenes)))

    def read(self):
        if card := self.any(ChapterCard):
            QTest.mouseClick(card, LEFT)
        elif column := self.any(Column):
            bar, way = column.verticalScrollBar(), self.random.random()
            if way < 0.55:
                column.onward.click()
            elif way < 0.75:
                bar.setSliderPosition(self.random.randint(0, bar.maximum()))
            elif note := self.any(Note, column):
                QTest.mouseClick(note, LEFT, pos=self.spot(note))
                if popup := QApplication.activePopupWidget():
                    popup.close()

    def answer(self):
        if (bar := self.any(NameBar)) and self.random.random() < 0.3:
            bar.field.setText(self.random.choice(["s1", " S1", "=2", ""]))
            bar.signing.trigger()
        elif (link := self.any(Link)) and self.random.random() < 0.2:
            link.linkActivated.emit("on")
        elif (step := self.any(StepRow)) and self.random.random() < 0.8:
            self.move_step(step)
        elif option := self.any(OptionRow):
            QTest.mouseClick(option, LEFT)
        elif panel := self.any(ExercisePanel):
            self.random.choice([panel.hint, panel.solution]).trigger()

    def move_step(self, step):
        if self.random.random() < 0.5:
            step.setFocus()
            self.user.press(self.random.choice(["Ctrl+Up", "Ctrl+Down"]))
        else:
            ends = [QPoint(20, self.random.randrange(-300, 300)) for _ in range(2)]
            self.user.drag_pixels(step, QPoint(20, 10), *ends)

    def try_exercise(self):
        workspace = self.window.workspace
        workspace.study_built_in(self.random.choice([built_in.EXERCISES, built_in.COURSE]))
        stage = workspace.stage
        stage.go_to(self.random.choice([at for at, s in enumerate(stage.scenes) if s.exercise]))
        for _ in range(self.random.randrange(8)):
            self.rests(patience=0.1)
            self.random.choice([self.use_mouse, self.answer, self.type_answer])()

    def type_answer(self):
        if panel := self.any(ExercisePanel):
            self.type_number(panel)
            self.user.press("Return")

    def do_homework(self):
        homework, folder = self.window.menus.homework, self.survival.folder / "in"
        if self.random.random() < 0.5:
            self.window.files.open(folder / "copy.statlearn")
        elif self.random.random() < 0.3:
            homework.make_copy()
        else:
            with patch.object(QFileDialog, "getExistingDirectory", lambda *_: str(folder)):
                homework.mark_folder()
            if dialog := self.any(MarksDialog):
                self.mark_by_hand(dialog)

    def mark_by_hand(self, dialog):
        students = dialog.students
        for _ in range(self.random.randrange(3, 20)):
            way = self.random.random()
            if dialog not in QApplication.topLevelWidgets() or not dialog.isVisible():
                return
            if way < 0.3 and dialog.review.isHidden():
                column = self.random.randrange(students.model.columnCount())
                students.table.clicked.emit(students.model.index(0, column))
            elif way < 0.4:
                dialog.pages.setCurrentIndex(self.random.randrange(dialog.pages.count()))
            elif way < 0.5:
                self.random.choice(dialog.actions()[-4:]).trigger()  # an export, undo or redo
            else:
                habits = [self.type_number] * 3 + [self.choose, self.push_button]
                self.random.choice(habits)(self.random.choice([dialog.review, dialog.pages]))
            QApplication.processEvents()

    def open_file(self):
        self.window.files.open(self.random.choice(self.files))

    def cancel(self):
        self.user.view.lab.analyse()
        self.user.view.banner.stop_requested.emit()

    def zoom_far(self):
        if hasattr(self.user.view, "canvas"):
            self.user.view.canvas.zoom(10.0 ** self.random.randint(-14, 14))

    def change_theme(self):
        self.window.menus.choose_theme(self.random.choice(list(theme.THEMES)))

    def close_during_a_job(self):
        self.user.view.lab.analyse()
        self.open_file()
        self.user.leave()
        self.user.arrive()
        self.survival.arrive()

    def use_find(self):
        """Finish with Find, if something has opened it."""
        if (palette := self.window.menus.finding.palette) and palette.isVisible():
            self.user.wait()
            QTest.keyClicks(palette.field, self.random.choice(SOUGHT))
            for key in self.random.choices(["Down", "Up", "Tab"], k=self.random.randrange(4)):
                QTest.keySequence(palette.field, key)
            if not isinstance(palette.results.current, MenuCommand):  # which might be Quit
                QTest.keySequence(palette.field, "Return")
            while popup := QApplication.activePopupWidget():
                popup.close()

    def answer_dialogs(self):
        self.use_find()
        while dialog := self.any(QDialog):
            for _ in range(self.random.randrange(5)):
                if dialog.isVisible():
                    self.random.choice([self.choose, self.choose, self.type_number])(dialog)
            if isinstance(dialog, HandoutDialog):  # each sheet takes a second
                dialog.sheets.show_value(2)
            confirm = getattr(dialog, "confirm", None)
            confirm.click() if confirm and confirm.isEnabled() else dialog.close()
            if isinstance(dialog, CopyDialog):  # its file dialog was cancelled
                dialog.close()
            QApplication.processEvents()
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            QApplication.processEvents()
