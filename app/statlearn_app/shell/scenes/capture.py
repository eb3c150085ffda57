"""A lab as it stands, as a scene."""

from PySide6.QtWidgets import QWidget

from statlearn_app.labs.registry import LABS
from statlearn_app.lesson.scene import Scene
from statlearn_app.widgets.lab_view import AnyLabView

_FEW = 2


def capture(lab: str, view: AnyLabView) -> Scene:
    """It offers the first few controls in sight, and walks through a run shown at its start."""
    controls = [name for name in view.lab.model.CONTROLS if _in_sight(view, name)]
    course = view.course()
    return Scene(
        title=LABS[lab].title,
        lab=lab,
        controls=tuple(controls[:_FEW]),
        walks=course is not None and course.at == 0,
        views=(view.saved(),),
    )


def _in_sight(view: AnyLabView, name: str) -> bool:
    control: QWidget = view.controls[name]
    return name != "tools" and control.isVisibleTo(view) and control.isEnabled()
