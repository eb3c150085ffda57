"""One step as it would be worked on a board."""

from collections.abc import Sequence

import numpy as np

from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.perceptron.common.moment import RunMoment, margins
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text import numbers
from statlearn_app.text.markup import Markup, label_sign, listing, tint
from statlearn_app.text.numbers import Number, equals, factor, relation, short
from statlearn_core.arrays import Bools

W, B, X = tint("w", "weight"), tint("b", "weight"), tint("x", "focus")
SCORE = f"{W}·{X} + {B}"
MOST_SPELLED, MOST_LISTED = 6, 16  # features in a sum, and in w where it stands alone
_MOST_NAMED = 6


def vector(values: Sequence[Number], most: int = MOST_SPELLED) -> str:
    if len(values) <= most:
        return numbers.vector(tuple(values))
    return numbers.vector(tuple(values[:3]), goes_on=True)


def named(points: PointSet, chosen: Bools) -> str:
    """Their names, or their number if they are many."""
    found = np.flatnonzero(chosen).tolist()
    if len(found) > _MOST_NAMED:
        return f"{len(found):,} points"
    return listing([points.tinted_name(point) for point in found])


def are_mistakes(points: PointSet, wrong: Bools) -> str:
    """Such as "A and C are mistakes"."""
    if not wrong.any():
        return "no point is a mistake"
    return f"{named(points, wrong)} {'are mistakes' if wrong.sum() > 1 else 'is a mistake'}"


def example(state: State, step: RunMoment) -> Markup:
    assert step.check
    x, y = state.points.xy[step.check.point].tolist(), state.points.labels[step.check.point]
    name = state.points.tinted_name(step.check.point)
    return Markup(
        f"{name} has {X} {relation(*x)} {tint(vector(x), 'focus')} and y = {label_sign(y)}1."
    )


def test(state: State, step: RunMoment) -> Markup:
    sign, worked = worked_test(state, step)
    return Markup(f"y({SCORE}) {sign} {worked}")


def worked_test(state: State, step: RunMoment) -> tuple[str, Markup]:
    """The sign that leads to the arithmetic, and the arithmetic."""
    assert step.check
    point, (w, b) = step.check.point, step.before
    x, sign = state.points.xy[point].tolist(), label_sign(state.points.labels[point])
    measured = margins(step, step.before)
    margin, product = measured.functional(point), measured.product(point)
    terms, shown = tint(factor(product), "weight"), [product]
    if len(x) <= MOST_SPELLED:
        pairs = zip(map(factor, w), map(factor, x), strict=True)
        terms = Markup(" + ".join(f"{tint(a, 'weight')}·{tint(v, 'focus')}" for a, v in pairs))
        shown = [*w, *x]
    worked = f"{sign}1·({terms} + {tint(factor(b), 'weight')}) {relation(*shown, b, margin)}"
    value = tint(f"<b>{short(margin)}</b>", "bad" if step.check.mistake else "good")
    side = " &gt; 0" if margin > 0 else (" ≤ 0" if margin or state.ties == "mistake" else "")
    return relation(*shown, b), Markup(f"{worked} {value}{side}")


def update(state: State, step: RunMoment) -> list[Markup]:
    assert step.check
    point, (w, b), (new_w, new_b) = step.check.point, step.before, step.after
    x, sign = state.points.xy[point].tolist(), label_sign(state.points.labels[point])
    times_eta = "" if state.eta == 1 else f"{short(state.eta)}·"
    size = step.run.history.examples.bias_step
    moved = f"{vector(w)} {sign} {times_eta}{tint(vector(x), 'focus')}"
    gives = relation(state.eta, *w, *x, *new_w)
    lines = [Markup(f"{W} ← {moved} {gives} {tint(f'<b>{vector(new_w)}</b>', 'weight')}")]
    if state.bias != "none":
        by = f"{times_eta}{short(size)}" if state.bias == "radius" else short(state.eta)
        result = f"{relation(state.eta, b, size, new_b)} {tint(f'<b>{short(new_b)}</b>', 'weight')}"
        why = tint(f", as R² {equals(size)}", "muted") if state.bias == "radius" else ""
        lines.append(Markup(f"{B} ← {short(b)} {sign} {by} {result}{why}"))
    return lines


def weights(state: State, step: RunMoment) -> Markup:
    w, b = step.shown
    text = Markup(f"{W} {relation(*w)} {vector(w, MOST_LISTED)}, {B} {equals(b)}")
    if state.bias != "radius":
        return text
    examples = step.run.history.examples
    farthest = state.points.tinted_name(examples.points.farthest)
    return Markup(f"{text}, R² = ‖{farthest}‖² {equals(examples.bias_step)}")
