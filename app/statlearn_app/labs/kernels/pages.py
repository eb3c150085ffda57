"""Each learner's settings and evidence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from statlearn_app.labs.kernels import model, narration, picture
from statlearn_app.labs.kernels.model import Fit, Lifted, State
from statlearn_app.labs.kernels.survey import Survey
from statlearn_app.values.gram import gram_block
from statlearn_app.values.ticks import round_stops
from statlearn_app.widgets.chart import Chart
from statlearn_app.widgets.examples import SeedField
from statlearn_app.widgets.fields import Choice, NumberField
from statlearn_app.widgets.form import Form, caption
from statlearn_app.widgets.formula import Formula
from statlearn_app.widgets.heat_map import HeatMap
from statlearn_app.widgets.labels import FittedLabel
from statlearn_app.widgets.layout import column
from statlearn_app.widgets.plane import Plane
from statlearn_core.network import Training
from statlearn_core.svm import Machine

if TYPE_CHECKING:
    from statlearn_app.labs.kernels.view import View

_MARGINS = (0, 8, 0, 0)


class KernelForm(Form):
    def __init__(self, view: View) -> None:
        self.kernel = view.bind(Choice("Kernel", narration.KERNELS), "kernel", "Change kernel")
        self.gamma = view.slider("gamma", model.RANGES["gamma"], round_stops(-2, 2))
        self.degree = view.slider("degree", model.RANGES["degree"], range(1, 13))
        self.coef0 = view.slider("coef0", model.RANGES["coef0"], [half / 2 for half in range(11)])
        super().__init__(
            {"Kernel": self.kernel, "γ": self.gamma, "Degree": self.degree, "c": self.coef0}
        )

    def show_kernel(self, kernel: str) -> None:
        self.rows["γ"].set_shown(kernel != "linear")
        for name in ("Degree", "c"):
            self.rows[name].set_shown(kernel == "polynomial")


class PerceptronPage:
    def __init__(self, view: View) -> None:
        self.form, self._formula = KernelForm(view), Formula(1.8, 1.1)
        self.step, self.gram = FittedLabel(2), HeatMap("Gram matrix of the kernel")
        self.widget = column(
            self.form, self._formula, self.step, (self.gram, 1), margins=_MARGINS, gap=4
        )

    def show(self, state: State, fit: Fit | None, seen: Survey | None) -> None:
        self.form.show_kernel(state.kernel)
        self._formula.show_latex(narration.KERNEL_FORMULAS[state.kernel])
        self.step.show_markup(narration.dual_step(state, fit) if fit else "")
        self.gram.show_block(
            gram_block(
                state.points, state.training, state.kernel_function, model.tested(state, fit)
            )
            if fit
            else None
        )


class SvmPage:
    def __init__(self, view: View) -> None:
        self.form, self._formula = KernelForm(view), Formula(1.8, 1.1)
        self.C = view.slider("C", model.RANGES["C"], round_stops(-2, 3))
        self.form.add("C", self.C)
        objective = Formula(2.4, 1.1)
        objective.show_latex(narration.SVM_FORMULA)
        self.slack, self.chart = FittedLabel(2), Chart("Slacks")
        self.widget = column(
            self.form,
            self._formula,
            objective,
            self.slack,
            (self.chart, 1),
            margins=_MARGINS,
            gap=3,
        )

    def show(self, state: State, fit: Fit | None, seen: Survey | None) -> None:
        self.form.show_kernel(state.kernel)
        self._formula.show_latex(narration.KERNEL_FORMULAS[state.kernel])
        self.slack.show_markup(narration.slack_total(state, seen) if seen else "")
        machine = fit.learner if fit else None
        self.chart.show_chart(
            picture.slack_chart(state, machine, seen)
            if isinstance(machine, Machine) and seen
            else None
        )


class NetworkPage:
    def __init__(self, view: View) -> None:
        self.units = view.slider("units", model.RANGES["units"], range(1, 41))
        self.rate = view.slider("rate", model.RANGES["rate"], round_stops(-2, 1))
        epochs = NumberField(model.RANGES["epochs"])
        self.epochs, self.seed = (
            view.bind(epochs, "epochs", "Change epochs"),
            view.bind(SeedField(), "seed", "Change seed"),
        )
        form = Form({"Hidden units": self.units, "Learning rate": self.rate})
        form.add("Epochs", (self.epochs, 1), caption(" Seed"), self.seed)
        self.chart, note = (
            Chart("Loss by epoch", pickable=True),
            FittedLabel(3, 0.93, colour="muted"),
        )
        note.show_markup(narration.NETWORK_NOTE)
        self.widget = column(form, (self.chart, 1), note, margins=_MARGINS)

    def show(self, state: State, fit: Fit | None, seen: Survey | None) -> None:
        self.chart.show_chart(
            picture.loss_chart(state, fit, fit.learner)
            if fit and isinstance(fit.learner, Training)
            else None
        )


class LiftPage:
    def __init__(self, view: View) -> None:
        self.map = view.bind(Choice("Map", narration.MAP_TITLES), "feature_map", "Change map")
        self.plane, self._formula = Plane(), Formula(2, 1.1)
        self.plane.setAccessibleName("The points after the map")
        note = FittedLabel(2, 0.93, colour="muted")
        note.show_markup(
            "A kernel is the scalar product after such a map, so a "
            "learner never needs the map itself."
        )
        self.widget = column(
            Form({"Map φ": self.map}), (self.plane, 1), self._formula, note, margins=_MARGINS, gap=4
        )
        self._shown: Lifted | None = None

    def show(self, state: State, fit: Fit | None, seen: Survey | None) -> None:
        self._formula.show_latex(narration.MAP_KERNELS[state.feature_map])
        self.plane.name_axes(narration.MAP_AXES[state.feature_map])
        lifted = fit.learner if fit and isinstance(fit.learner, Lifted) else None
        if lifted is not self._shown:
            self._shown = lifted
            self.plane.draw(picture.lifted_scene(lifted) if lifted else [])
            if lifted:
                self.plane.fit(lifted.points.xy)
