"""The SVM's solution in numbers."""

import math
from fractions import Fraction

from statlearn_app.labs.kernels.state import State
from statlearn_app.text import exact_numbers
from statlearn_app.text.equations import digits_for
from statlearn_app.text.exact_numbers import Line, Written, is_number, is_root, is_vector, symbols
from statlearn_app.text.markup import Markup
from statlearn_app.text.notations import Latex
from statlearn_app.text.numbers import superscript
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.exact.points import ExactPoints
from statlearn_core.kernels import Polynomial
from statlearn_core.learners.svm_dual.machine import Machine
from statlearn_core.learners.svm_dual.optimum import Optimum

_MOST_TERMS, _LONGEST_FORMULA = 6, 60
_EXPANSION = Written(
    "f(x) = Σ αⱼyⱼK(xⱼ, x) + b", Latex(r"f(x) = \sum_j \alpha_j y_j K(x_j, x) + b")
)


def alphas(machine: Machine) -> dict[int, Fraction | float]:
    """Of the support vectors and of other points on the margin, as Fractions if they are exact."""
    if (optimum := machine.optimum) and optimum.exact:
        listed = sorted([*optimum.beta, *optimum.idle])
        return {index: abs(optimum.beta.get(index, Fraction(0))) for index in listed}
    found = zip(machine.support.tolist(), machine.alpha[machine.support].tolist(), strict=True)
    return {at: decimal_value(alpha) if alpha == machine.C else alpha for at, alpha in found}


def lines(state: State, machine: Machine) -> list[Line]:
    optimum = machine.optimum
    exact = optimum if optimum and optimum.exact else None
    points = ExactPoints(state.points.xy[state.training])
    digits = 4
    if machine.w is not None:
        w = exact.w(points) if exact else machine.w.tolist()
        digits = digits_for(w, machine.b, machine.centres)
        first = symbols("w") + is_vector(w, digits=digits)
    else:
        first = (exact and _multiplied_out(machine, exact, points)) or _EXPANSION
    b = is_number(exact.b if exact else _rounded_b(machine), digits=digits)
    found: list[Line] = [first, symbols("b") + b]
    if optimum and optimum.length_squared > (0 if exact else 1e-12 * machine.alpha.sum()):
        margin = is_root(1 / optimum.length_squared, exact=bool(exact))
        found.append(Written("margin ", Latex(r"\text{margin } ")) + "1/‖w‖" + margin)
    return found


def remark(machine: Machine) -> Markup:
    optimum, remarks = machine.optimum, []
    if optimum is None:
        return Markup("The solver stopped close to the optimum, so the last digits may be off.")
    if optimum.other_alphas:
        remarks.append("<b>The α are not unique</b>: others give the same f.")
    low, high = optimum.b_range
    if high - low > (0 if optimum.exact else 1e-6):
        ends = [exact_numbers.cell(end, optimum.exact) for end in (low, high)]
        remarks.append(f"<b>b is not unique</b>: any from {ends[0]} to {ends[1]} will do.")
    return Markup(" ".join(remarks))


def _rounded_b(machine: Machine) -> float:
    """Where symmetry makes b zero, rounding leaves a few meaningless digits."""
    return 0.0 if abs(machine.b) < 1e-12 else machine.b


def _multiplied_out(machine: Machine, optimum: Optimum, points: ExactPoints) -> Written | None:
    """f as a polynomial in x₁ and x₂, if that is short."""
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
                terms.append((value, _power("x₁", first) + _power("x₂", order - first)))
            if len(terms) > _MOST_TERMS:
                return None
    written = exact_numbers.polynomial([*terms, (optimum.b, "")])
    return (
        symbols("f(x) = ") + written if written and len(written.text) <= _LONGEST_FORMULA else None
    )


def _power(name: str, power: int) -> str:
    return name + superscript(power) if power > 1 else name if power else ""
