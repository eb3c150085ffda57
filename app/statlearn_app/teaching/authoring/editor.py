"""Edits one scene, beside a preview of it."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QRadioButton,
    QSizePolicy,
    QTabWidget,
    QWidget,
)

from statlearn_app.drawing.image import Image
from statlearn_app.labs import registry
from statlearn_app.lesson.checks import UNWRITABLE, check_scene
from statlearn_app.lesson.questions import lacks_key
from statlearn_app.lesson.revisions import revised
from statlearn_app.lesson.scene import LONGEST_NOTE, LONGEST_TITLE, MOST_PICTURES, Scene, Scenes
from statlearn_app.teaching.authoring.exercise_form import ExerciseForm
from statlearn_app.teaching.authoring.incoming import PICTURE_FILES
from statlearn_app.teaching.authoring.lab_options import LabOptions
from statlearn_app.teaching.authoring.preview import ScenePreview
from statlearn_app.teaching.authoring.try_form import TryForm
from statlearn_app.teaching.authoring.writing import Insertions, TextBox
from statlearn_app.teaching.beats import LAST, asked_at
from statlearn_app.teaching.importing import pictures
from statlearn_app.teaching.noticing.replies import faults_in_writing
from statlearn_app.teaching.text_faults import text_faults
from statlearn_app.text import notes
from statlearn_app.text.markup import as_sentence, escape, tint
from statlearn_app.widgets.controls.asking import ask
from statlearn_app.widgets.controls.fields import Choice, Switch
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.export.figures import as_png
from statlearn_app.widgets.export.places import Places
from statlearn_app.widgets.layout import column, row, scrolling, size_dialog, stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_core import InputError

_SYNTAX = "Text, **bold**, - lists, and formulas such as $w\\cdot x+b$"
_TEXTS = "note", "question", "answer", "speaker"


def about_revision(reason: str) -> str:
    return (
        f"This makes a new revision of the task: {reason}. "
        "If it was handed out as it was before this edit, those answers are left for you to mark."
    )


class SceneEditor(QDialog):
    changed = Signal()

    def __init__(
        self,
        parent: QWidget,
        scenes: Scenes,
        number: int,
        capture: Callable[[str], Scene],
        is_new: bool = False,
    ) -> None:
        """`capture` gives a lab as its tab has it now, or for "" the lab in front.

        A scene that `is_new` cannot have been handed out, so no change to it needs a warning.
        """
        super().__init__(parent)
        self.setWindowTitle(f"Edit scene {number + 1}")
        self.setAcceptDrops(True)
        size_dialog(self, 110, 60)
        self._scenes, self.number, self._capture = scenes, number, capture
        self._scene = scene = scenes[number]
        self._is_new = is_new
        self._pictures = {picture.name: picture for picture in scene.pictures}  # used or not
        self.options = LabOptions(self, scene if scene.lab else capture(""))
        self._options_by_lab = {self.options.given.lab: self.options}
        self.exercise = ExerciseForm(scene, scenes)
        self._exercise_page = scrolling(column(self.exercise, None, margins=(4, 8, 4, 0)))
        self.trying = TryForm(scene)
        self._try_page = scrolling(self.trying)
        self.preview, self.problem = ScenePreview(), RichLabel(colour="bad")
        self._tabs = QTabWidget(usesScrollButtons=False)
        halves = self._words(scene), column(self.preview, (self._tabs, 1), gap=2)
        for half in halves:
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel, self
        )
        self.confirm = buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.confirm.setShortcut("Ctrl+Return")
        both = row(*((half, 1) for half in halves), gap=16)
        stack(self, (both, 1), row((self.problem, 1), buttons), margins=11, gap=6)
        self._tabs.addTab(column(self.speaker, margins=(0, 6, 0, 0)), "Speaker notes")
        self.setTabOrder(self.title, self.note)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.preview.shut_down)
        self.finished.connect(self.exercise.section.shut_down)
        self.options.changed.connect(self._follow)
        self.exercise.changed.connect(self._follow)
        self.trying.changed.connect(self._follow)
        self._tabs.currentChanged.connect(self._follow_tab)
        self.exercise.goal_chosen.connect(lambda goal: self.options.suit(goal))
        self.title.selectAll()
        self.title.setFocus()
        self._untouched = self.scene
        self._choose_kind()

    @property
    def scene(self) -> Scene:
        """With only those pictures that its words show."""
        base = Scene(title="") if self.text_alone.isChecked() else self.options.scene
        texts = {name: getattr(self, name).written for name in _TEXTS}
        if self.lab_alone.isChecked():
            texts["note"] = ""
        exercise, asked = self.exercise.exercise, []
        if exercise:
            asked = [exercise.hint, *(f"{one.text}\n\n{one.feedback}" for one in exercise.options)]
        replies = self.trying.replies if base.lab else ()
        texts["invitation"] = self.trying.invitation.written
        asked += [base.afresh, *(reply.text for reply in replies)]
        used = {
            found.name
            for text in (*texts.values(), *asked)
            if "![" in text
            for found in notes.parse(text[:LONGEST_NOTE]).illustrations
        }
        return replace(
            base,
            **texts,
            id=self._scene.id,
            macros=self._scene.macros,
            numbers=self.exercise.numbers,
            printed=self._scene.printed,
            title=UNWRITABLE.sub(" ", self.title.text()).strip(),
            chapter=(chapter := UNWRITABLE.sub(" ", self.chapter.text()).strip()),
            chapter_asks=UNWRITABLE.sub(" ", self.chapter_asks.text()).strip() if chapter else "",
            exercise=exercise,
            is_divider=self.text_alone.isChecked() and self.divider.isChecked(),
            replies=replies,
            hidden=base.hidden + (("title",) if self.untitled.isChecked() else ()),
            pictures=tuple(picture for name, picture in self._pictures.items() if name in used),
        )

    @property
    def is_changed(self) -> bool:
        return self.scene != self._untouched

    @property
    def draft(self) -> Scene:
        """As much of `scene` as a lesson can hold."""
        scene = self.scene
        if self.confirm.isEnabled():
            return revised(self._scene, scene)[0]
        words = {
            name: getattr(scene, name)[:LONGEST_NOTE]
            for name in ("title", "chapter", "chapter_asks", *_TEXTS)
        }
        old, hint = self._scene.exercise, self.exercise.hint.written[:LONGEST_NOTE]
        exercise, kept = old and replace(old, hint=hint), scene.pictures[:MOST_PICTURES]
        return replace(self._scene, **words, exercise=exercise, pictures=kept)

    def add_picture(self, source: Path | QImage) -> None:
        try:
            if len(self.scene.pictures) >= MOST_PICTURES:
                raise InputError(f"A scene holds at most {MOST_PICTURES} pictures.")
            if isinstance(source, Path):
                stem, data = source.stem, pictures.from_file(source)
            else:
                stem, data = "", pictures.from_bytes(as_png(source))
        except InputError as error:
            called = source.name if isinstance(source, Path) else "The picture"
            self.problem.show_markup(escape(f"{called} cannot be added. {error}"))
            return
        name = pictures.name_for(stem, self._pictures)
        self._pictures[name] = Image(name, data)
        box = self.sender()
        (box if isinstance(box, TextBox) else self.insertions.box).add_picture(name)

    def reject(self) -> None:
        answer = "Discard"
        if self.is_changed:
            answer = ask(self, "Keep your changes to this scene?", "Keep", "Discard")
        if answer == "Discard":
            self.abandon()
        elif answer:
            self.confirm.click()  # if there is a problem, the editor stays open and shows it

    def abandon(self) -> None:
        super().reject()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasImage():
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the original
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        self.note.insertFromMimeData(event.mimeData())

    def _words(self, scene: Scene) -> QWidget:
        self.title = QLineEdit(scene.title, maxLength=LONGEST_TITLE)
        self.title.setAccessibleName("Title")
        self.title.setAcceptDrops(False)  # a picture that lands here is meant for the text
        self.chapter = QLineEdit(scene.chapter, maxLength=LONGEST_TITLE)
        self.chapter.setAcceptDrops(False)
        self.chapter.setAccessibleName("The chapter that begins here")
        self.chapter.setPlaceholderText("Begins a chapter?")
        self.chapter.setToolTip("A lesson with chapters is read as a column of text beside its lab")
        self.chapter_asks = QLineEdit(scene.chapter_asks, maxLength=LONGEST_TITLE)
        self.chapter_asks.setAcceptDrops(False)
        self.chapter_asks.setAccessibleName("The chapter's question")
        self.chapter_asks.setPlaceholderText("The question on the chapter's card")
        self.chapter.textChanged.connect(lambda text: self.chapter_asks.setVisible(bool(text)))
        self.untitled = Switch("")
        self.untitled.show_value("title" in scene.hidden)
        self.divider = Switch("Section divider")
        self.divider.setToolTip("It opens a section, which the footer and the overview name")
        self.divider.show_value(scene.is_divider)
        self.divider.chosen.connect(self._follow)
        self.lab = Choice("Lab", {lab: entry.title for lab, entry in registry.LABS.items()})
        self.lab.show_value(self.options.given.lab)
        self.lab.setToolTip("Another lab comes as it is now set up in its tab")
        kinds = [QRadioButton(text) for text in ("Text alone", "Text beside a lab", "Lab alone")]
        self.text_alone, self.beside, self.lab_alone = kinds
        kinds[0 if not scene.lab else 1 if scene.note else 2].setChecked(True)
        group = QButtonGroup(self)
        for kind in kinds:
            group.addButton(kind)
        self.note = TextBox("Text", scene.note, _SYNTAX, takes_pictures=True)
        self.question = TextBox("Question", scene.question, "For the class to predict", 2, True)
        self.answer = TextBox("Answer", scene.answer, "Shown after it, or as the solution", 2, True)
        self.speaker = TextBox("Speaker notes", scene.speaker, "Only you see these, on the laptop")
        self.insertions = Insertions(self.note, self.question, self.answer)
        self.untitled.setMinimumHeight(self.lab.sizeHint().height())  # so that nothing shifts
        self._asking = Form({"Question": self.question, "Answer": self.answer})
        group.buttonClicked.connect(self._choose_kind)
        self.lab.chosen.connect(self._choose_kind)
        self.untitled.chosen.connect(self._follow)
        self.insertions.picture_wanted.connect(self._ask_for_picture)
        self.note.textChanged.connect(self._make_room_for_text)
        self.note.cursorPositionChanged.connect(self._follow_cursor)
        for box in (self.note, self.question, self.answer):
            box.offered.connect(self.add_picture)
            box.entered.connect(self._follow_cursor)
        titles = self.title, self.chapter, self.chapter_asks
        for field in (*titles, *(getattr(self, name) for name in _TEXTS)):
            field.textChanged.connect(self._follow)
        words = column(
            row(caption("Title"), (self.title, 2), (self.chapter, 1), gap=8),
            self.chapter_asks,
            row(*kinds, None, gap=14),
            row((self.lab, 1), (self.untitled, 1), (self.divider, 1), gap=14),
            self.insertions,
            (self.note, 1),
            self._asking,
            gap=8,
        )
        self.chapter_asks.setVisible(bool(scene.chapter))
        return words

    def _ask_for_picture(self) -> None:
        kinds = f"Pictures ({PICTURE_FILES});;All files (*)"
        start = str(Places.of(self).folder)
        if name := QFileDialog.getOpenFileName(self, "Add a picture", start, kinds)[0]:
            self.add_picture(Path(name))

    def _make_room_for_text(self) -> None:
        if self.lab_alone.isChecked() and self.note.written:
            self.beside.click()

    def _choose_kind(self) -> None:
        has_lab, lab = not self.text_alone.isChecked(), self.lab.value
        if lab not in self._options_by_lab:
            self._options_by_lab[lab] = LabOptions(self, self._capture(lab))
            self._options_by_lab[lab].changed.connect(self._follow)
        self.options = self._options_by_lab[lab]
        while self._tabs.count() > 1:
            self._tabs.removeTab(1)
        for title, page in self.options.pages.items() if has_lab else ():
            self._tabs.addTab(page, title)
        self._tabs.addTab(self._try_page, "Try it")
        self._tabs.addTab(self._exercise_page, "Exercise")
        self.exercise.turn_to(lab if has_lab else "")
        self._tabs.setCurrentIndex(int(has_lab and not self.speaker.written))
        if self.exercise.exercise:
            self._tabs.setCurrentWidget(self._exercise_page)
        self.lab.setVisible(has_lab)
        self.divider.setVisible(not has_lab)
        self.insertions.buttons["Step"].setEnabled(has_lab)
        self.untitled.setText("Hide the title" if has_lab else "Centred, with no title")
        self._follow()

    def _follow_cursor(self) -> None:
        """The preview goes to the press at which the words under the cursor appear."""
        box, beat = self.insertions.box, LAST
        if box is not self.answer:
            beat = (
                len(notes.breaks(self.note.before_cursor))
                if box is self.note
                else asked_at(self.draft)
            )
        if beat != self.preview.beat:
            self._show_preview(beat)

    def _follow_tab(self) -> None:
        if self._tabs.currentWidget() is self._try_page and self.isVisible():
            self._show_preview(LAST)

    def _show_preview(self, beat: int) -> None:
        scenes, at = self._scenes, self.number
        drafted = (*scenes[:at], self.draft, *scenes[at + 1 :])
        self.preview.show_scene(drafted, at, beat, typing=self.isVisible())

    def _follow(self) -> None:
        scene, warning = self.scene, ""
        problem = self.exercise.problem
        self.insertions.offer(scene)
        self._asking.rows["Question"].set_shown(scene.is_question or not scene.exercise)
        self.options.walks.setEnabled(not scene.exercise)
        try:
            check_scene(scene, registry)
        except InputError as error:
            problem = problem or as_sentence(str(error))
        drops_replies = bool(self.trying.replies) and not scene.lab
        if self.lab_alone.isChecked() and self.note.written:
            warning = "With the lab alone, OK drops the text."
        elif self._scene.lab not in ("", scene.lab):
            warning = f"OK drops what this scene showed in {registry.LABS[self._scene.lab].title}"
            warning += ", and the replies of its Try it." if drops_replies else "."
        elif drops_replies:
            warning = "Without a lab, OK drops the replies of the Try it."
        elif lacks_key(scene):
            unmarked = "step is marked as broken" if scene.is_broken_proof else ""
            warning = (
                f"No {unmarked or 'option is marked as right'}, so an answer is only recorded."
            )
        elif not (problem or self._is_new) and (reason := revised(self._scene, scene)[1]):
            warning = about_revision(reason)
        elif not problem:
            causes = (cause for text in scene.texts for _, cause in text_faults(scene, text))
            of_replies = (cause for _, cause in faults_in_writing(scene))
            warning = next(map(as_sentence, chain(of_replies, causes)), "")
        self.problem.show_markup(escape(problem) or tint(escape(warning), "warning"))
        self.confirm.setEnabled(not problem)
        self._show_preview(self.preview.beat)
        self.changed.emit()
