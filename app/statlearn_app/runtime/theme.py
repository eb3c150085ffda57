"""One set of tokens for the Qt palette, the style sheet, the plots and the formulas."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from statlearn_app.drawing import palettes
from statlearn_app.runtime.resources import font_files, resource
from statlearn_app.text.markup import Colour


@dataclass(frozen=True)
class Theme:
    name: str
    colours: dict[Colour, str]
    text_size: int = 14  # pixels
    stroke: float = 1.0  # multiplies line widths and marker sizes
    zoom: float = 1.0  # by which the two sizes have been multiplied
    small_print: bool = True  # without it, what would be a little smaller has the full size
    usual_zoom: float = 1.0  # before the user's own choice of text size


PROJECTOR, HALL_TEXT = (1280, 720), 20  # pixels; on a larger screen the text grows with it
_SMALLEST_TEXT, _LARGEST_TEXT = 10, 60  # pixels

THEMES = {
    theme.name: theme
    for theme in (
        Theme("light", palettes.LIGHT),
        Theme("dark", palettes.DARK),
        Theme("projector", palettes.PROJECTOR, text_size=17, stroke=1.3),
    )
}
SYSTEM = "system"  # light or dark, as the desktop is
CHOICES = SYSTEM, *THEMES


class _Active(QObject):
    changing = Signal()
    changed = Signal()
    theme = THEMES["light"]
    chosen = "light"  # a theme's name, or SYSTEM; presenting changes the theme and not this

    def follow_system(self) -> None:
        """A lecture keeps its look, even if the desktop turns dark at dusk."""
        if self.chosen == SYSTEM and self.theme.name not in ("projector", _system_theme()):
            restore(self.theme)


active = _Active()


def current() -> Theme:
    return active.theme


def colour(name: Colour, opacity: float = 1.0) -> QColor:
    return _colour(current().colours[name], opacity)


@cache
def _colour(code: str, opacity: float) -> QColor:
    value = QColor(code)
    value.setAlphaF(opacity)
    return value


def font(scale: float = 1.0, bold: bool = False) -> QFont:
    scale = 1 if 0.85 < scale < 1 and not current().small_print else scale
    return _font(round(current().text_size * scale), bold)


def tick_font() -> QFont:
    return _font(round(current().text_size * 0.86), False)


@cache
def _font(pixels: int, bold: bool) -> QFont:
    value = QFont(_families())
    value.setPixelSize(pixels)
    value.setWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    value.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    value.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    value.setFeature(QFont.Tag("calt"), 0)  # or Inter sets 3x9 as 3×9
    return value


def em(count: float) -> int:
    """A length that grows with the text."""
    return round(current().text_size * count)


def markup_style() -> str:
    return _markup_style(current().name)


@cache
def _markup_style(_theme: str) -> str:
    tints = " ".join(f".{name} {{color: {value}}}" for name, value in current().colours.items())
    return f"{tints} .lit {{background-color: {_lit()}}}"


def _lit() -> str:
    return wash("accent", "panel", 0.15)


def wash(colour: Colour, ground: Colour, share: float) -> str:
    """A little of the colour on that ground, with no transparency."""
    over, under = (bytes.fromhex(current().colours[name][1:]) for name in (colour, ground))
    return "#" + bytes(round(b + share * (a - b)) for a, b in zip(over, under, strict=True)).hex()


def apply(name: str, zoom: float = 1.0, small_print: bool = True, usual_zoom: float = 1.0) -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    base = THEMES[name]
    active.changing.emit()
    active.theme = replace(
        base,
        text_size=round(base.text_size * zoom),
        stroke=base.stroke * zoom,
        zoom=zoom,
        small_print=small_print,
        usual_zoom=usual_zoom,
    )
    app.setPalette(_palette())
    app.setFont(font())
    active.changed.emit()


def choose(name: str) -> None:
    """A theme, or SYSTEM."""
    active.chosen = name
    _watch_system()
    apply(_system_theme() if name == SYSTEM else name, current().zoom)


@cache
def _watch_system() -> None:
    QApplication.styleHints().colorSchemeChanged.connect(active.follow_system)


def _system_theme() -> str:
    return "dark" if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"


def apply_style_sheet(window: QWidget) -> None:
    """Give a window and all in it the style sheet, which on the application is far slower."""
    values = {str(token): value for token, value in current().colours.items()}
    values |= {
        "size": f"{current().text_size}px",
        "lit": _lit(),
        "right": wash("good", "paper", 0.12),
        "chevron": resource("icons", "chevron.svg").as_posix(),
        "tick": resource("icons", "tick.svg").as_posix(),
    }
    window.setStyleSheet(Template(resource("style.qss").read_text("utf-8")).substitute(values))


def resize_text(pixels: int) -> None:
    """Make all text larger or smaller, the plots' too; 0 restores the usual size, or the hall's."""
    now = current()
    size = min(max(now.text_size + pixels, _SMALLEST_TEXT), _LARGEST_TEXT)
    zoom = size / THEMES[now.name].text_size if pixels else now.usual_zoom
    apply(now.name, zoom, now.small_print, now.usual_zoom)


def apply_for_hall(width: int, height: int) -> None:
    """For a screen of that size."""
    share = max(min(width / PROJECTOR[0], height / PROJECTOR[1]), 0.85)
    zoom = share * HALL_TEXT / THEMES["projector"].text_size
    apply("projector", zoom, small_print=False, usual_zoom=zoom)


@contextmanager
def plain_light() -> Iterator[None]:
    """The light theme at its usual size, in which pages and handouts are drawn."""
    before = current()
    is_other = before != THEMES["light"]
    if is_other:
        apply("light")
    try:
        yield
    finally:
        if is_other:
            restore(before)


def restore(before: Theme) -> None:
    follows = active.chosen == SYSTEM and before.name != "projector"
    name = _system_theme() if follows else before.name
    apply(name, before.zoom, before.small_print, before.usual_zoom)


@cache
def _families() -> list[str]:
    # Bundled fonts give the same layout, and the same symbols, on every platform.
    for path in font_files():
        QFontDatabase.addApplicationFontFromData(path.read_bytes())
    return ["Inter", "DejaVu Sans"]


def _palette() -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colour("panel"), colour("panel"))
    roles: dict[Colour, list[QPalette.ColorRole]] = {
        "ink": [role.WindowText, role.Text, role.ButtonText, role.ToolTipText],
        "paper": [role.Base, role.ToolTipBase, role.HighlightedText],
        "panel": [role.AlternateBase],
        "accent": [role.Highlight, role.Link, role.Accent],
        "muted": [role.PlaceholderText],
    }
    for name, members in roles.items():
        for member in members:
            palette.setColor(member, colour(name))
    for member in roles["ink"]:
        palette.setColor(QPalette.ColorGroup.Disabled, member, colour("muted", 0.6))
    return palette
