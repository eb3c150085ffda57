"""The middle of the window: the open lesson, and the ways between the labs and the stage."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QApplication, QWidget

from statlearn_app.labkit.view import AnyLabView
from statlearn_app.lesson.marking_record import MarkingRecord
from statlearn_app.lesson.scene import Lesson, Scenes
from statlearn_app.runtime.document import Document
from statlearn_app.teaching import built_in
from statlearn_app.teaching.actions import LessonActions
from statlearn_app.teaching.bookmarks import Bookmarks
from statlearn_app.teaching.current import Current
from statlearn_app.teaching.detour import section_called
from statlearn_app.teaching.exercises.attempts import Attempts, Purpose
from statlearn_app.teaching.fetching import Fetcher
from statlearn_app.teaching.front import Front
from statlearn_app.teaching.lab_tabs import LabTabs
from statlearn_app.teaching.situation import ListState, Mode, Place, Situation
from statlearn_app.teaching.source.pairing import paired, place_in, with_same_objects
from statlearn_app.widgets.controls.notice import Notice
from statlearn_app.widgets.export.places import Places
from statlearn_app.widgets.layout import stack

if TYPE_CHECKING:
    from statlearn_app.teaching.authoring.scene_list import SceneList
    from statlearn_app.teaching.stage import Stage


class Workspace(QWidget):
    """Holds the open lesson. Its commands change the situation, which its `front` shows."""

    work_changed = Signal()
    front_changed = Signal()  # another lab is in front
    history_chosen = Signal(object)  # the undo stack that Undo now means
    presenting_changed = Signal(bool)

    def __init__(self, window: QWidget, notice: Notice, settings: QSettings | None) -> None:
        super().__init__(window)
        self._window, self.notice = window, notice
        self.labs, self.attempts = LabTabs(settings), Attempts(self, settings)
        self.document: Document[Scenes] = Document((), self)
        self.marking = Document(MarkingRecord(), self)
        self.places = Places(window, settings)
        self.has_source = False
        self.commands, self._current = LessonActions(window), Current(self)
        self.front = Front(window, self._current, self.labs, self.commands, self.attempts, settings)
        stack(self, self.front)
        self._panel: SceneList | None = None
        self._lab_history: QUndoStack | None = None
        self._bookmarks = Bookmarks(settings)
        self.fetcher = Fetcher(window)
        self._connect_commands()
        self.front.stage_made.connect(self._take_on_stage)
        self.front.presenting_changed.connect(self._follow_presenting)
        self.front.stage_resumed.connect(self._follow_front)
        self.front.labs_shown.connect(self._select_scene_left)
        self.front.mode_changed.connect(self._offer_commands)
        self.front.mode_changed.connect(self.fetcher.jobs.cancel)  # the user has gone elsewhere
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
        self.labs.section_wanted.connect(self.read_in_course)
        self.attempts.practice.unreadable.connect(partial(notice.tell, problem=True))
        self.labs.tabBarClicked.connect(notice.hide)
        self.document.changed.connect(self._follow_scenes)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        self._offer_commands()

    @property
    def path(self) -> Path | None:
        """The open lesson's file."""
        return self.places.lesson

    @property
    def situation(self) -> Situation:
        return self._current.situation

    @property
    def stage(self) -> "Stage | None":
        """The stage, while it shows a scene in place of the labs."""
        stage = self.front.stage
        return stage if self.situation.is_on_stage and stage and stage.scenes else None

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
        """The scene on the stage, or else those that are chosen in the list."""
        if self.situation.is_on_stage:
            return (self.situation.scene,)
        rows = self._panel.list.chosen if self._panel and self.situation.shows_list else []
        return tuple(self.document.state[at] for at in rows)

    @property
    def is_in_list(self) -> bool:
        """Whether the keys mean the scenes, and not the lab."""
        panel, focus = self._panel, self._window.focusWidget()
        return bool(panel and focus and self.situation.shows_list and panel.isAncestorOf(focus))

    @property
    def previewing(self) -> bool:
        return bool(self._panel and self._panel.busy)

    @property
    def is_student_copy(self) -> bool:
        return self.attempts.student is not None

    @property
    def has_begun_course(self) -> bool:
        return self._bookmarks.has(built_in.COURSE)

    @property
    def panel(self) -> "SceneList":
        """The scene list, which is made when it is first wanted."""
        return self._panel or self._make_panel()

    # The open lesson.

    def as_lesson(self) -> Lesson:
        """Gather the lesson as it would be saved, with what is being written in the editor."""
        scenes = self._panel.drafted_scenes if self._panel else self.document.state
        work = self.attempts.all, self.attempts.student, self.attempts.seed
        rest = *work, self.marking.state, self.title
        return Lesson(self.labs.lab_id, self.labs.saved(), scenes, *rest)

    def show_lesson(self, lesson: Lesson) -> None:
        self.fetcher.jobs.cancel()
        self._current.become(self.situation.forget_lesson())
        self.notice.hide()
        if self._panel and self._panel.editor:
            self._panel.editor.abandon()
        self.labs.restore(lesson.labs)
        self.attempts.load(lesson)
        self.entitle(lesson.title)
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
        """Take the source's new version of the scenes. That is no edit, and keeps the place."""
        old, before = self.document.state, self.situation
        if (scenes := with_same_objects(scenes, old)) == old:
            return
        panel, stage = self.panel, self.front.stage
        chosen = panel.number
        self.document.show(scenes)
        if not old:
            self.show_list()
        if scenes and (chosen >= 0 or not old):
            panel.stay_at(place_in(scenes, old, chosen) if old else 0, old[chosen] if old else None)
        if not (stage and old and before.scenes is old):
            return
        if not scenes:
            self.leave()
        elif before.mode is not Mode.LABS:
            number = place_in(scenes, old, before.place.scene)
            is_kept = paired(old, scenes).get(number) == before.place.scene
            place = Place(number, stage.beat_in(scenes[number]) if is_kept else 0)
            self._current.become(
                before.exchange(scenes, place, stage.shown.what_if if is_kept else None)
            )

    def note_written(self, path: Path, scenes: Scenes | None = None) -> None:
        """Note that these scenes, or else all, are in this file, where students may get them."""
        self.places.note_saved(path)
        if self._panel:
            written = self._panel.new_ids if scenes is None else {scene.id for scene in scenes}
            self._panel.new_ids = self._panel.new_ids - written

    def show_list(self, shown: bool = True) -> None:
        self._current.become(self.situation.show_list(shown))
        if shown and self._panel is None:
            self._make_panel()

    def capture(self) -> None:
        self.show_list()
        self.panel.capture()

    def add_scenes(self, scenes: Scenes, text: str) -> bool:
        if self.is_student_copy:
            self.notice.tell("Nothing was added, since the open lesson is a student copy.", True)
            return False
        if not self.situation.is_presenting:  # a long import must not end a lecture
            self.leave()
        self.show_list()
        if not self.panel.insert(scenes, text):
            return False
        if scenes[0].lab and not self.situation.is_presenting:
            self.panel.showing.trigger()
        return True

    def choose_bookmarked(self) -> None:
        """Choose the scene at which the lesson was left. A student copy goes straight to it."""
        if self.is_student_copy and self.document.state:
            self.study()
        elif self.document.state:
            self.panel.come_to(self._bookmarked(self.document.state).scene)

    def shut_down(self) -> None:
        self.fetcher.jobs.close()
        if self._panel:
            self._panel.shut_down()
        self.document.close()
        self.marking.close()
        self.attempts.practice.sync()
        for view in self.labs.views.values():
            view.shut_down()
        self.front.shut_down()

    @property
    def title(self) -> str:
        """The lesson's own, which only a source gives it."""
        return self.situation.own_title

    def entitle(self, title: str) -> None:
        self._current.become(self.situation.entitle(title))

    # Between the labs, the stage and a lecture.

    def study(self, number: int | None = None) -> None:
        """Show the open lesson from this scene, or the chosen one, or else the present lab."""
        self._open(self._with_own_lesson(self.situation, number))

    def study_built_in(self, name: str) -> None:
        is_new, scenes = not self._bookmarks.has(name), built_in.scenes_of(name)
        opened = self.situation.open(scenes, self._bookmarked(scenes, name), name)
        self._open(opened)
        if is_new and self.stage:
            self.stage.list_chapters()

    def read_in_course(self, title: str) -> None:
        """Open the course at the scene of this title. A lesson that waits can be returned to."""
        self.fetcher.fetch(built_in.COURSE, partial(self._go_to_course, title))

    def present(self) -> None:
        presenting = self.situation.present()
        if presenting.is_on_stage or self.situation.is_presenting:
            self._current.become(presenting)
        else:
            self._open(self._with_own_lesson(presenting))

    def resume(self) -> None:
        """Return to the stage, after a visit to the labs."""
        self._current.become(self.situation.resume())

    def stop_presenting(self) -> None:
        self._current.become(self.situation.stop_presenting())

    def leave(self) -> None:
        """Return to the labs for good."""
        self._current.become(self.situation.leave())

    def _visit_labs(self) -> None:
        self._current.become(self.situation.visit_labs())

    def _escape(self) -> None:
        self._current.become(self.situation.escape())

    def _with_own_lesson(self, situation: Situation, number: int | None = None) -> Situation:
        if not (scenes := self.document.state):
            return situation.open((self.labs.as_scene(),), Place())
        marked, chosen = self._bookmarked(scenes), self._panel.number if self._panel else -1
        if number is None and chosen not in (-1, marked.scene):
            number = chosen
        return situation.open(scenes, marked if number is None else Place(number))

    def _open(self, opened: Situation) -> None:
        """Go on to a situation in which a lesson has just been put on the stage."""
        if self.front.stage:
            self.front.stage.clear()
        self.attempts.practice.sync()  # which also brings in another window's ticks
        name = opened.built_in
        is_practice = name == built_in.COURSE or (bool(name) and self.is_student_copy)
        self.attempts.purpose = Purpose.PRACTICE if is_practice else Purpose.LESSON
        self._current.become(opened)

    def _return_to_homework(self) -> None:
        scenes = self.document.state
        self._open(self.situation.open(scenes, self._bookmarked(scenes)))

    def _open_built_in(self, name: str) -> None:
        self.fetcher.fetch(name, partial(self.study_built_in, name))

    def _go_to_course(self, title: str) -> None:
        section = section_called(title, Situation())
        assert section, f"the course has no scene called {title!r}"
        self._open(self.situation.take_detour(section))

    def _read_section(self, title: str) -> None:
        self.fetcher.fetch(built_in.COURSE, partial(self._go_to_section, title))

    def _go_to_section(self, title: str) -> None:
        if section := section_called(title, self.situation):
            self._open(self.situation.take_detour(section))
        else:
            missing = f"Neither this lesson nor the course has a scene called “{title}”."
            self.notice.tell(missing, True)

    def _return_to_exercise(self) -> None:
        self._open(self.situation.end_detour())

    def _open_in_lab(self) -> None:
        lab, saved = self.front_lab, self.view.saved()
        self.labs.open(lab).adopt(saved, "Open scene")

    def _add_slide(self, kind: str) -> None:
        self.show_list()
        self.panel.add_slide(kind)

    def _toggle_list(self) -> None:
        self.show_list(self.situation.scene_list is ListState.CLOSED)
        if self.situation.shows_list:
            self.panel.list.setFocus()

    def _bookmark_name(self, built_in_name: str) -> str:
        return built_in_name or str(self.path or "")

    def _bookmarked(self, scenes: Scenes, built_in_name: str = "") -> Place:
        return self._bookmarks.of(self._bookmark_name(built_in_name), scenes)

    def _keep_place(self) -> None:
        now = self.situation
        if now.scenes and (now.built_in or self.document.state):
            self._bookmarks.keep(self._bookmark_name(now.built_in), now.scenes, now.place)

    # Following its parts.

    def _connect_commands(self) -> None:
        commands = self.commands
        for action, run in (
            *((one, partial(self._open_built_in, name)) for name, one in commands.built_in.items()),
            *((one, partial(self._add_slide, kind)) for kind, one in commands.new_slides.items()),
            (commands.listing, self._toggle_list),
            (commands.capturing, self.capture),
            (commands.studying, self.study),
            (commands.presenting, self.present),
            (commands.escape, self._escape),
            (commands.resuming, self.resume),
            (commands.dismissing, self.leave),
            (commands.closing, self.leave),
            (commands.to_homework, self._return_to_homework),
            (commands.to_exercise, self._return_to_exercise),
            (commands.to_lab, self._open_in_lab),
        ):
            action.triggered.connect(lambda _checked=False, run=run: run())

    def _make_panel(self) -> "SceneList":
        from statlearn_app.teaching.authoring.scene_list import SceneList

        self._panel = SceneList(self.labs, self.document, self._current, self.commands)
        self.document.changed.connect(self._follow_edit_of_list)
        self._panel.drafted.connect(self.work_changed)
        self._panel.notified.connect(self.notice.tell)
        self.front.add_scene_list(self._panel)
        return self._panel

    def _take_on_stage(self, stage: "Stage") -> None:
        stage.entered.connect(self._follow_front)
        stage.moved.connect(self._keep_place)
        stage.notified.connect(self.notice.tell)
        stage.section_wanted.connect(self._read_section)
        stage.return_wanted.connect(self._return_to_exercise)

    def _offer_commands(self) -> None:
        self.commands.offer(self.situation, self.attempts, bool(self.document.state))

    def _follow_presenting(self, is_presenting: bool) -> None:
        if is_presenting:
            self.notice.hide()
        self.notice.set_closing_key("" if is_presenting else "Esc")
        self.presenting_changed.emit(is_presenting)

    def _select_scene_left(self) -> None:
        now = self.situation
        if self._panel and now.scenes and not now.built_in and self.document.state:
            is_visit = now.mode is Mode.LESSON_WAITS  # to a lab that the user has asked for
            (self._panel.select if is_visit else self._panel.come_to)(now.place.scene)

    def _follow_scenes(self) -> None:
        self._current.become(self.situation.follow_edit())
        self._offer_commands()
        self.front.offer_ways_back()

    def _follow_front(self) -> None:
        if self.stage:
            self.commands.to_lab.setVisible(not self.attempts.is_homework)
            self.commands.to_lab.setEnabled(self.stage.shown.view is not None)
        self._lab_history = self.view.document.undo_stack
        self._choose_history()
        self.front_changed.emit()

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if self._panel and new and new.window() is self._window:
            self._choose_history()

    def _choose_history(self) -> None:
        """Say which history Undo means. The lab in front may be in the middle of changing."""
        means_scenes = self.is_in_list and not self.panel.has_displaced_work
        self.history_chosen.emit(self.document.undo_stack if means_scenes else self._lab_history)

    def _follow_edit_of_list(self) -> None:
        if self._panel and self._panel.has_displaced_work:
            self._panel.has_displaced_work = False
            self._choose_history()
