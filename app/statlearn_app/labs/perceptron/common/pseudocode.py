"""The algorithm as pseudocode, in which the bias rule is chosen."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.settings import Custom
from statlearn_app.labs.perceptron.common.analysis import Now
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.common.working import SCORE, B, W, X, vector
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import short

LINES, BIAS_LINE = 6, 4
_LOOPS = {
    "cyclic": f"<b>repeat</b>, for each point ({X}, y) in order",
    "shuffled": f"<b>repeat</b>, for each point ({X}, y), shuffled",
    "random_mistake": f"<b>repeat</b>, for a random mistake ({X}, y)",
}
_TESTS = {
    "mistake": f"<b>if</b> y({SCORE}) ≤ 0",
    "negative": f"<b>if</b> y ≠ sign({SCORE}), with sign(0) = −1",
    "positive": f"<b>if</b> y ≠ sign({SCORE}), with sign(0) = +1",
}
_CHOOSING = Custom(f"{__package__}.panel.Pseudocode")


def bias_lines(state: State, b: str = "b") -> dict[str, str]:
    """Each rule's line, with this spelling of b."""
    stays = "as it is" if state.b0 else "0 (through the origin)"
    return {"radius": f"{b} ← {b} + ηyR²", "unit": f"{b} ← {b} + ηy", "none": f"{b} stays {stays}"}


def current_lines(step: RunMoment | None) -> set[int]:
    if step is None:
        return set()
    lit = {"start": {0}, "correct": {2}, "mistake": {2}, "update": {3, 4}}
    return lit.get(step.beat, {5} if step.run.converged else {1})


def _markup(state: State, step: RunMoment | None, has_list: bool) -> Markup:
    radius = f", R ← max ‖{X}‖" if state.bias == "radius" else ""
    start = vector(state.start) if any(state.start) else "0"
    lines = [
        (0, f"{W} ← {start}, {B} ← {short(state.b0)}, η ← {short(state.eta)}{radius}"),
        (0, _LOOPS[state.order]),
        (1, _TESTS[state.ties]),
        (2, f"{W} ← {W} + ηy{X}"),
        (2, bias_lines(state, B)[state.bias]),
        (0, "<b>until</b> no point is a mistake"),
    ]
    lit, rows = current_lines(step), ""
    for number, (depth, line) in enumerate(lines):
        shade = " class=lit" if number in lit else ""
        room = ' style="padding: 3px 0"' if has_list and number == BIAS_LINE else ""
        rows += f"<tr><td{shade}{room}>{'&nbsp;' * (1 + 5 * depth)}{line}</td></tr>"
    return Markup(f'<table width="100%" cellspacing=0 cellpadding=0>{rows}</table>')


def pseudocode(now: Now, step: RunMoment | None, scale: float = 1.0) -> ui.Part:
    """The step's lines are lit. It has no list on the stage, where a scene offers the controls."""
    markup = _markup(now.state, step, has_list=not now.on_stage)
    if now.on_stage:
        return ui.Label(markup, LINES, scale)
    return ui.Field("bias", control=_CHOOSING, values=(markup, scale))
