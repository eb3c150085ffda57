"""The SVM's solution in numbers."""

import math
from fractions import Fraction

from statlearn_app.labs.kernels.state import State
from statlearn_app.labs.kernels.svm import accuracy
from statlearn_app.text import exact_numbers
from statlearn_app.text.digits import USUAL, Rough, off_by, within
from statlearn_app.text.equations import digits_for
from statlearn_app.text.exact_numbers import Line, Written, is_number, is_root, is_vector, symbols
from statlearn_app.text.feature_maps import is_weights, score_sum, zero_places
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import shown_digits
from statlearn_core.exact.decimals import decimal_value, square_root
from statlearn_core.exact.points import ExactPoints
from statlearn_core.exact.polynomials import Polynomial as Score
from statlearn_core.exact.zeros import zeros
from statlearn_core.kernels import Features, Polynomial
from statlearn_core.learners.svm_dual.machine import Machine
from statlearn_core.learners.svm_dual.optimum import Optimum

_MOST_TERMS, _LONGEST_FORMULA = 6, 60
_HIGHEST_SOLVED = 4  # the degree up to which zeros are found quickly enough for a drag
_EXPANSION = Written(
    "f(x) = Σ αⱼyⱼK(xⱼ, x) + b", Latex(r"f(x) = \sum_j \alpha_j y_j K(x_j, x) + b")
)


def alphas(machine: Machine) -> dict[int, Fraction | float]:
    """Of the support vectors and of other points on the margin, as Fractions if they are exact."""
    if (optimum := machine.optimum) and optimum.exact:
        listed = sorted([*optimum.beta, *optimum.idle])
        return {index: abs(optimum.beta.get(index, Fraction(0))) for index in listed}
    found = zip(machine.support.tolist(), machine.alpha[machine.support].tolist(), strict=True)
    error = accuracy.multiplier_error(machine)
    return {at: decimal_value(one) if one == machine.C else Rough(one, error) for at, one in found}


def lines(state: State, machine: Machine) -> list[Line]:
    with off_by(max(accuracy.weight_error(machine), accuracy.multiplier_error(machine))):
        return _lines(state, machine)


def _lines(state: State, machine: Machine) -> list[Line]:
    optimum = machine.optimum
    exact = optimum if optimum and optimum.exact else None
    points = ExactPoints(state.points.xy[state.training])
    digits, error = 4, accuracy.weight_error(machine)
    score, curve = None, None
    if isinstance(machine.kernel, Features):
        plane = machine.separator(points)
        digits = digits_for(plane.w.tolist(), plane.b, machine.kernel.mapped(machine.centres))
        first, score = symbols("w") + is_weights(plane, digits), plane.score
        curve = score_sum(score, plane.exact, points.floats, state.on_a_line)
    elif machine.w is not None:
        w = exact.w(points) if exact else machine.w.tolist()
        digits = digits_for(w, machine.b, machine.centres)
        stated = is_number(w[0], digits=digits) if state.on_a_line else is_vector(w, digits=digits)
        first, offset = symbols("w") + stated, exact.b if exact else Fraction(_rounded_b(machine))
        score = Score.of([((1, 0), Fraction(w[0])), ((0, 0), offset)]) if state.on_a_line else None
    else:
        score = _multiplied_out(machine, exact, points) if exact else None
        first = _if_short(score, points, state.on_a_line) or _EXPANSION
    b = is_number(exact.b if exact else _rounded_b(machine), digits=digits)
    found: list[Line] = [first, symbols("b") + b]
    if optimum and optimum.length_squared > (0 if exact else 1e-12 * machine.alpha.sum()):
        length = square_root(optimum.length_squared)
        known = shown_digits(1 / length, known=within(length, error)) if error else USUAL
        margin = is_root(1 / optimum.length_squared, exact=bool(exact), digits=known)
        found.append(Written("margin ", Latex(r"\text{margin } ")) + "1/‖w‖" + margin)
    if curve:
        found.append(symbols(f"f(x) {curve[0]} ") + curve[1])
    if state.on_a_line and score and 0 < score.degree <= _HIGHEST_SOLVED:
        places = zero_places(zeros(score), bool(exact))
        found.append(Markup(f"f(x) is 0 at {places}." if places else "f(x) is never 0."))
    return found


def height(state: State) -> int:
    """The room for those lines. With typed features, w and f(x) may each need two."""
    return (5 if state.kernel == "features" else 3) + (1 if state.on_a_line else 0)


def remark(machine: Machine) -> Markup:
    optimum, remarks = machine.optimum, []
    if optimum is None:
        return Markup("The solver stopped close to the optimum, so the last digits may be off.")
    if optimum.other_alphas:
        remarks.append("<b>The α are not unique</b>: others give the same f.")
    low, high = optimum.b_range
    if high - low > (0 if optimum.exact else 1e-6):
        error = accuracy.multiplier_error(machine)
        ends = [
            exact_numbers.cell(e if optimum.exact else Rough(float(e), error)) for e in (low, high)
        ]
        remarks.append(f"<b>b is not unique</b>: any from {ends[0]} to {ends[1]} will do.")
    return Markup(" ".join(remarks))


def _rounded_b(machine: Machine) -> float:
    """Where symmetry makes b zero, rounding leaves a few meaningless digits."""
    return 0.0 if abs(machine.b) < 1e-12 else machine.b


def _multiplied_out(machine: Machine, optimum: Optimum, points: ExactPoints) -> Score | None:
    """f as a polynomial in x₁ and x₂, if it has few terms."""
    kernel = machine.kernel
    if not isinstance(kernel, Polynomial):
        return None
    gamma, offset = decimal_value(kernel.gamma), decimal_value(kernel.coef0)
    support = [(beta, *points.fractions(index)) for index, beta in optimum.beta.items()]
    terms = []
    for order in range(kernel.degree, 0, -1):  # the kernel's constant cancels, as Σ αy = 0
        size = math.comb(kernel.degree, order) * gamma**order * offset ** (kernel.degree - order)
        for first in range(order, -1, -1):
            moment = sum(beta * x**first * z ** (order - first) for beta, x, z in support)
            if value := size * math.comb(order, first) * moment:
                terms.append(((first, order - first), value))
            if len(terms) > _MOST_TERMS:
                return None
    return Score.of([*terms, ((0, 0), optimum.b)])


def _if_short(score: Score | None, points: ExactPoints, on_a_line: bool) -> Written | None:
    found = score_sum(score, True, points.floats, on_a_line) if score else None
    if found and found[0] == "=" and len(found[1].text) <= _LONGEST_FORMULA:
        return symbols("f(x) = ") + found[1]
    return None
