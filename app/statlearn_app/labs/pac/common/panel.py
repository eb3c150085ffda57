"""The label of the question that stands above the verdict."""

from PySide6.QtGui import QResizeEvent

from statlearn_app.contract.showing import AnyShowing
from statlearn_app.runtime import theme
from statlearn_app.text.markup import Markup
from statlearn_app.widgets.typeset.labels import FittedLabel


class QuestionLabel(FittedLabel):
    """A question that takes a third line in a narrow window, rather than shrink."""

    def __init__(self, _view: object) -> None:
        super().__init__(2, 1.1)
        self._wide = self._narrow = Markup("")

    def present(self, _now: AnyShowing, wide: Markup, narrow: Markup) -> None:
        self._wide, self._narrow = wide, narrow
        self._suit_width()

    def _suit_width(self) -> None:
        is_wide = self.width() > theme.em(48)
        self.set_lines(2 if is_wide else 3)
        self.show_markup(self._wide if is_wide else self._narrow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._suit_width()
        super().resizeEvent(event)
