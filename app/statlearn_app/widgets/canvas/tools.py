"""The strip of tools beside a canvas, and the actions behind it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QVBoxLayout, QWidget

from statlearn_app.widgets.canvas.canvas import PointCanvas, Tool
from statlearn_app.widgets.controls.actions import Action, tool_button

_HINTS: dict[Tool, str] = {
    "add": "Click to add, Alt-click for the other label · drag a point to move it, "
    "double-click to flip it · drag the background to pan, scroll to zoom",
    "flip": "Click or sweep over points to flip their labels · Ctrl-drag to pan",
    "erase": "Click or sweep over points to erase them · Ctrl-drag to pan",
    "brush": "Drag to brush a cloud, with Alt for the other label · Ctrl-drag to pan",
    "select": "Drag a box around points, then drag them together · F flips them, "
    "Delete erases them, Alt+arrows nudge them",
    "ask": "Click or drag to place a new point, which is scored but never learnt from · "
    "Ctrl-drag to pan",
}
_UNLABELLED_HINTS: dict[Tool, str] = {
    "add": "Click to add · drag a point to move it · drag the background to pan, scroll to zoom",
    "brush": "Drag to brush a cloud · Ctrl-drag to pan",
    "select": "Drag a box around points, then drag them together · Delete erases them",
}


class CanvasTools(QWidget):
    tool_changed = Signal()
    fit_requested = Signal()

    def __init__(self, canvas: PointCanvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._brush = self._tool("Brush a cloud", "brush", "5", "brush_positive")
        self.ask = self._tool("Ask about a new point", "ask", "7", "ask")
        tools = [
            self._tool("Add + points", "add", "1", "add_positive", label=1),
            self._tool("Add − points", "add", "2", "add_negative", label=-1),
            self._tool("Flip labels", "flip", "3", "flip"),
            self._tool("Erase", "erase", "4", "erase"),
            self._brush,
            self._tool("Select several", "select", "6", "select"),
            self.ask,
        ]
        group = QActionGroup(self)
        for action in tools:
            group.addAction(action)
        tools[0].setChecked(True)
        self._before_asking = tools[0]
        group.triggered.connect(self._note_tool)
        self.snap = Action(self, "Snap to the grid", None, "G", "snap", checkable=True)
        self.snap.toggled.connect(self._set_snap)
        self.table = Action(self, "Table of coordinates", None, "T", "table", checkable=True)
        fit = Action(self, "Fit the view", self.fit_requested.emit, "0", "fit")
        clear = Action(self, "Clear all points", canvas.clear, "Ctrl+Backspace", "clear")
        self._for_selection = [
            Action(self, "Flip the selected points", canvas.flip_selection, "F"),
            Action(self, "Erase the selected points", canvas.erase_selection, "Del Backspace"),
        ]
        if not canvas.labelled:
            tools[0].setText("Add points")
            for action in (tools.pop(2), tools.pop(1), self._for_selection.pop(0)):
                action.setVisible(False)
        self.menu_actions: dict[str, list[QAction]] = {
            "Edit": [
                Action(self, "Select all points", self._select_all, "Ctrl+A"),
                *self._for_selection,
                clear,
            ],
            "View": [
                fit,
                Action(self, "Zoom in", partial(canvas.zoom, 1.25), "+ ="),
                Action(self, "Zoom out", partial(canvas.zoom, 0.8), "-"),
                self.snap,
                self.table,
            ],
        }
        layout = QVBoxLayout(self)
        layout.setContentsMargins(5, 4, 0, 4)
        layout.setSpacing(2)
        self._buttons: dict[QAction, QWidget] = {}
        self._named_elsewhere = self.table, clear  # by the page's own buttons, which a stage lacks
        for actions in (tools, [self.snap, self.table, fit, clear]):
            for action in actions:
                self._buttons[action] = tool_button(action)
                layout.addWidget(self._buttons[action])
            layout.addSpacing(12)
        layout.addStretch(1)
        for action in self._named_elsewhere:
            self._buttons[action].hide()
        self.offer_asking(False)
        canvas.selection_changed.connect(self._enable)
        self._enable()

    @property
    def hint(self) -> str:
        return (_HINTS if self._canvas.labelled else _HINTS | _UNLABELLED_HINTS)[self._canvas.tool]

    def show_buttons(self, shown: bool, on_stage: bool = False) -> None:
        """Their keys work either way. A query can be typed without a canvas, so its tool stays."""
        for action, button in self._buttons.items():
            if action is not self.ask:
                button.setVisible(shown and (on_stage or action not in self._named_elsewhere))

    def offer_asking(self, offered: bool) -> None:
        if offered != self.ask.isEnabled():
            self.ask.setEnabled(offered)
            self._buttons[self.ask].setVisible(offered)
            if not offered:
                self.stop_asking()

    def stop_asking(self) -> None:
        """Back to the tool that was in use before."""
        if self._canvas.tool == "ask":
            self._before_asking.trigger()

    def _note_tool(self, action: Action) -> None:
        if action is not self.ask:
            self._before_asking = action

    def _tool(self, text: str, tool: Tool, key: str, icon: str, label: int = 0) -> Action:
        return Action(self, text, partial(self._choose, tool, label), key, icon, checkable=True)

    def _choose(self, tool: Tool, label: int) -> None:
        self._canvas.tool, self._canvas.label = tool, label or self._canvas.label
        self._brush.set_icon("brush_positive" if self._canvas.label > 0 else "brush_negative")
        self.tool_changed.emit()

    def _set_snap(self) -> None:
        self._canvas.snap = self.snap.isChecked()

    def _select_all(self) -> None:
        self._canvas.select(range(len(self._canvas.points)))

    def _enable(self) -> None:
        for action in self._for_selection:
            action.setEnabled(bool(len(self._canvas.selection)))
