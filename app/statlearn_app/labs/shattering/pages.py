"""The pages of evidence beside the shattering canvas."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from statlearn_app.labs.shattering import growth_charts, growth_tables, narration, picture
from statlearn_app.labs.shattering.gallery import Gallery
from statlearn_app.labs.shattering.model import MOST_IN_GALLERY, Result, State
from statlearn_app.runtime.jobs import JobRunner
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Latex
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.layout import column, row
from statlearn_app.widgets.plot.chart import Chart
from statlearn_app.widgets.plot.sketch import Sketch
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.labels import FittedLabel
from statlearn_core.hypotheses.base import labelling_of

_MARGINS = (0, 6, 0, 0)


class GalleryPage:
    def __init__(self, controls: QWidget, jobs: JobRunner) -> None:
        self.gallery, self.scope = Gallery(jobs), FittedLabel(3)
        self.widget = column(controls, (self.gallery, 1), self.scope, margins=_MARGINS, gap=4)

    def show(self, state: State, result: Result | None) -> None:
        if not len(state.points):
            self.gallery.show_message("Every labelling of your points will appear here.")
        elif len(state.points) > MOST_IN_GALLERY:
            self.gallery.show_message(
                f"The gallery shows up to {MOST_IN_GALLERY} points. To test a labelling of more, "
                "flip their labels, or step with ← and →."
            )
        elif state.attempt is not None:
            self.gallery.show_message(
                "The answers are hidden while you try. ← and → change the labelling."
            )
        elif result and result.labellings:
            current = labelling_of(state.points.labels)
            self.gallery.show_labellings(result.labellings, state.only_impossible, current)
        else:
            self.gallery.show_message("")
        self.scope.show_markup(narration.scope(state, result if state.attempt is None else None))


class DimensionPage:
    def __init__(self, carry: QWidget, witness_set: QWidget) -> None:
        self.claim, self.argument, self.caption = FittedLabel(), FittedLabel(4), FittedLabel(3)
        self.sketch = Sketch("The argument on your points")
        policy = self.sketch.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.sketch.setSizePolicy(policy)
        self.widget = column(
            row((self.claim, 1), carry),
            witness_set,
            self.argument,
            (self.sketch, 1),
            self.caption,
            margins=_MARGINS,
        )

    def show(self, state: State, result: Result | None) -> None:
        self.claim.show_markup(narration.dimension_claim(state.shown))
        self.argument.show_markup(narration.dimension_argument(state.shown))
        example = result.illustration if result else None
        self.sketch.setVisible(example is not None)
        self.caption.show_markup(
            narration.illustration_caption(state, example) if example else Markup("")
        )
        if example:
            proof = picture.proof(example.points, example.explanation, state.shown)
            self.sketch.draw(example.points, proof, state.shown.worth_seeing(example.points.xy))


class GrowthPage:
    def __init__(
        self, rival: QWidget, as_table: QWidget, setting: Callable[[QWidget], QWidget]
    ) -> None:
        self.chart = Chart("Growth of the number of labellings")
        self.picture = Chart("Growth of the number of labellings")  # for a stage with no panel
        self.table = Table("Growth function", ems=30)
        self.formula, self._bounds = Formula(2.9, 1.1), Formula(2.6, 1)
        self._note = FittedLabel(1, 0.93, colour="muted")
        self._copying = row(*growth_tables.copy_buttons(self.table, self.formula))
        self.widget = column(
            rival,
            self.formula,
            (self.chart, 1),
            (self.table, 1),
            self._bounds,
            self._note,
            setting(row(as_table, None, self._copying)),
            margins=_MARGINS,
            gap=4,
        )

    def show(self, state: State, result: Result | None) -> None:
        growth, maths = result.growth if result else {}, state.shown.maths
        self.chart.setVisible(not state.as_table)
        self.table.setVisible(state.as_table)
        chart = growth_charts.growth_chart(growth) if growth else None
        self.chart.show_chart(chart)
        self.picture.show_chart(None if self.picture.isHidden() else chart)
        self._copying.setEnabled(bool(growth))
        if growth:
            growth_tables.fill(self.table, growth_tables.of_classes(growth))
        else:
            self.table.clear_rows()
        own, known = r"{\color{weight}{\Pi_H(n)}}", state.shown.growth_latex()
        self.formula.show_latex(Latex(f"{own} {known}" if known else ""))
        self.formula.setVisible(bool(known))
        self._bounds.setVisible(maths.vc_dim is not None)
        self._bounds.show_latex(
            Latex(
                own + r" \le {\color{best}{\sum_{i=0}^{d}{n \choose i}}} \le "
                r"{\color{warning}{\left(\frac{en}{d}\right)^d}}\quad\text{for } n \ge d"
            )
        )
        notes = [
            "There is no break point." if maths.vc_dim is None else f"Here d = {maths.vc_dim}."
        ]
        if len(state.points) > maths.count_limit:
            notes.append(f"Counted up to {maths.count_limit} points.")
        elif not known:
            notes.append("Past d, only the bounds are given here.")
        self._note.show_markup(Markup(" ".join(notes)))
