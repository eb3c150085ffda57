"""Each step's sentence, its reason, its formula, and its check on the user's own numbers."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from statlearn_app.labkit.watched_proof import Telling
from statlearn_app.labs.perceptron.bound.proof.analysis import Case, Cases, from_zero
from statlearn_app.labs.perceptron.bound.proof.steps import Step
from statlearn_app.labs.perceptron.bound.proof.symbols import formula, height, symbols_of
from statlearn_app.labs.perceptron.common import outcome
from statlearn_app.labs.perceptron.common.outcome import most_updates
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.exact_numbers import root_equals
from statlearn_app.text.markup import Colour, Markup, Verdict, tint
from statlearn_app.text.numbers import counted, equals, upper_equals

_Z = tint("z", "focus")
_BOUNDS = {
    "none": r"\left(\frac{$R}{$gamma}\right)^2",
    "radius": r"\left(\frac{$R}{$gamma}\right)^2 = \left(\frac{2R}{\gamma}\right)^2",
    "unit": r"\left(\frac{$R}{$gamma}\right)^2 = \frac{(R^2+1)(1+{b^*}^2)}{\gamma^2}",
}


def _root(name: str, square: Fraction, colour: Colour) -> str:
    return tint(f"{name} {root_equals(square)}", colour)


def _radius_and_margin(case: Case) -> str:
    named, vectors = symbols_of(case), case.vectors
    radius = _root(named.radius, vectors.radius_squared, "warning")
    return f"{radius} and {_root(named.margin, vectors.margin_squared, 'best')}"


def _mistake(state: State, step: Step) -> str:
    point = step.case.run.history.mistakes.item(step.k - 1)
    return f"Update {step.k:,} is for {state.points.tinted_name(point)}"


def _best(state: State, step: Step) -> Telling:
    return Telling(
        f"Start with no bias, and the best {state.noun} through 0.",
        f"It has the unit normal {tint('w*', 'best')} and the margin γ₀. No point is beyond R.",
        f"Here {_radius_and_margin(step.case)}. The perceptron does not know w*.",
        r"y\,($best\cdot x) \ge $gamma,\qquad \Vert x\Vert \le $R",
    )


def _mirror(_state: State, step: Step) -> Telling:
    return Telling(
        "Mirror the − points, and all lie on one side.",
        f"Call them {_Z} = yx. A mistake is now a z with w·z ≤ 0, and its update adds that z to w.",
        f"Every z is within R of the origin and at least γ₀ along w*, with "
        f"{_radius_and_margin(step.case)}.",
        r"$z = yx,\qquad $z\cdot $best \ge $gamma",
    )


def _gain(state: State, step: Step) -> Telling:
    named, vectors = symbols_of(step.case), step.case.vectors
    gain = _root(f"z·{named.best}", vectors.added(step.k).shadow_squared, "focus")
    return Telling(
        f"Each update adds at least {named.margin} to the {tint('shadow', 'best')}.",
        f"The shadow is how far {named.w} reaches along {named.best}. An update adds some {_Z}, "
        f"and every z reaches at least {named.margin}.",
        f"{_mistake(state, step)}, and gains {gain} ≥ "
        f"{_root(named.margin, vectors.margin_squared, 'best')}.",
        r"($w+$z)\cdot $best \ge $shadow+$gamma",
    )


def _shadow(_state: State, step: Step) -> Telling:
    named, vectors, k = symbols_of(step.case), step.case.vectors, step.k
    shadow = _root(f"{named.w}·{named.best}", vectors.weights(k).shadow_squared, "best")
    return Telling(
        f"So k updates make the {tint('shadow', 'best')} at least k{named.margin}.",
        f"It starts at 0, and however {named.w} swings about, no update takes any of it back.",
        f"After {counted(k, 'update')}, {shadow} ≥ "
        f"{_root(f'k{named.margin}', k * k * vectors.margin_squared, 'ink')}.",
        r"$shadow \ge k\,$gamma",
    )


def _obtuse(state: State, step: Step) -> Telling:
    named, vectors, k = symbols_of(step.case), step.case.vectors, step.k
    w, square = named.w, f"‖{named.w}‖²"
    before, after = (vectors.weights(at).length_squared for at in (k - 1, k))
    angle = f"the angle between {w} and {_Z} is right or obtuse" if before else f"here {w} is 0"
    return Telling(
        f"But no update points the way that {w} goes.",
        f"A mistake has {w}·z ≤ 0: {angle}. So {square} grows by {named.radius}² at most.",
        f"{_mistake(state, step)}: {w}·z {equals(vectors.score(k))}, and "
        f"{tint(f'the change in {square} {equals(after - before)}', 'weight')} ≤ "
        f"{tint(f'{named.radius}² {equals(vectors.radius_squared)}', 'warning')}.",
        r"\Vert $w+$z\Vert^2 = $length^2+2\,$w\cdot $z+\Vert $z\Vert^2 \le $length^2+$R^2",
    )


def _length(_state: State, step: Step) -> Telling:
    named, vectors, k = symbols_of(step.case), step.case.vectors, step.k
    length = _root(f"‖{named.w}‖", vectors.weights(k).length_squared, "weight")
    return Telling(
        f"So after k updates the {tint('length', 'weight')} is at most √k·{named.radius}.",
        f"Its square starts at 0 and gains at most {named.radius}² each time, so the circles "
        "come ever closer together.",
        f"After {counted(k, 'update')}, {length} ≤ "
        f"{_root(f'√k·{named.radius}', k * vectors.radius_squared, 'warning')}.",
        r"$length \le \sqrt{k}\,$R",
    )


def _cosine(_state: State, step: Step) -> Telling:
    named, k = symbols_of(step.case), step.k
    cosine = _root("cos θ", step.case.vectors.weights(k).cosine_squared, "weight")
    least = _root(f"√k·{named.margin}/{named.radius}", k / step.case.bound, "accent")
    return Telling(
        "So the room for the angle θ keeps shrinking.",
        f"θ lies between {named.w} and {named.best}. The shadow must reach the dashed line, while "
        "the tip stays in the circle.",
        f"After {counted(k, 'update')}, {cosine} ≥ {least}.",
        r"\cos\theta = \frac{$shadow}{$length} \ge \frac{k\,$gamma}{\sqrt{k}\,$R}"
        r" = \sqrt{k}\,\frac{$gamma}{$R}",
    )


def _count(case: Case) -> str:
    updates = counted(case.vectors.updates, "update")
    return f"ends after {updates}" if case.run.converged else f"is cut off after {updates}"


def _limit(_state: State, step: Step) -> Telling:
    named, case = symbols_of(step.case), step.case
    return Telling(
        "No cosine passes 1, so the updates must stop.",
        f"The dashed line moves out like k and the circle only like √k, until no room is left for "
        f"{named.w}.",
        f"That is at k = ({named.radius}/{named.margin})² {upper_equals(case.bound)}, and this run "
        f"{_count(case)}.",
        r"\sqrt{k}\,\frac{$gamma}{$R} \le 1 \quad\Longrightarrow\quad k \le " + _BOUNDS["none"],
    )


def _lift(state: State, step: Step) -> Telling:
    up = height(step.case)
    weight = "b/R" if up == "R" else "b"
    claim = f"For the bias, lift the points to the height {up}."
    if step.is_first_lift:
        claim = f"These points need a bias: lift them to height {up}."
    above = "plane" if state.points.dimension == 2 else "hyperplane"
    return Telling(
        claim,
        f"Any {state.noun} is then part of a {above} through the origin, with "
        f"the normal {tint('ŵ', 'weight')} = (w, {weight}).",
        f"An update adds yx to w and y{'R²' if up == 'R' else ''} to b, so it just adds "
        f"{_Z} = y(x, {up}) to ŵ.",
        rf"w\cdot x+b = (w,\ {weight})\cdot(x,\ {up})",
    )


def _lifted(state: State, step: Step) -> Telling:
    vectors, is_radius = step.case.vectors, step.case.vectors.bias == "radius"
    radius_squared = vectors.radius_squared - vectors.height_squared
    given = f"R {root_equals(radius_squared)} and γ {root_equals(vectors.gap.gamma_squared)}"
    onwards = "" if step.is_first_lift else " With these, the same proof works for ŵ."
    divisor = (
        "‖(w*, b*/R)‖, which is at most √2 as |b*| ≤ R, so γ/√2 is safe"
        if is_radius
        else "‖(w*, b*)‖"
    )
    return Telling(
        "Lifting gives a new radius R′ and margin γ′.",
        f"It divides the best {state.noun}'s margin γ by {divisor}.",
        f"Here {given}, so {_radius_and_margin(step.case)}.{onwards}",
        r"$R = \sqrt{2}\,R,\qquad $gamma = \gamma/\sqrt{2}"
        if is_radius
        else r"$R = \sqrt{R^2+1},\qquad $gamma = \gamma/\sqrt{1+{b^*}^2}",
    )


def _bound(state: State, step: Step) -> Telling:
    case, named = step.case, symbols_of(step.case)
    which = "" if state.starts_at_zero else "From a start at 0, "
    if state.bias != "none" and not case.is_lifted:
        which = "With b held at 0, " if state.starts_at_zero else "From 0, with b held at 0, "
    most = most_updates(case.bound)
    run = "With the bias, this run" if case.is_lifted else "This run"
    return Telling(
        f"{which}it makes at most {most}." if which else f"So the perceptron makes at most {most}.",
        f"After k updates cos θ is at least √k·{named.margin}/{named.radius}, which reaches 1 at "
        f"k {upper_equals(case.bound)}.",
        f"{run} {_count(case)}.",
        rf"k \le {_BOUNDS[case.vectors.bias]}",
        "good",
    )


_TELLERS: dict[str, Callable[[State, Step], Telling]] = {
    "best": _best,
    "mirror": _mirror,
    "gain": _gain,
    "shadow": _shadow,
    "obtuse": _obtuse,
    "length": _length,
    "cosine": _cosine,
    "limit": _limit,
    "lift": _lift,
    "lifted": _lifted,
    "bound": _bound,
}


def telling(state: State, step: Step) -> Telling:
    """Each teller's formula is a template, which gets the symbols of the step's run."""
    told = _TELLERS[step.name](state, step)
    return replace(told, formula=formula(step.case, told.formula))


def refusal(state: State, cases: Cases) -> Verdict:
    """Why the proof has nothing to work on."""
    reason = outcome.about_bound(from_zero(state), cases.guarantee)
    if cases.guarantee is None:
        return Verdict(Markup("These points are too large for the proof."), reason, "warning")
    where = " through the origin" if cases.guarantee.needs_free_bias else ""
    advice = (
        " Let b move, and the proof lifts them." if where and state.points.has_both_labels else ""
    )
    headline = Markup(f"The proof needs a best {state.noun}{where}, and there is none.")
    return Verdict(headline, Markup(reason + advice), "warning")


def account(state: State, cases: Cases, step: Step) -> Markup:
    """How the run that the proof follows differs from the user's, and how it is drawn."""
    said, named, vectors = [], symbols_of(step.case), step.case.vectors
    if state.bias != "none" and not step.case.is_lifted:
        said.append(
            "For now b stays 0."
            if cases.lifted
            else "One label alone has a best margin only through the origin, so b stays 0."
        )
    if not state.starts_at_zero:
        said.append("The proof needs a start at 0, so it follows that run and not yours.")
    if state.eta != 1:
        said.append("From 0, η only scales the weights, so the proof takes η = 1.")
    if step.name == "obtuse":
        said.append(f"Turned so that {named.w} points right.")
    elif step.name == "lift":
        said += [] if state.points.dimension == 2 else ["The points are flattened into a plane."]
        said += ["The height is not drawn to scale."] if vectors.bias == "unit" else []
    elif step.name != "bound" and not vectors.is_flat:
        said.append("Flattened, but with true lengths and shadows.")
    elif step.name != "bound" and vectors.normal[0] < 1:
        said.append(f"Turned so that {named.best} points right.")
    return Markup(" ".join(said))
