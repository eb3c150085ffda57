"""The small picture of each page of a lab, which `scripts/page_pictures.py` makes ahead."""

from functools import cache
from pathlib import Path

from PySide6.QtGui import QPixmap

from statlearn_app.runtime import theme
from statlearn_app.runtime.resources import resource

WIDTH, HEIGHT = 400, 250  # pixels, which is twice the size at which one is shown
LOOKS = "light", "dark"  # the projector's theme takes the light picture
FOLDER = resource("pages")


def file_of(lab: str, page_name: str, look: str) -> Path:
    return FOLDER / f"{lab}-{page_name}-{look}.png"


def picture_of(lab: str, page_name: str) -> QPixmap:
    """The picture for the present theme. It is null if the page has none."""
    return _loaded(file_of(lab, page_name, "dark" if theme.current().name == "dark" else "light"))


@cache
def _loaded(path: Path) -> QPixmap:
    return QPixmap(str(path))
