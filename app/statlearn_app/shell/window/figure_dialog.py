"""Which figure to export, in which format, at which size."""

from functools import partial

from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox

from statlearn_app.labkit.lab_view import AnyLabView
from statlearn_app.text.numbers import Range
from statlearn_app.widgets.controls.fields import Choice, NumberField
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.export import figures
from statlearn_app.widgets.layout import stack

_FORMATS = {".png": "PNG image", ".svg": "SVG, vector", ".pdf": "PDF, vector"}


def ask(view: AnyLabView) -> None:
    if _has_figure(view):
        FigureDialog(view).open()


def copy_largest(view: AnyLabView) -> None:
    if _has_figure(view):
        QApplication.clipboard().setImage(figures.as_image(view.figures[0], 1920))
        view.notified.emit("The figure is on the clipboard.", False)


def _has_figure(view: AnyLabView) -> bool:
    found = bool(view.figures)
    if not found:
        view.notified.emit("This page has no figure. File > Export lists what it has.", False)
    return found


class FigureDialog(QDialog):
    def __init__(self, view: AnyLabView) -> None:
        super().__init__(view)
        self.setWindowTitle("Export a figure")
        self._view, self._figures, self._width = view, view.figures, 1920
        names = {at: figure.accessibleName() for at, figure in enumerate(self._figures)}
        self.figure, self.format = Choice("Figure", names, 26), Choice("Format", _FORMATS)
        self.width_field = NumberField(Range("The width", 100, 8000, whole=True))
        self._height = caption("")
        self.width_field.show_value(self._width)
        form = Form({"Figure": self.figure, "Format": self.format})
        self._size = form.add("Width", (self.width_field, 1), self._height)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.copy = buttons.addButton("Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.save = buttons.addButton("Save…", QDialogButtonBox.ButtonRole.AcceptRole)
        stack(self, form, buttons, margins=11, gap=6)
        self.copy.clicked.connect(self._copy)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        self.width_field.chosen.connect(self._set_width)
        for choice in (self.figure, self.format):
            choice.chosen.connect(self._follow)
        self.finished.connect(self.deleteLater)
        self._follow()

    @property
    def _chosen(self) -> figures.Figure:
        figure: figures.Figure = self._figures[self.figure.value]
        return figure

    def _set_width(self, width: int) -> None:
        self._width = width
        self._follow()

    def _follow(self) -> None:
        self._size.controls.setEnabled(self.format.value == ".png")
        self._height.setText(f"× {figures.size_at(self._chosen, self._width).height()} pixels")

    def _copy(self) -> None:
        QApplication.clipboard().setImage(figures.as_image(self._chosen, self._width))
        self.accept()

    def _save(self) -> None:
        make = partial(figures.as_file, self._chosen, self.format.value, self._width)
        self.hide()
        self._view.export(f"figure{self.format.value}", make)
        self.accept()
