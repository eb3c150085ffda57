"""One step as it would be worked on a board: the pseudocode and the arithmetic."""

from collections.abc import Sequence

from statlearn_app.labs.perceptron.common.moment import RunMoment, margins
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text import numbers
from statlearn_app.text.markup import Markup, label_sign, tint
from statlearn_app.text.numbers import Number, equals, factor, relation, short

_W, _B, _X = tint("w", "weight"), tint("b", "weight"), tint("x", "focus")
_SCORE = f"{_W}·{_X} + {_B}"
MOST_SPELLED, MOST_LISTED = 6, 16  # features in a sum, and in w where it stands alone
_LOOPS = {
    "cyclic": f"<b>repeat</b>, for each point ({_X}, y) in order",
    "shuffled": f"<b>repeat</b>, for each point ({_X}, y), shuffled",
    "random_mistake": f"<b>repeat</b>, for a random mistake ({_X}, y)",
}
_TESTS = {
    "mistake": f"<b>if</b> y({_SCORE}) ≤ 0",
    "negative": f"<b>if</b> y ≠ sign({_SCORE}), with sign(0) = −1",
    "positive": f"<b>if</b> y ≠ sign({_SCORE}), with sign(0) = +1",
}
_BIAS_UPDATES = {
    "radius": f"{_B} ← {_B} + ηyR²",
    "unit": f"{_B} ← {_B} + ηy",
    "none": f"{_B} stays as it is",
}


def vector(values: Sequence[Number], most: int = MOST_SPELLED) -> str:
    if len(values) <= most:
        return numbers.vector(tuple(values))
    return numbers.vector(tuple(values[:3]), goes_on=True)


def current_lines(step: RunMoment | None) -> set[int]:
    if step is None:
        return set()
    lit = {"start": {0}, "correct": {2}, "mistake": {2}, "update": {3, 4}}
    return lit.get(step.beat, {5} if step.run.converged else {1})


def pseudocode(state: State, step: RunMoment | None) -> Markup:
    radius = f", R ← max ‖{_X}‖" if state.bias == "radius" else ""
    start = vector(state.start) if any(state.start) else "0"
    lines = [
        (0, f"{_W} ← {start}, {_B} ← {short(state.b0)}, η ← {short(state.eta)}{radius}"),
        (0, _LOOPS[state.order]),
        (1, _TESTS[state.ties]),
        (2, f"{_W} ← {_W} + ηy{_X}"),
        (2, _BIAS_UPDATES[state.bias]),
        (0, "<b>until</b> no point is a mistake"),
    ]
    lit = current_lines(step)
    rows = "".join(
        f"<tr><td{' class=lit' if number in lit else ''}>"
        f"{'&nbsp;' * (1 + 5 * depth)}{line}</td></tr>"
        for number, (depth, line) in enumerate(lines)
    )
    return Markup(f'<table width="100%" cellspacing=0 cellpadding=0>{rows}</table>')


def example(state: State, step: RunMoment) -> Markup:
    assert step.check
    x, y = state.points.xy[step.check.point].tolist(), state.points.labels[step.check.point]
    name = state.points.tinted_name(step.check.point)
    return Markup(
        f"{name} has {_X} {relation(*x)} {tint(vector(x), 'focus')} and y = {label_sign(y)}1."
    )


def test(state: State, step: RunMoment) -> Markup:
    sign, worked = worked_test(state, step)
    return Markup(f"y({_SCORE}) {sign} {worked}")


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
    lines = [Markup(f"{_W} ← {moved} {gives} {tint(f'<b>{vector(new_w)}</b>', 'weight')}")]
    if state.bias != "none":
        by = f"{times_eta}{short(size)}" if state.bias == "radius" else short(state.eta)
        result = f"{relation(state.eta, b, size, new_b)} {tint(f'<b>{short(new_b)}</b>', 'weight')}"
        why = tint(f", as R² {equals(size)}", "muted") if state.bias == "radius" else ""
        lines.append(Markup(f"{_B} ← {short(b)} {sign} {by} {result}{why}"))
    return lines


def weights(state: State, step: RunMoment) -> Markup:
    w, b = step.shown
    text = Markup(f"{_W} {relation(*w)} {vector(w, MOST_LISTED)}, {_B} {equals(b)}")
    if state.bias != "radius":
        return text
    examples = step.run.history.examples
    farthest = state.points.tinted_name(examples.points.farthest)
    return Markup(f"{text}, R² = ‖{farthest}‖² {equals(examples.bias_step)}")
