"""The counting argument for a growth formula, laid out in the chart's place."""

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.labs.shattering.classes.growth_proofs import GrowthProof
from statlearn_app.text.markup import Markup, tint
from statlearn_app.text.notations import Latex

_FLAT = 2.5  # a picture that is so many times as wide as high goes below the words


def counting_argument(formula: Latex, proof: GrowthProof, is_wide: bool) -> ui.Part:
    around = np.array(proof.around, dtype=float)
    sketch = ui.Sketch("What is counted", proof.picture, around, is_bare=True)
    steps = (
        ui.Paragraph(Markup(f"{tint(f'<b>{number}.</b>', 'accent')} {step}"))
        for number, step in enumerate(proof.steps, 1)
    )
    words = ui.Formula(formula, 3.6, 1.25), *steps, ui.Paragraph(proof.caption)
    width, height = np.ptp(around, axis=0)
    if is_wide and width < _FLAT * height:
        left = ui.column(*words, (ui.Blank(), 1), gap=12, is_elastic=True)
        right = ui.column((sketch, 1), is_elastic=True)
        return ui.row((left, 1), (right, 1), margins=(20, 4, 16, 14), gap=24)
    margins = (20, 4, 16, 14) if is_wide else 0
    return ui.column(*words, (sketch, 1), margins=margins, gap=8, is_elastic=True)
