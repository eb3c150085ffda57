"""What to ask next, and which slip a wrong answer shows."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from statlearn_app.contract.goal import close
from statlearn_app.drawing.points import MOST_LETTERED
from statlearn_app.drawing.rounded import dust_in
from statlearn_app.labs.perceptron.common import working
from statlearn_app.labs.perceptron.common.moment import RunMoment, margins
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.digits import USUAL, Fixed
from statlearn_app.text.markup import Markup, Verdict, label_sign, listing
from statlearn_app.text.numbers import equals, is_exact, relation, short, subscript
from statlearn_core.exact.decimals import decimal_value, square_root


def obstacle(state: State) -> Markup:
    if len(state.points) > MOST_LETTERED or state.points.dimension > working.MOST_LISTED:
        return Markup(
            f"It takes at most {MOST_LETTERED} points, of up to {working.MOST_LISTED} features."
        )
    if state.order != "cyclic":
        return Markup("It needs the points visited in order. Choose that under “Visit”.")
    return Markup("")


def next_mistake(step: RunMoment) -> int | None:
    mistakes = step.run.mistakes
    return int(mistakes[step.updates]) if step.updates < len(mistakes) else None


def is_over(step: RunMoment) -> bool:
    """A run that is cut short has no last question."""
    return step.beat == "end" or (next_mistake(step) is None and not step.run.converged)


def prompt(state: State, step: RunMoment) -> Verdict:
    if step.check and step.beat == "mistake":
        name = state.points.tinted_name(step.check.point)
        return Verdict(
            Markup(f"{name} is a mistake. Work out the new w and b."),
            Markup("Follow the update in the algorithm, type the result, and press Check."),
            "accent",
        )
    first = state.points.tinted_name(_first_checked(state, step))
    advice = Markup(
        f"Test the points in order, starting at {first}, and click the first that fails."
    )
    return Verdict(Markup("Find the point that is the next mistake."), advice, "accent")


def _first_checked(state: State, step: RunMoment) -> int:
    return (step.check.point + 1) % len(state.points) if step.check else 0


def pick_slip(state: State, step: RunMoment, picked: int | None) -> str:
    """Nothing, if that is the next mistake. None stands for "there is none"."""
    if picked == next_mistake(step):
        return ""
    if picked is None:
        return "It does not stop yet: at least one point is still a mistake."
    name, margin = state.points.tinted_name(picked), margins(step, step.shown).functional(picked)
    if step.wrong[picked]:
        first = state.points.tinted_name(_first_checked(state, step))
        return f"{name} is a mistake too, but going on from {first}, another comes before it."
    if not margin:
        says = label_sign(state.points.labels[picked])
        return f"{name} scores 0, which here says {says}, its own label."
    if margin < dust_in(state):
        return f"On paper {name} seems to score 0, but rounded coordinates leave it just correct."
    return f"{name} is no mistake: y(w·x + b) is {short(margin)}, which is above 0."


def update_slip(state: State, step: RunMoment, w: Sequence[float], b: float) -> str:
    """Nothing, if these are the weights after the step's update."""
    assert step.check
    (old_w, old_b), (new_w, new_b) = step.before, step.after
    if not _agree(w, new_w):
        named = (why for slip, why in _wrong_weights(state, step) if _agree(w, slip))
        off = [
            f"w{subscript(at + 1)}"
            for at in range(len(w))
            if not _agree(w[at : at + 1], new_w[at : at + 1])
        ]
        if len(off) < len(w):
            return next(named, f"Check {listing(off)} again. The rest of w is right.")
        old = f"w {relation(*old_w)} {working.vector(old_w)}"
        return next(named, f"That is not w + ηyx, with {old}.")
    if not _agree([b], [new_b]):
        named = (why for slip, why in _wrong_biases(state, step) if _agree([b], [old_b + slip]))
        return f"w is right. {next(named, 'Look again at the line for b in the algorithm.')}"
    return ""


def _agree(typed: Sequence[float], right: Sequence[Fraction]) -> bool:
    """A number with more digits than the screen usually shows may be rounded."""
    return all(
        decimal_value(one) == other
        or (not is_exact(other, Fixed(USUAL)) and close(one, float(other)))
        for one, other in zip(typed, right, strict=True)
    )


def _wrong_weights(state: State, step: RunMoment) -> Iterator[tuple[list[Fraction], str]]:
    assert step.check
    examples, eta, point = step.run.history.examples, step.run.history.eta, step.check.point
    old, y, name = step.before[0], int(examples.labels[point]), state.points.tinted_name(point)

    def moved(by: Fraction | int, along: int = point) -> list[Fraction]:
        return [a + by * x for a, x in zip(old, examples.points.fractions(along), strict=True)]

    yield list(old), "That is the old w. Add ηyx to it."
    way = "added" if y > 0 else "subtracted"
    yield (
        moved(-eta * y),
        f"That is the wrong sign: {name} has y = {label_sign(y)}1, so x is {way}.",
    )
    yield moved(y), f"You left out η {equals(eta)}."
    yield (
        [a - b for a, b in zip(step.after[0], old, strict=True)],
        "That is the step ηyx alone. Add the old w.",
    )
    for other, label in enumerate(examples.labels.tolist()):
        yield (
            moved(eta * label, other),
            f"That is the step for {state.points.tinted_name(other)}, not for {name}.",
        )


def _wrong_biases(state: State, step: RunMoment) -> Iterator[tuple[Fraction, str]]:
    """Each as its change of b."""
    assert step.check
    history, change = step.run.history, step.after[1] - step.before[1]
    rate = history.eta * int(history.examples.labels[step.check.point])
    yield Fraction(0), "You forgot that b moves too."
    yield -change, "But b moved the wrong way: its step has the sign of y."
    yield change / history.eta, f"But you left η {equals(history.eta)} out of b's step."
    if state.bias == "none":
        yield rate, "Under this rule b stays as it is."
    if state.bias == "unit":
        yield (
            rate * history.examples.points.radius_squared,
            "Under this rule b's step is ηy, with no R².",
        )
    if state.bias == "radius":
        own = sum(value * value for value in history.examples.points.fractions(step.check.point))
        yield rate, "Under this rule b's step is ηyR², and you left out R²."
        yield rate * decimal_value(square_root(history.examples.bias_step)), "You used R for R²."
        yield rate * own, "You used this point's ‖x‖². R is the largest ‖x‖ of all."
