"""Where a lab's parts go: its pages, the verdict above the picture, a side panel, and a footer."""

from PySide6.QtCore import QEvent, QObject, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QScrollArea, QSizePolicy, QWidget

from statlearn_app.contract.presentation import TALK_MARGIN, Presentation
from statlearn_app.labkit.panel_width import FOR_CONTROLS, Grip
from statlearn_app.labkit.verdict import VerdictBanner
from statlearn_app.runtime import theme
from statlearn_app.widgets.layout import UNLIMITED, column, insert, rename, row, scrolling, stack
from statlearn_app.widgets.screen_reader import veil

_LEAST_PANEL = 0.35  # of the height, on the stage: long words shrink before they crush it
_USUAL_PANEL = 0.45  # in a talk, whose words are large
_TALK_SIDE, _WIDE_SIDE = 0.38, 0.47  # of the width, for a talk's words, and for long ones
_STAGE_MARGINS, _STAGE_GAP = (16, 12, 14, 6), 9  # of the side
_BANNER_INDENT, _FOOTER_INDENT = 20, 8  # pixels
_TABLE_SHARES = 4, 5  # of the side's height, for the panel and for a table under it
_GRIP = 8  # pixels
_AROUND_SIDE = 32  # pixels, for its margins and a scroll bar
_LEAST_EMS, _MOST_SHARE, _MOST_DRAGGED_SHARE = 17, 0.44, 0.6  # of the side
_EMS_ACROSS = 90  # in a wider window, the side grows with it


class LabFrame(QWidget):
    def __init__(
        self,
        pages: QWidget,
        question: QWidget,
        banner: VerdictBanner,
        main: QWidget,
        panel: QWidget,
        links: QWidget,
        footer: QWidget,
    ) -> None:
        super().__init__()
        self._banner, self._main, self._panel = banner, main, panel
        asking = column(question, margins=(20, 7, 10, 0))
        self._pane = column(asking, banner, (main, 1), gap=0)
        self._scrolled = column(gap=0)  # holds the panel while a table is under it
        self._scroller = scrolling(self._scrolled)
        self._scroller.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._scroller.hide()
        self._table: QWidget | None = None
        self._side = column(
            (panel, 1), (self._scroller, _TABLE_SHARES[0]), links, margins=(11, 8, 10, 4), gap=4
        )
        self.grip = Grip(self._side)
        self._off_stage = pages, asking, links, self.grip
        self.panel_is_prose = False  # on the stage, where it then needs little width
        self._page: object = None
        self._side_ems = FOR_CONTROLS
        self._dragged_ems: dict[object, float] = {}  # by page
        self._footer = column(footer, margins=(_FOOTER_INDENT, 3, 10, 3))
        for widget, name in ((self._pane, "paper"), (self._side, "side"), (self._footer, "footer")):
            widget.setObjectName(name)
        self._both = row((self._pane, 1), self._side, gap=0)
        stack(self, pages, (self._both, 1), self._footer)
        self._on_stage = self._over_points = self._is_strip = self._wants_panel = False
        self._is_talk = self.is_wide = False
        self.expects_panel = False  # in a talk, now or once the hidden answer shows
        theme.active.changed.connect(self._size_side)
        self.grip.dragged.connect(self._drag_side)
        self.grip.let_go.connect(self.let_go_of_side)

    def make_room(self, page: object, ems: float) -> None:
        """For a side of that width. On one page it never narrows, so that the picture is still."""
        if page is not self._page or ems > self._side_ems:
            self._page, self._side_ems = page, ems
            self._size_side()

    def show_footer(self, shown: bool) -> None:
        self._footer.setVisible(shown)

    @property
    def has_side(self) -> bool:
        """Whether there is a column beside the picture, which on the stage there may not be."""
        return not (self._is_strip or self._side.isHidden())

    def hold_table(self, table: QWidget | None) -> None:
        """Under the page's panel, which then scrolls. On the stage it takes the panel's place."""
        if table is self._table:
            return
        self._table = table
        layout = self._side.layout()
        assert layout
        if table:
            insert(self._side, layout.indexOf(self._scroller) + 1, table, _TABLE_SHARES[1])
        if self._on_stage:
            self._share_side()
        elif table:
            insert(self._scrolled, 0, self._panel, stretch=1)
        else:
            insert(self._side, 0, self._panel, stretch=1)
            self._panel.show()  # at once, so that a field in it can have the keys back
        self._scroller.setVisible(bool(table) and not self._on_stage)

    def _share_side(self) -> None:
        self._panel.setVisible(self._wants_panel and not self._table)
        self._spring.setVisible(not (self._wants_panel or self._is_strip or self._table))

    def enter_stage(self, words: QWidget, offered: QWidget, exercise: QWidget) -> None:
        """The controls that a scene offers go between the stage's own two widgets."""
        from statlearn_app.widgets.typeset.note import Note

        self._on_stage, self._offered, self._spring = True, offered, QWidget()
        for widget in self._off_stage:
            widget.hide()
        self._panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        side = self._side.layout()
        assert side
        side.setSpacing(_STAGE_GAP)
        for at, widget in enumerate((words, self._offered, exercise)):
            insert(self._side, at, widget)
        insert(self._side, -1, self._spring, stretch=1)
        self.prompt = Note(1.3, "accent", centred=True)
        self._curtain = column((self.prompt, 1), margins=(24, 4, 24, 4))
        self._curtain.setObjectName("paper")
        self._curtain.setParent(self._pane)
        for watched in (self._pane, self._banner):
            watched.installEventFilter(self)

    def lay_out(
        self,
        wanted: Presentation,
        shows_points: bool,
        shows_panel: bool,
        has_controls: bool,
        has_footer: bool,
    ) -> None:
        is_strip = wanted.is_strip(shows_panel)
        evidence = "evidence" not in wanted.hidden
        self._side_ems = 22 if evidence or wanted.is_exercise else 19
        if self.panel_is_prose and not (wanted.has_words or wanted.is_exercise):
            self._side_ems = 14
        self._side_ems = 26 if wanted.has_long_words else self._side_ems
        insert(self._side, 1 + wanted.has_options, self._offered)
        self._offered.setVisible(has_controls)
        self._wants_panel = shows_panel
        self._make_strip(is_strip)
        self._dress(wanted.is_talk)
        self._size_side()
        self._share_side()
        self._side.setVisible(wanted.has_words or shows_panel or has_controls)
        has_banner = "verdict" not in wanted.hidden or wanted.concealed
        self._banner.setVisible(has_banner)
        self._pane.setContentsMargins(0, 8 if wanted.is_narrow and not has_banner else 0, 0, 0)
        self._set_margins()
        self.show_footer(has_footer)
        self._over_points = shows_points
        self.prompt.show_note(
            wanted.prompt, 1.4 if wanted.is_talk else 1.3 if shows_points else 1.7
        )
        self._curtain.setVisible(wanted.concealed)
        veil(self._banner, wanted.concealed)
        is_covered = wanted.concealed and not shows_points
        veil(self._main, is_covered)
        self._main.setEnabled(not is_covered)  # or Tab would reach a table, and copy its cells
        self._place_curtain()

    def widen(self, is_wide: bool) -> None:
        """Give a talk's words more of the width, or the usual share of it."""
        if is_wide != self.is_wide:
            self.is_wide = is_wide
            self._size_side()

    def room_for_words(self, whole: QSize) -> tuple[int, int, int]:
        """Give the width for a talk's words, the height that they should keep to, and the most."""
        left, top, right, bottom = self._side_margins
        below = (one for one in (self._footer, self._offered) if not one.isHidden())
        taken = sum(one.sizeHint().height() + _STAGE_GAP for one in below)
        height = whole.height() - top - bottom - taken - _STAGE_GAP
        usual = most = height
        if self.expects_panel:
            most -= round(whole.height() * _LEAST_PANEL)
            usual -= max(
                round(whole.height() * _USUAL_PANEL), self._panel.minimumSizeHint().height()
            )
        return self._width_on_stage(whole.width()) - left - right, max(usual, 0), max(most, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_side()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.LayoutRequest):
            self._place_curtain()
        return False

    def _place_curtain(self) -> None:
        """Without its result a canvas still shows the points, but a chart shows nothing."""
        height = self._banner.sizeHint().height() if self._over_points else self._pane.height()
        top = self._pane.height() - height if self._is_talk else 0
        self._curtain.setGeometry(0, top, self._pane.width(), height)
        self._curtain.raise_()

    def _make_strip(self, is_strip: bool) -> None:
        layout, ways = self._both.layout(), QBoxLayout.Direction
        if is_strip != self._is_strip and isinstance(layout, QBoxLayout):
            self._is_strip = is_strip
            layout.setDirection(ways.TopToBottom if is_strip else ways.LeftToRight)

    def _dress(self, is_talk: bool) -> None:
        """In a talk all is on one ground, and the verdict is a caption under its picture."""
        rename(self._side, "paper" if is_talk else "footer" if self._is_strip else "side")
        rename(self._footer, "paper" if is_talk else "footer")
        if is_talk != self._is_talk:
            self._is_talk = is_talk
            self._banner.set_caption(is_talk)
            insert(self._pane, 2 if is_talk else 1, self._banner)

    @property
    def _side_margins(self) -> tuple[int, int, int, int]:
        if not self._is_talk:
            return _STAGE_MARGINS
        margin = theme.em(TALK_MARGIN)
        return margin if self._is_strip else theme.em(1), theme.em(0.5), margin, 0

    def _set_margins(self) -> None:
        """In a talk, the caption and the words line up with the slide's title and its footer."""
        indent = max(theme.em(TALK_MARGIN) - _BANNER_INDENT, 0) if self._is_talk else 0
        inset = indent + _BANNER_INDENT - _FOOTER_INDENT if self._is_talk else 0
        self._footer.setContentsMargins(inset, 0, inset, 0)
        for box, margins in (
            (self._side, self._side_margins),
            (self._pane, (indent, 0, 0 if self.has_side else indent, 0)),
        ):
            if layout := box.layout():
                layout.setContentsMargins(*margins)

    def _size_side(self) -> None:
        if not self._on_stage:
            self._side.setFixedWidth(self._width_of_side())
            self.grip.setGeometry(0, 0, _GRIP, self.height())
            return
        self._set_margins()
        self._panel.setMinimumHeight(round(self.height() * _LEAST_PANEL))
        if self._is_strip:
            self._side.setMinimumWidth(0)
            self._side.setMaximumWidth(UNLIMITED)
            return
        self._side.setFixedWidth(self._width_on_stage(self.width()))

    def _width_on_stage(self, whole: int) -> int:
        wanted = max(theme.em(self._side_ems) + 50, round(whole * 0.3))
        if self._is_talk:
            wanted = max(theme.em(24.5), round(whole * _TALK_SIDE))
            wanted += theme.em(1.5) if self.expects_panel else 0
            wanted = max(wanted, round(whole * _WIDE_SIDE)) if self.is_wide else wanted
        return min(wanted, whole // 2)

    def _width_of_side(self) -> int:
        if dragged := self._dragged_ems.get(self._page):
            wanted, share = float(theme.em(dragged)), _MOST_DRAGGED_SHARE
        else:
            usual = theme.em(self._side_ems) + 30
            wanted, share = max(usual, self.width() * self._side_ems / _EMS_ACROSS), _MOST_SHARE
        return round(min(max(wanted, self._least_width_of_side()), self.width() * share))

    def _least_width_of_side(self) -> int:
        """At which no control is cut."""
        areas = (one for one in self._side.findChildren(QScrollArea) if one.isVisibleTo(self))
        contents = filter(None, [self._panel, *(area.widget() for area in areas)])
        return max(one.minimumSizeHint().width() for one in contents) + _AROUND_SIDE

    def _drag_side(self, width: int) -> None:
        self._dragged_ems[self._page] = max(width / theme.em(1), _LEAST_EMS)
        self._size_side()

    def let_go_of_side(self) -> None:
        self._dragged_ems.pop(self._page, None)
        self._size_side()
