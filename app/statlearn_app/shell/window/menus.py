"""The menu bar. Export, Edit and View also list the present lab's own actions."""

from functools import partial

from PySide6.QtCore import QObject, QSettings, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QUndoGroup
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu

from statlearn_app.labs.registry import LABS
from statlearn_app.runtime import desktop, precision, theme
from statlearn_app.runtime.motion import Move
from statlearn_app.runtime.resources import resource
from statlearn_app.shell.files.homework import Homework
from statlearn_app.shell.files.lessons import Lessons
from statlearn_app.shell.files.opener import FileOpener
from statlearn_app.shell.window import figure_dialog
from statlearn_app.shell.window.finding import Finding
from statlearn_app.shell.window.help import Help
from statlearn_app.teaching.presenter import full_screen
from statlearn_app.teaching.workspace import Workspace
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.controls.actions import Action, menu_button, tool_button
from statlearn_app.widgets.controls.digits_menu import DigitsMenu, name_of

_COPY_RESULTS = "&Copy the results as text"


class Menus(QObject):
    def __init__(
        self,
        window: QMainWindow,
        workspace: Workspace,
        files: FileOpener,
        lessons: Lessons,
        settings: QSettings | None,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._files = files
        self._settings = settings
        action = partial(Action, window)
        self.history, self.help = QUndoGroup(self), Help(window)
        self.homework = Homework(window, workspace, lessons)
        self.undo = action("Undo", self.history.undo, "Ctrl+Z", "undo")
        self.redo = action("Redo", self.history.redo, "Ctrl+Shift+Z Ctrl+Y", "redo")
        self.undo.setObjectName("Undo")
        self.redo.setObjectName("Redo")
        self.copy = action(_COPY_RESULTS, self._copy, "Ctrl+C")
        self.copy_lab = action("Copy as lesson te&xt", self._copy_lab, "Ctrl+Shift+T")
        self.copy_scene = action("C&opy this scene", self._copy_scenes)
        self._themes = QActionGroup(self)
        for name in theme.CHOICES:
            choose = partial(self.choose_theme, name)
            self._themes.addAction(action(f"{name.capitalize()} theme", choose, checkable=True))
        self.reduce_motion = action("Reduce &motion", self._choose_motion, checkable=True)
        if settings:
            Move.reduced = settings.value("motion") == "reduced"
        self.reduce_motion.setChecked(Move.reduced)
        self.digits = DigitsMenu(window)
        self.digits.addSeparator()
        self.digits.addAction(action("&More digits", partial(self._step_digits, 1), "Ctrl+."))
        self.digits.addAction(action("&Fewer digits", partial(self._step_digits, -1), "Ctrl+,"))
        self.send = QMenu("Send points to", window)
        self.senders: dict[str, QAction] = {}
        for number, (lab, entry) in enumerate(LABS.items(), start=1):
            action(entry.title, partial(workspace.labs.open, lab), f"Ctrl+{number}")
            if entry.takes_points:
                self.senders[lab] = action(entry.title, partial(self._send_points, lab))
                self.send.addAction(self.senders[lab])
        self._send_button = menu_button(self.send)
        self.code = action("Show the &code", lambda: self.help.show_code(workspace.view))
        workspace.labs.code_wanted.connect(self.code.trigger)
        history = tool_button(self.undo, 18), tool_button(self.redo, 18)
        self.finding = Finding(window, workspace)
        workspace.labs.set_corner(self._send_button, self.finding.field, *history)
        workspace.labs.corner_narrowed.connect(self.finding.field.make_narrow)
        export, line = QMenu("&Export", window), QAction(self)
        second_line, self._end_line = QAction(self), QAction(self)
        for separator in (line, second_line, self._end_line):
            separator.setSeparator(True)
        self._fixed: dict[str, list[QAction]] = {
            "File": [
                action("&New lesson", lessons.new, "Ctrl+N"),
                action("&Open…", files.ask_for_file, "Ctrl+O"),
                files.recent.menuAction(),
                action("Open Fisher's &iris", self._open_iris),
                action("&Save", lessons.begin_save, "Ctrl+S"),
                action("Save &as…", lessons.begin_save_as, "Ctrl+Shift+S"),
                action("Save as &text…", lessons.save_as_text),
                export.menuAction(),
                action("&Quit", window.close, "Ctrl+Q"),
            ],
            "Export": [
                action("&Figure…", lambda: figure_dialog.ask(workspace.view), "Ctrl+E"),
                action("&Copy the figure", self._copy_figure, "Ctrl+Shift+C"),
            ],
            "Edit": [
                self.undo,
                self.redo,
                action("&Paste", self._paste, "Ctrl+V"),
                self.copy,
                action(
                    "Copy the results as &LaTeX",
                    partial(self._copy_results, "LaTeX"),
                    "Ctrl+Shift+L",
                ),
                self.copy_lab,
                self.send.menuAction(),
                self.finding.action,
            ],
            "View": [
                *self._themes.actions(),
                action("&Larger text", partial(theme.resize_text, 2), "Ctrl++ Ctrl+="),
                action("&Smaller text", partial(theme.resize_text, -2), "Ctrl+-"),
                action("&Usual text", partial(theme.resize_text, 0), "Ctrl+0"),
                self.digits.menuAction(),
                self.reduce_motion,
                *self._window_actions(),
            ],
            "Lessons": [
                *workspace.commands.built_in.values(),
                self.copy_scene,
                workspace.commands.copying,
                line,
                *workspace.commands.authoring,
                *workspace.commands.showing,
                second_line,
                action("Student cop&y…", self.homework.make_copy),
                action("Mark a &zip…", self.homework.mark_zip),
                action("Mar&k a folder…", self.homework.mark_folder),
            ],
            "Help": [
                action(
                    "This &lab",
                    lambda: self.help.explain(workspace.front_lab, workspace.view.page.title),
                    "F1",
                ),
                self.code,
                action("Lessons and &exercises", self.help.explain_lessons),
                action("&Glossary", self.help.list_terms),
                action("&Shortcuts", self.help.list_shortcuts, "Shift+F1 Ctrl+/"),
                action("&About StatLearn", self.help.show_about),
            ],
        }
        self._menus = {
            title: export if title == "Export" else window.menuBar().addMenu(f"&{title}")
            for title in self._fixed
        }
        workspace.front_changed.connect(self._follow_lab)
        workspace.history_chosen.connect(self.history.setActiveStack)
        workspace.history_chosen.connect(self._offer_copying)
        self._menus["Lessons"].aboutToShow.connect(self._offer_copying)
        self.history.indexChanged.connect(self._follow_history)
        theme.active.changed.connect(self._follow_theme)
        self._follow_history()
        self._follow_theme()

    def choose_theme(self, name: str) -> None:
        theme.choose(name)
        if self._settings:
            self._settings.setValue("theme", name)

    def _step_digits(self, count: int) -> None:
        precision.step(count)
        chosen = name_of(precision.chosen.decimals).lower()
        self._workspace.notice.tell(f"Results are now written with {chosen}.")

    def _choose_motion(self) -> None:
        Move.reduced = self.reduce_motion.isChecked()
        if self._settings:
            self._settings.setValue("motion", "reduced" if Move.reduced else "full")

    def _copy(self) -> None:
        self._copy_scenes() if self._workspace.is_in_list else self._copy_results("text")

    def _copy_scenes(self) -> None:
        from statlearn_app.teaching import clipboard

        scenes, tell = self._workspace.chosen_scenes, self._workspace.notice.tell
        if scenes and not self._workspace.is_student_copy:
            clipboard.copy_scenes(scenes)
            tell(f"Copied {counted(len(scenes), 'scene')}, for a lesson or a text editor.")

    def _copy_lab(self) -> None:
        from statlearn_app.teaching import clipboard, omitting

        workspace = self._workspace
        lab, view = workspace.front_lab, workspace.view
        shown = omitting.omitting(lab, view.saved(), sorted(view.presentation.omitted.now))
        clipboard.copy_lab(lab, shown, workspace.document.state)
        workspace.notice.tell("Copied the lab as it is set up. Paste it under a scene's heading.")

    def _offer_copying(self) -> None:
        workspace = self._workspace
        self.copy.setText("&Copy the chosen scenes" if workspace.is_in_list else _COPY_RESULTS)
        self.copy_scene.setEnabled(
            len(workspace.chosen_scenes) == 1 and not workspace.is_student_copy
        )

    def _copy_results(self, form: str) -> None:
        self._workspace.view.copy_results(form)

    def _follow_lab(self) -> None:
        lab = self._workspace.front_lab
        self.send.menuAction().setEnabled(LABS[lab].takes_points)
        for target, sender in self.senders.items():
            sender.setVisible(target != lab)
        once = Qt.ConnectionType.UniqueConnection
        self._workspace.view.laid_out.connect(self._offer_sending, once)
        self._offer_sending()
        for title, menu in self._menus.items():
            # After `clear`, PySide would delete the actions a second time with the window.
            for action in menu.actions():
                menu.removeAction(action)
            menu.addActions([*self._fixed[title], self._end_line])
            menu.addActions(self._workspace.view.menu_actions.get(title, []))

    def _offer_sending(self) -> None:
        """Offer to send the lab elsewhere, unless a tab would show what the stage withholds."""
        workspace = self._workspace
        withholds = workspace.view.presentation.withholds
        self.send.menuAction().setVisible(not withholds)
        is_slide = bool(workspace.stage and not workspace.stage.shown.view)
        self.copy_lab.setVisible(not (withholds or is_slide))

    def _send_points(self, lab: str) -> None:
        points = self._workspace.view.state.points
        self._workspace.labs.open(lab).receive(points)

    def _open_iris(self) -> None:
        self._files.open(resource("lessons", "iris.csv"))

    def _paste(self) -> None:
        self._files.take(QApplication.clipboard().mimeData())

    def _copy_figure(self) -> None:
        figure_dialog.copy_largest(self._workspace.view)

    def _window_actions(self) -> list[QAction]:
        window = self._window
        standard = QKeySequence.keyBindings(QKeySequence.StandardKey.FullScreen)
        listed = QKeySequence(desktop.keys_here("F11"))  # since some desktops name none
        filling = Action(window, "Full screen", partial(full_screen.toggle, window))
        filling.setShortcuts([listed, *(keys for keys in standard if keys != listed)])
        if desktop.is_mac():  # where this key is each app's own business
            return [filling, Action(window, "Minimise", window.showMinimized, "Ctrl+M")]
        return [filling]

    def _follow_history(self) -> None:
        self.undo.setEnabled(self.history.canUndo())
        self.redo.setEnabled(self.history.canRedo())
        self.undo.setText(f"Undo {self.history.undoText()}".strip())
        self.redo.setText(f"Redo {self.history.redoText()}".strip())

    def _follow_theme(self) -> None:
        self._themes.actions()[theme.CHOICES.index(theme.active.chosen)].setChecked(True)
