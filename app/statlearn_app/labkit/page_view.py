"""The drawing of a lab's open page, on which `LabView` builds."""

import sys
from collections.abc import Collection, Sequence
from typing import Any, Generic

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from statlearn_app.contract.commands import Command
from statlearn_app.contract.lab import LabModel
from statlearn_app.contract.model import S
from statlearn_app.contract.page import Canvas, Page
from statlearn_app.contract.parts import Part
from statlearn_app.contract.presentation import Presentation
from statlearn_app.contract.showing import Showing, Unsaved
from statlearn_app.drawing.callouts import Callout
from statlearn_app.labkit import staging
from statlearn_app.labkit.bars import PlaybackBars
from statlearn_app.labkit.building.holders import Mount
from statlearn_app.labkit.building.made import MadeWidgets
from statlearn_app.labkit.caution import Caution
from statlearn_app.labkit.emphasis import Emphasis
from statlearn_app.labkit.frame import LabFrame
from statlearn_app.labkit.glide import Glide
from statlearn_app.labkit.page_row import PageLinks, PageRow
from statlearn_app.labkit.panel_width import FOR_CONTROLS, wanted_ems
from statlearn_app.labkit.playback import PlaybackBar
from statlearn_app.labkit.second_job import SecondJobRunner
from statlearn_app.labkit.verdict import NOT_SOLVED, VerdictBanner, failed, stopped
from statlearn_app.runtime.hand import hand
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.runtime.lab import Lab
from statlearn_app.text import digits
from statlearn_app.text.markup import Verdict
from statlearn_app.widgets.layout import column, stack
from statlearn_app.widgets.typeset.labels import FittedLabel
from statlearn_core.arrays import NotSolved


class PageView(QWidget, Generic[S]):
    """It keeps the widgets in step with the lab's state and result, in a tab or on the stage."""

    notified = Signal(str, bool)  # a notice for the window, and whether it is a problem
    laid_out = Signal()  # anew, on the stage
    redrawn = Signal()

    def __init__(self, model: LabModel[S]) -> None:
        super().__init__()
        self.model = model
        self.lab: Lab[S, Any] = Lab(model, self)
        self.document = self.lab.document
        self.banner = VerdictBanner(self.lab.jobs)
        self.menu_actions: dict[str, list[QAction]] = {}
        self.presentation = Presentation()
        self.made = MadeWidgets(self)
        self._on_stage = self._is_unsolved = False
        self._emphasis = Emphasis(self)
        self._unsaved: dict[Unsaved[Any], Any] = {}
        self._laid_out_for: object = None
        self._runners = [self.lab.jobs]
        self._second_job = SecondJobRunner(self.runner(), self.redraw)
        self._bars = PlaybackBars(lambda fields: self.browse(**fields), self.made)
        self.glide = Glide(self, self.redraw)
        self._has_panel_for: object = None
        self.page_row, self.links = PageRow([page.title for page in model.pages]), PageLinks()
        self.question = FittedLabel(colour="muted", scale=1.05)
        self._picture, self._side = Mount(self), Mount(self)
        self._footer, self._offered = Mount(self), Mount(self)
        main, footer = self._surround(self._picture.box, self._footer.box)
        self.caution = Caution(model, self.runner())
        main = column((main, 1), self.caution, gap=0)
        footer = column(self._bars.box, footer, gap=0)
        self.frame = LabFrame(
            self.page_row, self.question, self.banner, main, self._side.box, self.links, footer
        )
        stack(self, self.frame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.lab.updated.connect(self.redraw)
        self.lab.jobs.failed.connect(self._report_unless_unsolved)
        self.banner.stop_requested.connect(self.lab.stop)
        self.banner.resume_requested.connect(self.lab.analyse)
        self.document.refused.connect(self.redraw)
        hand().cancelled.connect(self.document.take_back)

    # What it shows.

    @property
    def state(self) -> S:
        return self.document.state

    @property
    def page(self) -> Page[S, Any]:
        return self.model.page_of(self.state)

    @property
    def result(self) -> Any:
        """What may be shown."""
        return None if self.presentation.concealed or self._is_unsolved else self.lab.result

    @property
    def now(self) -> Showing[S, Any]:
        return Showing(
            self.state,
            self.result,
            presentation=self.presentation,
            on_stage=self._on_stage,
            is_stopped=self.lab.stopped,
            permits=self.document.permits,
            unsaved=self._unsaved,
        )

    @property
    def busy(self) -> bool:
        """Whether anything on screen is still to come."""
        return self.awaits_result or self.caution.is_waiting or self.glide.running

    @property
    def awaits_result(self) -> bool:
        """Whether a part of the page's answer or of its pictures is still to come."""
        working = (jobs for jobs in self._runners if jobs is not self.caution.jobs)
        return self.made.is_waiting or any(jobs.busy for jobs in working)

    @property
    def playback(self) -> PlaybackBar | None:
        return self._bars.shown

    @property
    def is_playing(self) -> bool:
        return self.playback is not None and self.playback.playing

    @property
    def shows_points(self) -> bool:
        """Whether the picture shows something even without a result."""
        return False

    # What the window and the stage ask of it.

    def enter_stage(self, words: QWidget, exercise: QWidget) -> None:
        """For good, and before anything is drawn: from now on it shows what `show_as` asks for."""
        self._on_stage = self.made.keeps_hidden_parts = True
        self.frame.enter_stage(words, self._offered.box, exercise)

    def show_as(self, presentation: Presentation) -> None:
        if presentation != self.presentation:
            self.presentation = presentation
            self.redraw()

    def light(self, objects: Collection[str], points: Sequence[int]) -> None:
        """Put a halo behind the shapes of these names and the points of these indices."""
        self._emphasis.light(objects)

    def show_callouts(self, callouts: Sequence[Callout]) -> None:
        self._emphasis.show_callouts(callouts)

    def shut_down(self) -> None:
        self.glide.stop()
        for jobs in self._runners:
            jobs.close()
        self.document.close()

    # What its pages and their widgets ask of it.

    def browse(self, **fields: object) -> None:
        """Change what is looked at, which is no edit."""
        state = replace(self.state, **fields)
        if state != self.state and self.document.permits(state):
            self.document.show(state)

    def runner(self) -> JobRunner:
        """For work beside the analysis."""
        self._runners.append(JobRunner(self))
        self._runners[-1].failed.connect(self.report)
        return self._runners[-1]

    def report(self, error: Exception) -> None:
        if isinstance(error, NotSolved):
            self.notified.emit("A part of the picture was not solved, and is left out.", True)
        else:
            sys.excepthook(type(error), error, error.__traceback__)

    def _report_unless_unsolved(self, error: Exception) -> None:
        if not isinstance(error, NotSolved):  # the verdict says that
            self.report(error)

    def perform(self, command: Command, gesture: object = None) -> None:
        raise NotImplementedError

    # Drawing.

    def redraw(self) -> None:
        taker, focused = self._key_taker, self.window().focusWidget()
        self._is_unsolved = isinstance(self.lab.error, NotSolved)
        with digits.following(self.lab.precision):
            try:
                verdict = self._show_page()
            except NotSolved:  # a solver can refuse while the picture is made, too
                self._is_unsolved = True
                verdict = self._show_page()
        if self._is_unsolved:
            verdict = NOT_SOLVED
        elif self.lab.error:
            verdict = failed(self.lab.error)
        elif self.lab.stopped:
            verdict = stopped(verdict)
        self.banner.set_long(self.page.has_long_verdict(self.state))
        self.banner.show_verdict(verdict, self.lab.stopped)
        self.caution.follow(self.state, self.presentation.withholds)
        self._offer_actions()
        layout = self.presentation, self.shows_points, self.playback, self._shows_panel
        if self._on_stage and layout != self._laid_out_for:
            self._laid_out_for = layout
            self._lay_out(self.presentation)
            self.laid_out.emit()
        self.made.tidy()
        if taker is focused and taker is not self._key_taker:
            self._key_taker.setFocus()  # another picture has taken its place
        self.redrawn.emit()

    def _show_page(self) -> Verdict:
        page = self.page
        self._second_job.follow(page.second_job, self.now)
        now = self.now
        self.glide.follow(page, now, self.playback)
        verdict, picture, side = page.verdict(now), page.picture(now), page.side(now)
        footer = page.footer(now)
        self._show_picture(picture)
        self._bars.show(page.playback, now)
        staged = self._staged(side)
        self._show_beside_picture(
            self._side, None if "evidence" in self.presentation.hidden else staged
        )
        self._footer.show_part(self._staged(footer))
        if self._on_stage:
            self._expect_panel(staged)
            self._offer_controls(picture, side, footer)
            self._emphasis.omit(self.presentation.omitted)
        else:
            self._name_page(now.state)
            self.frame.make_room(page, wanted_ems(side))
            self.frame.show_footer(bool(footer or page.playback or self.shows_points))
        return verdict

    def _name_page(self, state: S) -> None:
        page = self.page
        self.page_row.show_page(self.model.pages.index(page))
        self.question.show_markup(page.question_for(state))
        self.links.read.setToolTip(f"In the course: {page.taught_in}")
        self.links.code.setVisible(bool(page.code))

    def _expect_panel(self, staged: Part | None) -> None:
        if staging.has_content(staged):
            self._has_panel_for = self.page, self.presentation  # and it stays, during a drag too
        has_panel = self._has_panel_for == (self.page, self.presentation)
        self.frame.expects_panel = has_panel and "evidence" not in self.presentation.hidden
        self.frame.panel_is_prose = wanted_ems(staged) == FOR_CONTROLS

    def _offer_controls(self, picture: Canvas | Part, side: Part, footer: Part | None) -> None:
        shown = picture.beside if isinstance(picture, Canvas) else picture, side, footer
        is_strip = self.presentation.is_strip(self._shows_panel)
        offered = staging.offered_controls(self.presentation, shown, self.model, is_strip)
        self._offered.show_part(offered)

    @property
    def _shows_panel(self) -> bool:
        """On the stage, where a side that holds only controls is left out."""
        wanted = self.presentation
        return wanted.shows_panel and self._has_panel_for == (self.page, wanted)

    def _staged(self, part: Part | None) -> Part | None:
        return staging.without_settings(part, self.model) if self._on_stage else part

    def _show_beside_picture(self, mount: Mount, staged: Part | None) -> None:
        if self.presentation.is_talk:
            staged = staging.with_large_prose(staged, self.presentation.has_words)
        mount.show_part(staged)

    def _surround(self, picture: QWidget, footer: QWidget) -> tuple[QWidget, QWidget]:
        """The page's picture and footer, with whatever the view keeps beside them."""
        return picture, footer

    def _show_picture(self, picture: Canvas | Part) -> None:
        assert isinstance(picture, Part), "this lab has no canvas"
        self._picture.show_part(self._staged(picture))

    def _lay_out(self, wanted: Presentation, has_hints: bool = False) -> None:
        plays = self.playback is not None and "playback" not in wanted.hidden
        if self.playback:
            self.playback.show_buttons(plays)
            self.playback.set_caption_first(wanted.is_talk)
        has_controls = bool(self._offered.widgets)
        has_footer = plays or has_hints
        self.frame.lay_out(wanted, self.shows_points, self._shows_panel, has_controls, has_footer)

    @property
    def _key_taker(self) -> QWidget:
        return self.made.key_taker or self

    def _offer_actions(self) -> None:
        """Enable the commands that suit what has just been drawn."""
        raise NotImplementedError
