"""What ink is drawn on: a glass over the stage, and the console's picture of it."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QCursor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from statlearn_app.runtime import theme
from statlearn_app.teaching.presenter.ink import ALL, Ink, scaled
from statlearn_app.teaching.stage import Stage
from statlearn_app.widgets.strokes import guarded

_LEFT = Qt.MouseButton.LeftButton
_THAW_MS = 600


class Picture(QWidget):
    """Shows a picture at the top, as large as fits, or else its `text`."""

    def __init__(self) -> None:
        super().__init__()
        self.picture, self.text = QPixmap(), ""
        self.shape = QSizeF(16, 9)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def area(self) -> QRectF:
        size = self.shape.scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        return QRectF(QPointF((self.width() - size.width()) / 2, 0), size)

    def show_picture(self, picture: QPixmap | None, text: str = "") -> None:
        self.picture, self.text = QPixmap(), text
        if picture:  # scaled once and well, since a painter's own scaling breaks thin lines
            self.shape = QSizeF(picture.size())
            size = (self.area.size() * self.devicePixelRatioF()).toSize()
            self.picture = picture.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, guarded(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        painter.fillRect(self.area, theme.colour("paper"))
        painter.drawPixmap(self.area, self.picture, QRectF(self.picture.rect()))
        painter.drawText(self.area, Qt.AlignmentFlag.AlignCenter, self.text)
        painter.setPen(theme.colour("border"))
        painter.drawRect(self.area.adjusted(0.5, 0.5, -0.5, -0.5))


class _Surface(Picture):
    def __init__(self, stage: Stage, ink: Ink) -> None:
        super().__init__()
        self._stage, self._ink = stage, ink
        self._drawing = False
        self.setMouseTracking(True)
        ink.changed.connect(self._follow_ink)
        ink.tool_changed.connect(self._follow_tool)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click that draws nothing is a clicker's."""
        self._drawing = event.button() == _LEFT and self._ink.tool in ("Pen", "Highlighter")
        if self._drawing:
            self._lead(event.position(), False)
            self._lead(event.position(), True)
        elif self._stage.situation.is_on_stage:
            self._stage.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._lead(event.position(), self._drawing)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drawing = False
        self._stage.mouseReleaseEvent(event)

    def _lead(self, to: QPointF, drawing: bool) -> None:
        area = self.area
        to = to - area.topLeft()
        self._ink.lead(QPointF(to.x() / area.width(), to.y() / area.height()), drawing)

    def _follow_ink(self, part: QRectF) -> None:
        area = self.area
        corners = (scaled(corner, area.size()) for corner in (part.topLeft(), part.bottomRight()))
        self.update(QRectF(*corners).translated(area.topLeft()).toRect().adjusted(-2, -2, 2, 2))

    def _follow_tool(self) -> None:
        self._drawing = False
        self.setCursor(self._ink.cursor(self.area.height()))
        if self.window().isActiveWindow() and self.rect().contains(
            mouse := self.mapFromGlobal(QCursor.pos())
        ):
            self._lead(QPointF(mouse), False)


class Mirror(_Surface):
    def _paint(self, painter: QPainter) -> None:
        super()._paint(painter)
        if self._stage.situation.is_on_stage and not self._stage.situation.is_blank:
            self._ink.paint(painter, self.area)


class Glass(_Surface):
    """Covers the stage for drawing. While the mouse moves, a still spares painting the plots."""

    def __init__(self, stage: Stage, ink: Ink) -> None:
        super().__init__(stage, ink)
        self._clear = False
        self._thawing = QTimer(self, singleShot=True, interval=_THAW_MS)
        self._thawing.timeout.connect(self._thaw)
        stage.cover_with(self)
        stage.appearance_changed.connect(self._thaw)

    @property
    def area(self) -> QRectF:
        return QRectF(self.rect())

    def behind(self) -> QPixmap:
        """Give a picture of the window without the ink."""
        if not self.picture.isNull():
            return self.picture
        self._clear = True
        picture = self.window().grab(
            self._stage.rect() if self.isVisible() else self.window().rect()
        )
        self._clear = False
        return picture

    def _paint(self, painter: QPainter) -> None:
        if not self._clear:
            painter.drawPixmap(0, 0, self.picture)
            self._ink.paint(painter, self.area)

    def _follow_ink(self, part: QRectF) -> None:
        ink = self._ink
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not ink.tool)
        self.setVisible(bool(ink.tool or ink.layers))
        if part == ALL:
            self._thaw()
        elif not self.picture.isNull():
            self._thawing.start()
        elif self._stage.at_rest and self.isVisible():
            self.picture = self.behind()
            self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
            self._thawing.start()
        super()._follow_ink(part)

    def _thaw(self) -> None:
        if not self.picture.isNull():
            self.picture = QPixmap()
            self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, False)
            self.update()
