"""The experiments lab's widgets."""

from bisect import bisect_right
from dataclasses import astuple
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from statlearn_app.contract.handover import BoundTest, IntervalTest
from statlearn_app.contract.timeline import Stops
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.lab_view import LabView
from statlearn_app.labs.experiments import gestures, model
from statlearn_app.labs.experiments.board import Board
from statlearn_app.labs.experiments.model import Result
from statlearn_app.labs.experiments.state import MOST_TRIALS, TRIAL_STOPS, State
from statlearn_app.labs.experiments.stories import STORIES, boolean, play
from statlearn_app.labs.experiments.stories.base import Layout, Report, Story
from statlearn_app.labs.experiments.stories.boxes import UNIT
from statlearn_app.runtime import theme
from statlearn_app.text.markup import Cell, Colour, Markup, Verdict
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import Choice
from statlearn_app.widgets.controls.form import Form, FormRow, caption
from statlearn_app.widgets.controls.seed import SeedField
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.layout import column, row, scrolling
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.labels import FittedLabel, RichLabel
from statlearn_core import InputError
from statlearn_core.arrays import Floats

_HEADERS = ("", "observed (95% interval)", "exact", "bound")
_COLOURS: tuple[Colour, ...] = ("ink", "focus", "best", "warning")


class View(LabView[State, Result]):
    def __init__(self) -> None:
        super().__init__(model)
        titles = {name: story.title for name, story in STORIES.items()}
        self.experiment = self.bind(Choice("Experiment", titles), "experiment", edit=self._switch)
        self.seed = self.bind(SeedField(), "seed", edit=play.next_round)
        self.trials = self.number("trials")
        form = self.form("experiment")
        form.add("Trials", (self.trials, 1), caption(" Seed"), self.seed)
        self.pages = self.paged(play.TABS, *(QWidget() for _ in play.TABS))
        self.pages.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._about = RichLabel(colour="muted")
        settings = scrolling(column(self._settings_form(), self._about, None, gap=12))
        side = column(form, self.setting(column(self.pages)), (settings, 1), gap=7)
        self.arrange(self._main(), side, self._footer(), side_ems=23)

    def _settings_form(self) -> Form:
        """One row a field, however many experiments share it. What they share comes last."""
        form, self._rows = self.setting(Form()), dict[str, FormRow]()
        every = {one.field: one for story in STORIES.values() for one in story.settings}
        for field in sorted(every, key=lambda field: field in ("n", "epsilon", "delta", "breach")):
            setting = every[field]
            if setting.options:
                choice = Choice(model.CONTROLS[field], setting.options)
                choice.setPlaceholderText("your own")
                self._rows[field] = form.add(
                    setting.caption, self.bind(choice, field, edit=setting.edit)
                )
            elif setting.stops:
                self._rows[field] = form.add(setting.caption, self.slider(field, setting.stops))
            else:
                self._rows[field] = form.add("", self.switch(field))
        return form

    def _main(self) -> QWidget:
        self._heading, self.words, self.key = FittedLabel(bold=True), RichLabel(), FittedLabel(2)
        self.sketch, self.chart = Board("The last trial"), Chart("All trials")
        self.sketch.dragged.connect(self._drag)
        self._pressed: tuple[object, State] = None, self.state
        self.text, self._filler = RichLabel(), QWidget()
        self._text_pane = scrolling(self.text)
        self.table = Table("Observed, exact and bound", ems=42)
        last = column(self._heading, self.words, (self.sketch, 1), (self._filler, 1), gap=2)
        last.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._panes = row(last, self.chart, self._text_pane)
        table = self.evidence(column(self.table))
        return column(self.key, (self._panes, 1), table, margins=(20, 0, 10, 8), gap=3)

    def _footer(self) -> QWidget:
        texts = {1: "One trial (→)", 100: "100 more", 1000: "1,000 more", 10_000: "10,000 more"}
        self.more = {n: Action(self, text, partial(self.step, n)) for n, text in texts.items()}
        self.restart = Action(self, "Back to the first", partial(self.step, -MOST_TRIALS))
        self.save = self.add_export("Save trials as CSV", "trials.csv", self._as_csv)
        self._save_table = self.add_export(
            "The truth table as CSV", "truth-table.csv", lambda: boolean.as_csv(self.state).encode()
        )
        self._save_generator = self.add_export(
            "The generator as CSV", "generator.csv", lambda: play.as_csv(self.state).encode()
        )
        self.playback = self.playback_bar("seen", boolean.STEPS)
        self._buttons = row(
            *map(text_button, (self.restart, *self.more.values())), None, text_button(self.save)
        )
        return column(self._buttons, self.playback)

    def present(self, state: State, result: Result | None) -> Verdict:
        story, report = STORIES[state.experiment], result.report if result else None
        self._show_controls(state, story)
        self._share_room(story.layout(state), story.live is not None)
        self.save.setEnabled(result is not None)
        self._heading.show_markup(Markup(f"Trial {len(result.rows):,}" if result else ""))
        self._show(report)
        picture, around = (report.picture, report.around) if report else ([], None)
        if story.live:
            words, picture = (Markup(""), []) if self.presentation.concealed else story.live(state)
            self.key.show_markup(words)
            around = UNIT
        self.sketch.setVisible(around is not None)
        self._filler.setVisible(around is None)
        if around is not None:
            self.sketch.draw(PointSet.of([]), picture, around)
        return report.verdict if report else Verdict(Markup("Running the trials…"), is_pending=True)

    def _show_controls(self, state: State, story: Story) -> None:
        shown = {setting.field for setting in story.settings if setting.applies(state)}
        for field, line in self._rows.items():
            line.set_shown(field in shown)
        self._about.show_markup(story.about(state) if callable(story.about) else story.about)
        playing, filling = story is play.STORY, story is boolean.STORY
        self.pages.setVisible(playing)
        self.sketch.take_drags(playing)
        self._save_generator.setEnabled(playing)
        self._save_table.setEnabled(filling)
        self._buttons.setVisible(not filling)
        self.playback.setVisible(filling)
        self.playback.show_position(boolean.timeline(state) if filling else None, state.seen)

    def _share_room(self, layout: Layout, live: bool) -> None:
        for widget, shown in (
            (self.key, live),
            (self._heading, not live),
            (self.words, not live),
            (self.chart, layout.beside == "chart"),
            (self._text_pane, layout.beside == "text"),
            (self.table, layout.findings > 0),
        ):
            widget.setVisible(shown)
        panes = self._panes.layout()
        assert isinstance(panes, QBoxLayout)
        for at, share in enumerate((*layout.shares, layout.shares[1])):
            panes.setStretch(at, share)
        self.table.setFixedHeight(theme.em(2.05 + 1.55 * layout.findings))

    def _show(self, report: Report | None) -> None:
        self.words.show_markup(report.words if report else Markup(""))
        self.text.show_markup(report.text if report else Markup(""))
        self.chart.show_chart(report.chart if report else None)
        cells = [
            list(map(Cell, astuple(finding), _COLOURS))
            for finding in (report.findings if report else [])
        ]
        self.table.show_rows(
            _HEADERS, len(cells), cells.__getitem__, widths={0: 12, 2: 6.4, 3: 9.6}
        )

    def _drag(self, path: Floats, erasing: bool, gesture: object) -> None:
        if gesture is not self._pressed[0]:
            self._pressed = gesture, self.state
        try:
            text, fields = gestures.dragged(self._pressed[1], path, erasing)
        except InputError as error:
            self.notified.emit(str(error), True)
        else:
            self.document.edit(replace(self.state, **fields), text, gesture)

    def clicker_stops(self) -> Stops | None:
        if self.shown_bar:
            return super().clicker_stops()
        at = bisect_right(TRIAL_STOPS, self.state.trials) - 1
        return Stops(at, len(TRIAL_STOPS) - 1, lambda stop: self.browse(trials=TRIAL_STOPS[stop]))

    def receive(self, handed: BoundTest | IntervalTest) -> None:
        self.take(*model.testing(self.state, handed))

    def _switch(self, state: State, experiment: str) -> State:
        """A batch that was quick for one experiment may take minutes for another."""
        return replace(
            state, experiment=experiment, trials=min(state.trials, model.initial().trials)
        )

    def step(self, count: int) -> None:
        result = self.lab.result
        done = len(result.rows) if result and self.lab.stopped else self.state.trials
        trials = min(max(done + count, 1), MOST_TRIALS)
        self.document.edit(replace(self.state, trials=trials), "Run trials", gesture="trials")

    def _as_csv(self) -> bytes:
        assert self.lab.result
        return model.as_csv(self.lab.result).encode()
