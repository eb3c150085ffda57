"""Actions and buttons whose icons follow the theme."""

from collections.abc import Callable
from functools import cache
from string import Template

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QIcon, QKeySequence, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QMenu, QPushButton, QToolButton, QWidget

from statlearn_app.runtime import theme
from statlearn_app.runtime.resources import resource
from statlearn_app.widgets.shelf import unless_shelved


@cache
def _icon(name: str, theme_name: str) -> QIcon:
    colours = {str(token): value for token, value in theme.THEMES[theme_name].colours.items()}
    svg = Template(resource("icons", f"{name}.svg").read_text("utf-8")).substitute(colours)
    usual, faint = QPixmap(72, 72), QPixmap(72, 72)
    for pixmap in (usual, faint):
        pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(usual) as painter:
        QSvgRenderer(svg.encode()).render(painter)
    with QPainter(faint) as painter:
        painter.setOpacity(0.3)
        painter.drawPixmap(0, 0, usual)
    icon = QIcon(usual)
    icon.addPixmap(faint, QIcon.Mode.Disabled)
    return icon


def themed_icon(name: str) -> QIcon:
    """The icon in the present theme's colours."""
    return _icon(name, theme.current().name)


class Action(QAction):
    """Its keys work while `owner` is visible, unless the field with the focus wants them."""

    def __init__(
        self,
        owner: QWidget,
        text: str,
        run: Callable[[], object] | None = None,
        keys: str = "",
        icon: str = "",
        checkable: bool = False,
    ) -> None:
        super().__init__(text, owner)
        self._icon_name, self._run = icon, run
        self.setCheckable(checkable)
        self.setIconVisibleInMenu(False)
        if keys:
            self.setShortcuts([QKeySequence(key) for key in keys.split()])
            shown = self.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            self.setToolTip(f"{text.replace('&', '')} ({shown})")
        owner.addAction(self)
        self.triggered.connect(self._on_triggered)
        if icon:
            theme.active.changed.connect(self._on_theme)
            self._load_icon()

    def set_icon(self, name: str) -> None:
        if name != self._icon_name:
            self._icon_name = name
            self._load_icon()

    @unless_shelved
    def _on_theme(self) -> None:
        self._load_icon()

    def _load_icon(self) -> None:
        self.setIcon(themed_icon(self._icon_name))

    def _on_triggered(self) -> None:
        if self._run:
            self._run()


def tool_button(action: QAction, size: int = 24) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setIconSize(QSize(size, size))
    button.setAccessibleName(action.text().replace("&", ""))
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return button


class _TextButton(QPushButton):
    def __init__(self, action: QAction) -> None:
        super().__init__()
        self._action = action
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        action.visibleChanged.connect(self._follow_visibility)
        self._follow()
        if not action.isVisible():
            self.hide()

    def _follow_visibility(self) -> None:
        self.setVisible(self._action.isVisible())

    def _follow(self) -> None:
        self.setText(self._action.text().replace("&", ""))
        self.setToolTip(self._action.toolTip() if self._action.shortcuts() else "")
        self.setEnabled(self._action.isEnabled())


def text_button(action: QAction) -> QPushButton:
    return _TextButton(action)


def menu_button(menu: QMenu) -> QPushButton:
    button = QPushButton(menu.title())
    button.setProperty("menu", True)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.setMenu(menu)
    # While the menu is open Qt does not see the mouse leave the button, which would stay lit.
    menu.aboutToHide.connect(lambda: button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))
    return button
