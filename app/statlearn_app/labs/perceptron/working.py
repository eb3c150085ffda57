"""One step as it would be worked on a board: the pseudocode and the arithmetic."""

from fractions import Fraction

from statlearn_app.labs.perceptron.model import State, Step, margins, mispredicted
from statlearn_app.text.equations import linear
from statlearn_app.text.markup import label_sign, tint
from statlearn_app.text.numbers import counted, equals, factor, is_exact, short, vector

_W, _B, _X = tint("w", "weight"), tint("b", "weight"), tint("x", "focus")
_LOOPS = {
    "cyclic": f"<b>repeat</b>, for each point ({_X}, y) in order",
    "shuffled": f"<b>repeat</b>, for each point ({_X}, y), shuffled",
    "random_mistake": f"<b>repeat</b>, for a random mistake ({_X}, y)",
}
_BIAS_UPDATES = {
    "radius": f"{_B} ← {_B} + ηyR²",
    "unit": f"{_B} ← {_B} + ηy",
    "none": f"{_B} stays 0",
}


def current_lines(step: Step | None) -> set[int]:
    if step is None:
        return set()
    if step.check:
        return {2, 3, 4} if step.check.mistake else {2}
    return {0} if not step.ended else {5} if step.run.converged else {1}


def pseudocode(state: State, step: Step | None) -> str:
    radius = f", R ← max ‖{_X}‖" if state.bias == "radius" else ""
    lines = [
        (0, f"{_W} ← 0, {_B} ← 0{radius}"),
        (0, _LOOPS[state.order]),
        (1, f"<b>if</b> y({_W}·{_X} + {_B}) ≤ 0"),
        (2, f"{_W} ← {_W} + ηy{_X}"),
        (2, _BIAS_UPDATES[state.bias]),
        (0, "<b>until</b> no point is a mistake"),
    ]
    lit = current_lines(step)
    rows = "".join(
        f"<tr><td{' class=lit' * (number in lit)}>{'&nbsp;' * (1 + 5 * depth)}{line}</td></tr>"
        for number, (depth, line) in enumerate(lines)
    )
    return f'<table width="100%" cellspacing=0 cellpadding=0>{rows}</table>'


def arithmetic(state: State, step: Step) -> str:
    if step.check is None:
        return _summary(step) if step.ended else _beginning(state, step)
    point, examples = step.check.point, step.run.history.examples
    x, y = examples.points.fractions(point), int(examples.labels[point])
    (w, b), (new_w, new_b) = step.before, step.after
    eta, sign = short(state.eta), label_sign(y)
    margin = margins(step, step.before).functional(point)
    products = " + ".join(
        f"{tint(factor(a), 'weight')}·{tint(factor(v), 'focus')}" for a, v in zip(w, x, strict=True)
    )
    shown_exactly = is_exact(state.eta) and all(map(is_exact, (*w, b, *x, examples.bias_step)))

    def gives(*values: Fraction) -> str:
        return "=" if shown_exactly and all(map(is_exact, values)) else "≈"

    outcome = tint("<b>a mistake</b>", "bad") if margin <= 0 else tint("<b>correct</b>", "good")
    name = state.points.tinted_name(point)
    bias = tint(factor(b), "weight")
    lines = [
        f"Point {name} is {outcome}: {_X} = {tint(vector(x), 'focus')}, y = {sign}1",
        f"{sign}1·({products} + {bias}) {gives(margin)} <b>{short(margin)}</b> "
        + ("≤ 0" if margin <= 0 else "&gt; 0"),
    ]
    if not step.check.mistake:
        return "<br>".join([*lines, f"{_W} and {_B} stay as they are."])
    lines.append(
        f"{_W} ← {vector(w)} {sign} {eta}·{tint(vector(x), 'focus')} {gives(*new_w)} "
        + tint(f"<b>{vector(new_w)}</b>", "weight")
    )
    if state.bias != "none":
        size = f"{eta}·{short(examples.bias_step)}" if state.bias == "radius" else eta
        result = tint(f"<b>{short(new_b)}</b>", "weight")
        lines.append(f"{_B} ← {short(b)} {sign} {size} {gives(new_b)} {result}")
    return "<br>".join(lines)


def _beginning(state: State, step: Step) -> str:
    radius = f", R² {equals(step.run.history.examples.bias_step)}" if state.bias == "radius" else ""
    return (
        f"{_W} = (0, 0), {_B} = 0{radius}.<br>Every score is 0, which counts as a mistake.<br>"
        + tint("Press → for the first update, or Space to play.", "muted")
    )


def _summary(step: Step) -> str:
    w, b = step.after
    mistakes, size = int(step.wrong.sum()), len(step.wrong)
    rule = f"Say + where {tint(f'{linear(w, b)} &gt; 0', 'weight')}."
    if not any(w):
        rule = f"There is no line: it says {'+' if b > 0 else '−'} everywhere."
    relation = "=" if all(map(is_exact, w)) else "≈"
    ending = tint("<b>No point is a mistake.</b>", "good")
    if mistakes:
        ending = tint(
            f"<b>Stopped with mistakes at {mistakes:,} of {counted(size, 'point')}.</b>", "bad"
        )
        if (wrong := int(mispredicted(step).sum())) != mistakes:
            rule += f"<br>A score of 0 says −, so it predicts {wrong:,} wrongly."
    return f"{ending}<br>{_W} {relation} {vector(w)}, {_B} {equals(b)}<br>{rule}"
