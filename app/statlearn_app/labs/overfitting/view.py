"""The overfitting lab's widgets."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from statlearn_app.contract.epoch_timeline import EpochTimeline
from statlearn_app.contract.handover import BoundTest
from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.ticks import whole_stops
from statlearn_app.labkit.point_lab import PointLabView
from statlearn_app.labs.overfitting import (
    gap,
    many_samples,
    model,
    narration,
    numbers,
    picture,
    srm_charts,
    trade_off,
)
from statlearn_app.labs.overfitting.examples import EXAMPLES, SOURCES
from statlearn_app.labs.overfitting.model import Fits, Gaps, Result
from statlearn_app.labs.overfitting.state import (
    FIT_PAGE,
    MOST_DEGREE,
    ON_CANVAS,
    ON_POLYNOMIALS,
    PAGES,
    RANGES,
    REPEATED_SIZES,
    SRM_PAGE,
    TOPICS,
    VALIDATION_PAGE,
    State,
)
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Markup, Verdict
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.controls.slider import NumberSlider
from statlearn_app.widgets.layout import column, row, scrolling
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.labels import FittedLabel, RichLabel
from statlearn_core.experiments.trade_off import LearningCurve
from statlearn_core.theory.structural_risk import SRM_BOUNDS, Study

_STRENGTHS = [0, *(float(f"{digit}e{power}") for power in range(-6, 3) for digit in (1, 3)), 1000]
_NOTES = {
    "learning": trade_off.LEARNING_NOTE,
    "bias": many_samples.BIAS_NOTE,
    "overlap": many_samples.OVERLAP_NOTE,
    "choice": narration.SRM_NOTE,
    "gap": gap.NOTE,
}
_PICKED = {"choice": "k", "gap": "n", "learning": "size"}


class View(PointLabView[State, Result]):
    def __init__(self) -> None:
        super().__init__(model, EXAMPLES, labelled=False)
        self.canvas.view_changed.connect(self._draw_plane)
        self._by_topic: list[tuple[QWidget, tuple[str, ...]]] = []
        self._notes = {page: RichLabel(colour="muted") for page in PAGES}
        self.charts = [Chart("Errors by degree", pickable=True) for _ in range(2)]
        for chart in self.charts:
            chart.picked.connect(partial(self._pick, "degree"))
        self.playback = self.playback_bar("fold", {"1": "by fold"}, speed=1)
        self.strip, self.risks = Chart("The sample"), Chart("Errors", pickable=True)
        self.risks.picked.connect(self._pick_in_large_chart)
        learners = self._learners()
        self.pages = self.paged(PAGES, self._fit_page(), self._validation_page(), self._srm_page())
        self.arrange_around_canvas(column(learners, (self.pages, 1), gap=2), self.playback)
        strip = self._only(self.strip, "choice", "overlap")
        self.pictures.addWidget(column((strip, 1), (self.risks, 3), gap=0))
        self.save = self.add_export("The chart's numbers as CSV", "numbers.csv", self._as_csv)

    def _only(self, widget: QWidget, *topics: str) -> QWidget:
        """In a box of its own, since the stage hides settings too."""
        self._by_topic.append((column(widget), topics))
        return self._by_topic[-1][0]

    def _topics(self, page: str) -> QWidget:
        """Only a row of tabs, as the topics of a page share their controls."""
        tabs = self.paged(TOPICS[page], *(QWidget() for _ in TOPICS[page]), field=f"{page}_topic")
        tabs.tabBar().setAccessibleName("Topics")
        tabs.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        return self.setting(tabs)

    def _learners(self) -> QWidget:
        """Three rows for either, so that the tabs below stay where they are."""
        self.degree = self.slider("degree", range(MOST_DEGREE + 1))
        self.ridge = self.slider("ridge", _STRENGTHS)
        self.slider("k", range(1, 21))
        self.slider("intervals", range(1, 11))
        self.slider("noise", [step / 20 for step in range(10)])
        return column(
            self._only(self.form("points", "degree", "ridge"), *ON_POLYNOMIALS),
            self._only(self.form("intervals", "noise", "k"), "bias", "overlap", "choice", "gap"),
            gap=0,
        )

    def _fit_page(self) -> QWidget:
        self.residuals = self.switch("residuals")
        self.resamples = self.switch("resamples")
        self.slider("size", whole_stops(0, 3))
        self.equation = FittedLabel(2)
        self._remark = FittedLabel(2, 0.93, colour="muted")
        switches = self.setting(
            row(self.residuals, self.resamples, None, caption("Seed"), self.seed_field())
        )
        by_degree = column(
            self._only(switches, "errors"),
            (self.charts[0], 1),
            self._only(self.equation, "errors"),
            self._remark,
            gap=3,
        )
        by_size = scrolling(column(self.form("size"), self._notes[FIT_PAGE], None, gap=12))
        parts = (self._only(by_degree, "errors", "parts"), 1), (self._only(by_size, "learning"), 1)
        return column(self._topics(FIT_PAGE), *parts, gap=3)

    def _validation_page(self) -> QWidget:
        folds = NumberSlider(RANGES["folds"], range(2, 21))
        self.folds = self.bind(folds, "folds", shows="shown_folds")
        self.leave_one_out = self.switch("leave_one_out")
        self.fold_line, self._caution = FittedLabel(2), FittedLabel(3, 0.93, colour="muted")
        self._caution.show_markup(narration.OVERLAP)
        second = self.setting(row(self.leave_one_out, None, caption("Seed"), self.seed_field()))
        one = column(
            self.form("folds"), second, self.fold_line, (self.charts[1], 1), self._caution, gap=3
        )
        form, size = self.form(), self.choice("repeated_size", {n: str(n) for n in REPEATED_SIZES})
        form.add(model.CONTROLS["repeated_size"], (size, 1), caption(" Seed"), self.seed_field())
        many = scrolling(column(form, self._notes[VALIDATION_PAGE], None, gap=12))
        parts = (self._only(one, "folds"), 1), (self._only(many, "bias", "overlap"), 1)
        return column(self._topics(VALIDATION_PAGE), *parts, gap=3)

    def _srm_page(self) -> QWidget:
        self.n = self.slider("n", whole_stops(1, 5))
        self.choice("bound", {name: bound.srm_title for name, bound in SRM_BOUNDS.items()})
        form = self.form("n", "bound")
        form.add("δ", (self.number("delta"), 1), caption(" Seed"), self.seed_field())
        rest = scrolling(column(form, self._notes[SRM_PAGE], None, gap=12))
        return column(self._topics(SRM_PAGE), (rest, 1), gap=3)

    def present(self, state: State, result: Result | None) -> Verdict:
        topic = state.topic
        for widget, topics in sorted(self._by_topic, key=lambda pair: topic in pair[1]):
            widget.setVisible(topic in topics)  # hiding comes first, or the window would grow
        self.pictures.setCurrentIndex(not self._on_canvas)
        self.hint.setVisible(self._on_canvas)
        self.playback.setVisible(topic == "folds")
        self._notes[state.page].show_markup(_NOTES.get(topic, Markup("")))
        self.save.setEnabled(result is not None and (topic != "parts" or bool(state.curve)))
        self._draw_plane()
        if topic in ON_CANVAS:
            return self._present_fits(state, result if isinstance(result, Fits) else None)
        verdict, chart, strip = _large_picture(state, result)
        self.risks.setAccessibleName(
            "Errors by k" if topic == "choice" else TOPICS[state.page][topic]
        )
        self.risks.setCursor(
            Qt.CursorShape.PointingHandCursor if topic in _PICKED else Qt.CursorShape.ArrowCursor
        )
        self.risks.show_chart(chart)
        self.strip.show_chart(strip)
        return verdict

    @property
    def _on_canvas(self) -> bool:
        """Points of no known source have no learning curves, so they stay in view."""
        return self.state.topic in (ON_CANVAS if self.state.curve else ON_POLYNOMIALS)

    def _present_fits(self, state: State, fits: Fits | None) -> Verdict:
        validation, chart = fits.validation if fits else None, None
        if fits:
            chart = (
                trade_off.parts_chart(state, fits.parts)
                if fits.parts
                else picture.error_chart(state, fits)
            )
        self.charts[self.pages.currentIndex()].show_chart(chart)
        self._caution.setVisible(self._on_stage)  # elsewhere a tab leads to the whole story
        self.folds.setEnabled(not state.leave_one_out)
        self.fold_line.show_markup(
            narration.fold_line(state, validation) if validation else Markup("")
        )
        self.equation.show_markup(narration.equation(state, fits) if fits else Markup(""))
        self._remark.show_markup(narration.remark(state, fits) if fits else Markup(""))
        self.playback.show_position(
            EpochTimeline(validation.errors.shape[1], "Fold") if validation else None, state.fold
        )
        return narration.verdict(state, fits)

    def _as_csv(self) -> bytes:
        return as_csv(numbers.rows(self.state, self.result))

    def _draw_plane(self) -> None:
        fits = self.result
        window = self.canvas.frame.window
        self.draw(picture.scene(self.state, fits, window) if isinstance(fits, Fits) else [])

    def with_new_points(self, points: PointSet) -> State:
        sampled = points.caption.source in SOURCES and points.caption.seed is not None
        state = replace(
            self.state, points=points, source=points.caption.source if sampled else "", fold=0
        )
        if state.topic in (ON_POLYNOMIALS if sampled else ON_CANVAS):
            return state
        return replace(state, page=FIT_PAGE, fit_topic="errors")

    def with_edited_points(self, points: PointSet) -> State:
        """An edited sample keeps its source. Points drawn on an empty canvas have none."""
        return replace(self.state, points=points, source=self.state.source if len(points) else "")

    def receive(self, handed: BoundTest) -> None:
        self.take(*model.testing(self.state, handed))

    def _pick_in_large_chart(self, across: float, height: float, gesture: object) -> None:
        if field := _PICKED.get(self.state.topic):
            value = float(f"{10**across:.2g}") if self.risks.spec.across.kind == "log" else across
            self._pick(field, value, height, gesture)

    def _pick(self, field: str, value: float, _height: float, gesture: object) -> None:
        if RANGES[field].holds(round(value)):
            state = replace(self.state, **{field: round(value)})
            self.document.edit(state, f"Change {field}", gesture)


def _large_picture(
    state: State, result: Result | None
) -> tuple[Verdict, ChartSpec | None, ChartSpec | None]:
    """The verdict, the chart, and the strip above it."""
    match result:
        case Study():
            charts = srm_charts.risk_chart(state, result), srm_charts.sample_strip(state, result)
            return narration.verdict(state, result), *charts
        case Gaps():
            return gap.verdict(state, result), gap.chart(state, result), None
        case LearningCurve():
            chart = trade_off.learning_chart(state, result)
            return trade_off.learning_verdict(state, result), chart, None
        case list() if state.topic == "bias":
            chart = many_samples.bias_chart(state, result)
            return many_samples.bias_verdict(state, result), chart, None
        case list():
            charts = many_samples.overlap_chart(result), many_samples.overlap_strip(state)
            return many_samples.overlap_verdict(state, result), *charts
    unknown = state.topic == "learning" and not state.curve
    return (
        trade_off.NO_LEARNING
        if unknown
        else Verdict(Markup("Sampling and fitting…"), is_pending=True),
        None,
        None,
    )
