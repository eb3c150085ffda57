"""The random user's habits as a lecturer: writing scenes, importing, presenting and exporting."""

from pathlib import Path
from unittest.mock import patch

from msgspec.structs import replace
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMenu, QTabWidget

from slide_files import RED, locked_pdf, pdf_of
from statlearn_app.lesson.revisions import revised
from statlearn_app.teaching import built_in
from statlearn_app.teaching.authoring.editor import SceneEditor
from statlearn_app.teaching.authoring.writing import TextBox
from statlearn_app.teaching.presenter.overview import Overview
from statlearn_app.teaching.presenter.surfaces import Glass, Mirror
from statlearn_app.teaching.publishing.command import WITH_ANSWERS, WITHOUT_ANSWERS
from statlearn_app.widgets.export import destination

WORDS = [
    "A margin",
    "# A heading\n\n",
    "\n- one\n- two\n  1. three\n",
    "**bold",
    "$w\\cdot x+b$",
    "$\\frac{1}{$",
    "\n$$\n\\sum_i \\alpha_i y_i = 0\n$$\n",
    "$",
    "\n\\pause\n",
    "\n\\step\n",
    "\n| a | b |\n|---|---|\n| $x$ |\n",
    "\n> **Theorem.** ",
    "![](missing)",
    "<b>&amp;",
    "שלום 分类 😀\x0c",
    "long " * 300,
    "1/3",
]
LECTURE_KEYS = "PgDown PgDown PgDown PgUp Right Down Return End 3 J B R E P P H L C O N N S ? Esc"
NOT_FROM_THE_MENU = "&Quit", "&Save", "Save &as…"  # `Survival` saves, and knows what to expect
LONGEST_HANDOUT = 6  # scenes, since each is computed to its end


class Lecturer:
    def __init__(self, visitor, folder):
        self.visitor, self.user, self.random = visitor, visitor.user, visitor.random
        self.exports = folder / "exports"
        self.exports.mkdir()
        self.files = []
        for name, content in {
            "deck.pdf": pdf_of("Margins <b>", ""),
            "locked.pdf": locked_pdf(),
            "red ü.png": RED,
            "cut.png": RED[:60],
        }.items():
            self.files.append(folder / name)
            self.files[-1].write_bytes(content)

    @property
    def workspace(self):
        return self.user.window.workspace

    def import_slides(self):
        if self.random.random() < 0.75:
            self.user.window.files.open(self.random.choice(self.files))
        else:
            QApplication.clipboard().setImage(QImage.fromData(RED))
            self.user.press("Ctrl+V")

    def write_scene(self):
        """What OK was pressed on is what the lesson then holds, and Cancel changes nothing."""
        workspace, visitor = self.workspace, self.visitor
        visitor.survival.come_to_rest()
        self.random.choice(workspace.commands.adders[:4]).trigger()
        if workspace.is_student_copy:
            return
        if not workspace.panel.editor:
            workspace.panel.edit.trigger()
        editor, before = visitor.any(SceneEditor), workspace.document.state
        editor.activateWindow()  # or keys would go to the window that it blocks
        QApplication.processEvents()
        ways = [self.write] * 4 + [visitor.choose, visitor.type_number]
        for _ in range(self.random.randrange(14)):
            self.random.choice([*ways, self.turn_tab, self.add_picture])(editor)
            visitor.push_button(self.random.choice([editor.insertions, editor.beside.parent()]))
            visitor.rests(patience=0.02)
        at, written = editor.number, editor.scene
        old = before[at]
        if editor.confirm.isEnabled() and self.random.random() < 0.8:
            editor.confirm.click()
            after = workspace.document.state
            assert after[at].id == old.id or not old.id
            written = replace(revised(old, written)[0], id=after[at].id)
            assert after == (*before[:at], written, *before[at + 1 :])
        else:
            editor.close()
            assert workspace.document.state == before

    def write(self, editor):
        if field := self.visitor.any(self.random.choice([TextBox, TextBox, QLineEdit]), editor):
            field.setFocus()
            self.visitor.press("Ctrl+A End End End Home Up Shift+Left Ctrl+Z")
            QApplication.clipboard().setText(self.random.choice(WORDS))
            field.paste()

    def turn_tab(self, editor):
        tabs = editor.speaker.parent().parent().parent()
        assert isinstance(tabs, QTabWidget)
        tabs.setCurrentIndex(self.random.randrange(tabs.count()))
        self.visitor.push_button(tabs)

    def add_picture(self, editor):
        editor.add_picture(self.random.choice(self.files))

    def lecture(self):
        workspace, visitor = self.workspace, self.visitor
        if self.random.random() < 0.5:
            workspace.study_built_in(self.random.choice(list(built_in.LECTURES)))
            workspace.stage.go_to(self.random.randrange(len(workspace.stage.scenes)))
        workspace.present()
        for _ in range(self.random.randrange(25)):
            visitor.press(LECTURE_KEYS)
            if self.random.random() < 0.15:
                self.random.choice([self.use_menu] * 3 + [self.import_slides, visitor.open_file])()
            console = workspace.front.presenter.tools.console
            in_console = console and self.random.random() < 0.5
            if in_console and self.random.random() < 0.3:
                visitor.push_button(console)
            kinds = [Mirror, Overview] if in_console else [Glass, Overview]
            if surface := visitor.any(self.random.choice(kinds), console if in_console else None):
                surface = getattr(surface, "viewport", lambda s=surface: s)()
                self.user.drag_pixels(surface, visitor.spot(surface), visitor.spot(surface))
            visitor.rests(patience=0.05)
        if self.random.random() < 0.7:
            workspace.leave()

    def use_menu(self):
        workspace, window = self.workspace, self.user.window
        scenes = workspace.stage.scenes if workspace.stage else workspace.document.state
        is_long, commands = len(scenes) > LONGEST_HANDOUT, workspace.commands
        spared = [commands.handout, commands.publishing] if is_long else []
        answers = self.random.choice([WITH_ANSWERS, WITHOUT_ANSWERS])
        actions = [
            action
            for menu in window.findChildren(QMenu)
            if menu.title() in ("&File", "&Export", "&Edit", "&View", "&Lessons", "&Help")
            for action in menu.actions()
            if action.isEnabled() and action.text() and not action.menu()
            if action.text() not in NOT_FROM_THE_MENU and action not in spared
        ]

        def where(_parent, _title, proposed, *_):
            is_lesson = proposed.endswith(".statlearn")
            return "" if is_lesson else str(self.exports / Path(proposed).name), ""

        with (
            patch.multiple(QFileDialog, getSaveFileName=where, getExistingDirectory=lambda *_: ""),
            patch.object(destination, "ask", return_value="Replace it"),
            self.visitor.survival.answering("Discard", answers),
        ):
            self.random.choice(actions).trigger()
            self.visitor.answer_dialogs()
