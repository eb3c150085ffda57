"""Which figure to export, in which shape and format, beside a preview of it."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QWidget

from statlearn_app.labkit.view import AnyLabView
from statlearn_app.runtime import theme
from statlearn_app.text.numbers import Range
from statlearn_app.widgets.controls.fields import Choice, NumberField
from statlearn_app.widgets.controls.form import Form, caption
from statlearn_app.widgets.export import figures
from statlearn_app.widgets.export.arrangement import arranged
from statlearn_app.widgets.layout import column, row, size_dialog, stack

_FORMATS = {".png": "PNG image", ".svg": "SVG, vector", ".pdf": "PDF, vector"}
_RATIOS = {
    None: "As on screen",
    (16, 9): "16:9, a wide slide",
    (3, 2): "3:2",
    (4, 3): "4:3",
    (1, 1): "1:1, square",
    (3, 4): "3:4, upright",
}
_TEXT = {None: "As on screen", 60: "Small", 45: "Medium", 34: "Large", 26: "Very large"}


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
        advice = "" if view.presentation.withholds else " File > Export lists what it has."
        view.notified.emit(f"This page shows no figure.{advice}", False)
    return found


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName("Preview")
        self.setMinimumSize(theme.em(14), theme.em(10))

    def paintEvent(self, event: QPaintEvent) -> None:
        density = self.devicePixelRatioF()
        shown = self.image.scaled(
            (self.size() - QSize(2, 2)) * density,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        shown.setDevicePixelRatio(density)
        box = QRect(QPoint(), shown.deviceIndependentSize().toSize())
        box.moveCenter(self.rect().center())
        with QPainter(self) as painter:
            painter.fillRect(box.adjusted(-1, -1, 1, 1), theme.colour("border"))
            painter.drawImage(box.topLeft(), shown)


class FigureDialog(QDialog):
    """It saves what it drew for the preview, even if the lab has moved on since."""

    def __init__(self, view: AnyLabView) -> None:
        super().__init__(view)
        self.setWindowTitle("Export a figure")
        self._view, self._figures, self._width = view, view.figures, 1920
        self._vectors = b""
        names = {at: figure.accessibleName() for at, figure in enumerate(self._figures)}
        self.figure, self.format = Choice("Figure", names, 18), Choice("Format", _FORMATS)
        self.ratio, self.text_size = Choice("Aspect ratio", _RATIOS), Choice("Text size", _TEXT)
        self.width_field = NumberField(Range("The width", 100, 8000, whole=True))
        self.preview, self._height = Preview(), caption("")
        self.width_field.show_value(self._width)
        choices = (self.figure, self.ratio, self.text_size, self.format)
        form = Form({choice.accessibleName(): choice for choice in choices})
        self._size = form.add("Width", (self.width_field, 1), self._height)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.copy = buttons.addButton("Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self.save = buttons.addButton("Save…", QDialogButtonBox.ButtonRole.AcceptRole)
        stack(
            self,
            (row((self.preview, 1), column(form, None), gap=14), 1),
            buttons,
            margins=11,
            gap=9,
        )
        size_dialog(self, 68, 33)
        self.copy.clicked.connect(self._copy)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        self.width_field.chosen.connect(self._set_width)
        for choice in choices:
            choice.chosen.connect(self._draw)
        self.finished.connect(self.deleteLater)
        self._draw()

    def _set_width(self, width: int) -> None:
        self._width = width
        self._draw()

    def _draw(self) -> None:
        chosen, suffix = self._figures[self.figure.value], self.format.value
        with arranged(
            chosen, self.ratio.value, self.text_size.value, lambda: self._view.busy
        ) as laid:
            self.preview.image = figures.as_image(laid, self._width)
            self._vectors = b"" if suffix == ".png" else figures.as_file(laid, suffix)
        self.preview.update()
        self._size.controls.setEnabled(suffix == ".png")
        self._height.setText(f"× {self.preview.image.height()} pixels")

    def _copy(self) -> None:
        QApplication.clipboard().setImage(self.preview.image)
        self.accept()

    def _save(self) -> None:
        content = self._vectors or figures.as_png(self.preview.image)
        self.hide()
        self._view.export(f"figure{self.format.value}", lambda: content)
        self.accept()
