"""The list of a lesson's scenes, beside the labs."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame, QListWidgetItem, QMenu, QToolButton

from statlearn_app.labs import registry
from statlearn_app.lesson.chapter_headings import rearranged
from statlearn_app.lesson.checks import check_scene
from statlearn_app.lesson.joining import joined
from statlearn_app.lesson.revisions import revised, with_ids
from statlearn_app.lesson.scene import (
    CHOICE,
    MOST_SCENES,
    Exercise,
    Option,
    SavedLab,
    Scene,
    Scenes,
)
from statlearn_app.lesson.wording import worded
from statlearn_app.runtime import theme
from statlearn_app.runtime.desktop import with_native_keys
from statlearn_app.runtime.document import Document
from statlearn_app.teaching.actions import LessonActions
from statlearn_app.teaching.authoring.editor import SceneEditor, about_revision
from statlearn_app.teaching.authoring.rows import Rows, gathered, shifted
from statlearn_app.teaching.authoring.slide_page import SlidePage
from statlearn_app.teaching.current import Current
from statlearn_app.teaching.lab_tabs import LabTabs
from statlearn_app.teaching.omitting import omitting
from statlearn_app.teaching.situation import ListState
from statlearn_app.text.markup import Markup, escape
from statlearn_app.text.notations import Markdown
from statlearn_app.widgets.controls.actions import Action, menu_button, text_button, tool_button
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_core import InputError

_SLIDES = {
    "text": Scene(title="New slide"),
    "title": Scene(
        title="Title", note=Markdown("# The title\n\nThe course, and your name"), hidden=("title",)
    ),
    "question": Scene(
        title="A question",
        exercise=Exercise(CHOICE, options=(Option(Markdown("Yes"), True), Option(Markdown("No")))),
    ),
}


class SceneList(QFrame):
    drafted = Signal()
    notified = Signal(str, bool)

    def __init__(
        self,
        labs: LabTabs,
        document: Document[Scenes],
        current: Current,
        commands: LessonActions,
    ) -> None:
        super().__init__()
        self._labs, self._document, self._current = labs, document, current
        self._listed: list[Scene] = []
        self._unseen = False  # whether the chosen scene has yet to be shown in its lab
        self.new_ids: set[str] = set()  # of tasks that are in no file yet, and so in no copy
        self.editor: SceneEditor | None = None
        self.setObjectName("scenes")
        self.list = Rows()
        self.edit = Action(self.list, "Edit…", self._edit, "Return", "edit")
        self.showing = Action(self.list, "Show as captured", self._show_scene)
        Action(self.list, "Rename", self._rename, "F2")
        self.duplicate = Action(self.list, "Duplicate", self._duplicate, "Ctrl+D")
        self.update_view = Action(
            self.list, "Update from this view", self._update, "Ctrl+U", "update"
        )
        self.add_step = Action(self.list, "Add this view as a step or solution", self._add_step)
        self.drop_step = Action(self.list, "Remove the last step", self._drop_step)
        self.up = Action(self.list, "Move up", partial(self._shift, -1), "Ctrl+Up", "up")
        self.down = Action(self.list, "Move down", partial(self._shift, 1), "Ctrl+Down", "down")
        self.delete = Action(self.list, "Delete", self._delete, "Shift+Del", "clear")
        for action in self.list.actions():
            if action not in (self.update_view, self.duplicate):
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.page = SlidePage(labs, self.edit)
        add = tool_button(Action(self, "Add a scene", icon="add"), 18)
        add.setMenu(QMenu(self))
        add.menu().addActions(commands.adders)
        add.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu("Scene", self)
        menu.addActions(self.list.actions())
        self._advice = RichLabel(colour="muted")
        tools = [tool_button(action, 18) for action in (self.edit, self.up, self.down)]
        top = row(add, *tools, None, menu_button(menu), gap=0)
        buttons = row(
            *((text_button(action), 1) for action in (commands.studying, commands.presenting))
        )
        stack(self, top, (self.list, 1), self._advice, buttons, margins=(7, 6, 7, 7), gap=6)
        self.list.currentRowChanged.connect(self._show_scene)
        self.list.itemSelectionChanged.connect(self._follow_selection)
        self.list.itemClicked.connect(self._return_to_scene)
        self.list.itemChanged.connect(self._take_name)
        self.list.dragged_to.connect(self._move, Qt.ConnectionType.QueuedConnection)
        document.changed.connect(self._list_scenes)
        self.has_displaced_work = False  # in a lab, by showing a scene, since the list was edited
        theme.active.changed.connect(self._size)
        self._size()
        self._list_scenes()

    @property
    def number(self) -> int:
        return self.list.currentRow()

    @property
    def _scenes(self) -> list[Scene]:
        return list(self._document.state)

    @property
    def drafted_scenes(self) -> Scenes:
        scenes = self._scenes
        if self.editor and self.number >= 0:
            scenes[self.number] = self.editor.draft
        return with_ids(scenes)

    @property
    def busy(self) -> bool:
        return self.page.preview.busy or bool(self.editor and self.editor.preview.busy)

    def select(self, number: int) -> None:
        """Choose a scene in the list. The labs stay as they are, so this is no edit."""
        self._select([number] if number >= 0 else [])
        if self.page.in_front:
            self.list.setFocus()
        self._unseen = True

    def come_to(self, number: int) -> None:
        """Choose a scene and show it, as no edit. The user's own work in a lab stays on show."""
        scene, saved = self._scenes[number], self._labs.saved()
        held = [one.state for each in self._scenes for one in each.views]
        states = (saved[lab].state for lab in (self._labs.lab_id, scene.lab) if lab in saved)
        is_free = bool(scene.lab) and all(state in held for state in states)
        if is_free:
            view = self._labs.open(scene.lab)
            if view.state != scene.views[0].state:
                view.show_saved(scene.views[0])
        self.select(number)
        self._unseen = not is_free

    def stay_at(self, number: int, before: Scene | None) -> None:
        """The chosen scene is now this one. If its lab showed it, it shows the new version."""
        scene, labs = self._scenes[number], self._labs
        self._select([number])
        shown = None if self._current.situation.is_on_stage else labs.view.state
        was_shown = before and before.lab == scene.lab != "" and before.views[0].state == shown
        if before and was_shown and before.views[0] != scene.views[0]:
            labs.view.adopt(scene.views[0], "Show scene")

    def capture(self) -> None:
        self.insert([self._labs.as_scene()], "Capture scene")

    def add_slide(self, kind: str) -> None:
        if self.insert([replace(_SLIDES[kind])], "Add slide"):
            self._edit()

    def insert(self, added: Sequence[Scene], text: str, choose_all: bool = False) -> bool:
        """Insert scenes after the chosen ones, and say whether there was room."""
        scenes = self._scenes
        if len(scenes) + len(added) > MOST_SCENES:
            limit = f"A lesson holds at most {MOST_SCENES} scenes, and this one has {len(scenes)}."
            self.notified.emit(f"Nothing was added. {limit}", True)
            return False
        at = max(self.list.chosen, default=len(scenes) - 1) + 1
        scenes = list(joined(self._document.state, at, added))
        self._commit(scenes, text, range(at, at + (len(added) if choose_all else 1)))
        return True

    def shut_down(self) -> None:
        if self.editor:
            self.editor.abandon()
        self.page.put_away()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # as it is when the window is minimised
            self.page.put_away()

    def _select(self, rows: Sequence[int]) -> None:
        self.list.choose(rows)
        self._follow_selection()
        is_open = self._current.situation.scene_list is ListState.OPEN
        if rows and not self._scenes[self.number].lab and is_open:
            self._show_slide()
        else:
            self.page.put_away()

    def _size(self) -> None:
        self.setFixedWidth(theme.em(10) + 80)

    def _list_scenes(self) -> None:
        scenes, number = self._scenes, self.number
        before, self._listed = self._listed, scenes
        changed = (
            at for at, pair in enumerate(zip_longest(before, scenes)) if pair[0] is not pair[1]
        )
        number = next(changed, number) if before and scenes else number  # follows an undo
        self.list.show_titles([worded(scene).title for scene in scenes])
        self.select(min(number, len(scenes) - 1))

    def _follow_selection(self) -> None:
        scenes, at, rows = self._scenes, self.number, self.list.chosen
        if rows and rows[-1] >= len(scenes):  # the list is about to follow
            return
        for action in self.list.actions():
            action.setEnabled(at >= 0 and len(rows) == 1)
        for action in (self.duplicate, self.delete):
            action.setEnabled(bool(rows))
        self.up.setEnabled(bool(rows) and rows[0] > 0)
        self.down.setEnabled(bool(rows) and rows[-1] < len(scenes) - 1)
        advice = Markup("Press + for a slide, a PDF of slides, or the lab as you have set it up.")
        if len(rows) > 1:
            advice = Markup(f"{len(rows)} of {len(scenes)} scenes chosen")
        elif at >= 0:
            scene, steps = scenes[at], len(scenes[at].views)
            self.add_step.setEnabled(steps > 0)
            self.drop_step.setEnabled(steps > 1)
            kind = f"{steps} views" if steps > 1 else ""
            if scene.exercise:
                kind = "an exercise" + (" with its solution" if steps > 1 else "")
            parts = (
                f"Scene {at + 1} of {len(scenes)}",
                kind,
                "begins a chapter" if scene.chapter else "",
            )
            advice = escape(", ".join(filter(None, parts)))
        self._advice.show_markup(advice)

    def _commit(self, scenes: list[Scene], text: str, chosen: Sequence[int]) -> None:
        identified = with_ids(scenes)
        self.new_ids |= {scene.id for scene in identified} - {scene.id for scene in scenes}
        self._document.edit(identified, text)
        self._select([self.editor.number] if self.editor else chosen)  # an import may end meanwhile
        self._unseen = False
        self.list.setFocus()  # so that Undo means the scenes

    def _change(self, scene: Scene, text: str) -> None:
        try:
            check_scene(scene, registry)
        except InputError as error:
            self.notified.emit(f"The scene stays as it was: {error}.", True)
            self._list_scenes()
            return
        scenes = self._scenes
        scenes[self.number] = scene
        self._commit(scenes, text, [self.number])

    def _show_scene(self) -> None:
        self._follow_selection()
        if self.number < 0:
            return
        scene, self._unseen = self._scenes[self.number], False
        if scene.lab:
            view = self._labs.open(scene.lab)
            held = (one.state for each in self._scenes for one in each.views)
            if view.document.undo_stack.canUndo() and view.state not in held:
                self.has_displaced_work = True
            view.adopt(scene.views[0], "Show scene")
        else:
            self._show_slide()
        self.list.setFocus()
        self._current.become(self._current.situation.stop_waiting())  # so F5 starts from here

    def _return_to_scene(self) -> None:
        """A click on the chosen scene must not undo changes that were meant for it."""
        if self._unseen or self._scenes[self.number].lab != self._labs.lab_id:
            self._show_scene()

    def _rename(self) -> None:
        self.list.editItem(self.list.currentItem())

    def _take_name(self, item: QListWidgetItem) -> None:
        if self.list.row(item) == self.number:
            self._change(replace(self._scenes[self.number], title=item.text()), "Rename scene")

    def _edit(self) -> None:
        scenes, number = self._document.state, self.number
        is_new = scenes[number].id in self.new_ids
        self.editor = SceneEditor(self.window(), scenes, number, self._captured, is_new)
        self.editor.preview.lesson_title = self._current.situation.own_title
        self.editor.finished.connect(self._take_edit)
        self.editor.changed.connect(self.drafted)
        self.editor.open()

    def _captured(self, lab: str) -> Scene:
        if lab in ("", self._labs.lab_id):
            return self._labs.as_scene()
        saved = self._labs.saved().get(lab) or SavedLab(registry.model_of(lab).initial())
        return Scene(title="", lab=lab, views=(saved,))

    def _show_slide(self) -> None:
        self.page.preview.lesson_title = self._current.situation.own_title
        self.page.show_slide(self._document.state, self.number)

    def _take_edit(self, accepted: int) -> None:
        editor, self.editor = self.editor, None
        if editor:
            editor.deleteLater()
            if accepted and self.number >= 0:
                lab = self._scenes[self.number].lab
                self._change(editor.draft, "Edit scene")
                if editor.draft.lab != lab:
                    self._show_scene()
            self.drafted.emit()

    def _update(self) -> None:
        """Update the chosen scene from the lab in front. From another lab, only its words stay."""
        old, new = self._scenes[self.number], self._labs.as_scene()
        kept = "id", "title", "note", "question", "answer", "hidden", "speaker", "pictures"
        around = "chapter", "chapter_asks", "macros", "numbers", "invitation", "replies"
        words = {name: getattr(old, name) for name in (*kept, *around)}
        first = omitting(new.lab, new.views[0], old.views[0].omit if old.lab else ())
        same_lab = replace(old, views=(first, *old.views[1:]))
        updated, reason = revised(old, same_lab if old.lab == new.lab else replace(new, **words))
        self._change(updated, "Update scene")
        undo = with_native_keys("Ctrl+Z undoes that.")
        if old.lab != new.lab:
            self.notified.emit(f"“{old.title}” now shows the {new.title} lab. {undo}", False)
        elif reason and old.id not in self.new_ids and self._scenes[self.number] == updated:
            self.notified.emit(f"{about_revision(reason)} {undo}", False)

    def _add_step(self) -> None:
        scene = self._scenes[self.number]
        if scene.lab != self._labs.lab_id:
            lab = registry.LABS[scene.lab].title
            self.notified.emit(f"The steps of this scene must be in its lab, {lab}.", True)
            return
        kept = scene.views[:1] if scene.exercise else scene.views
        added = omitting(scene.lab, self._labs.view.saved(), kept[-1].omit)
        self._change(replace(scene, views=(*kept, added)), "Add step")

    def _drop_step(self) -> None:
        scene = self._scenes[self.number]
        self._change(replace(scene, views=scene.views[:-1]), "Remove step")

    def _duplicate(self) -> None:
        # Copies, since the stage and the list tell scenes apart by their identity.
        copies = [replace(self._document.state[at]) for at in self.list.chosen]
        self.insert(copies, self._named("Duplicate"), choose_all=True)

    def _shift(self, way: int) -> None:
        rows = self.list.chosen
        scenes = rearranged(self._scenes, shifted(range(self.list.count()), rows, way), rows)
        self._commit(scenes, self._named("Move"), [at + way for at in rows])

    def _move(self, gap: int) -> None:
        order, rows = gathered(range(self.list.count()), self.list.chosen, gap)
        self._commit(rearranged(self._scenes, order, self.list.chosen), self._named("Move"), rows)

    def _delete(self) -> None:
        rows = self.list.chosen
        kept = [at for at in range(self.list.count()) if at not in rows]
        scenes = rearranged(self._scenes, kept, ())
        self._commit(
            scenes, self._named("Delete"), [min(rows[0], len(scenes) - 1)] if scenes else []
        )
        self._unseen = True

    def _named(self, verb: str) -> str:
        return f"{verb} scene{'s' if len(self.list.chosen) > 1 else ''}"
