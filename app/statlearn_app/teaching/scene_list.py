"""The list of a lesson's scenes, beside the labs."""

from functools import partial
from itertools import zip_longest

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListWidget, QListWidgetItem, QMenu

from statlearn_app.labs import registry
from statlearn_app.lesson.checks import check_scene
from statlearn_app.lesson.scene import MOST_SCENES, Scene, Scenes
from statlearn_app.runtime import theme
from statlearn_app.runtime.document import Document
from statlearn_app.teaching.editor import SceneEditor
from statlearn_app.teaching.lab_tabs import LabTabs
from statlearn_app.text.markup import escape
from statlearn_app.widgets.controls.actions import Action, menu_button, text_button, tool_button
from statlearn_app.widgets.layout import row, stack
from statlearn_app.widgets.typeset.labels import RichLabel
from statlearn_core import InputError


class _List(QListWidget):
    dragged_to = Signal(int)

    def dropEvent(self, event: QDropEvent) -> None:
        """The list only shows the scenes, so it must not move its own rows."""
        onto = self.indexAt(event.position().toPoint()).row()
        below = self.dropIndicatorPosition() == QAbstractItemView.DropIndicatorPosition.BelowItem
        gap = self.count() if onto < 0 else onto + below
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.dragged_to.emit(gap - (gap > self.currentRow()))


class SceneList(QFrame):
    drafted = Signal()
    notified = Signal(str, bool)

    def __init__(self, labs: LabTabs, document: Document[Scenes], commands: list[Action]) -> None:
        super().__init__()
        self._labs, self._document = labs, document
        self._listed: list[Scene] = []
        self.editor: SceneEditor | None = None
        self.setObjectName("scenes")
        self.list = _List()
        self.list.setAccessibleName("Scenes")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.list.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        add = Action(self, "Capture this view as a scene (Ctrl+K)", self.capture, icon="add")
        self.edit = Action(self.list, "Edit…", self._edit, "Return", "edit")
        Action(self.list, "Show as captured", self._show_scene)
        Action(self.list, "Rename", self._rename, "F2")
        self.update_view = Action(
            self.list, "Update from this view", self._update, "Ctrl+U", "update"
        )
        self.add_step = Action(self.list, "Add this view as a step or solution", self._add_step)
        self.drop_step = Action(self.list, "Remove the last step", self._drop_step)
        self.up = Action(self.list, "Move up", partial(self._shift, -1), "Ctrl+Up", "up")
        self.down = Action(self.list, "Move down", partial(self._shift, 1), "Ctrl+Down", "down")
        self.delete = Action(self.list, "Delete", self._delete, "Shift+Del", "clear")
        for action in self.list.actions():
            if action is not self.update_view:
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        menu = QMenu("Scene", self)
        menu.addActions(self.list.actions())
        self._advice = RichLabel(colour="muted")
        tools = [tool_button(action, 18) for action in (add, self.edit, self.up, self.down)]
        top = row(*tools, None, menu_button(menu), gap=0)
        buttons = row(*((text_button(action), 1) for action in commands))
        stack(self, top, (self.list, 1), self._advice, buttons, margins=(7, 6, 7, 7), gap=6)
        self.list.currentRowChanged.connect(self._show_scene)
        self.list.itemClicked.connect(self._return_to_scene)
        self.list.itemChanged.connect(self._take_name)
        self.list.dragged_to.connect(self._move, Qt.ConnectionType.QueuedConnection)
        document.changed.connect(self._list_scenes)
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
        return tuple(scenes)

    def select(self, number: int) -> None:
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(number)
        self._follow_selection()

    def capture(self) -> None:
        scenes = self._scenes
        if len(scenes) >= MOST_SCENES:
            self.notified.emit(f"A lesson holds at most {MOST_SCENES} scenes.", True)
            return
        at = self.number + 1 if self.number >= 0 else len(scenes)
        scenes.insert(at, self._labs.as_scene())
        self._commit(scenes, "Capture scene", at)

    def _size(self) -> None:
        self.setFixedWidth(theme.em(10) + 80)

    def _list_scenes(self) -> None:
        scenes, number = self._scenes, self.number
        before, self._listed = self._listed, scenes
        changed = (
            at for at, pair in enumerate(zip_longest(before, scenes)) if pair[0] is not pair[1]
        )
        number = next(changed, number) if before and scenes else number  # follows an undo
        with QSignalBlocker(self.list):
            while self.list.count() > len(scenes):
                self.list.takeItem(len(scenes))
            for at, scene in enumerate(scenes):
                if at == self.list.count():
                    self.list.addItem("")
                item = self.list.item(at)
                item.setText(scene.title)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
        self.select(min(number, len(scenes) - 1))

    def _follow_selection(self) -> None:
        scenes, at = self._scenes, self.number
        for action in self.list.actions():
            action.setEnabled(at >= 0)
        self.up.setEnabled(at > 0)
        self.down.setEnabled(0 <= at < len(scenes) - 1)
        self.drop_step.setEnabled(at >= 0 and len(scenes[at].views) > 1)
        advice = "Set a lab up, then press + to capture it as a scene."
        if at >= 0:
            scene, steps = scenes[at], len(scenes[at].views)
            kind = f"{steps} views" * (steps > 1)
            if scene.exercise:
                kind = "an exercise" + " with its solution" * (steps > 1)
            advice = escape(", ".join(filter(None, [f"Scene {at + 1} of {len(scenes)}", kind])))
        self._advice.show_markup(advice)

    def _commit(self, scenes: list[Scene], text: str, selected: int) -> None:
        self._document.edit(tuple(scenes), text)
        self.select(selected)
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
        self._commit(scenes, text, self.number)

    def _show_scene(self) -> None:
        self._follow_selection()
        if self.number >= 0:
            scene = self._scenes[self.number]
            self._labs.open(scene.lab).adopt(scene.views[0], "Show scene")
            self.list.setFocus()

    def _return_to_scene(self) -> None:
        """A click on the chosen scene must not undo changes that were meant for it."""
        if self._scenes[self.number].lab != self._labs.lab_id:
            self._show_scene()

    def _rename(self) -> None:
        self.list.editItem(self.list.currentItem())

    def _take_name(self, item: QListWidgetItem) -> None:
        if self.list.row(item) == self.number:
            self._change(replace(self._scenes[self.number], title=item.text()), "Rename scene")

    def _edit(self) -> None:
        self.editor = SceneEditor(self.window(), self._scenes[self.number])
        self.editor.finished.connect(self._take_edit)
        self.editor.changed.connect(self.drafted)
        self.editor.open()

    def _take_edit(self, accepted: int) -> None:
        editor, self.editor = self.editor, None
        if editor:
            editor.deleteLater()
            if accepted and self.number >= 0:
                self._change(editor.draft, "Edit scene")
            self.drafted.emit()

    def _update(self) -> None:
        """From another lab, only the words can stay."""
        old, new = self._scenes[self.number], self._labs.as_scene()
        words = {
            name: getattr(old, name) for name in ("title", "note", "question", "answer", "hidden")
        }
        same_lab = replace(old, views=(*new.views, *old.views[1:]))
        self._change(same_lab if old.lab == new.lab else replace(new, **words), "Update scene")
        if old.lab != new.lab:
            self.notified.emit(
                f"“{old.title}” now shows the {new.title} lab. Ctrl+Z undoes that.", False
            )

    def _add_step(self) -> None:
        scene = self._scenes[self.number]
        if scene.lab != self._labs.lab_id:
            lab = registry.LABS[scene.lab].title
            self.notified.emit(f"The steps of this scene must be in its lab, {lab}.", True)
            return
        kept = scene.views[:1] if scene.exercise else scene.views
        self._change(replace(scene, views=(*kept, self._labs.view.saved())), "Add step")

    def _drop_step(self) -> None:
        scene = self._scenes[self.number]
        self._change(replace(scene, views=scene.views[:-1]), "Remove step")

    def _shift(self, way: int) -> None:
        self._move(self.number + way)

    def _move(self, to: int) -> None:
        scenes = self._scenes
        scenes.insert(to, scenes.pop(self.number))
        self._commit(scenes, "Move scene", to)

    def _delete(self) -> None:
        scenes, at = self._scenes, self.number
        del scenes[at]
        self._commit(scenes, "Delete scene", min(at, len(scenes) - 1))
