"""The overfitting lab's widgets."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from statlearn_app.contract.epoch_timeline import EpochTimeline
from statlearn_app.contract.handover import BoundTest
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.ticks import whole_stops
from statlearn_app.labkit.point_lab import PointLabView
from statlearn_app.labs.overfitting import model, narration, picture, srm_charts
from statlearn_app.labs.overfitting.examples import EXAMPLES, SOURCES
from statlearn_app.labs.overfitting.model import FIT_PAGE, RANGES, SRM_PAGE, Fits, Result, State
from statlearn_app.text.markup import Verdict
from statlearn_app.widgets.controls.form import caption
from statlearn_app.widgets.layout import column, row, scrolling
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.typeset.labels import FittedLabel, RichLabel
from statlearn_core.theory.structural_risk import SRM_BOUNDS, Study

_MARGINS = (0, 8, 0, 0)


class View(PointLabView[State, Result]):
    def __init__(self) -> None:
        super().__init__(model, EXAMPLES, labelled=False)
        self.canvas.view_changed.connect(self._draw_plane)
        self.degree = self.slider("degree", range(model.MOST_DEGREE + 1))
        self.charts = [Chart("Errors by degree", pickable=True) for _ in range(2)]
        for chart in self.charts:
            chart.picked.connect(partial(self._pick, "degree"))
        self.playback = self.playback_bar("fold", {"1": "by fold"}, speed=1)
        self.strip = Chart("The sample and the intervals")
        self.risks = Chart("Errors by k", pickable=True)
        self.risks.picked.connect(partial(self._pick, "k"))
        pages = self._fit_page(), self._validation_page(), self._srm_page()
        self.pages, self._form = self.paged(model.PAGES, *pages), self.form("points", "degree")
        self.arrange_around_canvas(column(self._form, (self.pages, 1), gap=2), self.playback)
        self.pictures.addWidget(column((self.strip, 1), (self.risks, 3), gap=0))

    def _fit_page(self) -> QWidget:
        self.residuals = self.switch("residuals")
        self.resamples = self.switch("resamples")
        self.equation = FittedLabel(2)
        self._resample_note = FittedLabel(2, 0.93, colour="muted")
        switches = self.setting(
            row(self.residuals, self.resamples, None, caption("Seed"), self.seed_field())
        )
        return column(
            switches, (self.charts[0], 1), self.equation, self._resample_note, margins=_MARGINS
        )

    def _validation_page(self) -> QWidget:
        self.folds = self.slider("folds", range(2, 21))
        self.leave_one_out = self.switch("leave_one_out")
        self.fold_line, caution = FittedLabel(2), FittedLabel(3, 0.93, colour="muted")
        caution.show_markup(narration.OVERLAP)
        second = self.setting(row(self.leave_one_out, None, caption("Seed"), self.seed_field()))
        parts = self.form("folds"), second, self.fold_line, (self.charts[1], 1), caution
        return column(*parts, margins=_MARGINS, gap=3)

    def _srm_page(self) -> QWidget:
        self.n = self.slider("n", whole_stops(1, 5))
        self.slider("k", range(1, 21))
        self.slider("intervals", range(1, 11))
        self.slider("noise", [step / 20 for step in range(10)])
        self.choice("bound", {name: bound.srm_title for name, bound in SRM_BOUNDS.items()})
        form = self.form("n", "k", "intervals", "noise", "bound")
        form.add("δ", (self.number("delta"), 1), caption(" Seed"), self.seed_field())
        note = RichLabel(narration.SRM_NOTE, "muted")
        return scrolling(column(form, note, None, margins=_MARGINS, gap=12))

    def present(self, state: State, result: Result | None) -> Verdict:
        self.pictures.setCurrentIndex(state.page == SRM_PAGE)
        self._form.setEnabled(state.page != SRM_PAGE)
        self.hint.setVisible(state.page != SRM_PAGE)
        self.playback.setVisible(state.page == model.VALIDATION_PAGE)
        self._draw_plane()
        if state.page == SRM_PAGE:
            study = result if isinstance(result, Study) else None
            self.strip.show_chart(srm_charts.sample_strip(state, study) if study else None)
            self.risks.show_chart(srm_charts.risk_chart(state, study) if study else None)
            return narration.verdict(state, study) if study else Verdict("Sampling and fitting…")
        fits = result if isinstance(result, Fits) else None
        validation = fits.validation if fits else None
        self.charts[self.pages.currentIndex()].show_chart(
            picture.error_chart(state, fits) if fits else None
        )
        self.folds.setEnabled(not state.leave_one_out)
        self.fold_line.show_markup(narration.fold_line(state, validation) if validation else "")
        self.equation.show_markup(narration.equation(state, fits) if fits else "")
        self._resample_note.show_markup(narration.resample_line(state, fits) if fits else "")
        self.playback.show_position(
            EpochTimeline(validation.errors.shape[1], "Fold") if validation else None, state.fold
        )
        return narration.verdict(state, fits)

    def _draw_plane(self) -> None:
        fits = self.result
        window = self.canvas.frame.window
        self.draw(picture.scene(self.state, fits, window) if isinstance(fits, Fits) else [])

    def with_new_points(self, points: PointSet) -> State:
        sampled = points.caption.source in SOURCES and points.caption.seed is not None
        page = FIT_PAGE if self.state.page == SRM_PAGE else self.state.page
        return replace(
            self.state, points=points, source=points.caption.source * sampled, page=page, fold=0
        )

    def with_edited_points(self, points: PointSet) -> State:
        """An edited sample keeps its source. Points drawn on an empty canvas have none."""
        return replace(self.state, points=points, source=self.state.source if len(points) else "")

    def receive(self, handed: BoundTest) -> None:
        self.take(*model.testing(self.state, handed))

    def _pick(self, field: str, value: float, _height: float, gesture: object) -> None:
        if RANGES[field].holds(round(value)):
            state = replace(self.state, **{field: round(value)})
            self.document.edit(state, f"Change {field}", gesture)
