"""A line under the canvas on how its points were read from a file, and the way back to that."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from statlearn_app.drawing.points import Caption
from statlearn_app.text.markup import Markup, escape
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import Choice
from statlearn_app.widgets.controls.form import caption as name_label
from statlearn_app.widgets.layout import row
from statlearn_app.widgets.typeset.labels import RichLabel

_MOST_LETTERS = 380


@dataclass(frozen=True, eq=False)
class Origin:
    """What can be done while the file that gave some points is still in memory."""

    file: object
    name: str
    review: Callable[[], None]
    features: Mapping[int, str]  # of a regression
    feature: int
    choose: Callable[[int], None]


def _lasting(caption: Caption) -> object:
    """What neither editing nor standardising changes."""
    axes = tuple(name.removesuffix(" (standardised)") for name in caption.axes)
    return caption.imported, axes, caption.classes, caption.remarks


class FileBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._origins: dict[object, Origin] = {}  # undo returns to earlier ones
        self._caption: Caption | None = None
        self._origin: Origin | None = None
        self._said: list[str] = []
        self.label, self.feature = RichLabel(), Choice("Feature", {}, letters=14)
        self.review = text_button(Action(self, "Review…", self._review))
        self.review.setToolTip("See the file's cells, and change how they are read")
        self.label.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._chooser = row(name_label("Feature"), self.feature)
        row(self._chooser, (self.label, 1), self.review, margins=(10, 4, 8, 4), gap=14, within=self)
        self.feature.chosen.connect(self._choose)
        self.hide()

    def remember(self, caption: Caption, origin: Origin) -> None:
        """Only one file is kept in memory."""
        self._origins = {key: it for key, it in self._origins.items() if it.file is origin.file}
        self._origins[_lasting(caption)], self._caption = origin, None

    def show_for(self, caption: Caption) -> None:
        """It stays while the points are edited, or the canvas would change size under the mouse."""
        if caption == self._caption:
            return
        origin, remarks = self._origins.get(_lasting(caption)), caption.remarks
        if origin and caption.source not in ("", origin.name):
            origin = None
        before, self._caption, self._origin = self._caption, caption, origin
        # An edit keeps the words, since others might take another line.
        if before is None or caption.source or _lasting(caption) != _lasting(before):
            heading = f"{caption.source or 'As it was read'}:"
            self._said = [heading, *(remarks or ["no row was left out."])]
        shown = 2
        while shown < len(self._said) and sum(map(len, self._said[: shown + 1])) <= _MOST_LETTERS:
            shown += 1
        rest = len(self._said[shown:])
        more = f" <i>And {counted(rest, 'more note')}: point here to read.</i>" if rest else ""
        self.label.show_markup(Markup(escape(" ".join(self._said[:shown])) + more))
        self.label.setToolTip("".join(f"<p>{escape(it)}</p>" for it in self._said[shown:]))
        self.review.setVisible(origin is not None)
        self.feature.offer(origin.features if origin else {})
        self.feature.show_value(origin and origin.feature)
        self._chooser.setVisible(self.feature.count() > 1)
        self.setVisible(bool(remarks or origin))

    def describe(self) -> list[str]:
        names = ", ".join(self._origin.features.values()) if self._origin else ""
        chosen = f"Feature: {self.feature.currentText()}, one of {names}"
        return [*([chosen] if self.feature.count() > 1 else []), " ".join(self._said)]

    def _review(self) -> None:
        if self._origin:
            self._origin.review()

    def _choose(self, feature: int, _gesture: object) -> None:
        if origin := self._origin:
            self.feature.show_value(origin.feature)  # until its points have come
            origin.choose(feature)
