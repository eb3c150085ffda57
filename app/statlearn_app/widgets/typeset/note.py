"""A note: Markdown that Qt lays out, in any script, with typeset formulas on its baseline."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPointF, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWhatsThisClickedEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from statlearn_app.drawing.derivations import with_change_marked
from statlearn_app.drawing.formulas import fault_of
from statlearn_app.drawing.image import Image
from statlearn_app.runtime import theme
from statlearn_app.text import notes
from statlearn_app.text.formula_words import formula_words
from statlearn_app.text.markup import Colour
from statlearn_app.text.notations import Markdown
from statlearn_app.text.speech import spoken
from statlearn_app.widgets.screen_reader import announce
from statlearn_app.widgets.strokes import guarded
from statlearn_app.widgets.typeset.face import is_sans, narrowest
from statlearn_app.widgets.typeset.formula_document import FormulaDocument
from statlearn_app.widgets.typeset.note_setting import NoteSetting

_SHRINKS = [hundredths / 100 for hundredths in range(100, 35, -5)]
_SMALLEST = 0.6  # of the theme's size of text
_HOPELESS = 10  # times the room: no size will fit, so none is tried
_LEAST_PICTURE = 4  # ems high
_MORE = "… The rest does not fit."
_DIMMED = 0.68  # the opacity of words that speak of the example, and not of the picture


def shares_for(scale: float) -> list[float]:
    """List the shares of its size to which text of this scale may shrink, the largest first."""
    return [share for share in _SHRINKS if share * max(scale, 1) >= _SMALLEST]


class Note(QWidget):
    """Asks for the height that it needs, and shrinks its text if it gets less.

    Pictures take the height that the text leaves. A click on a term goes up to the parents, as
    Qt's event for a link in help. A phrase is lit while it is pointed at, or has the keyboard.
    """

    laid_out = Signal()  # anew, so its height may differ

    def __init__(
        self,
        scale: float = 1.0,
        colour: Colour = "ink",
        centred: bool = False,
        text: Markdown = Markdown(""),
    ) -> None:
        super().__init__()
        self.text, self.centred = Markdown(""), centred
        self.shown_text = Markdown("")  # with its live numbers
        self.frame = Markdown("")  # that, with all that is still to be added to it
        self.picture_ems = 10  # the height that it asks for, for each picture
        self.caveat = ""  # why it speaks of its scene's example, and not of the picture
        self.ends_with_caveat = True  # or else a slide's footer has it, so that nothing moves
        self._has_lost = False  # the value of a number
        self.lit = ""  # the target of a phrase
        self.has_columns = False  # or else the second column follows under the first
        self.above = 0.0  # the share of any spare height that is left above it
        self.peers: Sequence[Note] = ()  # which shrink together, with this one among them
        self._scale, self._colour = scale, colour
        self._largest = 1.0  # share of its size
        self._presses: int | None = None
        self._pictures: Sequence[Image] = ()
        self._tied = notes.Tied()
        self._light: Callable[[str], None] = lambda _target: None
        self._focused = ""
        self._document = FormulaDocument(self)
        self._laid_out: object = None
        self._top = 0.0
        self._heights: dict[tuple[int, float, float], float] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        theme.active.changed.connect(self._changed)
        self.show_note(text)

    @property
    def problems(self) -> dict[str, str]:
        """The formulas that cannot be typeset, and why."""
        formulas = notes.parse(self._filled).formulas
        return {one.latex: cause for one in formulas if (cause := fault_of(*one))}

    @property
    def phrases(self) -> list[str]:
        """The targets of those that show, and that name something."""
        shown = dict.fromkeys(notes.parse(self.shown_text).ties)
        return [target for target in shown if target in self._tied.colours]

    @property
    def is_dimmed(self) -> bool:
        return bool(self.caveat)

    @property
    def scale(self) -> float:
        return self._scale

    @property
    def share(self) -> float:
        """The share of its own size at which it is set."""
        return min(note._fitting for note in (self, *self.peers))

    @property
    def shrunk(self) -> float:
        """Below the theme's size of text, or its own if that is smaller."""
        return min(1, self.share * max(self._scale, 1))

    @property
    def is_cut(self) -> bool:
        """Whether what it shows is too high even at the smallest size."""
        if self._height(self.width(), self._fitting) <= self.height():
            return False
        return self.document.size().height() > self.height() + theme.em(0.3)

    @property
    def _filled(self) -> Markdown:
        return notes.filled(self.text, self._tied.example if self._has_lost else self._tied.values)

    @property
    def _fitting(self) -> float:
        def fits(shrink: float) -> bool:
            return self._height(self.width(), shrink) <= self.height()

        allowed = shares_for(self._scale)
        shrinks = [share for share in allowed if share <= self._largest] or allowed[-1:]
        if self._height(self.width(), shrinks[0]) > _HOPELESS * self.height():
            return shrinks[-1]
        if fits(shrinks[0]):
            return shrinks[0]
        return shrinks[bisect_left(shrinks, True, hi=len(shrinks) - 1, key=fits)]

    @property
    def _is_split(self) -> bool:
        return self.has_columns and notes.COLUMN in notes.parse(self.frame).html

    @property
    def document(self) -> FormulaDocument:
        """As it is painted. What is still to come keeps its room."""
        width, shrunk, tallest = self.width(), self.share, float(theme.em(_LEAST_PICTURE))
        if count := len(notes.parse(self.frame).illustrations):
            tallest += max(0, self.height() - self._height(width, shrunk)) / count
            if self._is_split:  # where the other column's text may leave a picture more
                higher = range(round(tallest), self.height() + 1, 8)
                fitting = bisect_left(
                    higher, True, key=lambda one: self._height(width, shrunk, one) > self.height()
                )
                tallest = higher[fitting - 1] if fitting else tallest
        spare = self.height() - self._height(width, shrunk, tallest)
        self._top = max(0, spare) * (0.5 if self.centred else self.above)
        return self._lay_out(self.shown_text, width, shrunk, tallest)

    def show_note(
        self,
        text: Markdown,
        scale: float | None = None,
        presses: int | None = None,
        pictures: Sequence[Image] = (),
        centred: bool | None = None,
    ) -> None:
        """As far as so many `presses` reveal it, or as a reader has it in the end."""
        wanted = text, scale or self._scale, pictures, self.centred if centred is None else centred
        differs = wanted != (self.text, self._scale, self._pictures, self.centred)
        if differs or presses != self._presses:
            self.text, self._scale, self._pictures, self.centred = wanted
            self._presses = presses
            self._reword(differs)

    def tie(self, tied: notes.Tied, light: Callable[[str], None] | None = None) -> None:
        """`light` is told the target of the phrase that is lit, or "" when none is any longer."""
        if light and light != self._light:
            self._light = light
            if self.lit:
                light(self.lit)
        if tied != self._tied:
            is_rewrapped = tied.colours.keys() != self._tied.colours.keys()  # a phrase is bold
            self._tied, self._laid_out = tied, None
            self._reword(False)
            if is_rewrapped and notes.parse(self.frame).ties:
                self._changed()

    def end_with_caveat(self, does: bool) -> None:
        if does != self.ends_with_caveat:
            self.ends_with_caveat = does
            self._reword(False)

    def spoken_lines(self) -> list[str]:
        return [spoken(line) for line in notes.plain_lines(self.shown_text, formula_words)]

    def set_scale(self, scale: float) -> None:
        self.show_note(self.text, scale, self._presses, self._pictures)

    def shrink_to(self, share: float) -> None:
        """Set it at no more than this share of its size, even if it has room for more."""
        if share != self._largest:
            self._largest = share
            self.updateGeometry()
            self.update()

    def height_at(self, width: int, share: float) -> int:
        """Measure all that it will show, at that share of its size and with small pictures."""
        return int(self._height(width, share)) + 1 if self.frame else 0

    def heightForWidth(self, width: int) -> int:
        return int(self._height(width, self._largest, theme.em(self.picture_ems))) + 1

    def sizeHint(self) -> QSize:
        return QSize(40, self.heightForWidth(self.width()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, guarded(painter):
            room = self._say_it_is_cut(painter) if self.is_cut else self.rect()
            document, painted = self.document, event.rect().intersected(room).toRectF()
            painter.translate(0, self._top)
            painter.setOpacity(_DIMMED if self.is_dimmed else 1)
            if not painted.isEmpty():
                document.drawContents(painter, painted.translated(0, -self._top))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        link = self._link_at(event.position())
        is_term = link in notes.parse(self.shown_text).terms
        self.setCursor(Qt.CursorShape.PointingHandCursor) if is_term else self.unsetCursor()
        self._set_lit(link if link in self.phrases else self._focused)
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        link = self._link_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton and link in notes.parse(self.frame).terms:
            QApplication.sendEvent(self, QWhatsThisClickedEvent(link))
        else:
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        self._set_lit(self._focused)

    def hideEvent(self, event: QHideEvent) -> None:
        self._focus_on("")

    def focusInEvent(self, event: QFocusEvent) -> None:
        ends = {Qt.FocusReason.TabFocusReason: 0, Qt.FocusReason.BacktabFocusReason: -1}
        if self.phrases and event.reason() in ends:
            self._focus_on(self.phrases[ends[event.reason()]])

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._focus_on("")

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab goes through the phrases before it leaves."""
        phrases = self.phrases[:: 1 if next else -1]
        ahead = phrases[phrases.index(self._focused) + 1 :] if self._focused else phrases
        if not (self.hasFocus() and ahead):
            return super().focusNextPrevChild(next)
        self._focus_on(ahead[0])
        return True

    def _say_it_is_cut(self, painter: QPainter) -> QRect:
        """In the place of its last line, unless it has only two. Returns the room that is left."""
        painter.setFont(theme.font(1, True))
        painter.setPen(theme.colour("warning"))
        line = painter.fontMetrics().height()
        if self.height() <= 2 * line:
            return self.rect()
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignBottom, _MORE)
        return self.rect().adjusted(0, 0, 0, -line)

    def _focus_on(self, target: str) -> None:
        self._focused = target
        self._set_lit(target)
        if target:
            announce(self, spoken(target.replace(":", " ")))

    def _set_lit(self, target: str) -> None:
        if target != self.lit:
            self.lit, self._laid_out = target, None
            self._light(target)
            self.update()

    def _link_at(self, place: QPointF) -> str:
        if not self.hasMouseTracking():
            return ""
        return self.document.documentLayout().anchorAt(place - QPointF(0, self._top))

    def _reword(self, is_restyled: bool) -> None:
        told = self.text if self._presses is None else notes.revealed(self.text, self._presses)
        self._has_lost, self.caveat = self._tied.is_lost_in(told), self._tied.caveat_on(told)
        text, presses, before = self._filled, self._presses, self.frame
        if presses is None:
            self.frame = self.shown_text = notes.told(text)
        else:
            self.frame, self.shown_text = (
                notes.frame_at(text, presses),
                notes.revealed(with_change_marked(text, presses), presses),
            )
        if self.caveat and self.ends_with_caveat:
            self.frame = Markdown(f"{self.frame}\n\n*{self.caveat}*")
            self.shown_text = Markdown(f"{self.shown_text}\n\n*{self.caveat}*")
        self.setAccessibleName(self.shown_text)
        phrases = self.phrases
        self.setMouseTracking(bool(phrases or notes.parse(self.shown_text).terms))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if phrases else Qt.FocusPolicy.NoFocus)
        if is_restyled or not {self.lit, self._focused} <= {"", *phrases}:
            self._focus_on("")
        self._changed() if is_restyled or self.frame != before else self.update()

    def _changed(self) -> None:
        self._laid_out, self._heights = None, {}
        self.updateGeometry()
        self.update()
        self.laid_out.emit()

    def _height(self, width: int, shrunk: float, tallest: float = 0) -> float:
        has_pictures = bool(notes.parse(self.frame).illustrations)
        key = width, shrunk, tallest if tallest and has_pictures else theme.em(_LEAST_PICTURE)
        if self.frame and key not in self._heights and width >= narrowest(self):
            self._heights[key] = self._lay_out(self.frame, *key).size().height()
        return self._heights.get(key, 0)

    def _lay_out(self, text: str, width: int, shrunk: float, tallest: float) -> FormulaDocument:
        if self._laid_out != (wanted := (text, width, shrunk, tallest, is_sans(self))):
            self._laid_out = wanted
            setting = NoteSetting(
                scale=self._scale * shrunk,
                colour=self._colour,
                centred=self.centred,
                is_split=self._is_split,
                is_sans=is_sans(self),
                tied=self._tied,
                lit=self.lit,
                pictures=self._pictures,
            )
            setting.write(self._document, text, width, tallest)
        return self._document
