"""Takes a lab of its own apart for the stage, where only what a scene asks for is shown."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from statlearn_app.lesson.scene import Scene
from statlearn_app.widgets.fields import Pages, Switch
from statlearn_app.widgets.form import Form
from statlearn_app.widgets.lab_view import AnyLabView
from statlearn_app.widgets.layout import column
from statlearn_app.widgets.note import Note
from statlearn_app.widgets.point_lab import PointLabView


class StrippedLab(QObject):
    """`above` and `below` go around the scene's controls, at the top of the side panel."""

    def __init__(self, view: AnyLabView, above: QWidget, below: QWidget) -> None:
        super().__init__(view)
        assert view.parts
        self._view, self._parts = view, view.parts
        for widget in view.findChildren(QWidget):
            if isinstance(widget, Form) or widget.property("backstage"):
                widget.hide()
        for pages in view.findChildren(Pages):
            pages.tabBar().hide()
            pages.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # or Tab would stick at the hidden bar
            pages.setStyleSheet("QTabWidget::pane { border: none; }")
        self._form = Form()
        self._rows = {
            name: self._form.add("" if isinstance(control, Switch) else caption, control)
            for name, caption in view.lab.model.CONTROLS.items()
            if name != "tools" and (control := view.controls[name])
        }
        self._evidence = [w for w in view.findChildren(QWidget) if w.property("evidence")]
        self._spring = QWidget()
        self._parts.panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        side = self._parts.side.layout()
        assert isinstance(side, QBoxLayout)
        side.setContentsMargins(16, 12, 14, 6)
        side.setSpacing(9)
        for at, widget in enumerate((above, self._form, below)):
            side.insertWidget(at, widget)
        side.addWidget(self._spring, 1)
        self.prompt = Note(1.3, "accent", centred=True)
        self._curtain = column((self.prompt, 1), margins=(24, 4, 24, 4))
        self._curtain.setObjectName("paper")
        self._curtain.setParent(self._parts.pane)
        self._parts.pane.installEventFilter(self)

    @property
    def has_canvas(self) -> bool:
        return isinstance(self._view, PointLabView) and not self._view.stage.currentIndex()

    def arrange(self, scene: Scene, has_words: bool) -> None:
        view, parts, concealed = self._view, self._parts, self._view.concealed
        offered = [name for name in scene.controls if name != "tools"]
        for name, line in self._rows.items():
            line.set_shown(name in offered)
        evidence = "evidence" not in scene.hidden
        view.set_side_width(24.5 if evidence or scene.exercise else 22)
        for widget in self._evidence:
            widget.setVisible(evidence)
        self._form.setVisible(bool(offered))
        parts.panel.setVisible(evidence and not concealed)
        self._spring.setVisible(parts.panel.isHidden())
        parts.side.setVisible(has_words or evidence or bool(offered))
        view.banner.setVisible("verdict" not in scene.hidden or concealed)
        drawing = "tools" in scene.controls and self.has_canvas
        if isinstance(view, PointLabView):
            view.tools.show_buttons(drawing)
            view.hints.setVisible(drawing and bool(scene.exercise))
        playback = view.shown_bar is not None and "playback" not in scene.hidden
        parts.footer.setVisible(playback or (drawing and bool(scene.exercise)))
        if view.shown_bar:
            view.shown_bar.show_buttons(playback)
        self._curtain.setVisible(concealed)
        self._place_curtain()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place_curtain()
        return False

    def _place_curtain(self) -> None:
        """Without its result a canvas still shows the points, but a chart shows nothing."""
        pane, banner = self._parts.pane, self._view.banner.sizeHint().height()
        self._curtain.setGeometry(0, 0, pane.width(), banner if self.has_canvas else pane.height())
        self._curtain.raise_()
        self.prompt.show_note(self.prompt.text, 1.3 if self.has_canvas else 1.7)
