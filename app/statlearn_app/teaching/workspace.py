"""The middle of the window. It moves between the labs, studying a lesson, and presenting one."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QApplication, QWidget

from statlearn_app.labkit.lab_view import AnyLabView
from statlearn_app.lesson.joining import joined
from statlearn_app.lesson.marking_record import MarkingRecord
from statlearn_app.lesson.revisions import with_ids
from statlearn_app.lesson.scene import MOST_SCENES, Lesson, Scenes
from statlearn_app.runtime.desktop import keys_here
from statlearn_app.runtime.document import Document
from statlearn_app.teaching import built_in
from statlearn_app.teaching.bookmarks import Bookmarks
from statlearn_app.teaching.detour import Detour, Spot
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.exercises.progress import Progress
from statlearn_app.teaching.homework.way_back import WayBack
from statlearn_app.teaching.lab_tabs import LabTabs
from statlearn_app.teaching.presenter.presenter import Presenter
from statlearn_app.teaching.source.pairing import place_in, with_same_objects
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.controls.notice import Notice
from statlearn_app.widgets.export.places import Places
from statlearn_app.widgets.layout import column, insert, row, stack

if TYPE_CHECKING:
    from statlearn_app.teaching.authoring.scene_list import SceneList
    from statlearn_app.teaching.stage import Stage

_TO_HOMEWORK = "Back to your homework"


class Workspace(QWidget):
    """The scene list and the stage are made when they are first wanted."""

    work_changed = Signal()
    front_changed = Signal()  # another lab is in front
    history_chosen = Signal(object)  # the undo stack that Undo now means
    presenting_changed = Signal(bool)

    def __init__(self, window: QWidget, notice: Notice, settings: QSettings | None) -> None:
        super().__init__(window)
        self._window, self.notice, self._settings = window, notice, settings
        self.labs, self.attempts = LabTabs(), Attempts(self, settings)
        self.document: Document[Scenes] = Document((), self)
        self.marking = Document(MarkingRecord(), self)
        self.places = Places(window, settings)
        self.title = ""  # the lesson's own, which only a source gives it
        self.has_source = False
        self._beside = row((self.labs, 1), gap=0)
        self._with_labs = column((self._beside, 1), gap=0)
        self.way_back = WayBack(Action(window, _TO_HOMEWORK, self._return_to_homework))
        stack(self, self.way_back, (self._with_labs, 1))
        self._panel: SceneList | None = None
        self._stage: Stage | None = None
        self._lab_history: QUndoStack | None = None
        self._source = ""  # the built-in lesson on the stage, if it is one
        self._bookmarks = Bookmarks(settings)
        self._was_studying = False  # before presenting
        self.detour = Detour(window, self._show)
        action = partial(Action, window)
        self.lessons = [
            action(title, partial(self.study_built_in, name))
            for name, title in built_in.TITLES.items()
        ]
        self.copying = action("Copy these scenes to &my lesson", self._copy_scenes)
        self.macros = action("M&acros…", self._edit_macros)
        self.listing = action("Scene &list", self._follow_listing, "Ctrl+L", checkable=True)
        self.capturing = action("&Capture this view as a scene", self.capture, "Ctrl+K")
        self.importing = action("&Import a PDF or a picture…")  # the window's files see to it
        self.adders = [
            self.capturing,
            action("New &text slide", partial(self._add_slide, "text"), keys_here("Ctrl+M")),
            action("New title sli&de", partial(self._add_slide, "title")),
            action("New &question", partial(self._add_slide, "question")),
            self.importing,
        ]
        self.studying = action("&Study", self.study)
        self.presenting = action("&Present", self.present, "F5 Shift+F5")
        self.handout = action("&Handout as PDF…", self._export_handout)
        self.authoring = self.listing, *self.adders, self.macros
        self.showing = self.studying, self.presenting, self.handout
        self.escape = action("Stop presenting", self._escape, "Esc")
        self.presenter = Presenter(window, self.escape)
        self.resuming = action("Back to the lesson", self.resume)
        advice = caption("The lesson waits where you left it. F5 presents it from there.")
        buttons = map(text_button, (self.resuming, action("Close it", self.leave)))
        self._waiting = row(advice, None, *buttons, margins=(14, 3, 8, 3))
        self._waiting.setObjectName("welcome")
        self.add_above_labs(self._waiting)
        self._waiting.hide()
        for changed in (
            self.document.undo_stack.indexChanged,
            self.marking.undo_stack.indexChanged,
            self.attempts.changed,
            self.labs.edited,
        ):
            changed.connect(self.work_changed)
        self.labs.wanted.connect(self._visit_labs)
        self.labs.entered.connect(self._follow_front)
        self.labs.notified.connect(notice.tell)
        self.attempts.practice.unreadable.connect(partial(notice.tell, problem=True))
        self.labs.tabBarClicked.connect(notice.hide)
        self.document.changed.connect(self._follow_scenes)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        self._enable()

    @property
    def path(self) -> Path | None:
        """The open lesson's file."""
        return self.places.lesson

    @property
    def stage(self) -> "Stage | None":
        """The stage, while it takes the place of the labs."""
        return self._stage if self._stage and not self._stage.isHidden() else None

    @property
    def view(self) -> AnyLabView:
        """The lab in front: that of the stage, or else that of the tab."""
        return (self.stage and self.stage.shown.view) or self.labs.view

    @property
    def front_lab(self) -> str:
        return (self.stage and self.stage.shown.scene.lab) or self.labs.lab_id

    @property
    def histories(self) -> list[QUndoStack]:
        labs = (view.document.undo_stack for view in self.labs.views.values())
        return [self.document.undo_stack, self.marking.undo_stack, *labs]

    @property
    def has_draft(self) -> bool:
        return bool(self._panel and self._panel.editor and self._panel.editor.is_changed)

    @property
    def is_editing_scene(self) -> bool:
        return bool(self._panel and (self._panel.editor or self._panel.list.is_renaming))

    @property
    def chosen_scenes(self) -> Scenes:
        """The one on the stage, or else those that are chosen in the list."""
        if self.stage:
            return (self.stage.scene,)
        rows = self._panel.list.chosen if self._panel and self._panel.isVisible() else []
        return tuple(self.document.state[at] for at in rows)

    @property
    def is_in_list(self) -> bool:
        """Whether the keys mean the scenes, and not the lab."""
        panel, focus = self._panel, self._window.focusWidget()
        return bool(panel and focus and panel.isVisible() and panel.isAncestorOf(focus))

    @property
    def previewing(self) -> bool:
        return bool(self._panel and self._panel.busy)

    @property
    def is_presenting(self) -> bool:
        return self.presenter.active

    @property
    def is_student_copy(self) -> bool:
        return self.attempts.student is not None

    @property
    def has_begun_course(self) -> bool:
        return self._bookmarks.has(built_in.COURSE)

    @property
    def front_source(self) -> str:
        """The built-in lesson on the stage, if that is what is in front."""
        return self._source if self.stage else ""

    @property
    def panel(self) -> "SceneList":
        if self._panel is None:
            from statlearn_app.teaching.authoring.scene_list import SceneList

            commands = [self.studying, self.presenting]
            self._panel = SceneList(self.labs, self.document, self.adders, commands)
            self._panel.turned.connect(self._waiting.hide)  # F5 then starts from that scene
            self._panel.drafted.connect(self.work_changed)
            self._panel.notified.connect(self.notice.tell)
            insert(self._beside, 0, self._panel)
        return self._panel

    def add_above_labs(self, widget: QWidget) -> None:
        insert(self._with_labs, 0, widget)

    def as_lesson(self) -> Lesson:
        """With what is being written in the editor."""
        scenes = self._panel.drafted_scenes if self._panel else self.document.state
        work = self.attempts.all, self.attempts.student, self.attempts.seed
        rest = *work, self.marking.state, self.title
        return Lesson(self.labs.lab_id, self.labs.saved(), scenes, *rest)

    def show_lesson(self, lesson: Lesson) -> None:
        self.leave()
        self.notice.hide()
        if self._panel and self._panel.editor:
            self._panel.editor.abandon()
        self.labs.restore(lesson.labs)
        if self._stage:
            self._stage.clear()
        self.attempts.load(lesson)
        self.title = lesson.title
        self.marking.undo_stack.clear()
        self.marking.show(lesson.marking, reframe=True)
        self.document.undo_stack.clear()
        self.document.show(lesson.scenes)
        self._bookmarks.forget_unsaved()
        self.places.imported.clear()
        if self._panel:
            self._panel.select(-1)
        self.show_list(bool(lesson.scenes) and not self.is_student_copy)
        self.labs.open(lesson.lab)

    def exchange_scenes(self, scenes: Scenes) -> None:
        """For another version of them, from their source. That is no edit, and keeps the place."""
        old = self.document.state
        if (scenes := with_same_objects(scenes, old)) == old:
            return
        is_waiting, panel = not self._waiting.isHidden(), self.panel
        stage = self._stage if self._stage and self._stage.scenes is old and old else None
        chosen = panel.number
        self.document.show(scenes)
        if not old:
            self.show_list()
        if scenes and (chosen >= 0 or not old):
            panel.stay_at(place_in(scenes, old, chosen) if old else 0, old[chosen] if old else None)
        if stage and not scenes:
            self.leave()
        elif stage and (self.stage or is_waiting):
            stage.exchange(scenes, place_in(scenes, old, stage.number))
            self._waiting.setVisible(is_waiting)

    def note_written(self, path: Path) -> None:
        """The scenes are now in that file, so students may get them."""
        self.places.note_saved(path)
        if self._panel:
            self._panel.new_ids.clear()

    def show_list(self, shown: bool = True) -> None:
        self.listing.setChecked(shown)
        if shown or self._panel:
            self.panel.setVisible(shown)

    def _follow_list(self) -> None:
        if self._panel:
            self._panel.setVisible(self.listing.isChecked() and not self.is_presenting)

    def capture(self) -> None:
        self.show_list()
        self.panel.capture()

    def add_scenes(self, scenes: Scenes, text: str) -> bool:
        if self.is_student_copy:
            self.notice.tell("Nothing was added, since the open lesson is a student copy.", True)
            return False
        if not self.is_presenting:  # a long import must not end a lecture
            self.leave()
        self.show_list()
        if not self.panel.insert(scenes, text):
            return False
        if scenes[0].lab and not self.is_presenting:
            self.panel.showing.trigger()
        return True

    def choose_bookmarked(self) -> None:
        """A student copy has no list, and goes straight to its tasks."""
        if self.is_student_copy and self.document.state:
            self.study()
        elif count := len(self.document.state):
            self.panel.select(self._bookmarks.of(self._key(""), count)[0])

    def _add_slide(self, kind: str) -> None:
        self.show_list()
        self.panel.add_slide(kind)

    def study(self, number: int | None = None) -> None:
        """The open lesson from the chosen scene or its bookmark, or else the present lab."""
        if number is None and self._panel and self._panel.number >= 0:
            marked = self._bookmarks.of(self._key(""), len(self.document.state))[0]
            number = None if self._panel.number == marked else self._panel.number
        scenes = self.document.state
        self._show(scenes or (self.labs.as_scene(),), number if scenes else 0, "")

    def study_built_in(self, name: str) -> None:
        is_new = not self._bookmarks.has(name)
        self._show(built_in.scenes_of(name), None, name)
        if is_new and self.stage:
            self.stage.list_chapters()

    def present(self) -> None:
        if not self._waiting.isHidden():
            self.resume()
        if self.is_presenting:
            return
        self._was_studying = self.stage is not None
        self._with_labs.hide()  # first, or they too would be redrawn for the hall
        self.presenter.start()
        self.notice.hide()
        self.presenting_changed.emit(True)
        if self.stage is None:
            self.study()
        self._enable()
        assert self._stage
        self.presenter.equip(self._stage)

    def resume(self) -> None:
        """After a visit to the labs."""
        assert self._stage
        self._waiting.hide()
        self._with_labs.hide()
        self.presenter.return_to_stage()
        self._stage.show()
        self._stage.setFocus()
        self._follow_front()
        self._enable()

    def stop_presenting(self) -> None:
        if not self.is_presenting:
            return
        if left := None if self._was_studying else self.stage:
            self._hide(left)  # first, or it too would be redrawn for the desk
        self.presenter.stop()
        self._follow_list()
        self.presenting_changed.emit(False)
        if left:
            self._show_labs(left)
            self._waiting.hide()
        self._enable()

    def leave(self) -> None:
        """Back to the labs."""
        self.stop_presenting()
        self._visit_labs()
        self._waiting.hide()
        self._enable()

    def shut_down(self) -> None:
        if self._panel:
            self._panel.shut_down()
        self.document.close()
        self.marking.close()
        self.attempts.practice.sync()
        for view in self.labs.views.values():
            view.shut_down()
        self.presenter.shut_down()
        if self._stage:
            self._stage.shut_down()

    def _visit_labs(self) -> None:
        """The stage stays as it is, out of sight."""
        if stage := self.stage:
            self._hide(stage)
            self._waiting.show()
            self.presenter.visit_labs()
            self._show_labs(stage)

    def _hide(self, stage: "Stage") -> None:
        stage.shown.stepper.stop()
        stage.hide()

    def _show_labs(self, left: "Stage") -> None:
        self._with_labs.show()
        self._follow_list()
        self.labs.enter()
        if self._panel and not self._source and self.document.state:
            self._panel.select(left.number)
        self._enable()

    def _return_to_homework(self) -> None:
        self._show(self.document.state, None, "")

    def _escape(self) -> None:
        self.stop_presenting() if self.stage or self._waiting.isHidden() else self.resume()

    def _key(self, source: str) -> str:
        return source or str(self.path or "")

    def _keep_place(self) -> None:
        if self._stage and (self._source or self.document.state):
            number, step = self._stage.place
            self._bookmarks.keep(self._key(self._source), (number, *step))

    def _follow_scenes(self) -> None:
        """The lesson that waits would be out of date."""
        if not self._source:
            self._waiting.hide()
        self.detour.follow_edit()
        self._enable()

    def _show(self, scenes: Scenes, number: int | None, source: str) -> None:
        """With no number, from where it was left."""
        from statlearn_app.teaching.scene_view import Step
        from statlearn_app.teaching.stage import Stage

        self.attempts.practice.sync()  # also brings in another window's bookmarks and ticks
        marked = self._bookmarks.of(self._key(source), len(scenes))
        number, *step = marked if number is None else (number, 0, 0)
        self._waiting.hide()
        self._with_labs.hide()
        self.presenter.return_to_stage()
        if self._stage is None:
            self._to_lab = Action(self._window, "Open in the lab", self._open_in_lab)
            closing = Action(self._window, "Close", self.leave)
            commands = [self.detour.returning, self._to_lab, self.presenting, closing]
            self._stage = Stage(Progress(self._settings), self.attempts, commands)
            self._stage.entered.connect(self._follow_front)
            self._stage.moved.connect(self._keep_place)
            self._stage.notified.connect(self.notice.tell)
            self._stage.section_wanted.connect(self._read_section)
            insert(self, 1, self._stage, stretch=1)
        self._stage.clear()
        self._source = source
        self.attempts.practising = source == built_in.COURSE or (
            bool(source) and self.is_student_copy
        )
        self.detour.returning.setVisible(False)
        self._stage.show()
        self._stage.set_presenting(self.is_presenting, prepares=self.is_presenting)
        self._stage.show_scenes(scenes, number, Step(*step))
        self._enable()

    def _read_section(self, title: str) -> None:
        assert self._stage
        if not self.detour.take(Spot(self._stage.scenes, self._stage.number, self._source), title):
            self.notice.tell(
                f"Neither this lesson nor the course has a scene called “{title}”.", True
            )

    def _open_in_lab(self) -> None:
        lab, saved = self.front_lab, self.view.saved()
        self.labs.open(lab).adopt(saved, "Open scene")

    def _copy_scenes(self) -> None:
        assert self.stage
        own, copied = self.document.state, self.stage.scenes
        if len(own) + len(copied) > MOST_SCENES:
            limit = f"A lesson holds at most {MOST_SCENES} scenes"
            counts = f"yours has {len(own)}, and these are {len(copied)}"
            self.notice.tell(f"Nothing was copied. {limit}: {counts}.", True)
            return
        self.document.edit(with_ids(joined(own, len(own), copied)), "Copy scenes")
        self.leave()
        self.show_list()

    def _edit_macros(self) -> None:
        from statlearn_app.teaching.authoring.macros_dialog import MacrosDialog

        if self.has_source and self.path:
            places = "a block that begins with ```latex macros, or a .tex file that it includes"
            self.notice.tell(f"{self.path.name} takes its macros from {places}. Edit them there.")
        else:
            MacrosDialog(self._window, self.document).open()

    def _export_handout(self) -> None:
        from statlearn_app.teaching import handout

        scenes = self.stage.scenes if self.stage else self.document.state
        name = self.front_source or (self.path.stem if self.path else "lesson")
        title = built_in.TITLES[name] if self.front_source else self.title or name
        make = partial(handout.as_pdf, scenes, title)
        self.view.export(f"{name} handout.pdf", make)  # NAME.pdf may be the lecturer's own deck

    def _follow_listing(self) -> None:
        self.show_list(self.listing.isChecked())
        if self.listing.isChecked():
            self.panel.list.setFocus()

    def _follow_front(self) -> None:
        if self.stage:
            self._to_lab.setVisible(not self.attempts.is_homework)
            self._to_lab.setEnabled(self.stage.shown.view is not None)
        self._lab_history = self.view.document.undo_stack
        self._choose_history()
        self.front_changed.emit()

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if self._panel and new and new.window() is self._window:
            self._choose_history()

    def _choose_history(self) -> None:
        """Not from `view`, since the focus also moves while the lab in front is being exchanged."""
        self.history_chosen.emit(self.document.undo_stack if self.is_in_list else self._lab_history)

    def _enable(self) -> None:
        stage, presenting = self.stage, self.is_presenting
        for action in (self.listing, *self.adders):
            action.setEnabled(stage is None and not self.is_student_copy)
        self.studying.setEnabled(stage is None and bool(self.document.state))
        self.macros.setEnabled(self.studying.isEnabled() and not self.is_student_copy)
        # A handout has the lesson's numbers.
        own_numbers = self.attempts.has_homework and not self.front_source
        self.handout.setEnabled(bool(stage or self.document.state) and not own_numbers)
        self.copying.setEnabled(bool(self.front_source) and not self.is_student_copy)
        self.escape.setEnabled(presenting)
        if self._stage:
            self._stage.set_presenting(presenting, prepares=presenting and stage is not None)
        self.notice.set_closing_key("" if presenting else "Esc")
        self._offer_way_back()

    def _offer_way_back(self) -> None:
        """Homework that waits behind the labs has its own line already."""
        has_homework = self.attempts.has_homework
        is_at_hand = not self._source and bool(self.stage or not self._waiting.isHidden())
        is_away = has_homework and not is_at_hand and not self.is_presenting
        self.way_back.show_for(is_away, in_built_in=bool(self.front_source))
        self.resuming.setText(_TO_HOMEWORK if has_homework and is_at_hand else "Back to the lesson")
