"""Takes the window to what was chosen in Find."""

from PySide6.QtCore import QPoint

from statlearn_app.shell.find.options import choosing
from statlearn_app.shell.find.targets import LabPage, MenuCommand, Option, Section, Target, Term
from statlearn_app.teaching.workspace import Workspace
from statlearn_app.widgets.typeset.definition import Definition


def go_to(workspace: Workspace, target: Target) -> None:
    """A page opens in its lab's tab, so a lab on the stage is never changed."""
    match target:
        case LabPage():
            view = workspace.labs.open(target.lab)
            view.open_page(target.page)
            if isinstance(target, Option):
                view.perform(choosing(view.model, view.now, target.field, target.value))
            view.setFocus()
        case Term():
            middle = QPoint(workspace.width() // 3, workspace.height() // 5)
            Definition(workspace, target.title, workspace.mapToGlobal(middle))
        case Section():
            workspace.read_in_course(target.scene)
        case MenuCommand():
            target.run()
