"""Labs that are never on screen, and what a page and a handout alike read from them."""

from PySide6.QtCore import Qt

from statlearn_app.drawing.description import value_text
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.runtime import theme
from statlearn_app.runtime.workers import wait_for_closed
from statlearn_app.teaching.exercises.attempts import Attempts
from statlearn_app.teaching.lab_scene import LabScene
from statlearn_app.widgets.controls.fields import Choice, number_field_of
from statlearn_app.widgets.controls.table import RowModel


class UnseenLabs:
    """Each is built when it is first asked for, and shows no words. Call `close` at the end."""

    def __init__(self, size: tuple[int, int], is_printed: bool = False) -> None:
        self._size, self._is_printed = size, is_printed
        self._labs: dict[str, LabScene] = {}

    def __getitem__(self, lab: str) -> LabScene:
        if lab not in self._labs:
            shown = self._labs[lab] = LabScene(lab, Attempts())
            shown.wordless, shown.is_printed = True, self._is_printed
            theme.apply_style_sheet(shown)
            shown.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            shown.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            shown.setUpdatesEnabled(False)
            shown.setFixedSize(*self._size)
            shown.show()
        return self._labs[lab]

    def close(self) -> None:
        for shown in self._labs.values():
            shown.shut_down()
        wait_for_closed()
        for shown in self._labs.values():
            shown.hide()
            shown.deleteLater()


def values_in_sight(view: AnyLabView) -> dict[str, str]:
    """What each control shows, by its field. An example's name may tell an answer."""
    values = {}
    for name in view.controls_in_sight():
        control, field = view.controls[name], number_field_of(view.controls[name])
        if name == "points" or name in view.model.other_controls or (field and field.isReadOnly()):
            continue
        if isinstance(control, Choice):
            values[name] = control.currentText()
        else:
            values[name] = field.text() if field else value_text(getattr(view.state, name))
    return values


def settings_in_sight(view: AnyLabView) -> dict[str, str]:
    """The same, each after its caption."""
    values = values_in_sight(view).items()
    return {name: f"{view.model.controls[name]}: {value}" for name, value in values if value}


def rows_to_show(rows: RowModel, most: int) -> range:
    """Of a long table, those around the row that is lit."""
    first = max(min((rows.lit or 0) - most // 2, rows.rowCount() - most), 0)
    return range(first, min(first + most, rows.rowCount()))
