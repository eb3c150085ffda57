"""The experiments lab's widgets."""

from bisect import bisect_right
from dataclasses import astuple
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from statlearn_app.contract.handover import BoundTest, IntervalTest
from statlearn_app.contract.timeline import Stops
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.lab_view import LabView
from statlearn_app.labs.experiments import model
from statlearn_app.labs.experiments.model import Result
from statlearn_app.labs.experiments.state import MOST_TRIALS, State
from statlearn_app.labs.experiments.stories import STORIES
from statlearn_app.labs.experiments.stories.base import Report, Setting, Story
from statlearn_app.runtime import theme
from statlearn_app.text.markup import Cell, Colour, Verdict
from statlearn_app.widgets.controls.actions import Action, text_button
from statlearn_app.widgets.controls.fields import Choice
from statlearn_app.widgets.controls.form import Form, FormRow, caption
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.layout import column, row, scrolling
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.plot.sketch import Sketch
from statlearn_app.widgets.typeset.labels import FittedLabel, RichLabel

_HEADERS = ("", "observed (95% interval)", "exact", "bound")
_COLOURS: tuple[Colour, ...] = ("ink", "focus", "best", "warning")
_TRIAL_STOPS = (1, 2, 3, 4, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000)  # numbers of trials


class View(LabView[State, Result]):
    def __init__(self) -> None:
        super().__init__(model)
        titles = {name: story.title for name, story in STORIES.items()}
        self.experiment = self.bind(Choice("Experiment", titles), "experiment", edit=self._switch)
        self.seed = self.seed_field()
        self.trials = self.number("trials")
        form = self.form("experiment")
        form.add("Trials", (self.trials, 1), caption(" Seed"), self.seed)
        self._rows: list[tuple[Setting, FormRow]] = []
        self._story_pages = QStackedWidget()
        for story in STORIES.values():
            self._story_pages.addWidget(self._story_page(story))
        self._heading, self.words = FittedLabel(bold=True), RichLabel()
        self.sketch, self.chart = Sketch("The last trial", bare=True), Chart("All trials")
        self._filler = QWidget()
        self.table = self.evidence(Table("Observed, exact and bound", ems=42))
        last = column(self._heading, self.words, (self.sketch, 1), (self._filler, 1), gap=2)
        last.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        main = column((row((last, 2), (self.chart, 3)), 1), self.table, margins=(20, 0, 10, 8))
        self.arrange(
            main, column(form, (self._story_pages, 1), gap=14), self._buttons(), side_ems=23
        )

    def _story_page(self, story: Story) -> QWidget:
        form = self.setting(Form())
        for setting in story.settings:
            field, options = setting.field, setting.options
            control = self.choice(field, options) if options else self.slider(field, setting.stops)
            self._rows.append((setting, form.add(setting.caption, control)))
        return scrolling(column(form, RichLabel(story.about, "muted"), None, gap=12))

    def _buttons(self) -> QWidget:
        texts = {1: "One trial (→)", 100: "100 more", 1000: "1,000 more", 10_000: "10,000 more"}
        self.more = {n: Action(self, text, partial(self.step, n)) for n, text in texts.items()}
        self.restart = Action(self, "Back to the first", partial(self.step, -MOST_TRIALS))
        self.save = self.add_export("Save trials as CSV", "trials.csv", self._as_csv)
        return row(
            *map(text_button, (self.restart, *self.more.values())), None, text_button(self.save)
        )

    def present(self, state: State, result: Result | None) -> Verdict:
        self._story_pages.setCurrentIndex(list(STORIES).index(state.experiment))
        for setting, line in self._rows:
            line.set_shown(setting.applies(state))
        self.save.setEnabled(result is not None)
        self._heading.show_markup(f"Trial {len(result.rows):,}" if result else "")
        self._show(result.report if result else None)
        return result.report.verdict if result else Verdict("Running the trials…")

    def _show(self, report: Report | None) -> None:
        self.words.show_markup(report.words if report else "")
        self.chart.show_chart(report.chart if report else None)
        around = report.around if report else None
        self.sketch.setVisible(around is not None)
        self._filler.setVisible(around is None)
        if report and around is not None:
            self.sketch.draw(PointSet.of([]), report.picture, around)
        cells = [
            list(map(Cell, astuple(finding), _COLOURS))
            for finding in (report.findings if report else [])
        ]
        self.table.setFixedHeight(theme.em(6.7))
        self.table.show_rows(
            _HEADERS, len(cells), cells.__getitem__, widths={0: 12, 2: 6.4, 3: 9.6}
        )

    def clicker_stops(self) -> Stops:
        at = bisect_right(_TRIAL_STOPS, self.state.trials) - 1
        return Stops(at, len(_TRIAL_STOPS) - 1, lambda stop: self.browse(trials=_TRIAL_STOPS[stop]))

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
