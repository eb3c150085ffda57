"""Takes the window to what was chosen in Find."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QScrollArea, QWidget

from statlearn_app.contract import parts as ui
from statlearn_app.drawing.points import Example
from statlearn_app.labkit.canvas_view import CanvasView
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.shell.find.options import choosing, fields_on
from statlearn_app.shell.find.targets import (
    Control,
    LabPage,
    MenuCommand,
    NewPoint,
    Option,
    PointTable,
    Section,
    Target,
    Term,
)
from statlearn_app.teaching.workspace import Workspace
from statlearn_app.widgets.controls.fields import number_field_of
from statlearn_app.widgets.typeset.definition import Definition


def go_to(workspace: Workspace, target: Target) -> None:
    """A page opens in its lab's tab, so a lab on the stage is never changed."""
    match target:
        case LabPage():
            view = workspace.labs.open(target.lab)
            view.open_page(target.page)
            if isinstance(target, Option):
                _choose(view, target)
            view.setFocus()
            if isinstance(target, Control):
                _focus_on(view, target)
            elif isinstance(target, PointTable) and isinstance(view, CanvasView):
                view.tools.table.setChecked(True)
                view.point_table.begin_typing()
            elif isinstance(target, NewPoint) and isinstance(view, CanvasView):
                view.tools.ask.trigger()
        case Term():
            middle = QPoint(workspace.width() // 3, workspace.height() // 5)
            Definition(workspace, target.title, workspace.mapToGlobal(middle))
        case Section():
            workspace.read_in_course(target.scene)
        case MenuCommand():
            target.run()


def change_and_tell(view: AnyLabView, change: Callable[[], object], notice: str) -> None:
    """Make the change and, if it changed anything, say what it did and how to take it back."""
    before = view.state
    change()
    if view.state != before:
        keys = QKeySequence("Ctrl+Z").toString(QKeySequence.SequenceFormat.NativeText)
        view.notified.emit(f"{notice} {keys} undoes that.", False)


def _choose(view: AnyLabView, option: Option) -> None:
    notice = f"“{view.model.settings[option.field].caption}” is now “{option.title}”."
    if isinstance(option.value, Example):
        notice = f"The example “{option.title}” has taken the place of the points."
    command = choosing(view.model, view.now, option.field, option.value, option.tick)
    change_and_tell(view, partial(view.perform, command), notice)


def _focus_on(view: AnyLabView, target: Control) -> None:
    """Unfold the panel if the control is under More, and scroll to it."""
    if target.field not in view.controls and target.field in fields_on(view.page, view.state, True):
        view.now[ui.MORE_IS_OPEN] = True
        view.redraw()
    control = view.controls.get(target.field)
    if control is None or not control.isEnabled():
        view.notified.emit(f"“{target.title}” does not apply with the present settings.", False)
        return
    parts = number_field_of(control), control, *control.findChildren(QWidget)
    takers = (one for one in parts if one and one.focusPolicy() & Qt.FocusPolicy.TabFocus)
    next(takers, control).setFocus(Qt.FocusReason.TabFocusReason)
    for area in view.findChildren(QScrollArea):
        if area.isAncestorOf(control):  # once the panel has been laid out
            QTimer.singleShot(0, control, partial(area.ensureWidgetVisible, control))
